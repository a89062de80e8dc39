"""A stored number as one of Excel's simpler format codes shows it."""

import datetime
import re
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_WORDS = rf"(?:{_LITERAL}|[^#0?@\"\\_*\[/])*"
_NUMBER = re.compile(
    rf"(?P<before>{_WORDS})(?P<whole>[#0](?:[#0,]*[#0])?)(?:\.(?P<decimals>[#0]+))?(?P<thousands>,*)"
    rf"(?P<after>{_WORDS})"
)
_STORED = re.compile(r"-?\d{1,15}(?:\.\d+)?(?:[Ee]-\d{1,2})?")
_DATE_CODE = re.compile(r"(?:am/pm|a/p|[ymdhs]|[^a-z])*")  # so that the German "Standard" is none
_LAST_DAY = 2_900_000  # in the year 9839
_HALF_UP = Context(MAX_PREC, ROUND_HALF_UP)


class Layout(NamedTuple):
    """How one section of a format code shows a number."""

    before: str
    after: str
    power: int  # of ten: 2 for a percentage, and -3 for thousands
    digits_format: str
    last_place: Decimal  # 0.01 for two decimals
    optional_decimals: int


def formatted(stored: str, code: str, is_1904: bool = False) -> str:
    """A stored number as `code` shows it, or in full if the code is not understood."""
    if not code or not _STORED.fullmatch(stored):
        return stored
    value = float(stored)
    positive, *others = sections_of(code)
    has_own_sign = value < 0 and bool(others)
    section = others[0] if has_own_sign else positive
    bare = masked(section).lower()
    if re.search("yy|mmm|d", bare) and _DATE_CODE.fullmatch(bare) and 0 < value < _LAST_DAY:
        day = datetime.date(*((1904, 1, 1) if is_1904 else (1899, 12, 30))) + datetime.timedelta(int(value))
        return day.isoformat() if "d" in bare else f"{day:%B %Y}" if "m" in bare else str(day.year)
    layout = layout_of(section)
    if not layout or re.search(r"\[[<>=]", code):
        return f"{_without_noise(value):f}"
    return laid_out(value, layout, has_own_sign)


def laid_out(value: float, layout: Layout, has_own_sign: bool) -> str:
    """A number in a layout. `has_own_sign` says that the layout is the code's section for losses."""
    before, after, power, digits_format, last_place, optional_decimals = layout
    rounded = _without_noise(abs(value)).scaleb(power).quantize(last_place, context=_HALF_UP)
    digits = format(rounded, digits_format)
    if optional_decimals:
        digits = (digits[:-optional_decimals] + digits[-optional_decimals:].rstrip("0")).rstrip(".")
    shown = f"{before}{digits}{after}".strip()
    # A code may mark a loss by colour alone.
    return f"-{shown}" if value < 0 and not (has_own_sign and re.search("[-−(]", shown)) else shown


def _without_noise(value: float) -> Decimal:
    """Round away the error of binary fractions."""
    return Decimal(f"{value:.15g}")


def sections_of(code: str) -> tuple[str, ...]:
    """A code's sections: for gains, losses, zero and text, unless they name other conditions."""
    return tuple(
        code[found.start() : found.end()] for found in re.finditer("(?:^|(?<=;))[^;]*", masked(code))
    )


def masked(code: str) -> str:
    """The code with its literal text replaced by as many spaces."""
    return re.sub(_LITERAL, lambda found: " " * len(found[0]), code)


def layout_of(section: str) -> Layout | None:
    """A section's layout, or None if it is not understood."""
    found = _NUMBER.fullmatch(section)
    if not found:
        return None
    decimals = found["decimals"] or ""
    return Layout(
        before=_shown(found["before"]),
        after=_shown(found["after"]),
        power=2 * masked(section).count("%") - 3 * len(found["thousands"]),
        digits_format=",f" if "," in found["whole"] else "f",
        last_place=Decimal(1).scaleb(-len(decimals)),
        optional_decimals=decimals.count("#"),
    )


def _shown(words: str) -> str:
    def literal(found: re.Match[str]) -> str:
        text = found[0]
        if text.startswith("[$"):  # a currency with its locale
            return text[2:-1].partition("-")[0]
        return text[1:].removesuffix('"') if text[0] in '"\\' else ""

    return re.sub(_LITERAL, literal, words)
