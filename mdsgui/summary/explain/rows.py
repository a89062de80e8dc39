"""The candidate table's contents as arrays, so that sorting and filtering never loop over Qt items."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from mdsgui.documents.document import PROSE, Span
from mdsgui.summary.explain.location import Location, location_of
from mdsgui.summary.explain.reasons import STATUSES, Status
from mdsgui.summary.result import Summary

FIXED_COLUMNS = ("sentence", "status", "document", "words", "score")
_SORTED_PREFIX = 24


@dataclass(frozen=True)
class Filter:
    text: str = ""
    source: str | None = None
    statuses: Collection[Status] = ()


class _Lines:
    """The index's sentences and then the text that is not body text. Kept while the index stands."""

    def __init__(self, summary: Summary) -> None:
        self.index = index = summary.pool.index
        self.others: list[tuple[int, Span]] = [
            (number, span)
            for number, document in enumerate(index.documents)
            for span in summary.split[document.source][1]
            if span.kind not in PROSE and document.text[span.start : span.end].strip("•-*–· ")
        ]
        others = [index.documents[number].text[span.start : span.end] for number, span in self.others]
        self.texts = index.sentences.texts + others
        self.folded = [text.casefold() for text in self.texts]
        self.document = np.append(index.document_of, [number for number, _ in self.others]).astype(np.int64)
        starts = [span.start for span in index.spans] + [span.start for _, span in self.others]
        self.reading_rank = np.lexsort((np.array(starts), self.document)).argsort()
        prefixes = np.array([text[:_SORTED_PREFIX].lstrip("\"'“‘`([").encode() for text in self.folded])
        self.text_rank = prefixes.argsort(kind="stable").argsort()


class CandidateRows:
    """A line for each sentence, standing for its chosen variant or else its original."""

    def __init__(self, summary: Summary, earlier: "CandidateRows | None" = None) -> None:
        self.summary = summary
        pool = summary.pool
        self.lines: _Lines = (
            earlier.lines if earlier and earlier.lines.index is pool.index else _Lines(summary)
        )
        self.values, self.scores = summary.table
        self.columns = (*FIXED_COLUMNS, *summary.matrix.names)
        self.sentence_count = len(pool.index)
        self.candidate = np.arange(self.sentence_count)
        for sentence, edit in summary.applied_edits.edits.items():
            if edit.wording and (worded := pool.worded(sentence, edit.wording.text)) is not None:
                self.candidate[sentence] = worded
        chosen = list(summary.choice.chosen)
        self.candidate[pool.sentence[chosen]] = chosen
        self.variant_counts = np.bincount(pool.sentence[self.sentence_count :], minlength=self.sentence_count)
        self.status = self._padded(summary.reasons.codes[self.candidate], STATUSES.index(Status.NOT_BODY))
        finite = self.scores[np.isfinite(self.scores)]
        self._ranges = {"score": (finite.min(initial=np.inf), finite.max(initial=-np.inf))}
        self._ranges |= zip(
            summary.matrix.names, zip(self.values.min(0), self.values.max(0), strict=True), strict=True
        )
        summary.agreeing  # noqa: B018 (worked out here, off the GUI thread)

    def numbers(self, column: str) -> np.ndarray:
        """A numeric column, by candidate."""
        if column in FIXED_COLUMNS:
            return self.scores if column == "score" else self.summary.pool.words
        return self.values[:, self.summary.matrix.names.index(column)]

    def shade(self, column: str, value: float) -> float:
        low, high = self._ranges.get(column, (0, 0))
        return float(max(0, value - low) / (high - low)) if high > low else 0.0

    def location(self, line: int) -> Location:
        if line < self.sentence_count:
            return location_of(self.summary, line)
        number, span = self.lines.others[line - self.sentence_count]
        return Location(self.lines.index.documents[number].source, span.start)

    def arranged(self, wanted: Filter, column: str, descending: bool) -> np.ndarray:
        """The lines that pass the filter, sorted."""
        keep = np.ones(len(self.status), bool)
        if wanted.statuses:
            keep &= np.isin(self.status, [STATUSES.index(status) for status in wanted.statuses])
        if wanted.source is not None:
            keep &= self.lines.document == self.lines.index.document_numbers.get(wanted.source, -1)
        lines = np.flatnonzero(keep)
        folded = self.lines.folded
        for word in wanted.text.casefold().split():
            lines = np.array([line for line in lines.tolist() if word in folded[line]], np.int64)
        ranks = {"sentence": self.lines.text_rank, "document": self.lines.reading_rank, "status": self.status}
        sign = -1.0 if descending else 1.0
        if column in ranks:
            keys = sign * ranks[column]
        else:
            keys = self._padded(sign * self.numbers(column)[self.candidate], np.inf)
        if column == "status":  # then best first
            lines = lines[self._padded(-self.scores[self.candidate], np.inf)[lines].argsort()]
        return lines[keys[lines].argsort(kind="stable")]

    def _padded(self, by_sentence: np.ndarray, filler: float) -> np.ndarray:
        return np.append(by_sentence, np.full(len(self.lines.others), filler, by_sentence.dtype))
