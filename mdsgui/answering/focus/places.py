"""The pages, slides, chapters and clauses that a question names."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mdsgui.answering.focus.pick import Pick, unquoted, without
from mdsgui.documents.document import Document
from mdsgui.documents.structure.numerals import numeral
from mdsgui.language.quantities import NUMBER_WORD, in_one_spelling
from mdsgui.support.errors import MdsguiError

_NUMBER = rf"(?:\d+(?:\.\d+)*[A-Z]?(?:\(\w{{1,4}}\))*|(?-i:[IVX]+|[A-Z])|{NUMBER_WORD})(?!\w)"
_PLACE = re.compile(
    r"(?i)(?<!\w)(?P<kind>(?:page|slide|chapter|part|item|article|appendix|annex|schedule|note|section|clause"
    rf"|paragraph|rule)(?=s? )|pp?\.|§)s? ?(?P<first>{_NUMBER})"
    rf"(?: ?(?P<link>[-–]|to|and) ?(?P<last>{_NUMBER}))?"
)
_COUNTED = ("page", "slide")
_CLAUSES = ("clause", "section", "paragraph", "rule", "article", "item", "§")
_LONGEST_RANGE = 1000


class Place(NamedTuple):
    kind: str
    numbers: tuple[str, ...]

    def test_for(self, document: Document) -> Callable[[int], bool]:
        """A test of whether an offset in that document lies within the place."""
        if self.kind in _COUNTED:
            cited = {f"{'p.' if self.kind == 'page' else self.kind} {number}" for number in self.numbers}
            return lambda offset: document.place_at(offset) in cited
        numbers = "|".join(re.escape(form) for number in self.numbers for form in _forms(number))
        word = rf"(?:{self.kind} )" + "?" * (self.kind in (*_CLAUSES, "chapter"))
        headed = re.compile(rf"(?i){word}(?:{numbers})(?!\w)")
        clause = re.compile(rf"(?i)(?:{numbers})(?!\w)" if self.kind in _CLAUSES else "(?!)")

        def is_within(offset: int) -> bool:
            headings = map(in_one_spelling, document.headings_at(offset))
            return any(map(headed.match, headings)) or bool(clause.match(document.clause_at(offset)))

        return is_within

    def is_in(self, document: Document) -> bool:
        outline = document.outline
        if self.kind == "page" and document.pages:
            return not set(self.numbers).isdisjoint(document.pages.labels)
        starts = (*outline.sections.starts, *outline.clauses.starts, *outline.places.starts)
        return bool(starts) and any(map(self.test_for(document), starts))


def places_named(text: str, documents: Sequence[Document]) -> Iterator[tuple[Pick, Place]]:
    """A place that no document has may be a law's section, and is passed over. A page is an error."""
    for found in unquoted(_PLACE, text):
        kind = found["kind"].lower()
        place = Place("page" if kind.endswith(".") else kind, _numbers(found))
        line = found[0][0].upper() + found[0][1:]
        if having := list(filter(place.is_in, documents)):
            yield Pick(line, having, without(text, *found.span())), place
        elif place.kind in _COUNTED and found["first"].isdigit() and any(map(_is_paged, documents)):
            raise MdsguiError(f"None of the documents in use has a {place.kind} {found['first']}.")


def _is_paged(document: Document) -> bool:
    return document.place_at(0).startswith(("p. ", "slide"))


def _numbers(found: re.Match[str]) -> tuple[str, ...]:
    numbers = [in_one_spelling(each) for each in found.group("first", "last") if each]
    if found["link"] not in (None, "and") and all(map(str.isdigit, numbers)):
        return tuple(map(str, range(int(numbers[0]), int(numbers[1]) + 1)[:_LONGEST_RANGE]))
    return tuple(numbers)


def _forms(number: str) -> tuple[str, ...]:
    return (number, numeral(int(number), "I")) if number.isdigit() else (number,)
