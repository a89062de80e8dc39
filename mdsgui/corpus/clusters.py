"""Which documents are about the same thing."""

from math import comb
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mdsgui.corpus.index import Index
from mdsgui.support.arrays import with_entries

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MOST_LINKED = 1500  # documents; the rest join the nearest group, so that the work stays linear
_FEWEST_DOCUMENTS = 4
# Mean cosines between two groups, tuned on mixtures of training topics.
_UNRELATED = 0.06
_RELATED = 0.13
_SHARE_OF_OWN = 0.4  # between those two, groups part if their cosine is under this share of that within each
_MANY_TERMS = 400  # a document with more has a little of every subject, so only its main ones count
_MAIN_TERMS = 200
LONG_DOCUMENT = 100  # sentences; a longer document is a main theme by itself
_FEW_TERMS = 40
_SAME_STORY = 0.25  # the cosine of two short reports of one event


class _Group(NamedTuple):
    members: list[int]
    cosines: float  # summed over its pairs


def document_vectors(index: Index) -> "csr_array":
    """A row of sublinear tf-idf for each document, of unit length."""
    counts = index.table.by_document("tokens", ())[index.in_scope]
    idf = (index.idf * ~index.lexicon.is_number).astype(np.float32)
    vectors = with_entries(counts, (1 + np.log(counts.data, dtype=np.float32)) * idf.take(counts.indices))
    for row in np.flatnonzero(np.diff(vectors.indptr) > _MANY_TERMS):
        own = slice(vectors.indptr[row], vectors.indptr[row + 1])
        vectors.data[own][np.lexsort((vectors.indices[own], -vectors.data[own]))[_MAIN_TERMS:]] = 0
    vectors.eliminate_zeros()
    return _of_unit_length(vectors)


def _of_unit_length(vectors: "csr_array") -> "csr_array":
    lengths = np.sqrt(with_entries(vectors, vectors.data**2).sum(axis=1))
    return with_entries(vectors, vectors.data / np.repeat(lengths, np.diff(vectors.indptr)))


def clusters(index: Index) -> list[np.ndarray]:
    """Groups of document numbers. The largest comes first, and in each the most typical document."""
    vectors = document_vectors(index)
    count = vectors.shape[0]
    linked = np.unique(np.linspace(0, count - 1, min(count, _MOST_LINKED)).astype(int))
    cosines = (vectors[linked] @ vectors[linked].T).toarray()
    is_one = count < _FEWEST_DOCUMENTS or _are_voices(vectors, cosines)
    labels = np.zeros(len(linked), int) if is_one else _linked(cosines)
    centres = _of_unit_length(_members(labels) @ vectors[linked])
    closeness = (vectors @ centres.T).toarray()
    nearest = closeness.argmax(axis=1)
    nearest[linked] = labels
    typical_first = np.argsort(-closeness[np.arange(count), nearest], kind="stable")
    groups = [typical_first[nearest[typical_first] == label] for label in np.unique(nearest)]
    return sorted(groups, key=lambda group: (-len(group), group.min()))


def _members(labels: np.ndarray) -> "csr_array":
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))


def _linked(cosines: np.ndarray) -> np.ndarray:
    """Average linkage. Each join is judged against its own two groups, since short texts are less alike."""
    count = len(cosines)
    if (cosines.sum(axis=1).min() - 1) / (count - 1) > _RELATED:
        return np.zeros(count, int)  # plainly one subject, which spares loading SciPy's clustering
    from scipy.cluster.hierarchy import linkage

    groups = {number: _Group([number], 0.0) for number in range(count)}
    tree = linkage((1 - cosines[np.triu_indices(count, 1)]).clip(0), "average")
    for number, (left, right, distance, _) in enumerate(tree.tolist(), count):
        one, other = groups.get(int(left)), groups.get(int(right))
        if one and other and _belong_together(one, other, 1 - distance):
            between = (1 - distance) * len(one.members) * len(other.members)
            groups[number] = _Group(one.members + other.members, one.cosines + other.cosines + between)
            del groups[int(left)], groups[int(right)]
    labels = np.zeros(count, int)
    for label, group in enumerate(groups.values()):
        labels[group.members] = label
    return labels


def _belong_together(one: _Group, other: _Group, cosine: float) -> bool:
    """A lone document has no cosine of its own to be judged against."""
    own = (each.cosines / (comb(len(each.members), 2) or 1) for each in (one, other))
    return cosine >= _RELATED or cosine >= max(_UNRELATED, _SHARE_OF_OWN * min(own))


def _are_voices(vectors: "csr_array", cosines: np.ndarray) -> bool:
    """Short reviews of one thing have so few words that any groups among them are chance."""
    nearest = (cosines - np.eye(len(cosines))).max(axis=1)
    return bool(np.median(np.diff(vectors.indptr)) < _FEW_TERMS and np.median(nearest) < _SAME_STORY)
