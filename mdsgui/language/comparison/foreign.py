"""Two sentences in one language other than English. Only their figures can be compared safely."""

import re

from mdsgui.language.comparison.differences import Difference
from mdsgui.language.comparison.judge import Relation, Verdict
from mdsgui.language.languages import Language

_FIGURE = re.compile(r"\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*")
_YEARS = range(1500, 2100)
_FEWEST_TERMS = 4


def _value(figure: str, own: Language) -> float | str:
    """ "1.200" is a thousand and more in Spanish, and "3,5" is three and a half."""
    thousands = "," if own.decimal_mark == "." else "."
    plain = re.sub(rf"\s|[{thousands}](?=\d{{3}}(?!\d))", "", figure).replace(",", ".")
    return float(plain) if plain.count(".") < 2 else plain


def by_figures(first: str, second: str, own: Language) -> Verdict:
    """All their other words must be the same, since no rule here knows a denial or a hedge."""
    words = [own.terms_of(_FIGURE.sub(" 0 ", text)) for text in (first, second)]
    if words[0] != words[1] or len(words[0]) < _FEWEST_TERMS:
        return Verdict(Relation.NEITHER)
    figures = zip(_FIGURE.finditer(first), _FIGURE.finditer(second), strict=False)
    differing = [(one, other) for one, other in figures if _value(one[0], own) != _value(other[0], own)]
    if not differing:
        return Verdict(Relation.SAME)
    (one, other), *more = differing
    if more or (one[0].isdecimal() and int(one[0]) in _YEARS):  # another year, or another thing
        return Verdict(Relation.NEITHER)
    return Verdict(Relation.CONFLICT, Difference("figure", (one.span(),), (other.span(),), (first, first)))
