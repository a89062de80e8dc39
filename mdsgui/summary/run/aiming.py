"""The documents and the text that a section works on, once its question has picked among those in scope."""

from typing import NamedTuple

from mdsgui.answering.focus.focus import Focus, focus_of
from mdsgui.answering.question import Question
from mdsgui.documents.parts import only_where
from mdsgui.features.revisions import changed_text
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.comparing import ComparedEditions, compared_editions
from mdsgui.summary.settings import ALL_LANGUAGES, Scope, Section, ThemeKey
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress
from mdsgui.support.stages import Stages


class Aim(NamedTuple):
    analysis: AnalysedCollection
    scope: Scope  # within that analysis
    focus: Focus
    editions: ComparedEditions | None = None  # if so, the analysis holds only what changed


class Aiming:
    def __init__(self, analysis: AnalysedCollection) -> None:
        self._analysis = analysis
        self._stages = Stages()

    def aim(self, scope: Scope, section: Section, progress: Progress) -> Aim:
        asked = scope, section.query, section.declined
        if found := self._stages.get(
            "editions", asked, lambda: compared_editions(self._analysis, *asked, progress)
        ):
            return self._stages.get("changes", asked, lambda: self._at_changes(found, progress))
        analysis, within = self._analysis, scope
        if scope.part or scope.speaker:
            analysis = self._stages.get("excerpt", (scope,), lambda: self._analysis.excerpt(scope, progress))
            within = Scope()
        focus = self._focus(analysis, within, section)
        if focus.place:
            analysis = self._at_place(analysis, within, focus, progress)
            within = Scope()
        elif focus.sources is not None:
            # What the analyst pinned stays, whatever the question picks.
            pinned = {key.source for key in section.wanted}
            in_use = (each.source for each in analysis.in_use(within) if each.source in pinned)
            within = within.changed(theme=ThemeKey(label="", sources=(*focus.sources, *in_use)))
        pins = (key.text for key in section.wanted)
        wants_units = Question.of(focus.text).is_specific or not all(map(analysis.has_as_prose, pins))
        return Aim(analysis.with_units(progress) if wants_units else analysis, within, focus)

    def _at_changes(self, found: ComparedEditions, progress: Progress) -> Aim:
        if not (documents := changed_text(found.comparisons)):
            raise MdsguiError(found.verdict)
        analysis = self._analysis.of_only(documents, progress).with_units(progress)
        separately = tuple(analysis.finder.key(each.source) for each in documents)
        within = Scope(counted_separately=separately, language=ALL_LANGUAGES)
        return Aim(analysis, within, Focus(found.topic, understood=found.understood), found)

    def _focus(self, analysis: AnalysedCollection, scope: Scope, section: Section) -> Focus:
        def read() -> Focus:
            return focus_of(section.query, analysis.in_use(scope) if section.query else (), section.declined)

        return self._stages.get("focus", (analysis, scope, section.query, section.declined), read)

    def _at_place(
        self, analysis: AnalysedCollection, scope: Scope, focus: Focus, progress: Progress
    ) -> AnalysedCollection:
        def cut() -> AnalysedCollection:
            assert focus.place
            sources = focus.sources or [each.source for each in analysis.in_use(scope)]
            wholes = map(analysis.split.__getitem__, sources)
            documents = [only_where(each, spans, focus.place.test_for(each)) for each, spans in wholes]
            return analysis.of_only(documents, progress)

        return self._stages.get("place", (analysis, scope, focus.sources, focus.place), cut)
