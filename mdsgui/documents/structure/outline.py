"""What stands above and before each block: its headings, its speaker and, in a list, its lead-in."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from mdsgui.documents.content import Block
from mdsgui.documents.document import PROSE, Kind, Marks, Outline, Span
from mdsgui.documents.structure.clauses import clauses_of
from mdsgui.documents.structure.headings import is_division, note_number, rank
from mdsgui.documents.structure.punctuation import BULLET, CLAUSE_NUMBER, ends_sentence
from mdsgui.documents.structure.tabular.context import declared_units, row_forms
from mdsgui.documents.structure.tabular.units import without_unit

Value = TypeVar("Value")

_INTRODUCES = re.compile(r"(?i)(?:[:—–]|\b(?:the following|as follows|listed below)\b[^.]*\.)$")
_INTRODUCTION_REACH = 120  # characters, which hold a last sentence
_NO_MARKS: Marks[Any] = Marks()  # shared, since an export has a document for each row


class Placed(NamedTuple):
    """A clean block with its final kind, and its offset in the document."""

    start: int
    block: Block


def outline_of(placed: Sequence[Placed], title_number: int, author: str) -> Outline:
    starts = [start for start, _ in placed]
    blocks = [block for _, block in placed]
    paths = [()] * (title_number + 1) + list(_sections(blocks[title_number + 1 :]))
    units = list(declared_units(blocks, paths))
    has_rows = any(block.row for block in blocks)
    return Outline(
        sections=_marks(
            (start, (*path, block.label) if block.label and not block.speaker else path)
            for (start, block), path in zip(placed, paths, strict=True)
        ),
        clauses=_marks(zip(starts, clauses_of(blocks), strict=True)),
        speakers=_marks(_speakers(placed, author)),
        places=_marks((start + at, place) for start, block in placed for at, place in block.places),
        lead_ins=_marks(_lead_ins(placed)),
        rows=_marks(zip(starts, row_forms(blocks, units), strict=True)) if has_rows else _NO_MARKS,
        units=_marks(zip(starts, units, strict=True)),
    )


def _marks(pairs: Iterable[tuple[int, Value]]) -> Marks[Value]:
    starts: list[int] = []
    values: list[Value] = []
    for start, value in pairs:
        if value != values[-1] if values else value:
            starts.append(start)
            values.append(value)
    return Marks(tuple(starts), tuple(values)) if starts else _NO_MARKS


def _sections(blocks: Sequence[Block]) -> Iterator[tuple[str, ...]]:
    above: list[Block] = []
    above_notes: dict[int, list[Block]] = {}
    path: tuple[str, ...] = ()
    before = None
    divisions = [
        at for at, block in enumerate(blocks) if block.kind is Kind.HEADING and is_division(block.text)
    ]
    for at, block in enumerate(blocks):
        if block.is_on_slide and before and block.places != before.places:
            above, path = [], ()
        # Of two headings that look alike and have nothing between them, the first is the greater.
        is_nested = above and before is above[-1] and block.level and rank(block) == rank(before)
        before = block
        if block.kind is Kind.HEADING and not (block.is_on_slide and block.label):
            while above and _closes(block, above[-1]) and not (is_nested and not is_division(block.text)):
                if block.lines and not is_division(block.text) and _resumes(above[-1], blocks, divisions, at):
                    break
                above.pop()
            # A title within one note must not become the parent of all the later notes.
            if (number := note_number(block.text)) is not None:
                above = above_notes.get(number - 1, above).copy()
                above_notes = {number: above.copy()}
            above.append(block)
            path = tuple((without_unit(heading.text) or heading.text).rstrip(".:") for heading in above)
        yield path


def _resumes(earlier: Block, blocks: Sequence[Block], divisions: Sequence[int], at: int) -> bool:
    """Whether `earlier` is an "Item" and another is next. Titles between them may be in larger type."""
    following = divisions[bisect_right(divisions, at) :][:1]
    word = earlier.text.split()[0].lower()
    return is_division(earlier.text) and any(blocks[each].text.lower().startswith(word) for each in following)


def _closes(heading: Block, earlier: Block) -> bool:
    """Whether a heading ends an earlier one. "Item 7" stands only under a "Part", whatever the type."""
    if is_division(heading.text):
        return not is_division(earlier.text) or rank(heading)[1] <= rank(earlier)[1]
    return rank(heading) <= rank(earlier)


def _speakers(placed: Sequence[Placed], author: str) -> Iterator[tuple[int, str]]:
    """Each block's speaker. A turn goes on over paragraphs, but not past a heading or an unnamed cue."""
    speaker = author
    for start, block in placed:
        if block.speaker:
            speaker = block.speaker
        elif block.kind is Kind.HEADING or block.places:
            speaker = author
        yield start, speaker


