"""Keeping the words of locked files out of a copy that the analyst did not ask for."""

from collections.abc import Collection, Iterator

from mdsgui.project.state import Project
from mdsgui.summary.settings import Note, SentenceKey


def without_quotes_from(project: Project, sources: Collection[str], saved: Project) -> Project:
    """What `saved` holds is on disk by the analyst's choice, and stays, or restoring would lose it."""
    if not sources:
        return project
    on_disk = set(_texts_of(saved))

    def is_open(*keys: SentenceKey | None) -> bool:
        return all(key.source not in sources or key in on_disk for key in keys if key)

    def clean(project: Project) -> Project:
        section = project.settings.section
        part = project.settings.scope.part
        theme = project.settings.scope.theme
        insertions = (each for each in section.insertions if isinstance(each, Note) or is_open(each.row))
        is_locked_part = part and part.source in sources and part not in on_disk
        is_locked_theme = theme and not set(sources).isdisjoint(theme.sources) and theme not in on_disk
        return project.with_presentation(
            edits=tuple(edit for edit in section.edits if is_open(edit.sentence)),
            arrangement=tuple(filter(is_open, section.arrangement)),
            dismissed=tuple(pair for pair in section.dismissed if is_open(*pair)),
            insertions=tuple(
                each if is_open(each.after) else each.changed(after=None) for each in insertions
            ),
            part=None if is_locked_part else part,
            theme=theme.changed(label="a theme") if theme and is_locked_theme else theme,
            heading="" if section.is_heading_quoted and section.heading not in on_disk else section.heading,
        )

    snapshots = tuple(
        snapshot.changed(lines=tuple(line for line in snapshot.lines if is_open(line.sentence)))
        for snapshot in project.snapshots
    )
    return project.changed(snapshots=snapshots).in_every_section(clean)


def _texts_of(project: Project) -> Iterator[object]:
    """Everything in it that can hold a document's words."""
    for scoped in project.sections:
        section = scoped.section
        yield from (scoped.scope.part, scoped.scope.theme, section.heading, *section.arrangement)
        yield from (edit.sentence for edit in section.edits)
        yield from (key for pair in section.dismissed for key in pair)
        yield from (each.after for each in section.insertions)
        yield from (each.row for each in section.insertions if not isinstance(each, Note))
    yield from (line.sentence for snapshot in project.snapshots for line in snapshot.lines)
