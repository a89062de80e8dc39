"""Small pieces of the messages that people read."""

import re
import unicodedata
from collections.abc import Sequence

_MOST_LISTED = 30


def shortened(text: str, length: int = 60) -> str:
    """The text in quotation marks, cut short with an ellipsis if it is too long."""
    return f"“{text}”" if len(text) <= length else f"“{text[:length].rstrip()}…”"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: Sequence[str], link: str) -> str:
    """The names joined as in "a, b or c". The end of a long list is only counted."""
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], counted(len(names) - _MOST_LISTED + 1, "other")]
    return f" {link} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def printable(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    return name if name.isprintable() else re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", name)


def character_name(character: str) -> str:
    return unicodedata.name(character, f"U+{ord(character):04X}")


def lacks_font(text: str) -> str:
    return f"No font on this machine has the character “{text[0]}” ({character_name(text[0])})."
