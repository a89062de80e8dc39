"""Ticking and unticking documents, and correcting what they are known by."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from mdsgui.documents.document import Document
from mdsgui.gui.actions.files import FileActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.dialogs import Button
from mdsgui.project import edits
from mdsgui.project.locked import without_text_of
from mdsgui.project.state import Project
from mdsgui.support.wording import counted, printable

_CORRECTABLE = ("title", "subject", "period")


class DocumentActions:
    def __init__(self, session: Session, window: QWidget, files: FileActions) -> None:
        self._session = session
        self._window = window
        self._files = files

    def include(self, sources: Sequence[str], included: bool, everywhere: bool) -> None:
        if not (analysis := self._session.analysis):
            return
        finder = analysis.finder
        locked = [] if included else [each for each in sources if finder.document(each).is_private]

        def ticked(project: Project, sources: Sequence[str] = sources) -> Project:
            return edits.include_documents(project, finder, sources, included)

        def cleaned(project: Project) -> Project:
            return without_text_of(project, locked, analysis)

        holds_text = locked and any(
            cleaned(each) != each for each in (self._session.project, self._files.on_disk)
        )
        answer = self._ask_to_remove(locked) if holds_text else Button.No
        if answer == Button.Cancel:
            return
        project = self._session.project
        project = project.in_every_section(ticked) if everywhere else ticked(project)
        if answer == Button.Yes:
            project = cleaned(project).in_every_section(lambda each: ticked(each, locked))
            self._files.amend_saved(cleaned)
        self._session.edit("Include documents" if included else "Exclude documents", project)

    def correct(self, documents: Sequence[Document]) -> None:
        if not documents:
            return
        values = {name: {getattr(each, name) for each in documents} for name in _CORRECTABLE}
        shared = {name: found.pop() if len(found) == 1 else None for name, found in values.items()}
        name = printable(documents[0].source) if len(documents) == 1 else counted(len(documents), "document")
        about = (
            f"Say whom {name} should be taken to be about, and which time it covers, such as 2023 or Q3 2023."
        )
        if changed := dialogs.ask_fields(self._window, "Title, subject and period", about, shared):
            self._set_fields("Correct title, subject or period", documents, changed)

    def take_back_corrections(self, documents: Sequence[Document]) -> None:
        self._set_fields("Take back corrections", documents, dict.fromkeys(_CORRECTABLE))

    def _set_fields(
        self, label: str, documents: Sequence[Document], fields: Mapping[str, str | None]
    ) -> None:
        if analysis := self._session.analysis:
            sources = [each.source for each in documents]
            self._session.edit(
                label, edits.correct(self._session.project, analysis.finder, sources, **fields)
            )

    def _ask_to_remove(self, locked: Sequence[str]) -> Button:
        name = printable(locked[0]) if len(locked) == 1 else counted(len(locked), "file")
        question = (
            f"This project holds text from {name}, which needed a password. Remove that text?\n\n"
            "Yes leaves the document out of every section, and removes its pins, rows, headings and "
            "snapshot lines, from the saved project file too. Your notes stay. No only unticks it."
        )
        return dialogs.ask(self._window, question, Button.Yes | Button.No | Button.Cancel)
