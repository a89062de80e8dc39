"""A reader's content to a document: clean text, labelled spans, outline, title, date and language."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block, Content
from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.documents.pages import LINE_FIELDS, Pages
from mdsgui.documents.structure.block_kinds import FRONT_BLOCKS, kinds_of
from mdsgui.documents.structure.datelines import dateline_length
from mdsgui.documents.structure.front_matter import find_dating, find_title
from mdsgui.documents.structure.furniture import end_mark_length
from mdsgui.documents.structure.language_id import identify_language
from mdsgui.documents.structure.outline import Placed, outline_of
from mdsgui.documents.structure.punctuation import BOXES, BULLET, ends_sentence
from mdsgui.documents.structure.speakers import speakers_of
from mdsgui.support.errors import MdsguiError

_GAP = "\n\n"
_PAGE_FURNITURE = re.compile(
    r"(?i)[-–\[ ]*(?:page )?(?:[A-Z]-)?\d{1,4}(?: of \d+)?[-–\] ]*|table of contents"
)
_BROKEN_SENTENCE_CHARACTERS = 40  # a shorter line above a page number may be a heading

# A dateline opens one of the first paragraphs. Further down it needs an agency's name in brackets.
_DATELINE_PARAGRAPHS = 3
_AGENCY_REACH = 70  # characters, which leave room for a place and a date


def assemble(source: str, path: Path, content: Content) -> Document:
    blocks = [
        block if text == block.text else block._replace(text=text)
        for block in content.blocks
        if (text := clean(block.text))
    ]
    if not blocks:
        raise MdsguiError("has no text")
    blocks = list(map(_box_first, blocks))
    given = _with_speakers(blocks if content.page_labels else _rejoined(blocks))
    kinds = kinds_of(given)
    blocks = [
        block if kind is block.kind else block._replace(kind=kind)
        for block, kind in zip(given, kinds, strict=True)
    ]
    starts = accumulate((len(block.text) + len(_GAP) for block in blocks), initial=0)
    placed = list(map(Placed, starts, blocks))
    text = _GAP.join([block.text for block in blocks])
    spans = tuple(_spans(placed, text))
    prose = " ".join([text[start:end] for start, end, kind in spans if kind in PROSE])
    first_row = next((block for block in blocks if block.row), None)
    if not (prose or first_row or any(block.is_on_slide for block in blocks)):
        raise MdsguiError(f"has no body text, only: {', '.join(sorted({span.kind for span in spans}))}")
    title, title_number = find_title(content, blocks)
    front = [(text[start:end], kind) for start, end, kind in spans[:FRONT_BLOCKS]]
    dating = find_dating(content, front, source.rpartition("/")[2], text)
    return Document(
        source=source,
        path=path,
        text=text,
        blocks=spans,
        title=title,
        date=dating.first_day,
        stated_date=dating.stated,
        is_dated_by_name=dating.is_by_name,
        language=identify_language(prose or _words_of(first_row) or text),
        outline=outline_of(placed, title_number, clean(content.author)),
        pages=_pages(content, placed),
        is_private=content.is_private,
    )


def _words_of(row: Block | None) -> str:
    """The words of a table's heads and first row. They tell its language, as a list of names cannot."""
    texts = (*row.row.heads, row.text) if row and row.row else ()
    return " ".join(word for text in texts for word in text.split() if word[0].isalpha())


def _box_first(block: Block) -> Block:
    """A lone checkbox after a statement moves before it, where the end of a sentence cannot part them."""
    text = block.text
    if (
        block.kind not in PROSE
        or block.places
        or not text.endswith(BOXES)
        or any(box in text[:-1] for box in BOXES)
    ):
        return block
    lines = list(block.lines)
    for at in range(LINE_FIELDS, len(lines), LINE_FIELDS):
        lines[at] += len("☐ ")
    return block._replace(text=f"{text[-1]} {text[:-1]}".rstrip(), lines=lines)


def _rejoined(blocks: Sequence[Block]) -> list[Block]:
    """Join the sentences that page numbers cut, as in a printed report saved as a web page or text."""
    kept: list[Block] = []
    between: list[Block] = []
    for block in blocks:
        if kept and _PAGE_FURNITURE.fullmatch(block.text):
            between.append(block)
            continue
        if between and _runs_on(kept[-1], block):
            kept[-1] = kept[-1]._replace(text=f"{kept[-1].text} {block.text}")
        else:
            kept += [*between, block]
        between = []
    return kept + between


def _runs_on(before: Block, after: Block) -> bool:
    if before.kind not in PROSE or after.kind is not Kind.BODY or BULLET.match(after.text):
        return False
    is_broken = len(before.text) > _BROKEN_SENTENCE_CHARACTERS and not ends_sentence(before.text)
    dangles = re.search(r"(?:,|\b(?:the|an?|of|and|to|in|on|at|by|for|with|from|than))$", before.text[-8:])
    return is_broken and (after.text[0].islower() or bool(dangles))


def _with_speakers(blocks: list[Block]) -> list[Block]:
    names = speakers_of(
        [block.text if block.kind in PROSE and not block.is_on_slide else "" for block in blocks]
    )
    if not names:
        return blocks
    silent = {f"{name}:": name for name in names if name}  # a turn in which nothing was said
    return [
        block._replace(speaker=block.speaker or name or silent.get(block.text, ""))
        for block, name in zip(blocks, names, strict=True)
    ]


def _spans(placed: Sequence[Placed], whole_text: str) -> Iterator[Span]:
    """A speaker, dateline, typed bullet or end mark stays on its paragraph's line, as a span of its own."""
    prose_seen = 0
    for start, block in placed:
        text, kind = block.text, block.kind
        lead = 0
        lead_kind = Kind.OTHER
        if block.speaker:
            lead = len(f"{block.speaker}: ")
            lead_kind = Kind.SPEAKER
        elif kind is Kind.LIST_ITEM and not block.level and (bullet := BULLET.match(text)):
            lead = bullet.end()
        elif kind is Kind.BODY and (prose_seen < _DATELINE_PARAGRAPHS or "(" in text[:_AGENCY_REACH]):
            lead = dateline_length(text, whole_text)
            lead_kind = Kind.DATELINE
        if lead:
            yield Span(start, start + len(text[:lead].rstrip()), lead_kind)
        end = start + len(text)
        tail = end_mark_length(text[lead:]) if kind in PROSE else 0
        if lead < len(text):
            body_end = end - tail - len(" ") if tail else end
            yield Span(start + lead, body_end, kind)
        if tail:
            yield Span(end - tail, end, Kind.OTHER)
        if kind in PROSE:
            prose_seen += 1


def _pages(content: Content, placed: Sequence[Placed]) -> Pages | None:
    if not content.page_labels:
        return None
    lines = array("i")
    for start, block in placed:
        first = len(lines)
        lines.extend(block.lines)
        for at in range(first, len(lines), LINE_FIELDS):
            lines[at] += start
    return Pages(tuple(content.page_labels), frozenset(content.recognised), lines)
