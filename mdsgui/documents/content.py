"""What a format's reader hands over, before it is cleaned, labelled and given offsets."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.documents.document import Kind


class Block(NamedTuple):
    """A paragraph, heading, item or row."""

    text: str
    kind: Kind = Kind.BODY


class Content(NamedTuple):
    blocks: Sequence[Block]
    title: str = ""
    date: datetime.date | None = None
    # From the file's properties, which a template or a conversion may have set. The text's own come first.
    fallback_title: str = ""
    fallback_date: datetime.date | None = None
    paged: bool = False  # if so, a form feed in a block marks the start of each page after the first


class Sheet(NamedTuple):
    """An export with a document a row."""

    rows: Sequence[Sequence[str]]
    name: str = ""
    header: Sequence[str] = ()  # given only where the format keeps it apart from the rows


Reading = Content | list[Sheet]
