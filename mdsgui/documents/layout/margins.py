"""Pages without their running headers and footers, page numbers and line numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mdsgui.documents.layout.columns import Line, rows
from mdsgui.documents.punctuation import ends_sentence

_MARGIN = 0.16  # of the page's height
_EDGE_ROWS = 3
_PAGE_NUMBER = re.compile(r"(?i)[-–— (\[]*(?:page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–— )\]]*")


class Page(NamedTuple):
    lines: list[Line]
    height: float


def body_lines(pages: Sequence[Page], body_size: float) -> list[list[Line]]:
    edges = [_edges(page) for page in pages]
    places = defaultdict(list)
    for number, edge in enumerate(edges):
        for row, _ in edge:
            places[_wording(row)].append((number, row[0].base))

    def is_running(number: int, row: list[Line], apart: bool) -> bool:
        text = " ".join(line.text for line in row)
        repeats = sum(page != number and abs(base - row[0].base) < 6 for page, base in places[_wording(row)])
        if repeats:  # the body's own first line may repeat too, but it does not stand apart
            return apart and not (number == 0 and row[0].size > 1.2 * body_size)
        numbered = any(_PAGE_NUMBER.fullmatch(line.text) for line in row) or re.search(
            r"(?i)\bpage \d+( of \d+)?$", text
        )
        return apart and bool(numbered) and row[0].size <= 1.2 * body_size and not ends_sentence(text)

    kept = []
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        running = {line for row, apart in edge if is_running(number, row, apart) for line in row}
        kept.append(_without_line_numbers([line for line in page.lines if line not in running]))
    return kept


def _edges(page: Page) -> list[tuple[list[Line], bool]]:
    """The outermost rows, each with whether a gap or the margin parts it from the body."""
    all_rows, edges = rows(page.lines), []
    for inward in (all_rows, all_rows[::-1]):
        bases = [row[0].base for row in inward[: _EDGE_ROWS + 2]]
        steps = [abs(after - before) for before, after in pairwise(bases)] or [page.height]
        for depth, row in enumerate(inward[:_EDGE_ROWS]):
            from_edge = min(row[0].base, page.height - row[0].base) / page.height
            if from_edge < (_MARGIN if depth or len(row[0].text) > 5 else 2 * _MARGIN):
                gap = max(steps[depth:_EDGE_ROWS], default=page.height)
                edges.append((row, from_edge < 0.07 or gap > 1.6 * row[0].size))
    return edges


def _wording(row: list[Line]) -> tuple[str, ...]:
    """Sorted and without numbers, since the page number changes, and swaps sides."""
    return tuple(sorted(re.findall(r"[^\W\d]+", " ".join(line.text for line in row))))


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Transcripts and bills count every line in the left margin."""
    firsts = [row[0] for row in rows(lines)]
    numbered = [(line, found) for line in firsts if (found := re.match(r"(\d\d?)(?: |$)", line.text))]
    counting = sum(int(after[1]) == int(before[1]) + 1 for (_, before), (_, after) in pairwise(numbered))
    if counting < max(15, 0.7 * len(firsts)):
        return lines
    rest = {line: line._replace(text=line.text[found.end() :]) for line, found in numbered}
    return [rest.get(line, line) for line in lines if rest.get(line, line).text]
