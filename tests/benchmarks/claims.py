"""The verdicts on the model-labelled pairs, with the models and without, and the flags on real news."""

import tempfile
from collections import Counter
from pathlib import Path

import mdsgui
from mdsgui.claims.judge import Relation, by_rules, is_worth_judging, judge
from mdsgui.models.encoders import load_embedder, load_inference

from . import inputs
from .common import seconds, table


def labelled_pairs():
    lines = (Path(__file__).parents[1] / "data/claims/pairs.txt").read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines]


def with_models(first, second):
    one, other = load_embedder().embed([first, second])
    if not is_worth_judging(first, second, one @ other):
        return Relation.NEITHER
    return judge([(first, second)], load_inference().chances)[0].relation


def by_rules_alone(first, second):
    return by_rules(first, second).relation


def counted(verdict_of):
    return Counter((label, verdict_of(first, second)) for label, first, second in labelled_pairs())


def run(corpora):
    rows = []
    for name, verdict_of in (("With the models", with_models), ("Rules alone", by_rules_alone)):
        counts = counted(verdict_of)
        rows += [
            [name, label, *(counts[label, each] for each in Relation)]
            for label in ("conflict", "same", "neither")
        ]
    table("Pairs of claims", ["Judge", "Label", "Called the same", "Flagged", "Neither"], rows)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [inputs.articles(corpora, Path(scratch, str(seed)), 25, seed) for seed in (0, 3, 6)]
        times = [seconds(mdsgui.summarize(folder).compare_sources) for folder in folders]
    print(f"\nComparing the sources of 25 articles takes {max(times):.1f} s at most, with the models loaded.")
    for folder in sorted(corpora.glob("*/multiling/*/docs")):
        summary = mdsgui.summarize(folder)
        summary.compare_sources()
        for quote in summary.sentences:
            for dispute in summary.disputes(quote):
                print(f"\n{dispute.kind}: {quote.original}\n    {dispute.other.original}")
