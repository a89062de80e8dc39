"""Word's equations and MathML, written on one line."""

import re

from mdsgui.documents.formats.common.elements import Element, attribute, name_of
from mdsgui.documents.formats.common.runs import FRACTION_START, as_power, as_subscript

_UNSEEN = ("annotation", "annotation-xml", "mphantom", "del")


def linear(element: Element) -> str:
    name = name_of(element)
    if name in _UNSEEN or name.endswith("Pr"):
        return ""
    parts = [linear(child) for child in element if not name_of(child).endswith("Pr")]
    match name, parts:
        case ("f" | "mfrac", [above, below]):
            return f"{FRACTION_START}{_grouped(above)}/{_grouped(below)}"
        case ("sSup" | "msup", [base, power]):
            return base + as_power(power)
        case ("sSub" | "msub", [base, index]):
            return base + as_subscript(index)
        case ("sSubSup" | "msubsup", [base, index, power]):
            return base + as_subscript(index) + as_power(power)
        case ("rad", [degree, base]) | ("mroot", [base, degree]):
            return f"{degree and as_power(degree)}√{_grouped(base)}"
        case ("msqrt", _):
            return f"√{_grouped(''.join(parts))}"
        case ("nary", [lower, upper, body]):
            limits = f"({lower}…{upper})" if lower or upper else ""
            return f"{_setting(element, 'chr', '∫')}{limits} {body}"
        case ("d" | "mfenced", _):
            return f"{_setting(element, 'begChr', '(')}{', '.join(parts)}{_setting(element, 'endChr', ')')}"
        case ("func" | "eqArr" | "m" | "mr" | "mtable" | "mtr", _):
            return " ".join(parts)
    return "".join(parts) if parts else element.text or ""


def _grouped(term: str) -> str:
    return term if re.fullmatch(r"[\w.]*|\([^()]*\)", term) else f"({term})"


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"*/{{*}}{name}")
    return default if found is None else attribute(found, "val")
