"""Counts in the letters and Roman numerals with which lists are numbered."""

from string import ascii_lowercase

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"),
    (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_LARGEST = 3999


def numeral(count: int, style: str) -> str:
    """`style` is the first numeral: "1", "01", "a", "A", "i" or "I". After "z" come "aa" and "bb"."""
    if style not in ("a", "A", "i", "I") or not 0 < count <= _LARGEST:
        return str(count).zfill(len(style))
    text = ""
    if style in "aA":
        rounds, letter = divmod(count - 1, len(ascii_lowercase))
        text = ascii_lowercase[letter] * (rounds + 1)
    else:
        for worth, letters in _ROMAN:
            times, count = divmod(count, worth)
            text += letters * times
    return text.upper() if style.isupper() else text
