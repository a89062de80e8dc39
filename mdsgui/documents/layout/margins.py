"""Pages without their running headers and footers, page numbers and line numbers."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mdsgui.documents.layout.columns import Line, rows
from mdsgui.documents.punctuation import ends_sentence

_MARGIN = 0.16  # of the page's height
_EDGE_ROWS = 3
_PAGE_NUMBER = re.compile(
    r"(?i)[-–— (\[]*(?:(?:.{0,80} )?page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–— )\]]*"
)


class Page(NamedTuple):
    lines: list[Line]
    height: float


def body_lines(pages: Sequence[Page], body_size: float) -> list[list[Line]]:
    pages = [page._replace(lines=_without_line_numbers(page.lines)) for page in pages]
    edges = [(number, row) for number, page in enumerate(pages) for row in _edges(page)]
    places = defaultdict(list)
    for number, row in edges:
        for sign in _signs(number, row):
            places[sign].append((number, row[0].base))
    running = set[tuple[int, Line]]()
    for number, row in edges:
        seen = (place for sign in _signs(number, row) for place in places[sign])
        repeats = any(page != number and abs(base - row[0].base) < 6 for page, base in seen)
        is_title = number == 0 and row[0].size > 1.2 * body_size
        if (repeats and not is_title) or _PAGE_NUMBER.fullmatch(" ".join(line.text for line in row)):
            running.update((number, line) for line in row)
    return [[line for line in page.lines if (n, line) not in running] for n, page in enumerate(pages)]


def _edges(page: Page) -> Iterator[list[Line]]:
    """The outermost rows, where a gap or the margin parts them from the body."""
    all_rows = rows(page.lines)
    for inward in (all_rows, all_rows[::-1]):
        steps = [abs(after[0].base - before[0].base) for before, after in pairwise(inward[: _EDGE_ROWS + 1])]
        for depth, row in enumerate(inward[:_EDGE_ROWS]):
            from_edge = min(row[0].base, page.height - row[0].base) / page.height
            margin = _MARGIN if depth or len(row[0].text) > 5 else 2 * _MARGIN  # TeX sets its numbers far in
            if from_edge < margin and (
                from_edge < 0.06 or max(steps[depth:], default=99) > 1.6 * row[0].size
            ):
                yield row


def _signs(page_number: int, row: list[Line]) -> Iterator[Hashable]:
    """What a running row has in common with another page's: its words, or a number that counts the pages."""
    text = " ".join(line.text for line in row)
    numbers = [int(digits) - page_number for digits in re.findall(r"\b\d{1,6}\b", text)]
    words = tuple(sorted(re.findall(r"[^\W\d]+", text)))  # sorted, since left and right pages swap sides
    yield words, tuple(re.findall(r"\d+", text))
    yield from ((words, number) for number in numbers)
    if not ends_sentence(text):  # chapters change the words
        yield from (int(line.text) - page_number for line in row if line.text.isdecimal())


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Transcripts and bills count every line in the left margin."""
    firsts = [row[0] for row in rows(lines)]
    numbered = [(line, found) for line in firsts if (found := re.match(r"(\d\d?)(?: |$)", line.text))]
    counting = sum(int(after[1]) == int(before[1]) + 1 for (_, before), (_, after) in pairwise(numbered))
    if counting < max(15, 0.7 * len(firsts)):
        return lines
    rest = {line: line._replace(text=line.text[found.end() :]) for line, found in numbered}
    return [rest.get(line, line) for line in lines if rest.get(line, line).text]
