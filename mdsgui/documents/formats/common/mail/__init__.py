"""A message to documents: its own new text, each message that it passes on, and its attachments."""

import datetime
import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.content import Block, Content, Member, Packed
from mdsgui.documents.formats.common.elements import add_child, drop
from mdsgui.documents.formats.common.mail.history import split_history
from mdsgui.documents.formats.common.mail.trappings import own_blocks
from mdsgui.documents.formats.common.markup import parse_html, unbroken, written_blocks
from mdsgui.documents.formats.common.pictures import picture_with_text
from mdsgui.documents.sources.limits import Budget
from mdsgui.support.workers import Failure

_QUOTED = (
    "//blockquote[@type='cite' or contains(@class, 'gmail_quote')] | //*[contains(@class, 'yahoo_quoted')]"
)
_SIGNED = "//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature') or @id='Signature']"
_QUOTE_STARTS = "\ufdd0"  # noncharacters, which carry a quotation's edges through the reading of the markup
_QUOTE_ENDS = "\ufdd1"
_NOTICE_SHARE = 0.5  # an HTML body with less than this share of the plain body's words is only a placeholder


class Attachment(NamedTuple):
    name: str
    data: bytes
    is_inline_picture: bool = False  # it is shown in the body, so it may be only a logo


class Mail(NamedTuple):
    subject: str
    date: datetime.date | None
    sender: str
    body: Sequence[Block]  # as written, with ">" before quoted lines
    attachments: Sequence[Attachment]


def members_of(mail: Mail, budget: Budget) -> Iterator[Member]:
    budget.spend(members=len(mail.attachments))
    styled = {" ".join(block.text.split()): block for block in mail.body}
    own, *passed_on = split_history("\n\n".join(block.text for block in mail.body), mail.subject, mail.sender)
    messages = [own._replace(subject=mail.subject, date=mail.date, sender=mail.sender), *passed_on]
    contents = [
        Content(blocks, message.subject, message.date, author=message.sender)
        for message in messages
        if (blocks := own_blocks(message.text, styled))
    ]
    attached = [
        Member(f"/{name}", held)
        for name, data, is_inline in mail.attachments
        if (held := picture_with_text(data) if is_inline else Packed(posixpath.splitext(name)[1], data))
    ]
    if not contents and not attached:
        yield Member("", Failure("has no new text (quoted replies are not read)"))
    for number, content in enumerate(contents, 1):
        yield Member(f"#{number}" if number > 1 else "", content)
    yield from attached


def html_body(html: str) -> list[Block]:
    tree = parse_html(html)
    drop(tree.xpath(_SIGNED))
    for quotation in tree.xpath(_QUOTED):
        quotation.addprevious(add_child(quotation, "p", _QUOTE_STARTS))
        add_child(quotation, "p", _QUOTE_ENDS)
    blocks = []
    depth = 0
    for block in written_blocks(tree):
        if block.text in (_QUOTE_STARTS, _QUOTE_ENDS):
            depth += 1 if block.text == _QUOTE_STARTS else -1
        else:
            lines = unbroken(block.text).replace(_QUOTE_STARTS, "").replace(_QUOTE_ENDS, "").split("\n")
            blocks.append(block._replace(text="\n".join("> " * depth + line for line in lines)))
    return blocks


def shown_body(plain: Sequence[Block], rich: Sequence[Block]) -> Sequence[Block]:
    """Prefer the HTML body: mail programs show it, and it reveals struck and hidden words."""

    def words(body: Sequence[Block]) -> int:
        return sum(len(block.text.split()) for block in body)

    return rich if words(rich) > _NOTICE_SHARE * words(plain) else plain
