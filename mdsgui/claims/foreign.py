"""Two sentences in one language other than English. Only their figures can be compared safely."""

from mdsgui.claims.differences import Difference
from mdsgui.claims.judge import Judgement, Relation
from mdsgui.language.bare_wordings import bare_wordings
from mdsgui.language.languages import Language
from mdsgui.language.quantities import Number, numbers_in

_YEARS = range(1500, 2100)
_FEWEST_TERMS = 4


def by_figures(first: str, second: str, own: Language) -> Judgement:
    """Judges by the numbers. All other words must be equal, since no rule here knows a denial or a hedge."""
    ours, theirs = numbers_in(first, own.decimal_mark), numbers_in(second, own.decimal_mark)
    words, other_words = bare_wordings([_without(first, ours), _without(second, theirs)])
    if words != other_words or len(own.terms_of(first)) < _FEWEST_TERMS:
        return Judgement(Relation.NEITHER)
    differing = [(one, other) for one, other in zip(ours, theirs, strict=False) if one.value != other.value]
    if not differing:
        return Judgement(Relation.SAME)
    (one, other), *more = differing
    digits = first[one.start : one.end]
    if more or (digits.isdecimal() and int(digits) in _YEARS):  # another year, or another thing
        return Judgement(Relation.NEITHER)
    return Judgement(Relation.CONFLICT, Difference("figure", (one[:2],), (other[:2],), (first, first)))


def _without(text: str, numbers: list[Number]) -> str:
    for start, end, _ in reversed(numbers):
        text = f"{text[:start]} 0 {text[end:]}"
    return text
