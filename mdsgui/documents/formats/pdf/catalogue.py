"""What a PDF says of itself as a whole."""

import io
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from mdsgui.documents.content import Member, Packed
from mdsgui.documents.sources import limits


def _declares(document: Any, pattern: bytes) -> bool:
    """Search a saved copy: PDFium has no call for catalogue entries, but writes them uncompressed."""
    saved = io.BytesIO()
    document.save(saved)
    return bool(re.search(pattern, saved.getbuffer()))


def is_portfolio(document: Any) -> bool:
    """Whether the PDF is only a holder of other files, whose own pages are a placeholder."""
    return bool(document.count_attachments()) and _declares(document, rb"/Collection\s*(?:<<|\d+ \d+ R)")


def has_stale_fields(document: Any) -> bool:
    """Whether the program that filled a form left it to the viewer to draw the values."""
    return bool(document.get_formtype()) and _declares(document, rb"/NeedAppearances\s+true")


def embedded_files(document: Any, budget: limits.Budget) -> Iterator[Member]:
    budget.spend(members=document.count_attachments())
    for number in range(document.count_attachments()):
        attachment = document.get_attachment(number)
        name = re.sub(r"^<\d+>", "", attachment.get_name())  # the number of its folder
        data = bytes(attachment.get_data())
        budget.spend(size=len(data))
        yield Member(f"/{name}", Packed(posixpath.splitext(name)[1], data))
