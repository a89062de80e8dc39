"""Whether a text is a stored number as some format shows it, when the format is not at hand."""

import re
from collections.abc import Iterator

UNIT_MARK = re.compile(r"[^\d\s()+−.,'’/-]")  # a per cent sign, a currency or a letter

_STORED = re.compile(r"-?\d{1,30}(?:\.\d+)?(?:e-\d+)?")
# A comma or a point may be either mark, since each country has its own.
_FIGURE = re.compile(r"(?:(?<!\w)[.,])?\d{1,30}(?:[.,'’\s]\d{1,30}){0,10}")
_DECIMALS = re.compile(r"[.,](\d+)$")
_EXPONENT = re.compile(r"(?<=\d)E[+-]\d+")
_ANY_SIGN = re.compile(r"[-−(]")
_LEADING_SIGN = re.compile(r"^[-−(]|(?<!\w)[-−(]\d")
_THOUSANDS = (1e-3, 1e-6, 1e-9, 1e-12)
_NOISE = 1e-14  # the error of binary fractions, as a share of the number


def may_be_shown_as(stored: str, shown: str) -> bool:
    """Whether `shown` is `stored` as a percentage, in thousands or millions, or with a unit."""
    if _EXPONENT.search(shown):
        return False
    scales = (100,) * ("%" in shown) + (1,) * bool(UNIT_MARK.search(shown)) + _THOUSANDS
    return _agree(stored, shown, scales)


def is_only_rounded(stored: str, shown: str) -> bool:
    """Whether `shown` is `stored` merely rounded or parted into thousands, with the same meaning."""
    return not UNIT_MARK.search(shown) and _agree(stored, shown, (1,))


def _agree(stored: str, shown: str, scales: tuple[float, ...]) -> bool:
    if not _STORED.fullmatch(stored):
        return False
    value = float(stored)
    has_same_sign = _ANY_SIGN.search(shown) if value < 0 else not _LEADING_SIGN.search(shown)
    for digits, decimals in _readings(shown) if has_same_sign else ():
        for scale in scales:
            if abs(abs(value) * scale * 10**decimals - digits) <= 0.5 + digits * _NOISE:
                return True
    return False


def _readings(shown: str) -> Iterator[tuple[int, int]]:
    """A figure's digits as one number, and how many of them may be decimals."""
    for figure in _FIGURE.findall(shown):
        digits = int("".join(filter(str.isdecimal, figure)))
        decimals = len(found[1]) if (found := _DECIMALS.search(figure)) else 0
        yield digits, decimals
        if decimals == 3:
            yield digits, 0
