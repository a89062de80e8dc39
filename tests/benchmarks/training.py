"""What training learns from a few topics of train/, as unseen topics of dev/ show."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

import mdsgui
from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model
from mdsgui.summary.settings import Method
from mdsgui.support.progress import SILENT
from mdsgui.training.corpus import DOCS, FEWEST_TRAINING_WORDS, read_corpus
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import PreparedTopic
from mdsgui.training.trainer import Plan, train_on

from .common import LIMITS, output_of, prepare_topics, seconds, table, topics_of

_EARNINGS_WORDS = 100
_DRAWS = {6: range(100, 105), 30: range(100, 102)}  # seeds that no choice was made with
_FEW = 10
_UNSEEN = 20


def spread_over(topics, count):
    return topics[:: max(1, len(topics) // count)][:count]


def scorer_on(prepared_topics, mode):
    unseen = TopicSet(prepared_topics, "rouge-2", SILENT)
    unseen.map(PreparedTopic.use_mode, mode=mode)
    return lambda model: 100 * unseen.score(model)


def train_by_command(topics, mode):
    with tempfile.TemporaryDirectory() as scratch:
        for topic in topics:
            shutil.copytree(topic.folder, Path(scratch, "corpus", topic.name))
        file = Path(scratch, "model.json")
        taken = seconds(
            output_of, "-m", "mdsgui", "train", Path(scratch, "corpus"), "--output", file, "--mode", mode
        )
        return load_model(file), taken


def slowdown(topics, mode, model):
    def timed(each):
        return sum(seconds(mdsgui.summarize, topic.folder / DOCS, mode=mode, model=each) for topic in topics)

    trained, untrained = np.min([[timed(model), timed("general")] for _ in range(3)], axis=0)
    return trained / untrained


def earnings(folder):
    pool = read_corpus(folder / "train").topics
    dev = read_corpus(folder / "dev", _EARNINGS_WORDS).topics
    prepared = prepare_topics(dev)
    rows = []
    for mode in Mode:
        score = scorer_on(prepared, mode)
        for size, seeds in _DRAWS.items():
            draws = (np.random.default_rng(seed).choice(len(pool), size, replace=False) for seed in seeds)
            models, times = zip(
                *(train_by_command([pool[n] for n in drawn], mode) for drawn in draws), strict=True
            )
            scores = [score(model) for model in models]
            slower = slowdown(dev[:_FEW], mode, models[0])
            before = score(load_model("general"))
            rows.append(
                [mode.label, size, len(scores), before, np.mean(scores), min(scores), max(times), slower]
            )
    header = [
        "Method",
        "Topics",
        "Runs",
        "Untrained",
        "Trained, mean",
        "Worst",
        "Most seconds",
        "A summary's time",
    ]
    table("Learning a taste", header, rows)


def with_others_references(topics):
    others = [*topics[1:], topics[0]]
    return [replace(topic, references=other.references) for topic, other in zip(topics, others, strict=True)]


def few_topics(corpora, names=LIMITS):
    start = load_model("general")
    rows = []
    for name in names:
        topics = spread_over(read_corpus(corpora / "train" / name, None, FEWEST_TRAINING_WORDS).topics, _FEW)
        true, shuffled = prepare_topics(topics), prepare_topics(with_others_references(topics))
        unseen = prepare_topics(spread_over(topics_of(corpora, "dev", [name]), _UNSEEN))
        for mode in Mode:
            score = scorer_on(unseen, mode)
            real, false = (
                train_on(each, [], Method(model=start, mode=mode), Plan()) for each in (true, shuffled)
            )
            claims = ["yes" if each.proved else "no" for each in (real, false)]
            rows.append([name, mode.label, score(start), score(real.best.model), *claims])
    header = ["Corpus", "Method", "Untrained", "Trained", "“Training helped”", "And with shuffled references"]
    table("Training on ten topics", header, rows)


def run(corpora):
    earnings(corpora.parent / "taste/earnings")
    few_topics(corpora)
