"""A unit that may answer a question."""

from typing import NamedTuple

from mdsgui.corpus.index import Index
from mdsgui.language.quantities import Figure, figures_in


class Finding(NamedTuple):
    sentence: int
    chance: float  # the chance that it answers
    span: tuple[int, int] | None  # the words that answer, within the sentence

    def answering_figures(self, index: Index) -> list[Figure]:
        """The sentence's figures that overlap the words that answer."""
        start, end = self.span or (0, 0)
        figures = figures_in(index.sentences.texts[self.sentence])
        return [each for each in figures if each.start < end and start < each.end]