def _lead_ins(placed: Sequence[Placed]) -> Iterator[tuple[int, Span | None]]:
    open_lists: list[tuple[Span, str]] = []  # each with the form of its items, outermost first
    before: Placed | None = None
    for start, block in placed:
        if block.kind is Kind.TABLE:  # it was the table that was introduced
            open_lists = []
            before = None
        if block.kind not in PROSE and block.kind is not Kind.HEADING:
            continue
        if before and _leaves_column(block, before.block):
            open_lists = []
            before = None
        forms = _item_forms(block, before)
        if not forms:
            open_lists = []
        elif before and _introduces(before, forms):
            end = before.start + len(before.block.text)
            open_lists.append((Span(before.start, end, before.block.kind), forms[0]))
        elif any(form in forms for _, form in open_lists):
            while open_lists[-1][1] not in forms:
                open_lists.pop()
        elif before and _is_outside(block, before.block):
            open_lists = []
        yield start, open_lists[-1][0] if open_lists else None
        before = Placed(start, block)


def _leaves_column(block: Block, before: Block) -> bool:
    return block.is_on_slide and (block.places, block.label) != (before.places, before.label)


def _item_forms(block: Block, before: Placed | None) -> tuple[str, ...]:
    """The forms of a block's mark, which one list's items share. "(i)" may be Roman or a letter."""
    text = block.text
    if block.kind is Kind.LIST_ITEM:
        mark = BULLET.match(text)
        if block.level or not mark:
            return (f"level {block.level}",)
        form = re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", mark[0].strip()))
        return (f"roman {form}", form) if re.fullmatch(r"\W*[ivx]+\W+", mark[0]) else (form,)
    if block.kind is Kind.BODY and (clause := CLAUSE_NUMBER.match(text)):
        return (re.sub(r"\d+", "1", clause[0].rstrip(". ")),)
    is_unmarked = before and text[0].islower() and before.block.text.endswith((":", ";", "; and", "; or"))
    return ("unmarked",) if is_unmarked and block.kind is Kind.BODY else ()


def _introduces(before: Placed, forms: tuple[str, ...]) -> bool:
    block = before.block
    own_forms = _item_forms(block, None)
    if own_forms and own_forms[0] == forms[0]:
        return False
    if block.kind is Kind.HEADING:
        return block.text.endswith(":")
    if block.is_on_slide and block.kind is Kind.LIST_ITEM:  # a bullet introduces its sub-bullets
        return forms == (f"level {block.level + 1}",)
    is_unfinished = block.kind is Kind.BODY and block.text[-1].isalpha() and not ends_sentence(block.text)
    return bool(is_unfinished and forms != ("unmarked",)) or bool(
        _INTRODUCES.search(block.text[-_INTRODUCTION_REACH:])
    )


def _is_outside(item: Block, before: Block) -> bool:
    """Whether an item of a new form has left the open lists, and is not one more list within them."""
    return item.kind is Kind.BODY or 0 < item.level < before.level or item.text[0].isdigit()
