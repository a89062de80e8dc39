"""Changes to the outline of a brief, and to the analyst's notes between its quotes."""

from collections.abc import Sequence

from mdsgui.briefs.changes import Changes
from mdsgui.briefs.overview.themes import Theme
from mdsgui.briefs.questions import QuestionSet, as_question
from mdsgui.claims.changes.change import Change
from mdsgui.corpus.units import row_in_words
from mdsgui.documents.document import Kind
from mdsgui.language.words import count_words
from mdsgui.project import edits
from mdsgui.project.state import Project, ScopedSection
from mdsgui.summary.options import MOST_WORDS
from mdsgui.summary.run.row_keys import key_of
from mdsgui.summary.settings import DocumentPart, Note, Section, ThemeKey

_THEME_WORDS = 100


def _with(project: Project, sections: Sequence[ScopedSection], current: int) -> Project:
    return project.changed(sections=tuple(sections), current=current)


def _blank(project: Project) -> Section:
    """An empty section with the length of the one in hand, unless that was fitted to some changes."""
    if project.settings.scope.compared:
        return Section()
    return as_question(project.settings.section).changed(heading="", query="", is_timeline=False)


def _is_blank(project: Project) -> bool:
    return project.settings.section == _blank(project)


def _inserted(project: Project, new: Sequence[ScopedSection], replace: bool) -> Project:
    sections = list(project.sections)
    place = project.current if replace else project.current + 1
    sections[place : project.current + 1] = new
    return _with(project, sections, place)


def _scoped(
    project: Project, section: Section, part: DocumentPart | None = None, theme: ThemeKey | None = None
) -> ScopedSection:
    """A section with the scope of the one in hand, so that unticked documents stay unticked."""
    return ScopedSection(
        scope=project.settings.scope.changed(part=part, theme=theme, compared=None), section=section
    )


def add(project: Project) -> Project:
    return _with(project, [*project.sections, _scoped(project, _blank(project))], len(project.sections))


def ask(project: Project, queries: Sequence[str]) -> Project:
    """The first query goes to the section in hand, and the others to new sections after it."""
    asked = project.with_settings(query=queries[0])
    others = [_scoped(project, _blank(project).changed(query=query)) for query in queries[1:]]
    return _inserted(asked, others, replace=False).at(project.current)


def add_part(project: Project, part: DocumentPart) -> Project:
    section = _blank(project).changed(heading=part.headings[-1], is_heading_quoted=True)
    return _inserted(project, [_scoped(project, section, part)], replace=_is_blank(project))


def add_themes(project: Project, themes: Sequence[Theme]) -> Project:
    words = min(project.settings.section.words, _THEME_WORDS)
    blank = _blank(project).changed(words=words, min_words=None, is_heading_quoted=True)
    return _appended(
        project, [_scoped(project, blank.changed(heading=each.label), each.part, each.key) for each in themes]
    )


def add_changes(project: Project, result: Changes) -> Project:
    return _with_changes(project, result, result.settings.section)


def add_change(project: Project, result: Changes, change: Change) -> Project:
    """Pin a change in the section on those editions, or in a new one. The limit rises to make room."""
    passage = change.passage
    key = key_of(passage.document, passage.start, passage.start + len(passage.first_line))
    lead_in = passage.document.outline.lead_ins.at(passage.start) if passage.kind is Kind.LIST_ITEM else None
    words = count_words(row_in_words(passage.row) if passage.row else passage.first_line)
    words += count_words(passage.document.text[lead_in.start : lead_in.end]) if lead_in else 0
    compared = result.settings.scope.compared
    holders = [number for number, each in enumerate(project.sections) if each.scope.compared == compared]
    if not holders:
        return edits.pin_all(_with_changes(project, result, Section(words=words, min_words=0)), [key])
    project = project.at(holders[-1])
    section = project.settings.section
    if any(edit.pinned and edit.sentence == key for edit in section.edits):
        return project
    if not section.kept:
        project = project.with_settings(words=min(section.words + words, MOST_WORDS))
    return edits.pin_all(project, [key])


def _with_changes(project: Project, result: Changes, section: Section) -> Project:
    headed = section.changed(heading=f"Changes from {result.comparison.label}")
    return _appended(project, [ScopedSection(scope=result.settings.scope, section=headed)])


def add_grid(project: Project) -> Project:
    shown = (number for number, each in enumerate(project.sections) if each.section.is_grid)
    if (number := next(shown, None)) is not None:
        return project.at(number)
    return _appended(
        project,
        [ScopedSection(scope=project.settings.scope, section=Section(is_grid=True))],
    )


def add_timeline(project: Project) -> Project:
    section = _blank(project).changed(is_timeline=True, min_words=None)
    return _appended(project, [ScopedSection(scope=project.settings.scope, section=section)])


def _appended(project: Project, new: Sequence[ScopedSection]) -> Project:
    last = project.at(len(project.sections) - 1)
    return _inserted(last, new, replace=_is_blank(last)) if new else project


def add_questions(project: Project, saved: QuestionSet) -> Project:
    titled = project.changed(title=project.title or saved.title)
    return _appended(titled, [_scoped(project, each) for each in saved.sections])


def questions_of(project: Project) -> QuestionSet:
    return QuestionSet(
        title=project.title,
        sections=tuple(as_question(each.section) for each in project.sections if not each.section.is_grid),
    )


def duplicate(project: Project) -> Project:
    return _inserted(project, [project.sections[project.current]], replace=False)


def delete(project: Project) -> Project:
    """Delete the section in hand, or empty it if it is the only one."""
    others = [each for number, each in enumerate(project.sections) if number != project.current]
    return _with(project, others or [_scoped(project, _blank(project))], max(0, project.current - 1))


def move(project: Project, target: int) -> Project:
    if not 0 <= target < len(project.sections):
        return project
    sections = list(project.sections)
    sections.insert(target, sections.pop(project.current))
    return _with(project, sections, target)


def replace_note(project: Project, old: Note | None, new: Note | None) -> Project:
    """With no `old` it adds, and with no `new` it removes."""
    insertions = list(project.settings.section.insertions)
    place = insertions.index(old) if old in insertions else len(insertions)
    insertions[place : place + 1] = [new] if new else []
    return project.with_presentation(insertions=tuple(insertions))
