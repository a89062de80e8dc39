"""A reader's content to a document: clean text, labelled spans, title, date and language."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block, Content
from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.documents.structure.block_kinds import FRONT_BLOCKS, label
from mdsgui.documents.structure.dates import find_date
from mdsgui.documents.structure.furniture import dateline_length, end_mark_length
from mdsgui.documents.structure.language_id import identify_language
from mdsgui.documents.structure.punctuation import BULLET
from mdsgui.support.errors import MdsguiError

_GAP = "\n\n"
_SUBJECT = re.compile(r"(?i:subject|re|title): (.*)")

# A dateline opens one of the first paragraphs. Further down it needs an agency's name in brackets.
_DATELINE_PARAGRAPHS = 3
_AGENCY_REACH = 70  # characters, which leave room for a place and a date


def assemble(source: str, path: Path, content: Content) -> Document:
    blocks = []
    page_starts = [0] if content.paged else []
    start = 0
    for raw, kind in content.blocks:
        if content.paged:
            breaks = (found.start() for found in re.finditer("\f", raw))
            # The "x" keeps the space before the page's first word in the count.
            page_starts += [start + len(clean(raw[:at].replace("\f", "") + "x")) - 1 for at in breaks]
            raw = raw.replace("\f", "")
        if text := clean(raw):
            blocks.append(Block(text, kind))
            start += len(text) + len(_GAP)
    if not blocks:
        raise MdsguiError("has no text")
    text = _GAP.join([block.text for block in blocks])
    spans = tuple(_spans(blocks))
    prose = " ".join([text[start:end] for start, end, kind in spans if kind in PROSE])
    if not prose:
        raise MdsguiError(f"has no body text, only: {', '.join(sorted({span.kind for span in spans}))}")
    front = [(text[start:end], kind) for start, end, kind in spans[:FRONT_BLOCKS]]
    dates = (find_date(line) for line, kind in front if kind in (Kind.DATELINE, Kind.BYLINE))
    date = content.date or next(filter(None, dates), content.fallback_date)
    title = clean(content.title) or _title(front, blocks) or clean(content.fallback_title)
    return Document(source, path, text, spans, title, date, tuple(page_starts), identify_language(prose))


def _spans(blocks: list[Block]) -> Iterator[Span]:
    """A dateline, typed bullet or end mark stays on its paragraph's line, as a span of its own."""
    start = 0
    prose_seen = 0
    for (text, given), kind in zip(blocks, label(blocks), strict=True):
        lead = 0
        lead_kind = Kind.OTHER
        if kind is Kind.LIST_ITEM and given is Kind.BODY and (bullet := BULLET.match(text)):
            lead = bullet.end()
        elif kind is Kind.BODY and (prose_seen < _DATELINE_PARAGRAPHS or "(" in text[:_AGENCY_REACH]):
            lead = dateline_length(text)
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
        start = end + len(_GAP)


def _title(front: list[tuple[str, Kind]], blocks: list[Block]) -> str:
    for text, kind in front:
        if kind is Kind.BYLINE and (subject := _SUBJECT.match(text)):
            return subject[1]
    above_prose = takewhile(lambda line: line[1] not in PROSE, front)
    headings = [text for text, kind in above_prose if kind is Kind.HEADING]
    styled = [text for text in headings if (text, Kind.HEADING) in blocks[:FRONT_BLOCKS]]
    return next(iter(styled or headings), "")  # a letterhead may stand above the title
