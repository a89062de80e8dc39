"""Keeping the words of locked files off the disk, where the analyst does not want them there."""

from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from mdsgui.project.keeping import lock
from mdsgui.project.state import Project, ScopedSection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import DocumentPart, SentenceKey, ThemeKey

_GONE = SentenceKey(source="", text="")  # a note that follows no quote stands at its section's end


def without_text_of(project: Project, sources: Collection[str], analysis: AnalysedCollection) -> Project:
    """Remove the words of these documents, even those taken before they were moved or renamed."""
    documents = [analysis.finder.document(source) for source in sources]
    file_names = {PurePosixPath(source).name for source in sources}
    former: set[str] = set()
    for each in _texts_of(project):
        if isinstance(each, SentenceKey | DocumentPart):
            words = each.text if isinstance(each, SentenceKey) else each.headings[-1]
            if each != _GONE and any(words in document.text for document in documents):
                former.add(each.source)
        elif isinstance(each, ThemeKey):
            former.update(source for source in each.sources if PurePosixPath(source).name in file_names)
    names = {*sources, *(source for source in former if source not in analysis.finder)}
    others = (each for each in analysis.collection.documents if each.source not in names)
    speakers = {name for each in documents for name in each.outline.speakers.values}.difference(
        *(each.outline.speakers.values for each in others)
    )
    return _without(project, names, saved=()).in_every_section(
        lambda each: each.with_presentation(speaker="") if each.settings.scope.speaker in speakers else each
    )


def without_quotes_from(project: Project, sources: Collection[str], saved: Project) -> Project:
    """Remove the words of these documents, except those that the analyst has already put in `saved`."""
    return _without(project, sources, set(_texts_of(saved))) if sources else project


def _may_have_heading_from(scoped: ScopedSection, sources: Collection[str]) -> bool:
    """Whether the heading may quote these sources. Once a section is widened, any quoted heading may."""
    part, theme, heading = scoped.scope.part, scoped.scope.theme, scoped.section.heading
    if part and part.headings[-1] == heading:
        return scoped.section.is_heading_quoted and part.source in sources
    if theme and theme.label == heading:
        return scoped.section.is_heading_quoted and not set(sources).isdisjoint(theme.sources)
    return scoped.section.is_heading_quoted


def _without(project: Project, sources: Collection[str], saved: Collection[object]) -> Project:
    """Remove every part that holds words of these sources, unless it is among the parts in `saved`."""

    def is_open(*keys: SentenceKey | None) -> bool:
        return all(key.source not in sources or key in saved for key in keys if key)

    def clean(project: Project) -> Project:
        section = project.settings.section
        part = project.settings.scope.part
        theme = project.settings.scope.theme
        is_locked_part = part and part.source in sources and part not in saved
        is_locked_theme = theme and not set(sources).isdisjoint(theme.sources) and theme not in saved
        is_locked_heading = _may_have_heading_from(project.sections[project.current], sources)
        compared = project.settings.scope.compared
        if (
            compared
            and compared not in saved
            and not set(sources).isdisjoint([compared.old.source, compared.new.source])
        ):
            compared = compared.changed(heading="")
        cleaned = lock(project, False).with_presentation(
            compared=compared,
            edits=tuple(edit for edit in section.edits if is_open(edit.sentence)),
            arrangement=tuple(filter(is_open, section.arrangement)),
            dismissed=tuple(pair for pair in section.dismissed if is_open(*pair)),
            insertions=tuple(
                each if is_open(each.after) else each.changed(after=_GONE) for each in section.insertions
            ),
            part=None if is_locked_part else part,
            theme=theme.changed(label="a theme") if theme and is_locked_theme else theme,
            heading="" if is_locked_heading and section.heading not in saved else section.heading,
        )
        return lock(cleaned, section.is_locked and bool(cleaned.settings.section.kept))

    snapshots = tuple(
        snapshot.changed(lines=tuple(line for line in snapshot.lines if is_open(line.sentence)))
        for snapshot in project.snapshots
    )
    marks = [each for each in project.grid.marks if each in saved or set(sources).isdisjoint(each.sources)]
    sections = [_without_kept(each, sources, saved) for each in project.sections]
    grid = project.grid.changed(marks=marks)
    return project.changed(sections=sections, snapshots=snapshots, grid=grid).in_every_section(clean)


def _without_kept(
    scoped: ScopedSection, sources: Collection[str], saved: Collection[object]
) -> ScopedSection:
    """Remove the kept quotes of these sources. The others stay, and are written anew."""
    kept, shown = scoped.section.kept, scoped.shown
    if not kept:
        return scoped
    quotes = [each for each in kept.quotes if each.sentence.source not in sources or each.sentence in saved]
    is_open = shown and (set(sources).isdisjoint(shown.named) or shown.changed(is_edited=False) in saved)
    section = scoped.section.changed(kept=kept.changed(quotes=quotes))
    return scoped.changed(section=section, shown=shown if is_open else None)


def _texts_of(project: Project) -> Iterator[object]:
    """Every part of the project that can hold a document's words."""
    for scoped in project.sections:
        section = scoped.section
        yield from (
            scoped.scope.part,
            scoped.scope.theme,
            scoped.scope.compared,
            section.heading,
            *section.arrangement,
        )
        yield scoped.shown
        yield from (each.sentence for each in section.edits)
        yield from (each.sentence for each in section.kept_quotes)
        yield from (key for pair in section.dismissed for key in pair)
        yield from (each.after for each in section.insertions)
    for mark in project.grid.marks:
        yield from (mark, *mark.sentences)
    yield from (line.sentence for snapshot in project.snapshots for line in snapshot.lines)
