"""The words that give the scale of figures: "in millions, except per share data", "£'000"."""

import re

_MONEY = r"(?:[A-Z]{0,2}[$£€¥₹]|\b(?:USD|EUR|GBP|CHF|JPY|RMB|CAD|AUD|SEK|NOK|DKK))"
_SIZE = r"(?:thousand|million|billion)s?"
_SCALE = re.compile(
    rf"\bin (?:{_MONEY} ?)?{_SIZE}\b|{_MONEY} ?(?:{_SIZE}|m|mn|bn|k|['’]?000['’]?s?)(?![\w,.])"
    rf"|^{_SIZE}\b|(?<![\d,.])(?:in )?['’]?000['’]?s\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")
_AMOUNTS = r"(?:all|tabular|amounts?|dollars?|figures|shares|values|numbers|unaudited|and|u\.s\.|[$£€])"
_STATED = r"(?:are|is|stated|presented|expressed|shown|reported|given)"
_UNIT = re.compile(
    rf"(?i)(?:(?:{_AMOUNTS}|{_STATED})[,;]? )*(?:{_SCALE.pattern})"
    r"(?: of [\w.$£€]+(?: dollars)?)?(?:[,;]? (?:except|unless|excluding)\b.*)?"
)
_DECLARATION = re.compile(
    rf"(?i)\b(?:(?:all|dollar) )*(?:amounts|figures|dollars)(?: [a-z]+){{0,6}}? are (?:{_STATED} )?in {_SIZE}"
    r"[^.:]*"
)
_CLOSING_UNIT = re.compile(rf"(?i)\bin {_SIZE}(?: of [\w$£€]+)?(?:,? except[^.:]*)?(?=[,.:]|$)")
_LONGEST = 250  # characters


def is_unit(text: str) -> bool:
    """Whether it gives a unit and nothing else."""
    if len(text) > _LONGEST:
        return False
    text = text.rstrip(".:")
    bracketed = _BRACKETED.fullmatch(text)
    return bool(_SCALE.search(bracketed[1]) if bracketed else _UNIT.fullmatch(text))


def unit_in(text: str) -> str:
    """The unit that a head, a caption or a lead-in gives, without its brackets."""
    for bracketed in _BRACKETED.finditer(text):
        if _SCALE.search(bracketed[1]):
            return bracketed[1].strip()
    if is_unit(text):
        return text.rstrip(".:")
    found = _CLOSING_UNIT.search(text)
    return found[0] if found else ""


def without_unit(text: str) -> str:
    if is_unit(text):
        return ""
    return " ".join(_BRACKETED.sub(lambda found: "" if _SCALE.search(found[1]) else found[0], text).split())


def declared_unit(text: str) -> str:
    """The unit that a sentence sets for all that follows: "All amounts are in thousands"."""
    found = _DECLARATION.search(text) if " in thousand" in text or "illion" in text else None
    return found[0] if found else ""
