import json
import math
import random
import re
import shutil
from contextlib import suppress

import pytest
import wordfreq

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.features.mode import Mode
from mdsgui.language import parser
from mdsgui.models.installing import store
from mdsgui.summary.explain.status import Status
from mdsgui.summary.models.library import load_model, model_names
from mdsgui.summary.options import Format, Order
from mdsgui.trimming.variant import Trim


def words_of(text):
    return ["a" if word == "an" else word for word in re.findall(r"\w+", text.lower())]


def test_any_settings_give_a_faithful_summary_within_the_limit(section_run, settings):
    rng, trimmed = random.Random(2), 0
    for _ in range(120):
        model = load_model(rng.choice(model_names())).changed(threshold=rng.random())
        mode = model.mode_for(rng.choice(list(Mode)))
        model = model.with_weights(
            mode, {name: rng.gauss(0, 1) for name in model.weights[mode] if rng.random() < 0.3}
        )
        limit = rng.choice([12, 30, 100, 400])
        summary = section_run.summarize(
            settings.with_fields(
                model=model,
                mode=mode,
                words=limit,
                trim=rng.choice(list(Trim)),
                cut_last=rng.random() < 0.3,
                query=rng.choice(["", "ferry", "who pays for the repairs?"]),
                order=rng.choice(list(Order)),
            )
        )
        assert summary.words == len(summary.text.split()) <= limit
        minimum = 1 if summary.settings.section.query else 0.8 * limit
        assert summary.words >= minimum or re.search(
            "below the minimum|does not fit", " ".join(summary.notices)
        )
        assert len({quote.sentence for quote in summary.sentences}) == len(summary.sentences)
        for quote in summary.sentences:
            assert quote.document.text[quote.start : quote.end] == quote.original
            cut = [any(c.start <= place < c.end for c in quote.cuts) for place in range(len(quote.original))]
            kept = "".join(" " if gone else letter for letter, gone in zip(quote.original, cut, strict=True))
            assert words_of(kept) == words_of(quote.text)
            weights = summary.settings.method.weights
            assert quote.score == pytest.approx(
                sum(weights.get(n, 0) * v for n, v in quote.features.items() if v)
            )
            trimmed += bool(quote.cuts)
    assert trimmed > 20


def test_the_result_does_not_depend_on_what_was_asked_before(sample, section_run, settings):
    for earlier in ({"query": "ferry"}, {"trim": Trim.FULL}, {"words": 30}, {"mode": Mode.MDT}):
        section_run.summarize(settings.with_fields(**earlier))
    assert section_run.summarize(settings).to_dict(True) == mdsgui.summarize(sample, words=100).to_dict(True)


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("How have shops and businesses been affected?", "5-traders"),
        ("ferry and bus services", "6-travel"),
        (
            "Describe the effect on traders. Include information on lost trade and what the chamber wants.",
            "5-traders",
        ),
    ],
)
def test_a_query_steers(sample, mode, query, wanted):
    summary = mdsgui.summarize(sample, query=query, words=50, mode=mode)
    assert (
        sum(len(q.text.split()) for q in summary.sentences if q.source.startswith(wanted)) > summary.words / 2
    )


@pytest.mark.parametrize("mode", list(Mode))
def test_what_three_documents_say_is_said_once(sample, mode):
    summary = mdsgui.summarize(sample, query="why did the bridge close?", words=60, mode=mode)
    assert summary.text.count("to all traffic") == 1


def test_copies_do_not_vote(sample):
    before = mdsgui.summarize(sample, words=60).text
    for number in range(5):
        shutil.copyfile(sample / "5-traders-survey.txt", sample / f"0 copy {number}.txt")
    after = mdsgui.summarize(sample, words=60)
    assert after.text == before and set(after.to_dict()["copies"].values()) == {"5-traders-survey.txt"}


