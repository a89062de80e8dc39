"""Runs of styled text to plain words, with no figure changed on the way."""

import re
from collections.abc import Container, Iterable
from itertools import groupby
from typing import NamedTuple

FRACTION_START = "\u2064"  # the invisible plus, which keeps "2" and "1/2" from becoming "21/2"
_RAISED = str.maketrans("0123456789-−–+()nikxtr", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺⁽⁾ⁿⁱᵏˣᵗʳ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ONE_MARK = r"(?:\d{1,3}|[a-z]|[ivx]{2,4}|[*†‡§¶#]+)"
_MARKS = rf"{_ONE_MARK}(?:[,–-] ?{_ONE_MARK})*"
_NOTE_MARK = re.compile(rf"(?:(?:\[[\w ,–-]+\]|\(?{_MARKS}\)),? ?)+|{_MARKS},?")
_EXPONENT = re.compile(r"[-−–+]?(?:\d+|[nikxtr])")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcmµμnd]?m|ft|yd|mi|in|s)$")
_MONEY = re.compile(r"[$£€¥] ?[\d,.]+ ?m?$")
_BASE = re.compile(r"(?<![\w.,$£€¥'’])(?:10|\d|[b-zRπ]|1\.\d\d+)$|[x×]10$|\([^() ]* ?[+−] ?[^() ]*\)$")
_ABBREVIATION = re.compile(r"(?:\d|\b[Nn])[eo]|\bMc")  # 1ᵉ, nᵒ, Mᶜ
_LOOK_BACK = 16  # characters, which hold any base and what stands before it
_UNIT_POWERS = ("2", "3")

# The characters of the Symbol font from code 32 and from code 161. Pieces of tall brackets are left out.
_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
_SYMBOL = dict(enumerate(_SYMBOL_LOW, 32)) | dict(enumerate(_SYMBOL_HIGH, 161))
_WINGDINGS = dict.fromkeys(range(33, 256), "•") | {
    **dict.fromkeys((0x6F, 0x70, 0x71, 0x72, 0xA8), "☐"),
    **{0x4A: "☺", 0x4C: "☹", 0x78: "☒", 0xE0: "→", 0xE8: "→", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"},
}
# Of these two fonts, only the boxes and ticks are known.
_WINGDINGS_2 = {
    **dict.fromkeys((0x2A, 0x30, 0x35, 0xA3), "☐"),
    **{0x4F: "✗", 0x50: "✓", 0x51: "☒", 0x52: "☑", 0x53: "☒", 0x54: "☒"},
}
_WEBDINGS = {0x61: "✓", 0x63: "☐"}
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS, "wingdings2": _WINGDINGS_2, "webdings": _WEBDINGS}
_PRIVATE_SHIFT = 0xF000  # Office moves the codes of such fonts up by this
_SHIFTED_FONTS = {
    font: {_PRIVATE_SHIFT + code: shown for code, shown in table.items()} for font, table in _FONTS.items()
}


class Run(NamedTuple):
    text: str
    rise: int = 0  # 1 when raised, -1 when lowered
    is_bold: bool = False


def in_font(text: str, font: str, private_only: bool = False) -> str:
    """What a font of symbols shows for these codes: "m" in Symbol is "μ"."""
    name = font.strip("\"' ").lower().replace(" ", "").replace("-", "")
    if name not in _FONTS:
        return text
    return (text if private_only else text.translate(_FONTS[name])).translate(_SHIFTED_FONTS[name])


def as_power(text: str) -> str:
    return text.translate(_RAISED) if _EXPONENT.fullmatch(text) else f"^({text})"


def as_subscript(text: str) -> str:
    return text.translate(_LOWERED)


def join_runs(runs: Iterable[Run], notes: Container[str] = ()) -> str:
    """Join runs into plain text. `notes` holds the marks that are known to belong to notes."""
    filled = (run for run in runs if run.text)
    pieces = [
        (rise, "".join(run.text for run in same)) for rise, same in groupby(filled, lambda run: run.rise)
    ]
    text = ""
    for number, (rise, piece) in enumerate(pieces):
        after = "".join(later for _, later in pieces[number + 1 : number + 3])
        mark = piece.strip()
        if rise < 0:
            text += piece if re.search(r"\d[/⁄]$", text[-2:]) else as_subscript(piece)
        elif not rise or not mark:
            text += piece
        elif mark.isdecimal() and re.match(r"[/⁄]\d", after):
            text += FRACTION_START + piece
        elif not text or text.isspace():  # the mark that opens a note
            text += f"{mark} "
        elif shown := _raised(mark, text[-_LOOK_BACK:], mark in notes):
            text += piece.replace(mark, shown)
        else:
            text = text.rstrip(" \xa0") + (" " if piece[-1].isspace() or after[:1].isalnum() else "")
    if FRACTION_START in text:
        text = re.sub(rf"(?<=\d){FRACTION_START}", " ", text).replace(FRACTION_START, "").replace("⁄", "/")
    return text


def _raised(mark: str, before: str, is_known_note: bool) -> str:
    """How to write raised text. Powers and cents stay raised, so 10⁶ is not 106, and note marks go."""
    is_money = bool(_MONEY.search(before))
    if _EXPONENT.fullmatch(mark):
        is_signed = not mark[0].isalnum()
        is_area = mark in _UNIT_POWERS and _UNIT.search(before) and not is_money
        is_cents = is_money and before[-1].isdigit() and len(mark) == len("99")
        is_known_unit = is_area and (not before.endswith(" in") or before[-4:-3].isdigit())
        if is_signed or is_known_unit or (not is_known_note and (is_cents or _BASE.search(before))):
            return as_power(mark)
    if _NOTE_MARK.fullmatch(mark) and not _ABBREVIATION.search(before[-2:] + mark):
        return ""
    joins_figures = before[-1].isdigit() and not mark[0].isalpha() and any(map(str.isdigit, mark))
    return as_power(mark) if joins_figures else mark
