"""Mail as Outlook saves it."""

import io

from mdsgui.documents.content import Content
from mdsgui.documents.formats.common.mail import message_content

NAME = "an Outlook message"
EXTENSIONS = (".msg",)
LIBRARIES = ("python-oxmsg", "lxml")


def read(data: bytes) -> Content:
    from oxmsg import Message

    message = Message.load(io.BytesIO(data))
    sent = message.sent_date
    plain = message.body or ""
    html = "" if plain.strip() else message.html_body or ""
    return message_content(message.subject, sent.date() if sent else None, plain, html)
