"""A guess may rank, and may never hide. The texts are model-written."""

import random

import pytest
from benchmarks.claims import with_models

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.claims.judge import Relation, by_rules
from mdsgui.language.bare_wordings import bare_wordings
from mdsgui.summary.explain.status import Status
from mdsgui.summary.options import Format
from mdsgui.support.locations import resource

both_modes = pytest.mark.parametrize("mode", ["astar", "mdt"])

# Each slot holds words of which no two say the same.
TEMPLATES = [
    "The fire at the {Lenholt|Brough} {depot|mill} {injured|killed|trapped} {12|21|at least 12} "
    "{workers|visitors|former workers}.",
    "The {mayor|former mayor|deputy mayor} was {arrested|convicted|questioned} for {taking|offering} bribes.",
    "The patient {should|must|may|should not} take 5 {mg|g|µg|ml} of the drug every {day|week}.",
    "The ticket for the ferry costs {£40|€40|$40|£40m|£4.0} {including|excluding|before|after} tax.",
    "Sales at the port {rose|fell} {by|to|from} {5%|-5%|5 points|15%} in {March|May}.",
    "The regulator has {suspended|revoked|renewed|reviewed} the {licence|lease} of the {north|south} quarry.",
    "The cold store {was|is|will be} kept at {-5|5|-15} {°C|°F} {during|after|until} the inspection.",
    "{Police|The council|Critics} {said|denied|claimed} that the {old|new} turbine yields 5 {mW|MW|kW}.",
    "The agency rated the bonds {AA|AA-|AA+} and the link at 100 {Mb|MB}.",
    "The tenant {and|or} the landlord must pay for {all|some|most} repairs {with|without} notice.",
]


def changed_pairs(seed):
    """From each template, two sentences that differ in one slot."""
    chance = random.Random(seed)
    for template in TEMPLATES:
        slots = [part.split("|") for part in template.replace("}", "{").split("{")]
        words = [chance.choice(slot) for slot in slots]
        place = chance.choice([place for place, slot in enumerate(slots) if len(slot) > 1])
        other = chance.choice([word for word in slots[place] if word != words[place]])
        yield "".join(words), "".join([*words[:place], other, *words[place + 1 :]])


@pytest.fixture
def claims(data):
    return data / "faults/claims"


@pytest.mark.parametrize("seed", range(12))
def test_a_changed_word_sign_or_unit_is_never_hidden_and_never_the_same(folder_of, seed):
    old, new = zip(*changed_pairs(seed), strict=True)
    for pair in zip(old, new, strict=True):
        assert Relation.SAME not in (with_models(*pair), with_models(*pair[::-1]), by_rules(*pair).relation)
        assert len(set(bare_wordings(pair))) == 2
    known, fresh = folder_of(" ".join(old), name="old"), folder_of(" ".join(new), name="new")
    summary = mdsgui.summarize(fresh, known=known, trim="none", threshold=1.0)
    assert [quote.text for quote in summary.sentences] == list(new)
    assert not any(map(summary.resembled, summary.sentences))


@both_modes
def test_every_changed_statement_is_new(claims, mode):
    assert len(mdsgui.summarize(claims / "new/new", known=claims / "new/old", mode=mode).sentences) == 5


@both_modes
def test_a_rewording_is_ranked_lower_and_marked(folder_of, mode):
    told = "The canal company will build a new lock beside the mill at Orwick."
    reworded = "Next to the mill at Orwick, the canal company is to construct a new lock."
    fresh = "The mayor has opened a shelter in the school for the winter months."
    known, folder = folder_of(told, name="old"), folder_of(f"{reworded} {fresh}")
    assert mdsgui.summarize(folder, words=16, mode=mode, trim="none").text == reworded
    assert mdsgui.summarize(folder, known=known, words=16, mode=mode, trim="none").text == fresh
    summary = mdsgui.summarize(folder, known=known, mode=mode, trim="none")
    assert [quote["resembles"] for quote in summary.to_dict()["sentences"]] == [told, None]
    assert told in render(summary, Format.TEXT, for_analyst=True).decode()
    assert "lowered because it resembles" in summary.explain(summary.sentences[0]).detail


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ida Marsh ran the port. {0}", "Lena Roos ran the port. {0}"),
        ("# Sites\n\n## Hull\n\n{0}", "# Sites\n\n## York\n\n{0}"),
        ("The tenant may:\n\n- {1}\n- Keep a dog.", "The tenant must not:\n\n- {1}\n- Keep a dog."),
    ],
)
def test_the_same_words_of_another_person_or_under_another_lead_in_are_new(folder_of, old, new):
    same = "She was arrested for fraud in the spring.", "Store fuel on the pier overnight."
    known, folder = folder_of(old.format(*same), name="old"), folder_of(new.format(*same))
    text = mdsgui.summarize(folder, known=known, trim="none").text
    assert any(each in text for each in same)


