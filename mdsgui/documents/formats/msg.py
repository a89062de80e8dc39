"""Mail as Outlook saves it."""

import io
from collections.abc import Iterator

from mdsgui.documents.content import Block, Member, RawFile
from mdsgui.documents.formats.common.mail import Mail, html_body, members_of, shown_body
from mdsgui.documents.formats.common.mail.history import sender_name
from mdsgui.support.workers import Failure

NAME = "an Outlook message"
EXTENSIONS = (".msg",)
LIBRARIES = ("python-oxmsg", "lxml")


def read(file: RawFile) -> Iterator[Member]:
    from oxmsg import Message

    message = Message.load(io.BytesIO(file.data))
    sent = message.sent_date
    html = message.html_body or ""
    body = shown_body([Block(message.body or "")], html_body(html))
    attachments = []
    for attachment in message.attachments:
        name = attachment.file_name or "attachment"
        if not attachment.attached_by_value:
            yield Member(f"/{name}", Failure("an Outlook item inside another: save it as a file of its own"))
        elif f"cid:{name}" not in html:  # else it is a logo
            attachments.append((name, attachment.file_bytes or b""))
    sender = sender_name(message.sender or "")
    mail = Mail(message.subject, sent.date() if sent else None, sender, body, attachments)
    yield from members_of(mail, file.budget)
