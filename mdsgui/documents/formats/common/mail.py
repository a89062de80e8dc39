"""The new text of a message, without quoted replies or the signature."""

import datetime
import re

from mdsgui.documents.content import Block, Content
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.markup import drop, parse_html, tree_blocks
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.support.errors import MdsguiError

_FIELD = r"(?:Sent|Date|To|Cc|Subject|Gesendet|An|Betreff|Envoyé|À|Objet) ?:"
_HEADERS = rf"(?:^\*?(?:From|Von|De) ?:.*\n+(?:\*?{_FIELD}.*\n+){{2,}})"
_EARLIER_MESSAGE = re.compile(rf"(?m)^ *-{{2,}} ?(?i:original message) ?-{{2,}}|{_HEADERS}")
_FORWARD_MARK = re.compile(
    rf"(?m)^ *(?:-{{2,}} ?(?i:forwarded|original) .*|Begin forwarded message:)$|{_HEADERS}"
)
_ATTRIBUTION = re.compile(
    # A time, an address or a year and name tells a mail program's line from "On 3 May the inspector wrote:".
    r"(?m)^(?:(?:On|Am|Le|El) (?=.*(?:\d[:h]\d\d|\d{4}, [A-Z]|@|\n.*@|\n+>)).{5,200}?(?:\n.{0,100}?)?"
    r"(?:wrote|schrieb.{0,100}|a écrit ?|escribió)"
    r"|.{1,100}(?:wrote|writes)(?=: *\n+>)): *$\n*"
)
_SIGNATURE = re.compile(
    r"(?m)^(?:-- ?$|Sent from my \w+.{0,30}$|Get Outlook for |CONFIDENTIALITY NOTICE|DISCLAIMER:"
    r"|This (?:e-?mail|message)(?: and any (?:attach|files)| \(including"
    r"| (?:is|may contain|contains) (?:confidential|privileged"
    r"|intended (?:only|solely|exclusively|for the))))"
)
_QUOTED = (
    "//blockquote[@type='cite'] | //*[contains(@class, 'gmail_quote') or contains(@class, 'yahoo_quoted')]"
)
_SIGNED = "//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature') or @id='Signature']"


def message_content(subject: str, date: datetime.date | None, plain: str, html: str) -> Content:
    """What was forwarded is the point of a forward, so it is kept."""
    forwarded = bool(re.match(r"(?i)\s*fwd?:", subject))
    kinds: dict[str, Kind] = {}
    if not plain.strip():
        tree = parse_html(html)
        drop(tree.xpath(_SIGNED if forwarded else f"{_SIGNED} | {_QUOTED}"))
        blocks = tree_blocks(tree)
        kinds = {" ".join(text.split()): kind for text, kind in blocks}
        plain = "\n\n".join(_unfold_headers(" ".join(block.text.split())) for block in blocks)
    text = "\n".join(plain.splitlines()) + "\n"
    if forwarded:
        unquoted = re.sub(r"(?m)^> ?", "", text)
        parts = _FORWARD_MARK.split(unquoted)
    else:
        parts = _EARLIER_MESSAGE.split(text)[:1]
    blocks = [
        Block(text, kinds.get(text, kind))
        for part in parts
        for text, kind in split_paragraphs(_new_text(part))
    ]
    if not blocks:
        raise MdsguiError("has no new text (quoted replies and attachments are not read)")
    return Content(blocks, subject, date)


def _unfold_headers(paragraph: str) -> str:
    return re.sub(rf" (?={_FIELD})", "\n", paragraph) if paragraph.startswith("From:") else paragraph


def _new_text(text: str) -> str:
    for attribution in _ATTRIBUTION.finditer(text):
        if not text.startswith(">", attribution.end()):  # quoted without marks, so all the rest is old
            text = text[: attribution.start()]
            break
    text = re.sub(r"(?m)^ {0,3}>.*", "", _ATTRIBUTION.sub("\n", text))
    return _SIGNATURE.split(text, maxsplit=1)[0]
