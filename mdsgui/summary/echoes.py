"""Sentences in other documents that say much the same as a given one."""

import numpy as np

from mdsgui.language.index import Index
from mdsgui.language.words import terms_of
from mdsgui.support.ragged import run_starts

_LEAST_SHARE, _LEAST_TERMS = 0.6, 3
_NEGATIONS = terms_of("no not never nor neither none nobody nothing cannot t")


def echoes_of(index: Index, sentence: int) -> list[int]:
    """The closest sentence of each other document that holds most of its content, closest first."""
    terms = index.sentences.terms[sentence]
    terms = terms[~index.is_stop[terms]]
    holders = index.sentences_with.take(terms)
    # Rare in English and rare here: the names that every document uses do not make two sentences alike.
    weights = index.idf[terms] * np.log1p(len(index) / holders.sizes)
    shared = np.bincount(holders.values, np.repeat(weights, holders.sizes), len(index))
    enough = (shared >= _LEAST_SHARE * weights.sum()) & (holders.tally(len(index)) >= _LEAST_TERMS)
    found = np.flatnonzero(enough & (index.document_of != index.document_of[sentence]))
    negated = index.sentences.terms.take(np.append(found, sentence)).total(index.term_mask(_NEGATIONS)) > 0
    found = found[negated[:-1] == negated[-1]]  # a denial is no echo
    found = found[np.lexsort((-shared[found], index.document_of[found]))]
    found = found[run_starts(index.document_of[found])]
    return found[np.argsort(-shared[found], kind="stable")].tolist()
