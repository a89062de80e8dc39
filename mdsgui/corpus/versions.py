"""How the sentences of a document's versions stand to each other: shared, reworded or their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from mdsgui.corpus.alignment import Line, align
from mdsgui.corpus.copies import Duplicates, Fingerprint

_REMEMBERED = 4096  # pairs of versions, so that a change of scope does not compare them again


@dataclass(frozen=True, eq=False)
class Versions:
    """How each sentence stands to its document's other versions. Arrays have an entry a sentence."""

    family: np.ndarray  # the number of its document's latest version, which may be the document itself
    is_repeat: np.ndarray  # a later version has it too, and it is counted there
    reworded_as: Mapping[int, int]  # a sentence -> what the next version has in its place

    @cached_property
    def counterparts(self) -> dict[int, int]:
        """A sentence -> what the next version has in its place or, failing that, the one before."""
        return {new: old for old, new in self.reworded_as.items()} | dict(self.reworded_as)

    @property
    def is_superseded(self) -> np.ndarray:
        superseded = self.is_repeat.copy()
        superseded[list(self.reworded_as)] = True
        return superseded


def families_among(duplicates: Duplicates, numbers: Mapping[str, int]) -> list[list[int]]:
    """Each set of versions as document numbers, oldest first, if two or more of them are numbered."""
    families = (family for source, family in duplicates.versions.items() if source == family[0])
    numbered = ([numbers[source] for source in family if source in numbers] for family in families)
    return [family for family in numbered if len(family) > 1]


def compare_versions(
    families: Sequence[Sequence[int]],
    fingerprints: Sequence[Fingerprint],
    document_of: np.ndarray,
    texts: Sequence[str],
) -> Versions:
    """Each family lists document numbers, oldest first."""
    latest = np.arange(len(fingerprints))
    firsts = np.searchsorted(document_of, latest).tolist()
    is_repeat = np.zeros(len(document_of), bool)
    reworded_as: dict[int, int] = {}

    def numbered(document: int) -> dict[int, int]:
        return dict(enumerate(fingerprints[document].sentences, firsts[document]))

    for family in families:
        latest[list(family)] = family[-1]
        said_later: set[int] = set()
        for newer, older in pairwise(reversed(family)):
            old = numbered(older)
            new = numbered(newer)
            said_later.update(new.values())
            is_repeat[list(old)] = [wording in said_later for wording in old.values()]
            reworded_as |= _rewordings(old, new, texts)
    return Versions(latest[document_of], is_repeat, reworded_as)


def _rewordings(old: Mapping[int, int], new: Mapping[int, int], texts: Sequence[str]) -> dict[int, int]:
    """Pairs each sentence that went with the one that came in its place, if any did."""
    olds, news = list(old), list(new)
    pairs = _reworded(tuple(texts[each] for each in olds), tuple(texts[each] for each in news))
    return {olds[first]: news[second] for first, second in pairs}


@lru_cache(maxsize=_REMEMBERED)
def _reworded(old: tuple[str, ...], new: tuple[str, ...]) -> list[tuple[int, int]]:
    changed = align(list(map(Line, old)), list(map(Line, new))).changed
    return [(went, came[0]) for olds, came in changed if came for went in olds]
