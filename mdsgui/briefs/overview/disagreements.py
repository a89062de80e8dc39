"""Conflicts across the whole folder, and what changed between versions."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from mdsgui.briefs.overview.quoting import Quoter
from mdsgui.claims.claim import mends_a_typo
from mdsgui.claims.differences import Stretch, differences
from mdsgui.claims.judge import only_difference
from mdsgui.claims.neighbours import nearest_by_words
from mdsgui.claims.sources import SourceComparer
from mdsgui.summary.quote import Quote
from mdsgui.support.progress import Progress

MOST_EXAMINED = 6000  # sentences, those nearest their documents' starts first
REVISION = "revision"
_BATCH = 150
_NEIGHBOURS = 3
_SHARED_WEIGHT = 0.5  # the cosine of two sentences' words, figures apart
_MOST_REVISIONS = 50


class Version(NamedTuple):
    quote: Quote
    differing: tuple[Stretch, ...]  # within the quote's `original`


class Disagreement(NamedTuple):
    kind: str
    versions: list[Version]
    weight: float

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "quotes": [version.quote.to_dict() for version in self.versions]}


def disagreements_of(
    quoter: Quoter, comparer: SourceComparer, progress: Progress
) -> Iterator[list[Disagreement]]:
    """Yield all disagreements found so far, the most important first, whenever there are more."""
    index = quoter.index
    found = _revisions(quoter)
    yield _ranked(found)
    usable = quoter.is_usable & ~index.versions.is_superseded
    sentences = np.flatnonzero(usable)
    examined = sentences[np.argsort(index.position[sentences], kind="stable")][:MOST_EXAMINED].tolist()
    seen = set[frozenset[str]]()
    texts = index.sentences.texts
    for start in range(0, len(examined), _BATCH):
        progress.report("Looking for disagreements", start, len(examined))
        pairs = []
        for one in examined[start : start + _BATCH]:
            for other in nearest_by_words(index, one, _NEIGHBOURS, usable):
                pair = frozenset((texts[one], texts[other]))
                if pair not in seen and _cosine(quoter, one, other) >= _SHARED_WEIGHT:
                    seen.add(pair)
                    if not index.is_english[one] or only_difference(texts[one], texts[other]):
                        pairs.append((one, other))
        if conflicts := comparer.conflicts_among(pairs, progress):
            for one, (other, difference) in conflicts:
                versions = [
                    Version(quoter.quote(one), difference.first),
                    Version(quoter.quote(other), difference.second),
                ]
                found = _joined(found, Disagreement(difference.kind, versions, _weight(quoter, one, other)))
            yield _ranked(found)


def _ranked(found: list[Disagreement]) -> list[Disagreement]:
    return sorted(found, key=lambda each: -each.weight)


def _cosine(quoter: Quoter, one: int, other: int) -> float:
    index = quoter.index
    own, others = (index.sentences.terms[each] for each in (one, other))
    shared, first, second = (
        (index.idf[terms] ** 2 * ~index.lexicon.is_number[terms]).sum()
        for terms in (np.intersect1d(own, others), own, others)
    )
    return float(shared / (np.sqrt(first * second) or 1))


def _weight(quoter: Quoter, one: int, other: int) -> float:
    """A conflict matters more if its sentences are more alike and nearer the top of a document."""
    position = quoter.index.position[[one, other]].min()
    return _cosine(quoter, one, other) + 1 / (2 + int(position))


def _joined(found: list[Disagreement], new: Disagreement) -> list[Disagreement]:
    """Add a conflict, merging it with those of its kind that share a sentence with it."""
    texts = {version.quote.original for version in new.versions}
    same = [
        each
        for each in found
        if each.kind == new.kind and any(version.quote.original in texts for version in each.versions)
    ]
    versions = {version.quote.original: version for each in (new, *same) for version in each.versions}
    in_order = sorted(
        versions.values(), key=lambda version: (version.quote.document.stated_date, version.quote.sentence)
    )
    joined = Disagreement(new.kind, in_order, max(each.weight for each in (new, *same)))
    return [*(each for each in found if not any(each is other for other in same)), joined]


def _revisions(quoter: Quoter) -> list[Disagreement]:
    found = []
    texts = quoter.index.sentences.texts
    reworded = quoter.index.versions.reworded_as.items()
    revised = ((old, new) for old, new in reworded if not mends_a_typo(texts[old], texts[new]))
    for old, new in islice(revised, _MOST_REVISIONS):
        quotes = quoter.quote(old), quoter.quote(new)
        changes = differences(quotes[0].original, quotes[1].original)
        before = tuple(stretch for each in changes for stretch in each.first)
        after = tuple(stretch for each in changes for stretch in each.second)
        found.append(
            Disagreement(
                REVISION,
                list(map(Version, quotes, (before, after))),
                _weight(quoter, old, new) * bool(changes),
            )
        )
    return found
