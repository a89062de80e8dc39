"""Mail as most programs save it."""

import re
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from typing import cast

from mdsgui.documents.content import Block, Member, RawFile
from mdsgui.documents.formats.common.mail import Mail, html_body, members_of, shown_body
from mdsgui.documents.formats.common.mail.history import sender_name
from mdsgui.documents.formats.common.mime import parse_message, part_bytes, part_text
from mdsgui.support.errors import MdsguiError

NAME = "a mail message"
EXTENSIONS = (".eml",)
LIBRARIES = ("lxml", "chardet")


def read(file: RawFile) -> Iterator[Member]:
    message = parse_message(file.data)
    if not message.keys():
        raise MdsguiError(f"damaged, or not really {NAME} (no headers)")
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise MdsguiError("encrypted mail")
    sent = getattr(message["date"], "datetime", None)
    attachments: list[tuple[str, bytes]] = []
    body = _body(message, attachments)
    sender = sender_name(str(message["from"] or ""))
    return members_of(
        Mail(str(message["subject"] or ""), sent and sent.date(), sender, body, attachments), file.budget
    )


def _body(part: EmailMessage, attachments: list[tuple[str, bytes]]) -> Sequence[Block]:
    """The text that is shown, in order. What is attached is added to `attachments`."""
    kind = part.get_content_type()
    inner = cast("list[EmailMessage]", part.get_payload()) if part.is_multipart() else []
    name = re.split(r"[/\\]", part.get_filename() or "")[-1]
    if kind == "message/rfc822":
        attachments.append((f"{name.removesuffix('.eml') or 'message'}.eml", inner[0].as_bytes()))
    elif kind == "multipart/alternative" and inner:
        first, *others = (_body(form, attachments) for form in inner)
        return shown_body(first, next(filter(None, reversed(others)), []))
    elif inner:
        return [block for each in inner for block in _body(each, attachments)]
    elif kind in ("text/plain", "text/html") and not (name or part.is_attachment()):
        return html_body(part_text(part)) if kind == "text/html" else [Block(_unflowed(part))]
    elif not _is_decoration(part):
        extension = {"text/plain": ".txt", "text/html": ".html", "application/pdf": ".pdf"}.get(kind, "")
        attachments.append((name or f"attachment{extension}", part_bytes(part)))
    return []


def _is_decoration(part: EmailMessage) -> bool:
    is_logo = part.get_content_maintype() == "image" and not part.is_attachment()
    return is_logo or part.get_content_subtype().endswith(("signature", "calendar"))


def _unflowed(part: EmailMessage) -> str:
    """In RFC 3676's flowed text, a line that ends in a space goes on."""
    text = "\n".join(part_text(part).splitlines())
    if str(part.get_param("format", "")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
    lines: list[str] = []
    for line in text.split("\n"):
        goes_on = lines and lines[-1].endswith(" ") and lines[-1] != "-- " and not lines[-1].startswith(">")
        if goes_on and line and not line.startswith(">"):
            lines[-1] = lines[-1][:-1] + joint + line.removeprefix(" ")
        else:
            lines.append(line.removeprefix(" "))
    return "\n".join(lines)
