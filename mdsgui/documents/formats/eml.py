"""Mail as most programs save it."""

import re
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from typing import cast

from mdsgui.documents.content import Block, Member, RawFile
from mdsgui.documents.formats.common.mail import Attachment, Mail, html_body, members_of, shown_body
from mdsgui.documents.formats.common.mail.history import sender_name
from mdsgui.documents.formats.common.mime import parse_message, part_bytes, part_text
from mdsgui.support.errors import MdsguiError

NAME = "a mail message"
EXTENSIONS = (".eml",)
LIBRARIES = ("lxml", "chardet", "asn1crypto", "pillow")

_ENCRYPTED = "encrypted mail"


def read(file: RawFile) -> Iterator[Member]:
    message = parse_message(file.data)
    if not message.keys():
        raise MdsguiError(f"damaged, or not really {NAME} (no headers)")
    sent = getattr(message["date"], "datetime", None)
    attachments: list[Attachment] = []
    body = _body(message, attachments)
    sender = sender_name(str(message["from"] or ""))
    return members_of(
        Mail(str(message["subject"] or ""), sent and sent.date(), sender, body, attachments), file.budget
    )


def _body(part: EmailMessage, attachments: list[Attachment]) -> Sequence[Block]:
    """The text that is shown, in order. What is attached is added to `attachments`."""
    kind = part.get_content_type()
    inner = cast("list[EmailMessage]", part.get_payload()) if part.is_multipart() else []
    name = re.split(r"[/\\]", part.get_filename() or "")[-1]
    if kind == "message/rfc822":
        attachments.append(Attachment(f"{name.removesuffix('.eml') or 'message'}.eml", inner[0].as_bytes()))
    elif kind == "multipart/encrypted":
        raise MdsguiError(_ENCRYPTED)
    elif kind.endswith("pkcs7-mime"):
        return _body(_signed_content(part), attachments)
    elif kind == "multipart/alternative" and inner:
        first, *others = (_body(form, attachments) for form in inner)
        return shown_body(first, next(filter(None, reversed(others)), []))
    elif inner:
        return [block for each in inner for block in _body(each, attachments)]
    elif kind in ("text/plain", "text/html") and not (name or part.is_attachment()):
        return html_body(part_text(part)) if kind == "text/html" else [Block(_unflowed(part))]
    elif not kind.endswith(("signature", "calendar")):
        is_inline = part.get_content_maintype() == "image" and not part.is_attachment()
        extension = {"text/plain": ".txt", "text/html": ".html", "application/pdf": ".pdf"}.get(kind, "")
        unnamed = "picture" if is_inline else f"attachment{extension}"
        attachments.append(Attachment(name or unnamed, part_bytes(part), is_inline))
    return []


def _signed_content(part: EmailMessage) -> EmailMessage:
    """The message inside an S/MIME wrapper, unless it is encrypted. The signature is not checked."""
    from asn1crypto import cms

    is_called_signed = part.get_param("smime-type") == "signed-data"
    try:
        wrapper = cms.ContentInfo.load(part_bytes(part))
        if wrapper["content_type"].native == "signed_data":
            return parse_message(wrapper["content"]["encap_content_info"]["content"].native or b"")
    except ValueError as error:
        if is_called_signed:
            raise MdsguiError("signed mail whose content is damaged") from error
    raise MdsguiError(_ENCRYPTED)


def _unflowed(part: EmailMessage) -> str:
    """A part's text with RFC 3676's flowed lines joined: a line that ends in a space goes on."""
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
