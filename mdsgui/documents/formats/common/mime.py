"""The parts of a message or a web archive."""

from email.message import EmailMessage

from mdsgui.documents.formats.common.plain_text import decode


def parse_message(data: bytes) -> EmailMessage:
    from email import message_from_bytes, policy

    return message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)


def part_bytes(part: EmailMessage) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def part_text(part: EmailMessage) -> str:
    return decode(part_bytes(part), part.get_content_charset())
