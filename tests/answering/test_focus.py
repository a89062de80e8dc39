"""What a question picks, before any model is asked. The texts are model-written."""

import random
from pathlib import Path

import pytest

from mdsgui.answering.focus.focus import focus_of
from mdsgui.answering.focus.subjects import as_put_to
from mdsgui.answering.rewording import in_a_notices_voice
from mdsgui.documents.cleaning import word_set
from mdsgui.documents.document import Document
from mdsgui.support.errors import MdsguiError

TEXT = "{} makes boats. We hired welders, and we tarred our slipway in 2021, 2022 and 2023. " * 3


def report(source, subject, period, **fields):
    return Document(
        source, Path(source), TEXT.format(*[subject] * 3), (), subject=subject, period=period, **fields
    )


REPORTS = [
    report("a.pdf", "Norvik Stores", "2021"),
    report("b.pdf", "Norvik Stores", "2022"),
    report("c.pdf", "Orrin", "2023"),
    report("d.pdf", "Target", "2021"),
    report("old/fleet-9.xlsx", "Lenholt Marine Works", "2019", sheet="Costs"),
]
ALL = "abcdo"


@pytest.mark.parametrize(
    ("query", "picked", "groups", "put"),
    [
        ("What was Orrin's revenue?", "c", 0, "What was the company's revenue?"),
        ("how many staff does norvik have", "ab", 0, "how many staff does the company have"),
        ("What was Norvik's revenue in 2022?", "b", 0, "What was the company's revenue in 2022?"),
        ("What was revenue in 2022?", "bc", 0, "What was revenue in 2022?"),
        ("What was Orrin's revenue in 2022?", "c", 0, "What was the company's revenue in 2022?"),
        ("What was revenue in 2015?", ALL, 0, "What was revenue in 2015?"),
        ("What has changed since 2021?", ALL, 0, "What has changed since 2021?"),
        ("What was 2021 revenue in Norvik's 2022 report?", "b", 0, None),
        ("What is Norvik's latest dividend?", "b", 0, "What is the company's dividend?"),
        ("Who is the oldest director?", ALL, 0, "Who is the oldest director?"),
        ("What is the sales target?", ALL, 0, "What is the sales target?"),
        ("What did Target earn?", "d", 0, "What did the company earn?"),
        ("What did LMW earn?", "o", 0, None),
        ("What were Orrin Direct sales?", "c", 0, "What were Orrin Direct sales?"),
        ('Who mentions "Orrin"?', ALL, 0, 'Who mentions "Orrin"?'),
        ("What does Target say about Orrin?", "d", 0, "What does the company say about Orrin?"),
        ("Compare Orrin's and Target's debt", "cd", 2, "What is the company's debt"),
        ("How many ships does each company own?", ALL, 4, "How many ships does the company own?"),
        ("What is each retailer's debt?", ALL, 4, "What is the debt?"),
        ("What is the debt in every report?", ALL, 5, "What is the debt?"),
        ("Which of them cite Orrin?", ALL, 4, "Do they cite Orrin?"),
        ("What was Norvik's debt each year?", "ab", 2, "What was the company's debt?"),
        ("How many ships sail each day?", ALL, 0, "How many ships sail each day?"),
        ("Which ship sank?", ALL, 0, "Which ship sank?"),
        ("What is the debt in C.PDF?", "c", 0, "What is the debt?"),
        ("What is the debt in fleet-9?", "o", 0, "What is the debt?"),
        ("What is the rent on the Costs sheet?", "o", 0, "What is the rent?"),
        ("What are the costs?", ALL, 0, "What are the costs?"),
        ("What is the debt in the old folder?", "o", 0, "What is the debt?"),
        ("How old is the fleet?", ALL, 0, "How old is the fleet?"),
    ],
)
def test_what_is_picked(query, picked, groups, put):
    focus = focus_of(query, REPORTS)
    assert "".join(source[0] for source in focus.sources or ALL) == picked
    assert len(focus.groups) == groups
    assert put in (None, as_put_to(focus.text, focus.named[0], focus.named) if focus.named else focus.text)
    assert bool(focus.understood) == (picked != ALL or groups > 0)


def test_a_file_that_is_not_in_use_is_not_answered_by_another():
    with pytest.raises(MdsguiError, match=r"called “e\.pdf”"):
        focus_of("What is the debt in e.pdf?", REPORTS)


def test_with_all_that_was_understood_removed_the_question_is_as_typed():
    chance = random.Random(0)
    words = word_set(
        "what was the debt of Orrin Norvik's in 2022 latest each company report c.pdf which them"
    )
    words = [*sorted(words), *",?'\"("]
    for _ in range(400):
        query = " ".join(chance.choices(words, k=chance.randint(1, 9)))
        declined = []
        while (focus := focus_of(query, REPORTS, declined)).understood:
            assert focus.sources != () and all(
                as_put_to(focus.text, each, focus.named) for each in focus.named
            )
            declined += focus.understood
        assert (focus.text, focus.sources, focus.groups) == (query, None, ())


@pytest.mark.parametrize(
    ("typed", "put"),
    [
        ("How long do they keep my data?", "How long do we keep your data?"),
        ("Do you tell me when I am tracked?", "Do we tell you when you are tracked?"),
        ("Am I tracked?", "are you tracked?"),
        ("What are cookies, and what do they store?", "What are cookies, and what do they store?"),
        ("Can you opt out?", "Can you opt out?"),
        ("What is “My Account”?", "What is “My Account”?"),
    ],
)
def test_a_question_in_a_notices_voice(typed, put):
    assert in_a_notices_voice(typed) == put
