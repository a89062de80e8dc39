"""Mail as Outlook saves it: a compound file with a stream for each property ([MS-OXMSG])."""

import datetime
import io
import struct
from collections.abc import Iterator, Sequence
from typing import Any

from mdsgui.documents.content import Block, Member, RawFile
from mdsgui.documents.formats import rtf
from mdsgui.documents.formats.common.mail import Attachment, Mail, html_body, members_of, shown_body
from mdsgui.documents.formats.common.mail.history import sender_name
from mdsgui.documents.formats.common.mime import parse_message
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.support.workers import Failure

NAME = "an Outlook message"
EXTENSIONS = (".msg",)
LIBRARIES = ("olefile", "compressed-rtf", "lxml", "chardet")

# Properties, by their numbers in [MS-OXPROPS].
_SUBJECT, _SENT, _HEADERS = 0x0037, 0x0039, 0x007D
_SENDERS = (0x0C1A, 0x0042, 0x0C1F)  # the sender's name, the person it was sent for, and the address
_BODY, _RTF_BODY, _HTML_BODY = 0x1000, 0x1009, 0x1013
_HTML_CODE_PAGE, _CODE_PAGE = 0x3FDE, 0x3FFD
_DATA, _LONG_NAME, _SHORT_NAME, _CONTENT_ID = 0x3701, 0x3707, 0x3704, 0x3712
_HEADER_BYTES = 32  # the header before a message's fixed-size properties
_EPOCH = datetime.datetime(1601, 1, 1)
# What a browser calls the code pages whose name is not "windows-" and their number.
_LABELS = {
    932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 20127: "ascii", 20866: "koi8-r",
    21866: "koi8-u", 38598: "iso-8859-8-i", 50220: "iso-2022-jp", 51932: "euc-jp", 51949: "euc-kr",
    54936: "gb18030", 65001: "utf-8", **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
}  # fmt: skip


class _Properties:
    """The properties of a message, or of one attachment."""

    def __init__(self, compound: Any, folder: str, code_page: int) -> None:
        self._compound = compound
        self._folder = folder
        self._code_page = code_page

    def data(self, number: int, kind: int = 0x0102) -> bytes:
        name = f"{self._folder}__substg1.0_{number:04X}{kind:04X}"
        return bytes(self._compound.openstream(name).read()) if self._compound.exists(name) else b""

    def text(self, number: int) -> str:
        wide = self.data(number, 0x001F).decode("utf-16-le", "replace")
        return wide.rstrip("\0") or _decoded(self.data(number, 0x001E), self._code_page)


def _decoded(data: bytes, code_page: int) -> str:
    data = data.rstrip(b"\0")
    label = _LABELS.get(code_page, f"windows-{code_page}")  # if no browser knows it, the encoding is detected
    return decode(data, label) if data else ""


def read(file: RawFile) -> Iterator[Member]:
    import olefile

    compound = olefile.OleFileIO(io.BytesIO(file.data))
    fixed = compound.openstream("__properties_version1.0").read()[_HEADER_BYTES:]
    values = {
        number: value for _, number, _, value in struct.iter_unpack("<HHIQ", fixed[: len(fixed) // 16 * 16])
    }
    code_page, html_code_page = (values.get(each, 0) & 0xFFFFFFFF for each in (_CODE_PAGE, _HTML_CODE_PAGE))
    message = _Properties(compound, "", code_page)
    html = _decoded(message.data(_HTML_BODY), html_code_page) or message.text(_HTML_BODY)
    attachments = []
    for folder in sorted({path[0] for path in compound.listdir() if path[0].startswith("__attach")}):
        own = _Properties(compound, f"{folder}/", code_page)
        name = own.text(_LONG_NAME) or own.text(_SHORT_NAME) or "attachment"
        if compound.exists(f"{folder}/__substg1.0_{_DATA:04X}000D"):
            yield Member(f"/{name}", Failure("an Outlook item inside another: save it as a file of its own"))
        else:
            attachments.append(
                Attachment(name, own.data(_DATA), f"cid:{own.text(_CONTENT_ID) or name}" in html)
            )
    sent = _EPOCH + datetime.timedelta(microseconds=values[_SENT] // 10) if values.get(_SENT) else None
    senders = [
        str(parse_message(message.text(_HEADERS).encode())["from"] or ""),
        *map(message.text, _SENDERS),
    ]
    sender = sender_name(next(filter(None, senders), ""))
    body = shown_body([Block(message.text(_BODY))], html_body(html) or _rich_body(message, file))
    yield from members_of(
        Mail(message.text(_SUBJECT), sent and sent.date(), sender, body, attachments), file.budget
    )


def _rich_body(message: _Properties, file: RawFile) -> Sequence[Block]:
    import compressed_rtf

    if message.text(_BODY).strip() or not (packed := message.data(_RTF_BODY)):
        return []
    return rtf.read(file._replace(data=compressed_rtf.decompress(packed))).blocks
