"""Whether what training says after a few topics of train/ holds on unseen topics of dev/."""

from typing import NamedTuple

import numpy as np

from mdsgui.features.catalogue import FEATURES, Sign
from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model
from mdsgui.summary.settings import Method
from mdsgui.support.progress import SILENT
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.trainer import Plan, train_on

from .common import prepare_topics, table, topics_of

CORPORA = ("neus", "opinosis", "fewsum", "squality")  # MultiLing has too few topics
SIZES = (7, 20)  # two are held out, and six
SEEDS = range(5)
_DRAWN_FROM = 34  # all that Opinosis has
_UNSEEN = 20


class Run(NamedTuple):
    changed: bool
    announced: bool
    held_out_change: float
    unseen_change: float
    wrong_sign: bool


def spread_over(topics, count):
    return topics[:: max(1, len(topics) // count)][:count]


def has_wrong_sign(weights):
    return any(
        FEATURES[name].sign is (Sign.REWARD if weight < 0 else Sign.PENALTY)
        for name, weight in weights.items()
        if weight
    )


def run_once(pool, unseen, mode, size, seed):
    start = load_model("general")
    drawn = np.random.default_rng(seed).choice(len(pool), size, replace=False)
    result = train_on([pool[number] for number in drawn], [], Method(model=start, mode=mode), Plan(seed=seed))
    changed = result.best.number > 0
    return Run(
        changed=changed,
        announced=result.proved,
        held_out_change=100 * (result.best.merit - result.rounds[0].merit),
        unseen_change=100 * (unseen.score(result.best.model) - unseen.score(start)) if changed else 0.0,
        wrong_sign=has_wrong_sign(result.best.model.weights[result.mode]),
    )


def row_for(size, runs):
    changes = [run.unseen_change for run in runs]
    return [
        size,
        len(runs),
        sum(run.changed for run in runs),
        sum(run.announced for run in runs),
        sum(run.announced and run.unseen_change > 0 for run in runs),
        f"{np.mean([run.held_out_change for run in runs]):+.2f}",
        f"{np.mean(changes):+.2f}",
        f"{min(changes):+.2f}",
        sum(run.wrong_sign for run in runs),
    ]


def few_topics(corpora):
    runs = {size: [] for size in SIZES}
    for name in CORPORA:
        pool = prepare_topics(spread_over(topics_of(corpora, "train", [name]), _DRAWN_FROM))
        dev_topics = prepare_topics(spread_over(topics_of(corpora, "dev", [name]), _UNSEEN))
        unseen = TopicSet(dev_topics, "rouge-2", SILENT)
        for mode in Mode:
            for prepared in dev_topics:
                prepared.use_mode(mode)
            for size in SIZES:
                runs[size] += [run_once(pool, unseen, mode, size, seed) for seed in SEEDS]
    header = ["Topics", "Runs", "Model changed", "Gain announced", "Confirmed"]
    header += ["Held out, mean", "Unseen, mean", "Unseen, worst", "Wrong signs"]
    table("Training on few topics", header, [row_for(size, runs[size]) for size in SIZES])
