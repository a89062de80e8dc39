"""Rebuilding the shipped salience model, `general` and `aker-jrt` from a corpus."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from mdsgui.features.catalogue import TASTE
from mdsgui.features.mode import Mode
from mdsgui.summary.models.model import Model
from mdsgui.summary.settings import Method, Settings
from mdsgui.support.atomic import write_atomically
from mdsgui.support.progress import Progress
from mdsgui.training.corpus import Corpus
from mdsgui.training.hosting import TrainingTopic, prepared_for_training
from mdsgui.training.salience_fit import fit_salience
from mdsgui.training.topic_set import TopicSet
from mdsgui.training.topics import PreparedTopic
from mdsgui.training.trainer import Plan, train_on

_PULL = 3e-5
_LEAST_GAIN = 0.02  # less is within the noise of a few hundred topics
# ROUGE on short news openings and reviews rewards saying a thing twice, likes scraps that fill the last
# words, and barely notices a query or a trim that repairs an opening. Readers do, so R and these
# weights are set, not learned.
_SET_BY_READING = (
    "answer",
    "answer_per_word",
    "meaning",
    "new_meaning",
    "query_words",
    "query_relevance",
    "sentence_count",
    "trims",
)

# Where training starts. The best sentences have a salience of about 1 a word.
GENERAL = Model(
    name="general",
    about="The default: learned salience, steered by the query, with penalties for what reads badly.",
    threshold=0.38,
    weights={
        Mode.ASTAR: {
            "salience": 1.0,
            "answer": 3.0,
            "meaning": 5.0,
            "query_words": 0.55,
            "changed_subject": 2.5,
            "changed_duty": 2.0,
            "changed_figure": 1.5,
            "dangling": -3.5,
            "rough": -2.5,
            "trims": -0.2,
            "position": 0.0,
            "in_first_5": 0.0,
            "is_starter": 0.0,
            "lm_prob": 3.0,
            "dep_sim": 2.0,
            "query_similarity": 0.0,
            "centroid_similarity": 0.0,
            "sentence_count": -1.5,
            "word_count": 0.0,
        },
        Mode.MDT: {
            "new_salience": 1.0,
            "answer_per_word": 3.0,
            "new_meaning": 4.0,
            "query_relevance": 0.5,
            "changed_subject_per_word": 2.5,
            "changed_duty_per_word": 2.0,
            "changed_figure_per_word": 1.5,
            "dangling": -0.2,
            "rough": -0.15,
            "trims": -0.01,
            "word_count": 0.003,
            "sentence_index": 0.0,
            "sentence_relevance": 0.0,
            "document_relevance": 0.0,
            "sent_from_doc": 0.0,
        },
    },
)
AKER = Model(
    name="aker-jrt",
    about="The seven features of Aker, Cohn and Gaizauskas alone.",
    threshold=0.5338,  # the paper's, for ROUGE-2
    weights={
        Mode.ASTAR: {
            "position": 1.0,
            "in_first_5": 0.5,
            "is_starter": 0.5,
            "lm_prob": 0.5,
            "dep_sim": 0.5,
            "sentence_count": -1.0,
            "word_count": 0.05,
        }
    },
)


def fit_shipped_salience(prepared_topics: Sequence[TrainingTopic], progress: Progress) -> dict[str, float]:
    return fit_salience(TopicSet(prepared_topics, "rouge-2", progress), {}, _PULL)


def rebuild(
    corpus: Corpus, dev: Corpus, folder: Path, progress: Progress, log: Callable[[str], None]
) -> None:
    """Learn on `corpus`, decide on `dev`, and write `salience.json` and two models under `folder`."""
    settings = Settings.of(model=GENERAL)
    with (
        prepared_for_training(corpus, settings, progress) as (prepared_topics, _),
        prepared_for_training(dev, settings, progress) as (dev_topics, _),
    ):
        salience = fit_shipped_salience(prepared_topics, progress)
        trained = partial(_trained, prepared_topics, TopicSet(dev_topics, "rouge-2", progress), log)
        # Shortlists follow from salience, so training must not see any trace of the old coefficients.
        general = GENERAL.changed(salience=salience)
        for mode in Mode:
            general = trained(general, mode)
        aker = trained(AKER.changed(salience=salience), Mode.ASTAR)
    (folder / "models").mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "salience.json", json.dumps(salience, indent=1).encode() + b"\n")
    for model in (general, aker):
        model.changed(salience=None).save(folder / "models" / f"{model.name}.json")


def _trained(
    topics: Sequence[TrainingTopic], dev: TopicSet, log: Callable[[str], None], start: Model, mode: Mode
) -> Model:
    plan = Plan(learn_threshold=False, fixed=(*_SET_BY_READING, *TASTE.values()))
    method = Method(model=start, mode=mode)
    result = train_on(topics, [], method, plan, dev.progress, lambda done: log(done.describe(mode)))
    dev.map(PreparedTopic.use_mode, mode=mode)
    before, after = map(dev.score, (start, result.best.model))
    better = after >= (1 + _LEAST_GAIN) * before
    kept = "trained" if better else "starting"
    log(f"{start.name}, {mode.label}: {before:.4f} to {after:.4f} on dev; {kept} weights kept.")
    return result.best.model if better else start
