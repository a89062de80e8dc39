"""The two papers' experiments, trained on train/ and tested on dev/."""

from dataclasses import replace

import numpy as np

from mdsgui.features.catalogue import TASTE
from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model
from mdsgui.summary.settings import Method
from mdsgui.training.evaluation import difference
from mdsgui.training.shipped import AKER
from mdsgui.training.trainer import Plan, train_on
from mdsgui.trimming.variant import Trim

from .common import LIMITS, prepare_topics, table, topics_of
from .presets import published_weights

TRAINING_TOPICS = 30  # of each corpus


def recalls(prepared_topics, model, metric):
    return [
        100 * prepared.scorer.score(prepared.summary(model), metric).recall for prepared in prepared_topics
    ]


def p_value(first, second):
    return f"{difference(first, second).p:.3f}"


def jumps(corpora):
    rows = []
    for name in LIMITS:
        training, testing = (
            prepare_topics(topics_of(corpora, split, [name])[:most], model=AKER, trim=Trim.NONE)
            for split, most in (("train", TRAINING_TOPICS), ("dev", None))
        )
        for metric in ("rouge-2", "rouge-su4"):
            plan = Plan(metric, fixed=tuple(TASTE.values()))  # a taste is not among the paper's features
            no_jumps = Method(model=AKER.changed(threshold=1.0))
            plain = train_on(training, [], no_jumps, replace(plan, learn_threshold=False)).best.model
            jumping = train_on(training, [], Method(model=AKER), plan).best.model
            without, with_ = recalls(testing, plain, metric), recalls(testing, jumping, metric)
            rows.append(
                [
                    name,
                    metric.upper(),
                    np.mean(without),
                    np.mean(with_),
                    jumping.threshold,
                    p_value(with_, without),
                ]
            )
    table("Jumps against no jumps", ["Corpus", "Metric", "No jumps", "JRT", "R", "p"], rows)


def trim_weights(corpora):
    rows = []
    for name in LIMITS:
        prepared_topics = prepare_topics(
            topics_of(corpora, "dev", [name]), mode=Mode.MDT, trim=Trim.FULL, cut_last=True
        )
        for model in map(load_model, ("mdt-mse2005-revised", "general")):
            tried = (model.with_weights(Mode.MDT, {"trims": weight}) for weight in (0.0, -2.0, -np.inf))
            scores = [recalls(prepared_topics, each, "rouge-2") for each in tried]
            rows.append([name, f"`{model.name}`", *map(np.mean, scores), p_value(scores[0], scores[2])])
    table("MDT's trim weight", ["Corpus", "Other weights", "0", "−2", "−∞", "p, 0 against −∞"], rows)


def run(corpora):
    jumps(corpora)
    published_weights(corpora)
    trim_weights(corpora)
