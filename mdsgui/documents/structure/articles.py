"""The exports of news archives, Nexis and Factiva, which hold many articles in one file."""

import re
from collections.abc import Iterator, Sequence

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block, Content, Part
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.dates import find_date
from mdsgui.documents.structure.grids import is_prose

_EDGE = re.compile(
    r"(?i)\s*(?:\d+ of \d+ documents?|end of document|document [a-z\d]{4,10}\d{8}[a-z\d]{6,10})\s*"
)
_FIELD = re.compile(r"(?i)(?:byline|section|length|dateline|highlight|source): |[\d,]+ words$|body$")
_LENGTH = re.compile(r"(?i)(?:length: )?[\d,]+ words$")
_TRAILER = re.compile(r"(?i)(?:load-date|language|publication-type|graphic): |classification$")
_COPYRIGHT = re.compile(r"(?i)copyright|©|\(c\)|.*all rights reserved")
_FACTIVA_HEAD_BLOCKS = 10  # after the length: date, time, paper, code, edition, page, language, copyright


def split_articles(content: Content) -> Iterator[Part]:
    edges = [number for number, block in enumerate(content.blocks) if _EDGE.fullmatch(block.text)]
    bounds = zip([-1, *edges], [*edges, len(content.blocks)], strict=True)
    pieces = [content.blocks[start + 1 : end] for start, end in bounds] if edges else []
    articles = [_article(content, piece) for piece in pieces]
    if not any(articles):
        yield Part("", content)
        return
    # A cover sheet or a search summary is left out, unless it says something.
    kept = [
        article or content._replace(blocks=piece)
        for article, piece in zip(articles, pieces, strict=True)
        if article or any(is_prose(block.text) for block in piece)
    ]
    for number, article in enumerate(kept, 1):
        own = article if number == 1 else article._replace(awaiting_ocr=(), illegible=())
        yield Part(f"#{number}" if len(kept) > 1 else "", own)


def _article(export: Content, blocks: Sequence[Block]) -> Content | None:
    texts = [clean(block.text) for block in blocks]
    length = next((number for number, text in enumerate(texts) if _LENGTH.match(text)), None)
    if length is None:
        return None
    first_field = length
    while first_field and (_FIELD.match(texts[first_field - 1]) or texts[first_field - 1].startswith("By ")):
        first_field -= 1
    start = _body_start(texts, length)
    end = next((number for number in range(start, len(texts)) if _TRAILER.match(texts[number])), len(texts))
    dated = [number for number in range(start) if find_date(texts[number]) and not is_prose(texts[number])]
    above = [number for number in dated if number < first_field]
    headline = first_field - 1
    if texts[start - 1].lower() == "body" and above:  # the headline, the paper, and then the date
        headline = above[-1] - 2
    dates = [number for number in reversed(above) if number != headline] if ":" in texts[length] else []
    date = next(
        (find_date(texts[number]) for number in dates or [each for each in dated if each > length]), None
    )
    front = [
        block._replace(kind=Kind.HEADING if number == headline else Kind.OTHER)
        for number, block in enumerate(blocks[:start])
    ]
    back = [block._replace(kind=Kind.OTHER) for block in blocks[end:]]
    title = texts[headline] if headline >= 0 else ""
    return export._replace(
        blocks=[*front, *blocks[start:end], *back], title=title, date=date, fallback_date=None
    )


def _body_start(texts: Sequence[str], length: int) -> int:
    start = length + 1
    if ":" not in texts[length]:
        for number, text in enumerate(texts[start : start + _FACTIVA_HEAD_BLOCKS], start):
            if _COPYRIGHT.match(text):
                return number + 1
    while start < len(texts) and _FIELD.match(texts[start]):
        start += 1
    return start
