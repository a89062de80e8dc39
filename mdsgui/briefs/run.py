"""A brief's way to its sections. Each depends on those before it, and on nothing after it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.briefs.brief import Brief, BriefSection
from mdsgui.corpus.index import Index
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.inquiry import has_all
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import SentenceKey, Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress


class _Done(NamedTuple):
    settings: Settings
    already_said: list[SentenceKey]
    was_hurried: bool
    result: BriefSection


class BriefRun:
    def __init__(self, analysis: AnalysedCollection, known: Index | None = None) -> None:
        self.analysis = analysis
        self._runs: dict[int, SectionRun] = defaultdict(lambda: SectionRun(analysis, known))
        self._done: dict[int, _Done] = {}

    def brief(
        self, title: str, sections: Sequence[Settings], progress: Progress = SILENT, wait: bool = True
    ) -> Brief:
        made = Brief(title, self.opening(sections, progress, wait))
        if not (made.summaries or any(each.section.is_grid for each in sections)):
            raise MdsguiError(made.sections[0].problem)
        return made

    def forget_beyond(self, count: int) -> None:
        for gone in [number for number in self._runs if number >= count]:
            del self._runs[gone]
            self._done.pop(gone, None)

    def opening(self, sections: Sequence[Settings], progress: Progress, wait: bool) -> list[BriefSection]:
        """The first few sections of a brief."""
        results: list[BriefSection] = []
        for settings in sections:
            results.append(self.following(results, settings, progress, wait=wait))
        return results

    def following(
        self,
        earlier: Sequence[BriefSection],
        settings: Settings,
        progress: Progress,
        *,
        hurry: bool = False,
        wait: bool,
    ) -> BriefSection:
        progress.check()
        if settings.section.is_grid:  # it is filled by a run of its own
            return BriefSection(settings.section, self.analysis.collection, None)
        number = len(earlier)
        said = [quote.key for section in earlier for quote in section.quotes]
        done = self._done.get(number)
        if (
            done
            and (done.settings, done.already_said) == (settings, said)
            and (summary := done.result.summary)
        ):
            could_search_more = summary.is_cut_short and done.was_hurried and not hurry
            could_use_meaning = summary.awaited and (wait or has_all(self.analysis, summary.awaited))
            if not (could_search_more or could_use_meaning or summary.lacked_a_model):
                return done.result
        collection = self.analysis.collection
        try:
            found = self._runs[number].summarize(
                settings, progress, already_said=said, hurry=hurry, wait=wait
            )
        except MdsguiError as error:
            exclusions = self.analysis.exclusions(settings.scope)
            return BriefSection(settings.section, collection, None, str(error), exclusions)
        self._done[number] = _Done(settings, said, hurry, BriefSection(settings.section, collection, found))
        return self._done[number].result
