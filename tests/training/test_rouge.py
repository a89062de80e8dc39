import json
import random

import pytest
from rouge_score.rouge_scorer import RougeScorer

from mdsgui.documents.formats.common.plain_text import read_plain_file
from mdsgui.training.rouge import Scorer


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


def test_letters_beyond_ascii_are_letters():
    assert Scorer(["naïve Москва"]).score("na ve москва", "rouge-1").recall == 0.5
