"""How an edit names a table's row, and how that row is found again. Rows may differ in one figure only."""

import re
from pathlib import PurePosixPath

import numpy as np

from mdsgui.corpus.index import Index
from mdsgui.documents.document import Document
from mdsgui.documents.formats import workbook
from mdsgui.documents.formats.workbook.shown_numbers import may_be_shown_as
from mdsgui.documents.table import CELL_GAP, Row
from mdsgui.summary.settings import RowPlace, SentenceKey

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def key_of(document: Document, start: int, end: int) -> SentenceKey:
    """The key of the sentence or the row between these offsets."""
    row = document.row_at(start)
    is_row = row is not None and document.text[end : end + 1] in "\n"
    place = RowPlace(start=start, under=_under(document, row, start)) if row and is_row else None
    return SentenceKey(source=document.source, text=document.text[start:end], row=place)


def start_in(document: Document, key: SentenceKey, former: int) -> int | None:
    """Where the key's very words now start, a row's under the same heads. `former` is where they stood."""
    start = former if document.text.startswith(key.text, former) else document.text.find(key.text)
    if start < 0:
        return None
    row = key_of(document, start, start + len(key.text)).row
    return start if not key.row or (row and row.under == key.row.under) else None


def _under(document: Document, row: Row, start: int) -> tuple[str, ...]:
    headings = document.headings_at(start)
    return tuple(filter(None, [*headings[-1:], row.table.caption, *row.table.head_lines, row.group]))


def squeezed(text: str) -> str:
    """The text without spaces and bars, which depend on how a table was read."""
    return "".join(text.replace("|", " ").split())


def find_row(index: Index, key: SentenceKey, place: RowPlace) -> int | None:
    """Find a row, in its own file while that is there: an equal row elsewhere would hide a change."""
    is_numbered = "#" in key.source  # a message's number passes to whichever one moves into its place
    is_there = not is_numbered and any(each.source == key.source for each in index.table.documents)
    own = (key.source, index.duplicates.copies.get(key.source))
    is_searched = np.array([not is_there or each.source in own for each in index.documents], bool)
    found = [each for each in index.places_of(key.text) if is_searched[index.document_of[each]]]
    if not (found and place.under):
        searched = np.flatnonzero(is_searched[index.document_of]).tolist()
        found = _as_read_now(index, key.text, searched)
        if not found and _is_in_workbook(key):
            found = [each for each in searched if _has_gained_formats(key.text, index.sentences.texts[each])]

    def distance(sentence: int) -> tuple[bool, bool, int, int]:
        now = _key_at(index, sentence)
        return (
            now.source != key.source,
            PurePosixPath(now.source).name != PurePosixPath(key.source).name,
            len(set(place.under).difference(now.row.under if now.row else ())),
            abs(index.spans[sentence].start - place.start),
        )

    return min(found, key=distance, default=None)


def holds_row(document: Document, key: SentenceKey) -> bool:
    """Whether a document has the row. It needs no index, so the document may be out of scope."""
    if squeezed(key.text) in squeezed(document.text):
        return True
    return _is_in_workbook(key) and any(
        _has_gained_formats(key.text, line) for line in document.text.splitlines()
    )


def rows_like(index: Index, sentence: int) -> list[int]:
    """The rows that read the same as this one under the same heads, in any document."""

    def under(sentence: int) -> tuple[str, ...] | None:
        place = _key_at(index, sentence).row
        return place.under if place else None

    own = under(sentence)
    return [each for each in index.places_of(index.sentences.texts[sentence]) if under(each) == own]


def _key_at(index: Index, sentence: int) -> SentenceKey:
    start, end, _ = index.spans[sentence]
    return key_of(index.document_at(sentence), start, end)


def _as_read_now(index: Index, text: str, sentences: list[int]) -> list[int]:
    """An earlier release may have parted its cells otherwise, or kept one line of a wrapped label."""
    texts = index.sentences.texts
    numbers = _NUMBER.findall(text)
    label, _, cells = map(squeezed, text.partition(CELL_GAP))
    longest = max(numbers, key=len, default="")
    alike = [each for each in sentences if longest in texts[each]]
    same = [
        each
        for each in alike
        if squeezed(texts[each]) == label + cells and _NUMBER.findall(texts[each]) == numbers
    ]
    figures = _NUMBER.findall(text.partition(CELL_GAP)[2])

    def has_label_whole(now: str) -> bool:
        whole, _, others = now.partition(CELL_GAP)
        is_longer = squeezed(whole).startswith(label) or squeezed(whole).endswith(label)
        return is_longer and squeezed(others) == cells and _NUMBER.findall(others) == figures

    is_named = figures and any(map(str.isalpha, label)) and not _NUMBER.search(label)
    return same or [each for each in alike if is_named and has_label_whole(texts[each])]


def _is_in_workbook(key: SentenceKey) -> bool:
    return any(name.lower().endswith(workbook.EXTENSIONS) for name in key.source.split("/"))


def _has_gained_formats(then: str, now: str) -> bool:
    """An earlier release read a cell that shows 55% as 0.55."""
    stored_cells = then.split(CELL_GAP)
    shown_cells = now.split(CELL_GAP)
    if len(stored_cells) != len(shown_cells):
        return False
    changed = [
        (stored, shown) for stored, shown in zip(stored_cells, shown_cells, strict=True) if stored != shown
    ]
    is_telling = any(shown != "0" for _, shown in changed)  # any small number is 0 in thousands
    return is_telling and all(may_be_shown_as(stored, shown) for stored, shown in changed)