def test_a_query_finds_its_passage_in_a_long_document(sample, folder_of):
    rng, subjects = random.Random(0), ["The harbour board", "The port authority", "The dock company"]
    routine = [
        f"{rng.choice(subjects)} reviewed the annual budget for berth {n} in detail." for n in range(900)
    ]
    routine[600:600] = (sample / "6-travel-notice.txt").read_text("utf-8").splitlines()[4:]
    summary = mdsgui.summarize(folder_of(" ".join(routine)), query="ferry", words=60)
    assert "ferry" in summary.text and all(595 < quote.sentence < 612 for quote in summary.sentences)


def test_statuses_are_true(section_run, settings):
    summary = section_run.summarize(settings)
    problem, chosen = summary._selection.problem, list(summary._selection.taken)
    for quote in summary.candidates():
        reason = summary._reasons.explain(quote.candidate)
        earlier = [c for c in chosen if problem.rank[problem.sentence[c]] < problem.rank[quote.sentence]]
        is_rival = quote.sentence in problem.rivals_of(chosen)
        if reason.status in (Status.JUMPED, Status.OUTSCORED, Status.CHOSEN) and not is_rival:
            similar = problem.overlap.similarity(earlier)[quote.candidate] > problem.threshold
            assert similar == (reason.status is Status.JUMPED) == (reason.repeats in earlier)
    assert {Status.JUMPED, Status.OUTSCORED} <= set(map(summary._reasons.status, range(len(summary._pool))))
    unjumped = section_run.summarize(
        settings.with_fields(model=settings.method.model.changed(threshold=1.0), words=20)
    )
    statuses = {quote["status"] for quote in unjumped.to_dict(True)["candidates"]}
    assert "jumped" not in statuses and "too long" in statuses


def test_mdt_takes_the_best_that_fits_and_orders_by_document(section_run, settings):
    model = load_model("mdt-duc2005")
    summary = section_run.summarize(
        settings.with_fields(model=model, min_words=1, trim=Trim.FULL, order=Order.DOCUMENT)
    )
    problem, chosen = summary._selection.problem, summary._selection.chosen
    for step, pick in enumerate(chosen):
        taken, scores = list(chosen[:step]), summary._selection.at_step(step)[1]
        left = 100 - problem.words[taken].sum()
        rivals = [
            c
            for c in problem.open_candidates
            if problem.words[c] <= left and problem.sentence[c] not in problem.sentence[taken]
        ]
        assert scores[pick] == pytest.approx(scores[rivals].max())
    assert [q.sentence for q in summary.sentences] == sorted(q.sentence for q in summary.sentences)
    assert "MDT greedy only" in summary.notices[0]


def test_an_infinite_trim_weight_forbids_trims_and_a_cut_is_marked(sample):
    summary = mdsgui.summarize(sample, model="mdt-mse2005-revised", mode="mdt", trim="full")
    assert summary.settings.method.weights["trims"] == -math.inf and not any(
        q.trims for q in summary.sentences
    )
    assert None in [candidate["score"] for candidate in summary.to_dict(True)["candidates"]]
    cut = mdsgui.summarize(sample, mode="mdt", words=10, cut_last=True)
    assert cut.words == 10 and cut.text.endswith("…")


def test_story_order_follows_dates(sample):
    # The first may be moved up, to introduce what the next one speaks of.
    dates = [quote.document.date for quote in mdsgui.summarize(sample).sentences[1:]]
    assert dates == sorted(dates) and len(set(dates)) > 2


def test_what_precedes_the_first_content_sentence_stays_out(folder_of):
    summary = mdsgui.summarize(
        folder_of("Good evening to you all. The dam held through the night of the flood. It did not leak.")
    )
    assert summary.text == "The dam held through the night of the flood. It did not leak."


@pytest.mark.parametrize("text", ["Cats purr. Dogs bark.", "Fine.", "東京で地震があった。電車が止まった。"])
def test_a_folder_of_only_short_sentences_still_has_a_summary(folder_of, text):
    assert mdsgui.summarize(folder_of(text)).text.replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": 3}, "No sentence fits in 3 words: the shortest has"),
        ({"words": 0}, "word limit must be"),
        ({"words": 50, "min_words": 60}, r"minimum \(60 words\) is above the maximum"),
        ({"mode": "best"}, "mode: .*'astar' or 'mdt'"),
        ({"model": "nothing"}, "No model or file is called “nothing”"),
    ],
)
def test_bad_settings_name_their_cause(sample, options, cause):
    with pytest.raises(mdsgui.MdsguiError, match=cause):
        mdsgui.summarize(sample, **options)


