"""A finished summary, with everything needed to cite and explain it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from mdsgui.documents.document import Collection, Document, Span
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.mode import Mode
from mdsgui.summary.explain.agreement import agreeing_with
from mdsgui.summary.explain.reasons import Reasons
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.run.ordering import arrange
from mdsgui.summary.run.selection import Choice
from mdsgui.summary.settings import Settings
from mdsgui.trimming.variant import Cut


@dataclass(frozen=True)
class Quote:
    """A candidate: `text` is `original` less `cuts`, and `original` is `document.text[start:end]`."""

    candidate: int
    sentence: int
    text: str
    original: str
    cuts: tuple[Cut, ...]
    trims: int
    document: Document
    start: int
    end: int
    score: float
    features: dict[str, float]

    @property
    def source(self) -> str:
        return self.document.source

    @property
    def page(self) -> int | None:
        return self.document.page_at(self.start)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "original": self.original,
            "source": self.source,
            "page": self.page,
            "start": self.start,
            "end": self.end,
            "trims": self.trims,
            "cuts": [cut._asdict() for cut in self.cuts],
            "score": self.score if math.isfinite(self.score) else None,
            "features": self.features,
        }


class Summary:
    def __init__(
        self,
        collection: Collection,
        split: Mapping[str, tuple[Document, Sequence[Span]]],
        settings: Settings,
        matrix: FeatureMatrix,
        applied_edits: AppliedEdits,
        choice: Choice,
        notices: Sequence[str],
    ) -> None:
        self.collection = collection
        self.split = split
        self.settings = settings
        self.matrix = matrix
        self.pool = matrix.pool
        self.applied_edits = applied_edits
        self.choice = choice
        self.reasons = Reasons(matrix, settings, applied_edits, choice)
        taken = {}
        for step, candidate in enumerate(choice.chosen):
            taken[candidate] = self._quote(candidate, *self.at_step(step))
        if (excess := int(self.pool.words[list(taken)].sum()) - settings.words) > 0:
            taken[choice.chosen[-1]] = _cut_short(taken[choice.chosen[-1]], excess)
        scores = {candidate: quote.score for candidate, quote in taken.items()}
        self.sentences = [taken[candidate] for candidate in arrange(self.pool, scores, settings)]
        self.text = " ".join(quote.text for quote in self.sentences)
        self.words = len(self.text.split())
        self.notices = [*notices, *applied_edits.notices, *self._length_notices()]

    def __str__(self) -> str:
        return self.text

    def at_step(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """Feature values and scores once `step` sentences are taken. Only MDT's change."""
        if self.matrix.mode is Mode.ASTAR or step == 0:
            return self.matrix.values(), self.choice.problem.scores
        values = self.matrix.values(self.choice.chosen[:step])
        return values, self.matrix.combine(values, self.settings.weights)

    @cached_property
    def table(self) -> tuple[np.ndarray, np.ndarray]:
        """Every candidate's values and score: the chosen as they were picked, the rest at the end."""
        values, scores = self.at_step(len(self.sentences))
        if self.matrix.mode is Mode.MDT:
            for quote in self.sentences:
                values[quote.candidate] = list(quote.features.values())
                scores[quote.candidate] = quote.score
        return values, scores

    def quote(self, candidate: int) -> Quote:
        return self._quote(candidate, *self.table)

    def candidates(self) -> Iterator[Quote]:
        """In document order, each sentence followed by its variants."""
        return map(self.quote, np.argsort(self.pool.sentence, kind="stable").tolist())

    @cached_property
    def sources(self) -> dict[str, int]:
        """The cited documents, numbered in order of first citation."""
        cited = dict.fromkeys(quote.source for quote in self.sentences)
        return {source: number for number, source in enumerate(cited, 1)}

    @cached_property
    def agreeing(self) -> dict[int, list[int]]:
        """For each chosen candidate, sentences of other documents that say the same."""
        return {quote.candidate: agreeing_with(self.pool.index, quote.sentence) for quote in self.sentences}

    @cached_property
    def rewordings(self) -> dict[int, Quote]:
        """For a chosen candidate, what the nearest other version of its document has in its place."""
        later = self.pool.index.versions.reworded_as
        others = {new: old for old, new in later.items()} | dict(later)
        return {
            quote.candidate: self.quote(others[quote.sentence])
            for quote in self.sentences
            if quote.sentence in others
        }

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        index = self.pool.index
        outcome = self.choice.outcome
        fields: dict[str, Any] = {
            "text": self.text,
            "words": self.words,
            "query": self.settings.query,
            "mode": self.matrix.mode.value,
            "model": self.settings.model.name,
            "sentences": [
                {
                    **quote.to_dict(),
                    "also_in": [
                        index.documents[index.document_of[s]].source for s in self.agreeing[quote.candidate]
                    ],
                    "other_version": self._other_version(quote),
                }
                for quote in self.sentences
            ],
            "skipped": [{"source": file.source, "reason": file.reason} for file in self.collection.skipped],
            "copies": {
                copy: original
                for copy, original in index.duplicates.copies.items()
                if copy not in index.document_numbers
            },
            "versions": {
                source: family[-1]
                for source, family in index.duplicates.versions.items()
                if source != family[-1]
            },
            "not_english": {doc.source: doc.language for doc in index.documents if doc.language != "en"},
            "notices": [*self.notices, *self.applied_edits.lost.values()],
            "search": {"optimal": outcome.optimal, "gap": outcome.gap, "nodes": outcome.nodes},
        }
        if candidates:
            fields["candidates"] = [
                {**quote.to_dict(), "status": self.reasons.status(quote.candidate).value}
                for quote in self.candidates()
            ]
        return fields

    def _other_version(self, quote: Quote) -> dict[str, str] | None:
        other = self.rewordings.get(quote.candidate)
        return {"source": other.source, "text": other.original} if other else None

    def _quote(self, candidate: int, values: np.ndarray, scores: np.ndarray) -> Quote:
        index = self.pool.index
        sentence = int(self.pool.sentence[candidate])
        variant = self.pool.variant(candidate)
        span = index.spans[sentence]
        return Quote(
            candidate=candidate,
            sentence=sentence,
            text=variant.text,
            original=index.sentences.texts[sentence],
            cuts=variant.cuts,
            trims=variant.trims,
            document=index.documents[index.document_of[sentence]],
            start=span.start,
            end=span.end,
            score=float(scores[candidate]),
            features=dict(zip(self.matrix.names, values[candidate].tolist(), strict=True)),
        )

    def _length_notices(self) -> list[str]:
        problem = self.choice.problem
        minimum = self.settings.minimum
        if self.words >= minimum:
            return []
        untrimmed = problem.is_free & (self.pool.trims == 0)
        available = problem.pinned_words + problem.words[untrimmed].sum()
        if available < minimum:
            cause = f"the usable sentences hold only {available} words"
        elif self.matrix.mode is Mode.ASTAR and problem.threshold < 1:
            cause = (
                "the other sentences are too long to fit, or repeat it by more than the threshold R allows"
            )
        else:
            cause = "the other sentences are too long to fit"
        return [f"The summary has {self.words} words, below the minimum of {minimum}: {cause}."]


def _cut_short(quote: Quote, excess: int) -> Quote:
    """The paper's cut at the limit, marked with an ellipsis."""
    kept = quote.text.split()[:-excess]
    letters = sum(character.isalnum() for character in "".join(kept))
    surviving = [
        place
        for place, character in enumerate(quote.original)
        if character.isalnum() and not any(cut.start <= place < cut.end for cut in quote.cuts)
    ]
    end = surviving[min(letters, len(surviving)) - 1] + 1 if letters else 0
    cuts = (
        *(cut for cut in quote.cuts if cut.end <= end),
        Cut(end, len(quote.original), "cut at the word limit"),
    )
    return replace(quote, text=" ".join(kept).rstrip(",;:") + "…", cuts=cuts, trims=quote.trims + 1)
