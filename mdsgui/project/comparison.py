"""Two summaries of one project side by side: what can be compared, and how the two differ."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from mdsgui.features.mode import Mode
from mdsgui.language.words import count_words
from mdsgui.project import edits, keeping
from mdsgui.project.state import Project, ShownSentence
from mdsgui.summary.models.library import load_model, model_names
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress
from mdsgui.training.rouge import Scorer


@dataclass(frozen=True)
class Option:
    """The project's own summary, unless one of the fields says otherwise."""

    label: str = field(compare=False)
    other_mode: bool = False
    snapshot: int | None = None
    model: tuple[str, Mode] | None = None


class Contrast(Enum):
    NONE = auto()
    TRIMMED_OTHERWISE = auto()
    ONLY_HERE = auto()


class Side(NamedTuple):
    sentences: list[tuple[ShownSentence, Contrast]]
    words: int
    recalls: dict[str, float]  # by ROUGE metric, if the project has a reference


def project_options(project: Project) -> list[Option]:
    other = project.settings.method.active_mode.other
    snapshots = [Option(snapshot.name, snapshot=place) for place, snapshot in enumerate(project.snapshots)]
    return [Option("Current summary"), Option(f"The same with {other.label}", other_mode=True), *snapshots]


def model_options() -> list[Option]:
    options = []
    for name in model_names():
        with suppress(MdsguiError):  # picking a damaged model in the Weights panel gives the cause
            options += [
                Option(f"{name}, {mode.label}", model=(name, mode)) for mode in load_model(name).weights
            ]
    return options


class Comparison:
    """Each side has a run of its own, so that comparing leaves the main summary's stages alone."""

    def __init__(self, analysis: AnalysedCollection) -> None:
        self._runs = SectionRun(analysis), SectionRun(analysis)

    def sides(
        self, options: Sequence[Option], project: Project, current: Summary, progress: Progress
    ) -> tuple[Side, Side]:
        left, right = (
            _sentences(option, project, current, run, progress)
            for option, run in zip(options, self._runs, strict=True)
        )
        return _side(left, right, project), _side(right, left, project)


def _sentences(
    option: Option, project: Project, current: Summary, run: SectionRun, progress: Progress
) -> Sequence[ShownSentence]:
    if option.snapshot is not None:
        return project.snapshots[option.snapshot].lines
    if option.model or option.other_mode:  # unlocked, or both sides would show the kept quotes
        project = keeping.choose_again(keeping.lock(project, False))
    if option.model:
        name, mode = option.model
        project = project.with_model(load_model(name)).with_settings(mode=mode)
    elif option.other_mode:
        project = edits.set_mode(project, project.settings.method.active_mode.other)
    if current.settings == project.settings or not (option.model or option.other_mode):
        return edits.shown_sentences(current)
    said = current.already_said
    return edits.shown_sentences(
        run.summarize(project.settings, progress, already_said=said, wait=not current.is_provisional)
    )


def _side(own: Sequence[ShownSentence], others: Sequence[ShownSentence], project: Project) -> Side:
    wordings = {shown.sentence.text: shown.text for shown in others}

    def difference(shown: ShownSentence) -> Contrast:
        if shown.sentence.text not in wordings:
            return Contrast.ONLY_HERE
        return Contrast.NONE if wordings[shown.sentence.text] == shown.text else Contrast.TRIMMED_OTHERWISE

    text = " ".join(shown.text for shown in own)
    recalls = {}
    if project.reference.strip():
        scores = Scorer([project.reference], project.settings.section.words).score_all(text)
        recalls = {metric: score.recall for metric, score in scores.items()}
    return Side([(shown, difference(shown)) for shown in own], count_words(text), recalls)
