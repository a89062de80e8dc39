"""The changes between editions, as the candidates of a summary."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from mdsgui.claims.changes.change import Change, EditionPassage
from mdsgui.claims.changes.comparison import Comparison
from mdsgui.claims.changes.gravity import Gravity, gravities
from mdsgui.corpus.index import Index
from mdsgui.documents.document import Document, Kind, Marks, Span


def changed_text(comparisons: Sequence[Comparison]) -> list[Document]:
    """Each edition with only its changed passages. Its text stays whole, so that pages mean the same."""
    editions = {each.source: each for comparison in comparisons for each in (comparison.old, comparison.new)}
    blocks: dict[str, dict[int, Span]] = {source: {} for source in editions}
    for change in (change for comparison in comparisons for change in comparison.changes):
        block = _block_of(change.passage)
        blocks[change.passage.document.source].setdefault(block.start, block)
    return [
        replace(editions[source], blocks=tuple(sorted(own.values()))) for source, own in blocks.items() if own
    ]


def _block_of(passage: EditionPassage) -> Span:
    """Whatever changed can be quoted, so a heading or a caption counts as prose. A block has one line."""
    kind = passage.kind if passage.row or passage.kind is Kind.LIST_ITEM else Kind.BODY
    return Span(passage.start, passage.start + len(passage.first_line), kind)


class Revisions:
    """For each sentence of an index of `changed_text`, the change that it stands for."""

    def __init__(self, index: Index, comparisons: Sequence[Comparison]) -> None:
        self.comparisons = comparisons
        self._index = index
        found: dict[str, dict[int, tuple[int, int]]] = {each.source: {} for each in index.documents}
        for turn, comparison in enumerate(comparisons):
            for number, change in enumerate(comparison.changes):
                found[change.passage.document.source].setdefault(change.passage.start, (turn, number))
        marks = [Marks(*zip(*sorted(found[each.source].items()), strict=True)) for each in index.documents]
        places = [
            marks[document].at(span.start)
            for document, span in zip(index.document_of, index.spans, strict=True)
        ]
        # For each sentence, the number of its comparison, and of its change within that.
        self.turn, self.number = np.array(places, np.int64).reshape(-1, 2).T

    def change(self, sentence: int) -> Change:
        return self.comparisons[self.turn[sentence]].changes[self.number[sentence]]

    def label(self, sentence: int) -> str:
        """The names of the sentence's two editions, if several pairs are compared."""
        comparison = self.comparisons[self.turn[sentence]]
        subjects = {each.new.subject for each in self.comparisons}
        whose = comparison.new.subject if len(subjects) > 1 else ""
        return ", ".join(filter(None, [whose, comparison.label])) if len(self.comparisons) > 1 else ""

    @cached_property
    def gravity(self) -> dict[str, np.ndarray]:
        """Each field of `Gravity` by name, as an array over the sentences."""
        by_turn = list(map(gravities, self.comparisons))
        rows = [by_turn[turn][number] for turn, number in zip(self.turn, self.number, strict=True)]
        return dict(zip(Gravity._fields, np.array(rows, float).T, strict=True))

    @cached_property
    def is_date_roll(self) -> np.ndarray:
        return np.array([self.change(sentence).is_date_roll for sentence in range(len(self.turn))], bool)

    @cached_property
    def is_spare(self) -> np.ndarray:
        """A change is shown whole, so if it has several sentences the longest stands for all."""
        longest_first = np.argsort(-self._index.sentences.words, kind="stable")
        places = np.column_stack([self.turn, self.number])[longest_first]
        is_spare = np.ones(len(places), bool)
        is_spare[longest_first[np.unique(places, axis=0, return_index=True)[1]]] = False
        return is_spare
