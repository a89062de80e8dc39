"""Where a long document puts what matters. Counts of words mislead: what it repeats most is its form."""

from itertools import groupby

import numpy as np
import regex

from mdsgui.corpus.clusters import LONG_DOCUMENT
from mdsgui.corpus.index import Index
from mdsgui.language.english.formulae import heads_a_summary, is_formula

_FEWEST_SECTIONS = 5
_LATER_SUMMARY = 0.8  # each summary counts this share of the one before, since it sums up a lesser part
_AT_THE_END = 0.5  # the weight at a document's end, where notes and appendices stand
_MEASURE = regex.compile(r"\d ?%|\p{Sc} ?\d")  # a result counts wherever it stands in its section
_DETAIL = 0.25  # the weight of a section that neither opens the document nor sums it up
_FORMULA = 0.1
_MOSTLY_FORM = 0.4  # with this share of formulae, a section's other sentences only serve them
_HALVED_AFTER = 6  # sentences into a section
_FEWEST_TO_OPEN = 4  # sentences; a title page has fewer


def prominence(index: Index) -> np.ndarray:
    """For each sentence, from 0 to 1. It is 1 throughout a document that is short or has no outline."""
    weights = np.ones(len(index))
    for number in np.flatnonzero(index.document_sizes > LONG_DOCUMENT).tolist():
        if len(set(index.documents[number].outline.sections.values)) >= _FEWEST_SECTIONS:
            own = np.flatnonzero((index.document_of == number) & index.is_prose)
            if len(own) > LONG_DOCUMENT and index.is_english[own[0]]:
                weights[own] = _within(index, own.tolist())
    return weights


def _within(index: Index, sentences: list[int]) -> np.ndarray:
    weights = []
    has_opened = False
    summaries = 0
    for headings, run in groupby(sentences, index.headings):
        texts = [index.sentences.texts[each] for each in run]
        is_form = np.array(list(map(is_formula, texts)))
        is_form |= is_form.mean() >= _MOSTLY_FORM
        level = _DETAIL
        if any(map(heads_a_summary, headings[-1:])):
            level = max(_DETAIL, _LATER_SUMMARY**summaries)
            summaries += 1
        if headings and not has_opened and (~is_form).sum() >= _FEWEST_TO_OPEN:
            has_opened, level = True, 1
        measures = np.array([bool(_MEASURE.search(text)) for text in texts])
        fading = 1 + np.arange(len(texts)) / _HALVED_AFTER
        weights.append(np.where(is_form, _FORMULA, 1) * level * np.where(measures, 1, 1 / fading))
    joined = np.concatenate(weights) * np.linspace(1, _AT_THE_END, len(sentences))
    return np.asarray(joined / joined.max())
