"""Making a brief's sections. Each depends on those before it, and on nothing after it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.overview.result import NO_EVENTS, Overview
from mdsgui.briefs.overview.timeline import main_events
from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.record import Shown
from mdsgui.briefs.shown.writing import as_kept
from mdsgui.corpus.index import Index
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.inquiry import has_all
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Kept, SentenceKey, Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.stages import Stages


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
        self._stages = Stages()

    def brief(
        self,
        title: str,
        sections: Sequence[Settings],
        progress: Progress = SILENT,
        wait: bool = True,
        stored: Sequence[Shown | None] = (),
    ) -> Brief:
        made = Brief(title, self.opening(sections, progress, wait, stored))
        if not (made.summaries or any(stored) or any(each.section.is_grid for each in sections)):
            raise MdsguiError(made.sections[0].problem)
        return made

    def forget_beyond(self, count: int) -> None:
        for gone in [number for number in self._runs if number >= count]:
            del self._runs[gone]
            self._done.pop(gone, None)

    def opening(
        self,
        sections: Sequence[Settings],
        progress: Progress,
        wait: bool,
        stored: Sequence[Shown | None] = (),
    ) -> list[BriefSection]:
        """Make the given sections, which are a brief's first ones, in order."""
        results: list[BriefSection] = []
        for settings, shown in zip(sections, chain(stored, repeat(None)), strict=False):
            results.append(self.following(results, settings, progress, stored=shown, wait=wait))
        return results

    def following(
        self,
        earlier: Sequence[BriefSection],
        settings: Settings,
        progress: Progress,
        *,
        stored: Shown | None = None,
        explain: bool = False,
        hurry: bool = False,
        wait: bool,
    ) -> BriefSection:
        """Make the section after `earlier`. A stored one runs no model, unless it is to be explained."""
        progress.check()
        section, collection = settings.section, self.analysis.collection
        if section.is_grid:  # a `GridRun` fills it
            return BriefSection(section, collection, None)
        if stored and not (stored.is_edited or explain):
            return BriefSection(section, collection, None, stored=stored)
        number = len(earlier)
        said = [key for each in earlier for key in each.keys]
        done = self._done.get(number)
        if (
            done
            and (done.settings, done.already_said, done.result.stored) == (settings, said, stored)
            and (summary := done.result.summary)
        ):
            could_search_more = summary.is_cut_short and done.was_hurried and not hurry
            could_use_meaning = summary.awaited and (wait or has_all(self.analysis, summary.awaited))
            if not (could_search_more or could_use_meaning or summary.lacked_a_model):
                return done.result
        try:
            posed = self._with_events(settings, progress) if section.is_timeline else settings
            found = self._runs[number].summarize(posed, progress, already_said=said, hurry=hurry, wait=wait)
        except MdsguiError as error:
            exclusions = self.analysis.exclusions(settings.scope)
            return BriefSection(section, collection, None, str(error), exclusions, stored=stored)
        self._done[number] = _Done(
            settings, said, hurry, BriefSection(section, collection, found, stored=stored)
        )
        return self._done[number].result

    def _with_events(self, settings: Settings, progress: Progress) -> Settings:
        """A timeline's quotes are chosen for their dates, and not by the search."""
        scope, section = settings.scope, settings.section
        if section.kept:
            return settings
        overview = self._stages.get(
            "overview", (scope,), lambda: Overview(self.analysis, scope, "", progress)
        )
        excluded = {edit.sentence.text for edit in section.edits if edit.excluded}
        events = main_events(overview.timeline, section.words, excluded)
        if not events:
            raise MdsguiError(NO_EVENTS)
        quotes = tuple(as_kept(each.quote, each.written_date) for each in events)
        return settings.with_fields(kept=Kept(quotes=quotes, order=section.order))
