"""Narrowing changes to those under a heading."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process, utils

from mdsgui.claims.changes.comparison import Comparison
from mdsgui.claims.changes.numbering import without_number
from mdsgui.documents.document import Document
from mdsgui.language.words import STOP_WORDS, terms_of
from mdsgui.support.errors import MdsguiError
from mdsgui.support.wording import listed

_MOST_SUGGESTED = 3


def headings_in(documents: Sequence[Document]) -> list[str]:
    paths = (path for document in documents for path in document.outline.sections.values)
    return list(dict.fromkeys(heading for path in paths for heading in path))


def _content(heading: str) -> list[str]:
    terms = terms_of(heading)
    return [term for term in terms if term not in STOP_WORDS] or terms


def called(wanted: str, headings: Sequence[str]) -> list[str]:
    """The headings that have just these words, whatever their number in each edition."""
    words = _content(without_number(wanted))
    return [each for each in headings if words and _content(without_number(each)) == words]


def headings_for(wanted: str, documents: Sequence[Document]) -> list[str]:
    """The headings that match in all their words or, failing that, in a run of them such as "Item 1A"."""
    headings = headings_in(documents)
    run = f" {' '.join(terms_of(wanted))} "
    holding = [each for each in headings if run.strip() and run in f" {' '.join(terms_of(each))} "]
    if found := called(wanted, headings) or [same for each in holding for same in called(each, headings)]:
        return found
    nearest = process.extract(
        wanted, headings, scorer=fuzz.WRatio, processor=utils.default_process, limit=_MOST_SUGGESTED
    )
    names = listed([f"“{each}”" for each, _, _ in nearest], "and") if nearest else ""
    hint = (
        f"The nearest are {names}."
        if len(nearest) > 1
        else f"There is {names}."
        if nearest
        else "They have none."
    )
    raise MdsguiError(f"Neither document has the heading “{wanted}”. {hint}")


def under(comparison: Comparison, headings: Sequence[str]) -> Comparison:
    """The changes under these headings. The whole was compared first, so moved text is no change."""
    wanted = {*headings, *_other_names(comparison, set(headings))}
    changes = [
        change
        for change in comparison.changes
        if any(side and not wanted.isdisjoint(side.headings) for side in (change.old, change.new))
    ]
    return replace(comparison, changes=changes)


def _other_names(comparison: Comparison, headings: set[str]) -> Iterator[str]:
    """The headings under which an edition that lacks these has most of their text."""
    editions = comparison.old, comparison.new
    reworded = ((each.old.start, each.new.start) for each in comparison.changes if each.old and each.new)
    pairs = [*comparison.anchors, *reworded]
    for own, other in ((0, 1), (1, 0)):
        if not headings.isdisjoint(headings_in([editions[other]])):
            continue
        paths = [
            editions[other].headings_at(pair[other])
            for pair in pairs
            if not headings.isdisjoint(editions[own].headings_at(pair[own]))
        ]
        known = set(headings_in([editions[own]]))
        counts = Counter(heading for path in paths for heading in path if heading not in known)
        yield from (heading for heading, count in counts.items() if 2 * count >= len(paths))
