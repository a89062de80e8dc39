"""Mail as most programs save it."""

from mdsgui.documents.content import Content
from mdsgui.documents.formats.common.mail import message_content
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.support.errors import MdsguiError

NAME = "a mail message"
EXTENSIONS = (".eml",)
LIBRARIES = ("lxml", "charset-normalizer")


def read(data: bytes) -> Content:
    from email import message_from_bytes, policy

    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    if not message.keys():
        raise MdsguiError(f"damaged, or not really {NAME} (no headers)")
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise MdsguiError("encrypted mail")

    def body(subtype: str) -> str:
        if (part := message.get_body((subtype,))) is None:
            return ""
        if not part.get_content_charset():
            return decode(part.get_payload(decode=True))  # type: ignore[arg-type]
        text: str = part.get_content()
        return text

    sent = getattr(message["date"], "datetime", None)
    return message_content(str(message["subject"] or ""), sent and sent.date(), body("plain"), body("html"))
