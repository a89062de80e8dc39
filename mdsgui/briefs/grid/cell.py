"""What a grid's cell shows. It holds plain values only, so that it is small and can be stored."""

import re
from collections.abc import Mapping

from mdsgui.language.quantities import Figure, figures_in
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
    pieces: tuple[str, str, str]  # the quote's text before, of and after the words that answer
    stands_alone: bool = False  # the answering words do not mislead without the rest
    head_and_unit: str = ""  # the column head and unit of the answering words, in brackets
    place: str = ""
    segment: str = ""  # the part of the subject, such as a region, that the quote stands under
    whereabouts: str = ""
    remarks: tuple[str, ...] = ()
    vector: str = ""  # the quote's embedding, packed, if it can be compared with the column's other cells

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    @property
    def source(self) -> str:
        return self.sentence.source

    @property
    def citation(self) -> str:
        """The quote's place and segment within its source."""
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
    sources: tuple[str, ...] = ()  # every source that the cell names, even as the other side of a dispute
    remedies: tuple[str, ...] = ()  # advice on adding a model that was missing when the cell was made
    summary_json: str = ""  # kept as text, which takes less memory than its objects

    @property
    def answering_lines(self) -> tuple[Line, ...]:
        """The lines that have answering words, or all lines if none has."""
        return tuple(each for each in self.lines if each.pieces[1]) or self.lines

    @property
    def compact_lines(self) -> tuple[Line, ...]:
        return tuple(each.compact for each in self.answering_lines)

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.lines)

    @property
    def answer(self) -> tuple[str, Figure | None]:
        """The answering words, and their first amount with its table's unit."""
        first = next((each for each in self.lines if each.pieces[1]), None)
        if not first:
            return self.text, None
        return first.pieces[1], next(figures_in(_with_scale(first.pieces[1], first.head_and_unit)), None)


def by_answer(cells: Mapping[int, Cell], is_reversed: bool = False) -> list[int]:
    """The rows, with amounts by their size and then words. Amounts in different measures are kept apart."""
    answers = {row: cell.answer for row, cell in cells.items()}
    measures = {row: amount.unit for row, (_, amount) in answers.items() if amount and amount.is_measure}
    is_mixed = len(set(measures.values())) > 1  # if not, a bare figure is taken to be in the one measure

    def key(row: int) -> tuple[bool, str, float, str]:
        words, amount = answers[row]
        measure = measures.get(row, "") if is_mixed else ""
        return not amount, measure, amount.value if amount else 0, words.casefold()

    return sorted(cells, key=key, reverse=is_reversed)


def _with_scale(words: str, beside: str) -> str:
    """An amount with its sign and scale. Accounts put a negative in brackets, and the scale above."""
    scale = re.search(r"(?i)\bin (thousand|million|billion)s\b(?: of(?: U\.?S\.?)?( \w+))?", beside)
    is_bare = re.fullmatch(r"\W*[\d,.]+\W*", words) and "%" not in words
    amount = re.sub(r"^\W*\(\W*([\d,.]+)\W*$", r"-\1", words)
    return f"{amount} {scale[1].lower()}{scale[2] or ''}" if scale and is_bare else amount