def test_bad_folders_name_their_cause(folder_of, tmp_path):
    for path, cause in (
        (tmp_path / "gone", "gone"),
        (folder_of(name="none"), "empty"),
        (folder_of(""), "1.txt: .*empty"),
    ):
        with pytest.raises(mdsgui.MdsguiError, match=cause):
            mdsgui.summarize(path)


def test_a_query_of_only_common_words_gives_a_general_summary_and_says_so(sample):
    summary = mdsgui.summarize(sample, query="what is it?", min_words=200)
    assert "very common words" in summary.caveat and summary.text == mdsgui.summarize(sample).text


def test_without_the_parser_it_summarizes_untrimmed_and_says_how_to_add_it(sample, monkeypatch):
    monkeypatch.setenv("MDSGUI_OFFLINE", "1")
    monkeypatch.setattr(store, "find", lambda model, **_: None)
    monkeypatch.setattr(parser, "_pipelines", {})
    summary = mdsgui.summarize(sample)
    assert summary.text == mdsgui.summarize(sample, trim="none").text
    assert "untrimmed" in summary.notices[0] and "mdsgui parser FOLDER" in summary.notices[0]


def test_scraps_of_text_give_a_summary_or_a_cause(folder_of):
    rng, summaries = random.Random(1), 0
    scraps = [
        "a",
        "the the.",
        "No!",
        "...",
        '"',
        "“",
        "(",
        "3.5%",
        "😀",
        "\n\n",
        "- ",
        "東京",
        "İ",
        "½",
        "U.S.",
    ]
    scraps += ["It is what it is and it was so.", "The cat, which is black, sat on Monday on the mat."]
    for number in range(100):
        texts = (" ".join(rng.choices(scraps, k=rng.choice([1, 3, 20]))) for _ in range(rng.randint(1, 3)))
        options = {"query": rng.choice(["", "cat", "the", "😀", "\udcff"]), "words": rng.choice([1, 5, 250])}
        with suppress(mdsgui.MdsguiError):
            summary = mdsgui.summarize(
                folder_of(*texts, name=str(number)), mode=rng.choice(list(Mode)), **options
            )
            words = json.loads(render(summary, Format.JSON, True), parse_constant=pytest.fail)["words"]
            assert words <= options["words"] and (words or "does not fit" in summary.caveat)
            summaries += 1
    assert summaries > 40


@pytest.mark.parametrize("mode", ["astar", "mdt"])
def test_a_long_summary_fills_its_length_and_still_quotes_nothing_twice(folder_of, mode):
    rng = random.Random(0)
    words = [word for word in wordfreq.top_n_list("en", 900)[100:] if word.isalpha()]
    sentences = [
        f"A {' '.join(rng.choices(words, k=7))} was in a {' '.join(rng.choices(words, k=5))}."
        for _ in range(300)
    ]
    folder = folder_of(*(" ".join(sentences[start : start + 30]) for start in range(0, 300, 20)))
    for limit, fewest in ((3000, 2950), (20_000, 4000)):
        summary = mdsgui.summarize(folder, words=limit, mode=mode, trim="none")
        quoted = [quote.original for quote in summary.sentences]
        assert summary.words >= fewest and len(set(quoted)) == len(quoted)


def test_the_last_sentence_is_never_cut_if_it_brings_another_with_it(folder_of):
    folder = folder_of(
        "Ida Marsh chaired the long inquiry into the collapse of the old harbour wall last winter.",
        "The wall fell in May. Tom Reed had warned the county about its stones for years. He left his post.",
    )
    late = load_model("general").with_weights(Mode.MDT, {"sentence_index": 5.0})
    for words in range(6, 30):
        summary = mdsgui.summarize(folder, words=words, model=late, mode="mdt", cut_last=True, trim="none")
        assert len(summary.text.split()) <= words
