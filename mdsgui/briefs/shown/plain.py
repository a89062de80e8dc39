"""Text from a document as one printable line."""

import re
from collections.abc import Callable

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def with_answer_marked(
    pieces: tuple[str, str, str], plain: Callable[[str], str], answering: Callable[[str], str]
) -> str:
    """A quote in some format. `pieces` are its text before, of and after the words that answer."""
    before, words, after = pieces
    return plain(before) + answering(plain(words)) + plain(after) if words else plain(before + after)
