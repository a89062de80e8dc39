"""MDT's published weights on MultiLing, under the paper's conditions."""

from typing import NamedTuple

import numpy as np

from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model
from mdsgui.trimming.variant import Trim

from .common import prepare_topics, table, topics_of

PRESETS = ("mdt-duc2005", "mdt-mse2005", "mdt-mse2005-revised")
_LITERAL = {"redundancy_per_word": "redundancy", "relevance_cosine": "sentence_relevance"}


class Figures(NamedTuple):
    rouge_2: float
    words_a_sentence: float
    trimmed_share: float


def on_literal_scales(model):
    """The same weights, on the formulas as the paper prints them."""
    weights = {_LITERAL.get(name, name): weight for name, weight in model.weights[Mode.MDT].items()}
    return model.changed(weights={Mode.MDT: weights})


def multiling(corpora):
    topics = [topic for split in ("train", "dev") for topic in topics_of(corpora, split, ["multiling"])]
    return prepare_topics(topics, mode=Mode.MDT, trim=Trim.FULL, cut_last=True)


def figures(prepared_topics, model):
    recalls, quotes, trimmed = [], [], []
    for prepared in prepared_topics:
        summary = prepared.run.summarize(prepared.settings.with_fields(model=model))
        recalls.append(prepared.scorer.score(summary.text, "rouge-2").recall)
        quotes += summary.sentences
        # A quote's own count includes the cut at the word limit, which is no trimming rule.
        trimmed += [summary._pool.trims[quote.candidate] > 0 for quote in summary.sentences]
    return Figures(
        rouge_2=100 * np.mean(recalls),
        words_a_sentence=np.mean([len(quote.text.split()) for quote in quotes]),
        trimmed_share=np.mean(trimmed),
    )


def published_weights(corpora):
    prepared_topics = multiling(corpora)
    rows = []
    for model in map(load_model, PRESETS):
        for scales, scaled in (("As shipped", model), ("Literal", on_literal_scales(model))):
            found = figures(prepared_topics, scaled)
            words = f"{found.words_a_sentence:.1f}"
            rows.append([f"`{model.name}`", scales, found.rouge_2, words, f"{found.trimmed_share:.0%}"])
    table("MDT's published weights", ["Model", "Scales", "ROUGE-2", "Words a sentence", "Trimmed"], rows)
