"""Which documents of a folder are editions of one another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from mdsgui.corpus.copies import Fingerprint, note_holder, oldest_first, related_to
from mdsgui.documents.document import Document
from mdsgui.language.periods import end_of

_LEAST_SHARE = 0.2  # of the shorter one's text, word for word; a yearly report keeps about half


def find_editions(
    documents: Sequence[Document], fingerprints: Mapping[str, Fingerprint]
) -> list[list[Document]]:
    """Each series, oldest first. Two subjects' documents may share a form, and are never one series."""
    series: dict[str, list[Document]] = {}
    holders = defaultdict[str, dict[int, tuple[str, ...]]](dict)
    for document in documents:
        if document.table:  # rows are separate voices
            continue
        own = fingerprints[document.source]
        known = holders[document.subject.casefold()]
        related = related_to(own, known, fingerprints, _LEAST_SHARE)
        series[document.source] = series[related[0]] if related else []
        series[document.source].append(document)
        note_holder(document.source, own, known)
    distinct = {id(each): each for each in series.values() if len(each) > 1}
    return [in_order(each) for each in distinct.values()]


def in_order(editions: Sequence[Document]) -> list[Document]:
    ordered = oldest_first(editions)
    if all(end_of(each.period) for each in ordered):
        ordered.sort(key=lambda each: end_of(each.period))
    return ordered
