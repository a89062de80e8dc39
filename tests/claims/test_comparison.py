"""The pairs in data/claims are model-written and model-labelled."""

import pytest
from benchmarks.claims import by_rules_alone, counted, with_models

from mdsgui.claims.differences import differences
from mdsgui.claims.judge import Relation, by_rules, judge
from mdsgui.language.quantities import figures_in
from mdsgui.models.encoders import load_inference


def test_the_labelled_pairs():
    counts = counted(with_models)
    assert counts["conflict", Relation.CONFLICT] >= 0.85 * 59 and counts["same", Relation.SAME] >= 0.55 * 36
    assert not (counts["conflict", Relation.SAME] or counts["neither", Relation.SAME])
    assert counts["same", Relation.CONFLICT] + counts["neither", Relation.CONFLICT] <= 0.05 * 55


def test_the_rules_alone_find_half_the_conflicts_and_call_none_agreement():
    counts = counted(by_rules_alone)
    assert counts["conflict", Relation.CONFLICT] >= 30
    assert not (counts["conflict", Relation.SAME] or counts["neither", Relation.CONFLICT])


@pytest.mark.parametrize(
    ("first", "second", "kind", "words"),
    [
        ("Sales at the port rose 3%.", "Sales at the port fell 8%.", "figure", ["fell", "8%"]),
        ("The pier shuts on 14 June.", "The pier shuts on 2 May.", "date", ["2 May"]),
        ("Kestrel sued Lorn over fees.", "Lorn sued Kestrel over fees.", "role", ["Lorn", "Kestrel"]),
        ("The pier is insured.", "The pier is not insured.", "denial", ["not"]),
    ],
)
def test_the_differing_words(first, second, kind, words):
    difference = by_rules(first, second).difference
    assert (difference.kind, [second[start:end] for start, end in difference.second]) == (kind, words)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Vale won stage 13 of the race.", "Vale won stage 15 of the race."),
        ("The talks ended on Saturday.", "The talks are expected to end on Friday."),
        ("The port handled 900 ships in 2020.", "The port handled 700 ships in 2021."),
        ("The wreck lies 10 miles offshore.", "The wreck lies 16 km offshore."),
        ("The tunnel opens at 3 pm on Mondays.", "The tunnel opens at 15:00 on every Monday."),
        ("Ann Roe is a director of Marlow Water.", "Bob Lee is a director of Marlow Water."),
        ("Did the port lose 9 ships?", "The port lost 4 ships."),
        ("She paid 40 pounds for the berth.", "She paid 90 pounds for the berth."),
    ],
)
def test_two_things_are_no_conflict(first, second):
    assert by_rules(first, second).relation is Relation.NEITHER
    assert judge([(first, second)], load_inference().chances)[0].relation is Relation.NEITHER


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ("twenty-five ships", "25 ships", True),
        ("a dozen ships", "12 ships", True),
        ("$6 million", "$6.4m", True),
        ("$2 million", "$2.4 million", False),
        ("4.1%", "4.2 per cent", False),
        ("between 20 and 30 ships", "24 ships", True),
        ("up to 30 ships", "34 ships", False),
        ("40,000 homes", "41,000 homes", False),
        ("rose from 4 to 6 ships", "5 ships", False),
    ],
)
def test_figures(first, second, agree):
    (one,), (other,) = figures_in(first), figures_in(second)
    assert (one.unit, one.allows(other)) == (other.unit, agree)


def test_a_denial_says_nothing_of_what_follows_but():
    granted = "The draft did not include the numbers, but did make reference to the report of the scientists."
    assert not differences(granted, "The draft includes a reference to the report of the scientists.")
    assert differences(granted, "The draft did include the numbers.")
