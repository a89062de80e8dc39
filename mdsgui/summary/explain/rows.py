"""The candidate table's contents as arrays, so that sorting and filtering never loop over Qt items."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import repeat
from operator import contains

import numpy as np

from mdsgui.corpus.units import row_in_words
from mdsgui.summary.explain.lines import Lines
from mdsgui.summary.explain.location import Location
from mdsgui.summary.explain.status import STATUSES, Status
from mdsgui.summary.run.selection import Selection
from mdsgui.support.stages import Stages
from mdsgui.trimming.variant import Variant

FIXED_COLUMNS = ("sentence", "status", "document", "words", "score")
USUAL_ORDER = "status"


@dataclass(frozen=True)
class Filter:
    text: str = ""
    source: str | None = None
    statuses: Collection[Status] = ()


class CandidateRows:
    """A row for each sentence in scope, standing for its chosen variant or else its original.

    A sentence's row has the sentence's number. Rows of text that is not body text follow.
    """

    def __init__(
        self, selection: Selection, lines: Lines, codes: np.ndarray, values: np.ndarray, scores: np.ndarray
    ) -> None:
        self._pool = pool = selection.matrix.pool
        self.numbering: object = pool.index  # row numbers mean the same wherever this is the same
        self._lines = lines
        self._line = np.flatnonzero(pool.index.in_scope[lines.document])
        self._codes = codes
        self._numbers = {"words": pool.words, "score": scores}
        self._numbers |= zip(selection.matrix.names, values.T, strict=True)
        self.columns = (*FIXED_COLUMNS, *selection.matrix.names)
        self._candidate = np.arange(len(pool.index))
        for sentence, wording in selection.edits.wordings.items():
            self._candidate[sentence] = pool.worded(sentence, wording.text) or sentence
        self._candidate[pool.sentence[list(selection.chosen)]] = selection.chosen
        self._status = self._padded(codes[self._candidate], STATUSES.index(Status.NOT_BODY))
        shaded = {name: self._numbers[name] for name in selection.matrix.names}
        shaded["score"] = scores[np.isfinite(scores)]
        self._ranges = {
            name: (numbers.min(initial=np.inf), numbers.max(initial=-np.inf))
            for name, numbers in shaded.items()
        }
        self._stages = Stages()
        self._order(USUAL_ORDER, descending=False)  # here, because the window's own thread should not sort

    @property
    def idle_columns(self) -> set[str]:
        """The features that are 0 for every candidate, as a question's are without one."""
        return {name for name, extremes in self._ranges.items() if name != "score" and extremes == (0, 0)}

    def candidate(self, row: int) -> int | None:
        return int(self._candidate[row]) if row < len(self._candidate) else None

    def levels(self, row: int) -> list[int]:
        """The sentence's candidates, if it has more than one."""
        levels = self._pool.candidates_of(row) if row < len(self._candidate) else []
        return levels if len(levels) > 1 else []

    def text(self, row: int) -> str:
        """The row's text as it would be quoted."""
        candidate = self.candidate(row)
        if candidate is None:
            return self._lines.in_words(int(self._line[row]))
        table_row = self._pool.row(row)
        return row_in_words(table_row) if table_row else self.variant(candidate).text

    def source(self, row: int) -> str:
        return self._lines.sources[int(self._lines.document[self._line[row]])]

    def location(self, row: int, level: int | None = None) -> Location:
        wording = None if level is None else self.variant(level).text
        return Location(self.source(row), int(self._lines.start[self._line[row]]), wording)

    def variant(self, candidate: int) -> Variant:
        return self._pool.variant(candidate)

    def status(self, candidate: int | None) -> Status:
        return Status.NOT_BODY if candidate is None else STATUSES[int(self._codes[candidate])]

    def number(self, column: str, candidate: int) -> float:
        return float(self._numbers[column][candidate])

    def shade(self, column: str, value: float) -> float:
        """From 0 for the column's lowest value to 1 for its highest."""
        low, high = self._ranges.get(column, (0, 0))
        return float(max(0, value - low) / (high - low)) if high > low else 0.0

    def arranged(self, wanted: Filter, column: str, descending: bool) -> np.ndarray:
        """The rows that pass the filter, sorted."""
        order = self._order(column, descending)
        return order[self._passes(wanted)[order]]

    def _order(self, column: str, descending: bool) -> np.ndarray:
        """The last order is kept, so that typing a filter sorts nothing."""
        return self._stages.get("order", (column, descending), lambda: self._sorted(column, descending))

    def _sorted(self, column: str, descending: bool) -> np.ndarray:
        ranks = {"sentence": self._lines.text_rank, "document": self._lines.reading_rank}
        sign = -1 if descending else 1
        if column in ranks:
            return (sign * ranks[column][self._line]).argsort()
        if column == "status":  # then best first
            rows = self._padded(-self._numbers["score"][self._candidate], np.inf).argsort()
            return rows[(sign * self._status)[rows].argsort(kind="stable")]
        keys = self._padded(float(sign) * self._numbers[column][self._candidate], np.inf)
        return keys.argsort(kind="stable")

    def _passes(self, wanted: Filter) -> np.ndarray:
        keep = np.ones(len(self._line), bool)
        if wanted.statuses:
            keep &= np.isin(self._status, [STATUSES.index(status) for status in wanted.statuses])
        if wanted.source is not None:
            is_source = np.array([source == wanted.source for source in self._lines.sources])
            keep &= is_source[self._lines.document[self._line]]
        # The longest word is likely the rarest, and leaves the fewest lines to the others.
        for word in sorted(wanted.text.casefold().split(), key=len, reverse=True):
            texts = map(self._lines.folded.__getitem__, self._line[keep].tolist())
            keep[keep] = np.fromiter(map(contains, texts, repeat(word)), bool)
        return keep

    def _padded(self, by_sentence: np.ndarray, filler: float) -> np.ndarray:
        return np.append(by_sentence, np.full(len(self._line) - len(by_sentence), filler, by_sentence.dtype))
