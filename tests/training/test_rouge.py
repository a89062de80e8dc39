import json
import random
import subprocess
import sys

import pytest
from rouge_score.rouge_scorer import RougeScorer

from mdsgui.documents.formats.common.plain_text import read_plain_file
from mdsgui.training.rouge import METRICS, Scorer


@pytest.mark.parametrize("metric", METRICS)
def test_gives_the_scores_that_rouge_1_5_5_gave_our_own_texts(data, metric):
    folder = data / "rouge"
    summary = (folder / "summary.txt").read_text("utf-8")
    cases = json.loads((folder / "expected.json").read_text("utf-8"))
    assert cases
    for case in cases:
        references = [(folder / name).read_text("utf-8") for name in case["references"]]
        score = Scorer(references, case["words"], case["stem"]).score(summary, metric)
        assert score == pytest.approx(tuple(case["scores"][metric]), abs=2e-5), case


def test_reproduces_rouge_1_5_5(shared):
    cases = json.loads((shared / "rouge-reference.json").read_text("utf-8"))["cases"]
    assert cases
    for case in cases:
        references = [read_plain_file(shared / name) for name in case["references"]]
        scores = Scorer(references, case["words"], case["stem"]).score_all(
            read_plain_file(shared / case["summary"])
        )
        for metric, expected in case["scores"].items():
            wanted = pytest.approx(
                (expected["recall"], expected["precision"]), abs=0.005 if case["stem"] else 1e-4
            )
            assert scores[metric][:2] == wanted, (case["summary"], metric)


def test_agrees_with_rouge_score_on_one_reference():
    rng, peer = random.Random(1), RougeScorer(["rouge1", "rouge2", "rougeL"])
    for _ in range(100):
        summary, reference = (" ".join(rng.choices("abcdef", k=rng.randint(0, 90))) for _ in range(2))
        ours, theirs = Scorer([reference], stem=False).score_all(summary), peer.score(reference, summary)
        for metric, name in [("rouge-1", "rouge1"), ("rouge-2", "rouge2"), ("rouge-l", "rougeL")]:
            assert ours[metric] == pytest.approx(
                (theirs[name].recall, theirs[name].precision, theirs[name].fmeasure)
            )


def test_references_are_pooled_and_cut():
    score = Scorer(["a b c d", "a b x y z"], words=4).score("a b c q r s", "rouge-2")
    assert score[:2] == pytest.approx((3 / 6, 3 / 6))


def test_su4_pairs_reach_five_places_and_omit_the_last_unigram():
    # The reference has 20 pairs and 6 unigrams. "a f" is a pair, "a g" is not.
    scorer = Scorer(["a b c d e f g"])
    assert scorer.score("a f", "rouge-su4").recall == pytest.approx(2 / 26)
    assert scorer.score("a g", "rouge-su4").recall == pytest.approx(1 / 26)


@pytest.mark.parametrize("metric", ["rouge-1", "rouge-l"])
def test_letters_beyond_ascii_are_letters(metric):
    assert Scorer(["naïve Москва"]).score("na ve москва", metric).recall == 0.5


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("reference", "summary"), [("a b", ""), ("…", "a b"), ("a b", "c d")])
def test_nothing_in_common_scores_zero(reference, summary, metric):
    assert Scorer([reference]).score(summary, metric) == (0, 0, 0)


@pytest.mark.parametrize(
    ("first", "second", "recall"),
    [
        ("repairing", "repairs", 1),
        ("generous", "general", 1),  # Porter's later English stemmer keeps these apart
        ("news", "new", 1),  # and so does nltk's default mode
        ("its", "it", 0),  # too short to be stemmed
    ],
)
def test_stems_are_porters_own(first, second, recall):
    assert Scorer([first]).score(second, "rouge-1").recall == recall


def test_scoring_is_offline_and_leaves_logging_alone():
    code = """
import logging, sys
calls = []
network = ("socket.connect", "socket.getaddrinfo", "urllib.Request")
sys.addaudithook(lambda event, _: event in network and calls.append(event))
from mdsgui.training.rouge import Scorer
scorer = Scorer(["Repairs began."])
assert "nltk" not in sys.modules
scorer.score_all("Repairing began.")
assert {"nltk", "rouge_score"} <= set(sys.modules)
assert not calls and not logging.root.handlers
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
