"""Keeping a section's quotes as they are shown, and letting the search back in."""

from collections.abc import Collection, Sequence

from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.checking import SourceCheck
from mdsgui.briefs.shown.record import Shown
from mdsgui.documents.collection import read_found
from mdsgui.documents.document import Document
from mdsgui.documents.sources.finding import SourceFile
from mdsgui.project.state import Project, ScopedSection
from mdsgui.summary.settings import Edit, SentenceKey
from mdsgui.support.progress import SILENT
from mdsgui.support.wording import counted


def is_final(project: Project, made: BriefSection) -> bool:
    """Whether `made` is what the section in hand will show, unless something is changed."""
    settings, summary = project.settings, made.summary
    if made.section != settings.section:
        return False
    if made.is_as_stored or not summary:
        return made.stored is not None
    is_for_these = (summary.settings.scope, summary.settings.method) == (settings.scope, settings.method)
    return is_for_these and not summary.is_provisional


def keep(project: Project, made: BriefSection) -> Project:
    """Keep the quotes of the section in hand, so that an edit by hand moves nothing else."""
    if project.settings.section.kept or not is_final(project, made):
        return project
    return project.with_section(lambda scoped: scoped.keeping(made.to_store()).edited)


def remove(project: Project, key: SentenceKey) -> Project:
    others = (edit for edit in project.settings.section.edits if edit.sentence != key)
    return project.with_settings(edits=(*others, Edit(sentence=key, excluded=True)))


def choose_again(project: Project) -> Project:
    return project.with_section(lambda scoped: scoped.released)


def choose_all_again(project: Project) -> Project:
    return project.in_every_section(choose_again)


def lock(project: Project, is_locked: bool) -> Project:
    return project.with_presentation(is_locked=is_locked)


def as_shown(project: Project, sections: Sequence[BriefSection], private: Collection[str]) -> Project:
    """The project with its quotes, for saving. Those of `private` documents go in only if kept by hand."""

    def stored(number: int, scoped: ScopedSection) -> ScopedSection:
        made = sections[number] if sections else None
        if not (made and is_final(project.at(number), made)):
            return scoped
        shown = made.to_store()
        is_private = not (scoped.section.kept or set(private).isdisjoint(shown.named))
        if is_private or (made.summary and not (made.is_as_stored or made.summary.is_compared)):
            return scoped
        return scoped.keeping(shown)

    return project.changed(sections=[stored(*each) for each in enumerate(project.sections)])


def unstored_notice(stored: Project, sections: Sequence[BriefSection]) -> str:
    pairs = zip(stored.sections, sections, strict=False)
    count = sum(bool(made.summary and not scoped.section.kept) for scoped, made in pairs)
    cause = "they are unfinished, or from a locked file"
    return f"The quotes of {counted(count, 'section')} were not stored: {cause}." if count else ""


def source_check(project: Project) -> SourceCheck:
    def read(file: SourceFile) -> Sequence[Document]:
        return read_found([file], SILENT, project.text_columns, ocr=False, as_text=project.as_text).documents

    return SourceCheck(project.paths, read)


def stored_in(project: Project, check: SourceCheck | None) -> list[Shown | None]:
    return [check.checked(each.shown) if check and each.shown else each.shown for each in project.sections]


def unmade_sections(project: Project, check: SourceCheck | None, problem: str = "") -> list[BriefSection]:
    """What can be shown before the documents are read. With no `check`, no file is opened."""
    return [
        BriefSection.unmade(each.scope, each.section, shown, "" if shown else problem)
        for each, shown in zip(project.sections, stored_in(project, check), strict=True)
    ]


def is_wholly_stored(project: Project) -> bool:
    return all(each.shown and not each.shown.is_edited for each in project.sections)
