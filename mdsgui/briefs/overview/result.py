"""An overview of the documents in scope."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mdsgui.answering.question import Question
from mdsgui.answering.words import bm25
from mdsgui.briefs.overview.disagreements import MOST_EXAMINED, Disagreement, disagreements_of
from mdsgui.briefs.overview.quoting import Quoter
from mdsgui.briefs.overview.themes import themes_of
from mdsgui.briefs.overview.timeline import timeline_of
from mdsgui.briefs.shown.plain import one_line
from mdsgui.claims.sources import SourceComparer
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import COMPARED_BY_WORDS
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Scope, ThemeKey
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress

NO_EVENTS = "No sentence has a date that can be placed with certainty."
_NEAR_SHARE = 0.35  # of the best document's match with the query


class Overview:
    def __init__(
        self, analysis: AnalysedCollection, scope: Scope, query: str = "", progress: Progress = SILENT
    ) -> None:
        progress.report("Finding the themes")
        index = analysis.index(scope, progress)
        if words := Question.put_to(index, query).words:
            matches = index.best_by_document(bm25(index, words))
            if matches.max() <= 0:
                raise MdsguiError("No document has any word of the query.")
            near = (
                index.documents[each].source
                for each in np.flatnonzero(matches >= _NEAR_SHARE * matches.max())
            )
            index = analysis.index(scope.changed(theme=ThemeKey(label=query, sources=tuple(near))), progress)
        self.collection = analysis.collection
        self._quoter = Quoter(index)
        self._comparer = SourceComparer(index)
        self._undated = analysis.undated_notice(scope)
        self.themes = themes_of(self._quoter, progress)
        self.timeline = timeline_of(self._quoter, self.themes, progress)
        self.disagreements: list[Disagreement] | None = None  # None until the search has ended

    def find_disagreements(self, progress: Progress = SILENT) -> Iterator[list[Disagreement]]:
        """Yield the disagreements found so far, whenever there are more. It may run on another thread."""
        found: list[Disagreement] = []
        for found in disagreements_of(self._quoter, self._comparer, progress):
            yield found
        self.disagreements = found

    def all_disagreements(self, progress: Progress = SILENT) -> list[Disagreement]:
        if self.disagreements is None:
            list(self.find_disagreements(progress))
        return self.disagreements or []

    @property
    def no_disagreements(self) -> str:
        if len(self._quoter.index.documents) == 1:
            return "There is only one document, so nothing can disagree with it."
        return "No disagreement was found between the documents."

    @property
    def notices(self) -> list[str]:
        is_partial = self._quoter.is_usable.sum() > MOST_EXAMINED
        partial = f"Only {MOST_EXAMINED:,} sentences, the openings first, were checked for conflicts."
        by_words = self._comparer.why_by_words and COMPARED_BY_WORDS
        return list(filter(None, [self._undated, partial if is_partial else "", by_words]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "themes": [theme.to_dict() for theme in self.themes],
            "timeline": [event.to_dict() for event in self.timeline],
            "disagreements": [each.to_dict() for each in self.all_disagreements()],
            "skipped": [{"source": file.source, "reason": file.reason} for file in self.collection.skipped],
            "notices": self.notices,
        }

    def __str__(self) -> str:
        lines = ["Themes"]
        for theme in self.themes:
            names = f": {', '.join(theme.names)}" if theme.names else ""
            lines += ["", one_line(f"{theme.label} ({theme.size}){names}"), f"    {_cited(theme.quote)}"]
        lines += ["", "Timeline", ""]
        lines += [f"{event.date:<10}  {_cited(event.quote)}" for event in self.timeline] or [NO_EVENTS]
        lines += ["", "Disagreements"]
        for each in self.all_disagreements():
            lines += [
                "",
                each.kind.capitalize(),
                *(f"    {_cited(version.quote)}" for version in each.versions),
            ]
        return "\n".join(lines if self.disagreements else [*lines, "", self.no_disagreements])


def source_of(quote: Quote) -> str:
    return quote.attribution(quote.document.stated_date)


def _cited(quote: Quote) -> str:
    return one_line(f"{quote.text} [{source_of(quote)}]")
