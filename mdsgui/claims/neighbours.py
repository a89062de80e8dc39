"""The sentences of other documents that share most words with one. No two others are ever compared."""

import numpy as np

from mdsgui.corpus.index import Index
from mdsgui.support.arrays import ratio, top_ranked


def nearest_by_words(
    index: Index, sentence: int, count: int, among: np.ndarray | None = None, of_all: bool = False
) -> list[int]:
    """The nearest sentences by idf-weighted cosine. Figures play no part, since they may be what differs.

    Another subject's or period's do not count. With `of_all` they do, and so do its own document's.
    """
    terms = index.sentences.terms[sentence]
    weights = (index.idf[terms] * ~index.lexicon.is_number[terms]) ** 2
    holders = index.table.sentences.terms.holders.take(terms[weights > 0])
    shared = np.bincount(holders.values, weights[weights > 0][holders.rows], len(index.table.spans))[
        index.table_rows
    ]
    is_elsewhere = index.versions.family != index.versions.family[sentence]
    if of_all:
        is_elsewhere |= index.document_of == index.document_of[sentence]
        is_elsewhere[sentence] = False
    else:
        is_elsewhere &= index.comparable_with(sentence)
    is_other = (
        is_elsewhere
        & index.is_counted
        # A row's figures mean nothing without its heads, so rows are compared with nothing.
        & (index.is_prose & index.is_prose[sentence])
        & index.in_language_of(sentence)
    )
    others = np.flatnonzero((shared > 0) & is_other & (True if among is None else among))
    return list(map(int, others[top_ranked(ratio(shared[others], index.idf_lengths[others]), count)]))
