"""Everything that the analyst has chosen, as one immutable value, and its file."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from mdsgui.briefs.grid.plan import GridPlan
from mdsgui.briefs.grid.stored import StoredGrid
from mdsgui.briefs.shown.record import Shown
from mdsgui.documents.sources.overwriting import refuse_to_overwrite
from mdsgui.project.migrations import (
    from_version_1,
    from_version_2,
    from_version_3,
    with_defaults,
    with_each_known,
)
from mdsgui.summary.models.library import load_model
from mdsgui.summary.models.model import Model
from mdsgui.summary.options import DEFAULT_MODEL
from mdsgui.summary.settings import Correction, Method, Scope, Section, Seen, SentenceKey, Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.stored import Fields, Stored, Value

SUFFIX = ".mdsgui"
_ASKED = ("query", "declined", "words", "min_words")
# Changing these fields leaves a section's lines as they are.
_OUTWARD = ("heading", "is_heading_quoted", "is_locked")


class ShownSentence(Value):
    """A summary's sentence as it was shown."""

    sentence: SentenceKey
    text: str


class Snapshot(Value):
    name: str
    lines: tuple[ShownSentence, ...]


class ScopedSection(Value):
    """One section of a brief. All sections share the method."""

    scope: Scope = Scope()
    section: Section = Section()
    shown: Shown | None = None  # what the section showed when its quotes were last kept

    @property
    def asked(self) -> tuple[object, ...]:
        """The settings whose change lets the search choose again. Unticking only takes quotes out."""
        scope = self.scope.changed(excluded_documents=(), counted_separately=(), counted_once=())
        return scope, [getattr(self.section, name) for name in _ASKED]

    @property
    def released(self) -> Self:
        """The section without its kept quotes, so that the search chooses again, unless it is locked."""
        if self.section.is_locked:
            return self
        return self.changed(section=self.section.changed(kept=None, alternative=0), shown=None)

    @property
    def edited(self) -> Self:
        return self.changed(shown=self.shown and self.shown.changed(is_edited=True))

    def keeping(self, shown: Shown) -> Self:
        section = self.section.changed(kept=shown.as_kept(self.section), alternative=0)
        return self.changed(section=section, shown=shown)

    def becoming(self, scope: Scope, section: Section) -> Self:
        new = self.changed(scope=scope, section=section)
        if not self.section.kept:
            return new
        if new.asked != self.asked:
            return self if self.section.is_locked else new.released
        outwardly = {name: getattr(self.section, name) for name in _OUTWARD}
        return new if (scope, section.changed(**outwardly)) == (self.scope, self.section) else new.edited


