"""What a grid's cell shows. It holds plain values only, so that it is small and can be stored."""

import re

from mdsgui.language.quantities import figures_in
from mdsgui.summary.explain.location import Location
from mdsgui.summary.settings import SentenceKey
from mdsgui.support.stored import Value

CHANGED = "Its source has changed or gone since it was checked."
NOT_FOUND = "Not found"
NOT_FOUND_MEANS = f"“{NOT_FOUND}” means that no clear answer was found, and not that the document is silent."


class Line(Value):
    """One quote."""

    sentence: SentenceKey
    start: int
    pieces: tuple[str, str, str]  # its text before, of and after the words that answer
    stands_alone: bool = False  # those words do not mislead without the rest
    head_and_unit: str = ""  # of those words, in brackets
    place: str = ""
    segment: str = ""  # the part of its subject that it stands under
    whereabouts: str = ""
    remarks: tuple[str, ...] = ()
    vector: str = ""  # of its meaning, packed, if it may be compared with the column's other cells

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    @property
    def source(self) -> str:
        return self.sentence.source

    @property
    def citation(self) -> str:
        """Within its source."""
        return ", ".join(filter(None, [self.place, self.segment]))

    @property
    def compact(self) -> "Line":
        ending = self.head_and_unit and f" {self.head_and_unit}"
        return self.changed(pieces=("", self.pieces[1], ending)) if self.stands_alone else self

    @property
    def is_outdated(self) -> bool:
        return CHANGED in self.remarks

    @property
    def location(self) -> Location:
        return Location(self.source, self.start)


class Cell(Value):
    lines: tuple[Line, ...] = ()  # none if no answer was found
    closest: tuple[Line, ...] = ()
    caveat: str = ""
    sources: tuple[str, ...] = ()  # all that it names, be it only as the other side of a dispute
    remedies: tuple[str, ...] = ()  # if it was made without a model that it needs
    summary_json: str = ""  # as text, which is smaller than its objects

    @property
    def answering_lines(self) -> tuple[Line, ...]:
        """Without the sentences that are quoted only as context, where the marks tell which those are."""
        return tuple(each for each in self.lines if each.pieces[1]) or self.lines

    @property
    def compact_lines(self) -> tuple[Line, ...]:
        return tuple(each.compact for each in self.answering_lines)

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.lines)

    @property
    def sort_key(self) -> tuple[float, str]:
        """An amount goes by its size, with its table's unit. Words come after all amounts."""
        first = next((each for each in self.lines if each.pieces[1]), None)
        if not first:
            return float("inf"), self.text.casefold()
        words = first.pieces[1]
        amounts = [each.value for each in figures_in(_with_scale(words, first.head_and_unit))]
        return (amounts[0] if amounts else float("inf")), words.casefold()


def _with_scale(words: str, beside: str) -> str:
    """An account prints a negative amount in brackets, and its scale above."""
    scale = re.search(r"(?i)\bin (thousand|million|billion)s\b", beside)
    is_bare = re.fullmatch(r"\W*[\d,.]+\W*", words) and "%" not in words
    amount = re.sub(r"^\W*\(\W*([\d,.]+)\W*$", r"-\1", words)
    return f"{amount} {scale[1].lower()}" if scale and is_bare else amount
