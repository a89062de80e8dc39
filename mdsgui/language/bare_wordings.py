"""Sentences reduced to their words and figures, so that typography tells no two apart."""

import re
import string
from collections.abc import Sequence

_TYPOGRAPHY = re.compile("[\u2016-\u2027«»。、，！？：；（）「」¿¡]")
_DASH = re.compile("[\u2010-\u2015−]")
# Punctuation that is part of a figure: 1.5, 3-5, 1/2, -3, -$3, .5 and the accountant's (5).
_IN_FIGURE = re.compile(
    r"[-.,:/(](?=(?:[$]|£|€)?\d)(?:(?<=\d.)|(?<![^\s($][-.])(?<=[-.])|(?<=\()(?=[\d.,]+%?\)))".encode()
)
# These capitals of a unit are doubled, to outlast case: 5 MW is not 5 mW, nor 5 MB 5 Mb.
_UNIT_CAPITAL = re.compile(
    r"[MB](?:(?:(?<=\d M)|(?<=\dM))(?=[A-Za-z]{1,2}\b)|(?<=\d [kKMGT]B)|(?<=\d[kKMGT]B))"
)
_GRADE_MINUS = re.compile(r"-(?<=[A-Z]-)(?![\w-])")  # "AA-"
_FIGURE_MARKS = {b"-": b"\x01", b".": b"\x02", b",": b"\x03", b":": b"\x04", b"/": b"\x05", b"(": b"\x06"}
_SIGNS = "$%&+<=>~"  # these are read aloud, so they are words
_PUNCTUATION = "".join(mark for mark in string.punctuation if mark not in _SIGNS).encode()
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_SPACES = re.compile(rb"  +")


def bare_wordings(sentences: Sequence[str]) -> list[bytes]:
    """Each sentence without its case and punctuation. Many at once, since that is ten times as fast."""
    text = "\n".join(sentences)
    if not text.isascii():
        text = _TYPOGRAPHY.sub(" ", _DASH.sub("-", text))
    folded = (
        _GRADE_MINUS.sub(" minus", _UNIT_CAPITAL.sub(r"\g<0>\g<0>", text)).casefold().encode(errors="replace")
    )
    marked = _IN_FIGURE.sub(lambda mark: _FIGURE_MARKS[mark[0]], folded)
    spaced = _SPACES.sub(b" ", marked.replace(b"%", b" % ").translate(_TO_SPACES))
    return [line.strip() for line in spaced.split(b"\n")]