class Project(Stored):
    KIND = "project"
    MIGRATIONS = (from_version_1, from_version_2, from_version_3, *[with_defaults] * 3)

    sources: tuple[str, ...] = ()  # absolute in memory; in the file, relative to it
    text_columns: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    as_text: bool = False  # whether files of no known type are read as plain text
    corrections: tuple[Correction, ...] = ()
    title: str = ""
    method: Method
    sections: tuple[ScopedSection, ...] = Field(default=(ScopedSection(),), min_length=1)
    # The section in hand. It is not saved, so turning to another is no unsaved change.
    current: int = Field(default=0, exclude=True)
    grid: GridPlan = GridPlan()
    cells: StoredGrid = StoredGrid()  # only in the file; an open project's are among its results
    baseline: Model  # the model as it was picked, which Reset goes back to
    seen: Seen = Seen()  # the text that the documents had at the last save
    reference: str = ""
    snapshots: tuple[Snapshot, ...] = ()

    @classmethod
    def new(cls) -> Self:
        model = load_model(DEFAULT_MODEL)
        return cls(method=Method(model=model), baseline=model)

    @model_serializer(mode="wrap")
    def _with_saves_once(self, write: SerializerFunctionWrapHandler) -> Fields:
        """The digests of a large folder take megabytes, so sections refer to them by number."""
        fields = write(self)
        saves = [fields.pop("seen")]

        def number_of(known: Fields) -> int:
            if known not in saves:
                saves.append(known)
            return saves.index(known)

        return {**with_each_known(fields, number_of), "saves": saves}

    @model_validator(mode="before")
    @classmethod
    def _with_saves_in_place(cls, fields: Any) -> Any:
        if not (isinstance(fields, dict) and "saves" in fields):
            return fields
        others = dict(fields)
        try:
            saves = others.pop("saves")
            return {**with_each_known(others, saves.__getitem__), "seen": saves[0]}
        except (AttributeError, LookupError, TypeError):
            return fields  # to be refused for its version, or else for its damage

    @model_validator(mode="after")
    def _has_current(self) -> Self:
        if not 0 <= self.current < len(self.sections):
            raise ValueError("it has no such section")
        return self

    @property
    def settings(self) -> Settings:
        """The settings of the section in hand."""
        return self._settings_of(self.sections[self.current])

    @property
    def all_settings(self) -> list[Settings]:
        return list(map(self._settings_of, self.sections))

    def _settings_of(self, scoped: ScopedSection) -> Settings:
        return Settings(scope=scoped.scope, method=self.method, section=scoped.section)

    def at(self, number: int) -> Self:
        return self.changed(current=number)

    @property
    def reading(self) -> tuple[object, ...]:
        """All that decides what the documents are."""
        return self.sources, self.text_columns, self.as_text, self.corrections

    @property
    def paths(self) -> list[Path]:
        return [Path(source) for source in self.sources]

    @property
    def is_untouched(self) -> bool:
        """Whether its brief is only the general summary that a folder opens on."""
        return [each.released for each in self.sections] == [ScopedSection()]

    @property
    def is_adjusted(self) -> bool:
        """Whether the weights or R differ from those of the model as it was picked."""
        model = self.method.model
        return (model.weights, model.threshold) != (self.baseline.weights, self.baseline.threshold)

    def with_paths(self, paths: list[Path]) -> Self:
        return self.changed(sources=tuple(dict.fromkeys(str(path.resolve()) for path in paths)))

    def with_settings(self, **changes: object) -> Self:
        """Change settings of the section in hand. It goes back from a next-best summary to the best."""
        is_new_query = changes.get("query", self.settings.section.query) != self.settings.section.query
        anew = {"declined": ()} if is_new_query else {}
        settings = self.settings.with_fields(**{"alternative": 0, **anew, **changes})
        sections = list(self.sections)
        sections[self.current] = sections[self.current].becoming(settings.scope, settings.section)
        if settings.method != self.method:
            sections = [each.released for each in sections]
        return self.changed(method=settings.method, sections=tuple(sections))

    def with_section(self, change: Callable[[ScopedSection], ScopedSection]) -> Self:
        """Change the section in hand."""
        sections = list(self.sections)
        sections[self.current] = change(sections[self.current])
        return self.changed(sections=tuple(sections))

    def with_presentation(self, **changes: object) -> Self:
        """Change settings that leave the choice of sentences as it is."""
        return self.with_settings(alternative=self.settings.section.alternative, **changes)

    def in_every_section(self, change: Callable[[Self], Self]) -> Self:
        project = self
        for number in range(len(self.sections)):
            project = change(project.at(number))
        return project.at(self.current)

    def with_model(self, model: Model) -> Self:
        """The object type belongs to the documents, so it stays unless the model brings its own."""
        model = model.changed(object_type=model.object_type or self.method.model.object_type)
        picked = self.with_settings(model=model, mode=model.mode_for(self.method.mode))
        return picked.changed(baseline=model.changed(object_type=None))


def save_project(project: Project, path: Path) -> None:
    def portable(source: str) -> str:
        with suppress(ValueError):  # on another drive, it stays absolute
            source = os.path.relpath(source, path.resolve().parent)
        return Path(source).as_posix()

    if not _holds_project(path):  # a project kept among its documents is found with them, but is not one
        refuse_to_overwrite(path, project.paths)
    project.changed(sources=tuple(map(portable, project.sources))).save(path)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


def load_project(path: Path) -> Project:
    project = Project.load(path)
    return project.with_paths([path.resolve().parent / source for source in project.sources])


def project_name(project: Project, path: Path | None) -> str:
    """The name of the project's file, or else of its first source."""
    named_after = path or next(iter(project.paths), None)
    return named_after.stem if named_after else ""


def _holds_project(path: Path) -> bool:
    try:
        Project.load(path)
    except MdsguiError:
        return False
    return True