@pytest.mark.parametrize(
    ("folder", "query", "answer"),
    [
        ("revision-other-thing", "What is the budget for the library?", "2 million pounds"),
        ("revision-now", "What does an adult ticket cost?", "10 pounds"),
        (
            "referent-paint",
            "which paint halved rust on steel bridges",
            "Ferrolac on twelve girders. The paint",
        ),
        ("referent-firm", "which firm withdrew its ferries", "Norvik was set up in Brough in 1987. The firm"),
    ],
)
@both_modes
def test_the_answer_is_not_displaced_by_something_like_it(claims, folder, query, answer, mode):
    assert (
        answer in mdsgui.summarize(claims / folder, query=query, mode=mode, trim="none").text.split("\n")[0]
    )


def test_a_later_question_gets_its_own_best_answer(claims):
    queries = ["What must the tenant pay for?", "Must the landlord pay for the roof?"]
    _, second = mdsgui.brief(claims / "later-section", queries=queries).summaries
    assert second.sentences[0].text == "The landlord must pay for repairs to the roof of the building."
    why = "Why did the bridge close?"
    _, second = mdsgui.brief(resource("sample"), queries=["What is the price of fixing it?", why]).summaries
    assert second.sentences[0].text == mdsgui.summarize(resource("sample"), query=why).sentences[0].text


@pytest.mark.parametrize("folder", ["agreement-dose", "agreement-minus", "agreement-tax"])
@both_modes
def test_two_near_copies_both_show_and_do_not_agree(claims, folder, mode):
    summary = mdsgui.summarize(claims / folder, mode=mode)
    assert [quote["also_in"] for quote in summary.to_dict()["sentences"]] == [[], []]
    assert {summary.status(quote) for quote in summary.sentences} == {Status.CHOSEN}


def test_two_spellings_of_an_amount_agree(folder_of):
    folder = folder_of(*(f"The harbour deal is worth {each} to the town." for each in ("$5B", "$5 billion")))
    (quote,) = mdsgui.summarize(folder, words=10).to_dict()["sentences"]
    assert (len(quote["also_in"]), quote["disputed_by"]) == (1, [])


def test_a_sign_counts_in_other_languages_too(folder_of):
    sentence = "La temperatura en la cámara frigorífica del puerto era de {} grados al mediodía."
    found = mdsgui.summarize(folder_of(sentence.format("-5"), sentence.format("5")), words=15).to_dict()
    assert [(each["also_in"], len(each["disputed_by"])) for each in found["sentences"]] == [([], 1)]


@pytest.mark.parametrize(
    "texts",
    [
        ["The north ward has 400 voters.", "The south ward has 650 voters."],
        ["Alder Ltd sued Birch Ltd over the patent.", "Birch Ltd sued Alder Ltd over the patent."],
        ["The board opposes the merger with Dalby. The board supports the merger with Dalby."],
    ],
)
def test_with_room_to_spare_the_jump_hides_nothing_that_differs(folder_of, texts):
    assert len(mdsgui.summarize(folder_of(*texts), trim="none").sentences) == 2


@pytest.mark.parametrize(
    ("text", "query", "wanted"),
    [
        (
            "Mara Quill runs the depot. Her deputy is Joan Pike. She resigned in April after an audit.",
            "Who resigned in April?",
            "Joan Pike. She resigned",
        ),
        (
            "The county tested two road salts last winter. Brinex was spread on the coast road. "
            "Thawlite was spread on the hill road. Drivers complained in January. "
            "The salt cut accidents by a third.",
            "How much did the salt cut accidents?",
            "Thawlite",
        ),
        (
            "A rumour spread last week. The reservoir is poisoned with arsenic. "
            "That claim was later withdrawn.",
            "Is the reservoir poisoned?",
            "withdrawn",
        ),
    ],
)
def test_an_answer_keeps_the_neighbour_that_decides_its_meaning(folder_of, text, query, wanted):
    assert wanted in mdsgui.summarize(folder_of(text), query=query, trim="none").text
