"""A stored number as one of Excel's simpler format codes shows it."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_WORDS = rf"(?:{_LITERAL}|[^#0?@\"\\_*\[/])*"
_NUMBER = re.compile(
    rf"(?P<before>{_WORDS})(?P<whole>[#0](?:[#0,]*[#0])?)(?:\.(?P<decimals>[#0]+))?(?P<thousands>,*)"
    rf"(?P<after>{_WORDS})"
)
_STORED = re.compile(r"-?\d{1,15}(?:\.\d+)?(?:[Ee]-\d{1,2})?")
_LAST_DAY = 2_900_000  # in the year 9839


def formatted(stored: str, code: str, is_1904: bool = False) -> str:
    """Under a code that is not understood, the number is given in full."""
    if not code or not _STORED.fullmatch(stored):
        return stored
    value = Decimal(f"{float(stored):.15g}")  # without the noise of binary fractions
    positive, *others = code.split(";")
    has_own_sign = value < 0 and bool(others)
    section = others[0] if has_own_sign else positive
    bare = re.sub(_LITERAL, "", section).lower()
    if re.search("yy|mmm|d", bare) and 0 < value < _LAST_DAY:
        day = datetime.date(*((1904, 1, 1) if is_1904 else (1899, 12, 30))) + datetime.timedelta(int(value))
        return day.isoformat() if "d" in bare else f"{day:%B %Y}" if "m" in bare else str(day.year)
    found = _NUMBER.fullmatch(section)
    if not found or re.search(r"\[[<>=]", code):
        return f"{value:f}"
    decimals = found["decimals"] or ""
    scaled = abs(value).scaleb(2 * bare.count("%") - 3 * len(found["thousands"]))
    rounded = scaled.scaleb(len(decimals)).to_integral_value(ROUND_HALF_UP).scaleb(-len(decimals))
    digits = f"{rounded:{',' if ',' in found['whole'] else ''}.{len(decimals)}f}"
    if optional := decimals.count("#"):
        digits = re.sub(rf"0{{1,{optional}}}$", "", digits).rstrip(".")
    shown = f"{_shown(found['before'])}{digits}{_shown(found['after'])}".strip()
    # A code may mark a loss by colour alone.
    return f"-{shown}" if value < 0 and not (has_own_sign and re.search("[-−(]", shown)) else shown


def _shown(words: str) -> str:
    def literal(found: re.Match[str]) -> str:
        text = found[0]
        if text.startswith("[$"):  # a currency with its locale
            return text[2:-1].partition("-")[0]
        return text[1:].removesuffix('"') if text[0] in '"\\' else ""

    return re.sub(_LITERAL, literal, words)
