"""Pages without their running headers and footers, page numbers and line numbers."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from mdsgui.documents.structure.printed.columns import Line, Row, rows
from mdsgui.documents.structure.punctuation import ends_sentence

# Shares of the page's height.
_MARGIN = 0.16  # headers and footers stand within this
_NUMBER_MARGIN = 2 * _MARGIN  # TeX sets its page numbers far in
_OUTER_MARGIN = 0.06  # body text does not come this near the edge

_INNER_SHARE = 0.2  # a header's second line must recur on this share of the pages
_EDGE_ROWS = 3  # a header or footer may have several lines
_LONGEST_NUMBER = 5  # characters, as in "- 7 -"
_APART_STEP = 1.6  # ems; more than the step between a paragraph's lines
# A first-page line of this many times the body's size is a title, even if it recurs as a header.
_TITLE_SIZE = 1.2
# Lines are numbered if more of them count upwards than a numbered list would explain.
_FEWEST_NUMBERED = 15
_NUMBERED_SHARE = 0.7
_DRIFT = 4  # points by which a scanned header may move from page to page
_PAGE_NUMBER = re.compile(
    r"(?i)[-–— (\[]*(?:(?:.{0,80} )?page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–— )\]]*"
)


class Rule(NamedTuple):
    """A level line that is drawn on the page."""

    y: float
    left: float
    right: float


class Page(NamedTuple):
    lines: list[Line]
    height: float
    rules: Sequence[Rule] = ()


def body_lines(pages: Sequence[Page], body_size: float) -> list[list[Line]]:
    pages = [page._replace(lines=_without_line_numbers(page.lines)) for page in pages]
    edges = [(number, *edge) for number, page in enumerate(pages) for edge in _edges(page)]
    pages_with = defaultdict[tuple[Hashable, int], set[int]](set)
    for number, row, *_ in edges:
        for sign, drift in product(_signs(number, row), (-1, 0, 1)):
            pages_with[sign, round(row[0].base / _DRIFT) + drift].add(number)
    running = set[tuple[int, Line]]()
    for number, row, apart, depth in edges:
        text = " ".join(line.text for line in row)
        repeats = max(len(pages_with[sign, round(row[0].base / _DRIFT)]) for sign in _signs(number, row))
        if apart:
            is_title = number == 0 and row[0].size > _TITLE_SIZE * body_size
            # Further in stand the titles and units that a few tables have in common.
            fewest = max(1, _INNER_SHARE * len(pages)) if depth else 1
            is_running = (repeats > fewest and not is_title) or bool(_PAGE_NUMBER.fullmatch(text))
        else:  # it may be the body's own first or last line
            is_running = repeats > max(1, len(pages) / 2) and not ends_sentence(text)
        if is_running:
            running.update((number, line) for line in row)
    return [
        [line for line in page.lines if (number, line) not in running] for number, page in enumerate(pages)
    ]


def _edges(page: Page) -> Iterator[tuple[Row, bool, int]]:
    """The outermost rows, each with whether a gap or the margin parts it from the body, and its depth."""
    all_rows = rows(page.lines)
    for inward in (all_rows, all_rows[::-1]):
        steps = [abs(after[0].base - before[0].base) for before, after in pairwise(inward[: _EDGE_ROWS + 1])]
        for depth, row in enumerate(inward[:_EDGE_ROWS]):
            from_edge = min(row[0].base, page.height - row[0].base) / page.height
            may_be_number = not depth and len(row[0].text) <= _LONGEST_NUMBER
            margin = _NUMBER_MARGIN if may_be_number else _MARGIN
            widest_step = max(steps[depth:], default=page.height)
            apart = from_edge < _OUTER_MARGIN or widest_step > _APART_STEP * row[0].size
            if from_edge < margin and (apart or not depth):
                yield row, apart, depth


def _signs(page_number: int, row: Row) -> Iterator[Hashable]:
    """What a running row has in common with another page's: its words, or a number that counts the pages."""
    text = " ".join(line.text for line in row)
    numbers = [int(digits) - page_number for digits in re.findall(r"\b\d{1,6}\b", text)]
    words = tuple(sorted(re.findall(r"[^\W\d]+", text)))  # sorted, since left and right pages swap sides
    yield words, tuple(re.findall(r"\d+", text))
    yield from ((words, number) for number in numbers)
    if not ends_sentence(text):  # chapters change the words
        yield from (int(line.text) - page_number for line in row if line.text.isdecimal())


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Remove the numbers that transcripts and bills print in the left margin of every line."""
    firsts = [row[0] for row in rows(lines)]
    numbered = [(line, found) for line in firsts if (found := re.match(r"(\d\d?)(?: |$)", line.text))]
    counting = sum(int(after[1]) == int(before[1]) + 1 for (_, before), (_, after) in pairwise(numbered))
    if counting < max(_FEWEST_NUMBERED, _NUMBERED_SHARE * len(firsts)):
        return lines
    rest = {line: line._replace(text=line.text[found.end() :], parts=()) for line, found in numbered}
    return [rest.get(line, line) for line in lines if rest.get(line, line).text]
