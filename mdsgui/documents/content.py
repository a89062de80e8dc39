"""What a format's reader hands over, before it is cleaned, labelled and given offsets."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.documents.document import Kind


class Block(NamedTuple):
    """A paragraph, heading, item or row. A form feed in `text` marks the start of a new page."""

    text: str
    kind: Kind = Kind.BODY


class Content(NamedTuple):
    blocks: Sequence[Block]
    title: str = ""
    date: datetime.date | None = None
    paged: bool = False
    row: int = 0  # its number, when it is one of the many documents of a table
