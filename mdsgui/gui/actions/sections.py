"""What can be done to the brief's sections, its title, its notes and its set of questions."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mdsgui.briefs.questions import SUFFIX, QuestionSet
from mdsgui.documents.document import Kind
from mdsgui.gui.actions.files import FileActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.text_boxes import finish_typing
from mdsgui.project import edits, keeping, sections
from mdsgui.project.state import Project
from mdsgui.summary.explain.location import span_at
from mdsgui.summary.run.row_keys import key_of
from mdsgui.summary.settings import DocumentPart, Note, SentenceKey


class SectionActions(QObject):
    adding = Signal()
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget, files: FileActions) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._files = files

    def _edit(self, label: str, change: Callable[[Project], Project]) -> None:
        finish_typing()  # a question that is being typed belongs to the section as it was
        self._session.edit(label, change(self._session.project))

    def _edit_by_hand(self, label: str, change: Callable[[Project], Project]) -> None:
        finish_typing()
        self._session.edit(label, change(self._session.kept_project))

    def remove_quote(self, key: SentenceKey) -> None:
        self._edit_by_hand("Remove", lambda project: keeping.remove(project, key))

    def choose_again(self) -> None:
        self._edit("Choose again", keeping.choose_again)

    def choose_all_again(self) -> None:
        self._edit("Choose all again", keeping.choose_all_again)

    def set_locked(self, is_locked: bool) -> None:
        if not is_locked:
            self._edit("Unlock", lambda project: keeping.lock(project, False))
        elif self._session.kept_project.settings.section.kept:
            self._edit_by_hand("Lock", lambda project: keeping.lock(project, True))
        else:
            self.done.emit("The section can be locked once its quotes have been chosen.")

    def add_timeline(self) -> None:
        self.adding.emit()
        self._edit("Add the timeline", sections.add_timeline)

    def add(self) -> None:
        self.adding.emit()  # first, since leaving the Grid tab may turn to another section
        self._edit("Add section", sections.add)

    def duplicate(self) -> None:
        self._edit("Duplicate section", sections.duplicate)

    def delete(self) -> None:
        self._edit("Delete section", sections.delete)

    def move(self, target: int) -> None:
        self._edit("Move section", lambda project: sections.move(project, target))

    def step(self, step: int, moving: bool = False) -> None:
        (self.move if moving else self._session.go_to)(self._session.project.current + step)

    def rename(self) -> None:
        finish_typing()
        section = self._session.project.settings.section
        heading = dialogs.ask_line(
            self._window, "Heading", "Leave it empty to use the question.", section.heading
        )
        if heading not in (None, section.heading):
            self._edit(
                "Rename section",
                lambda project: project.with_presentation(heading=heading, is_heading_quoted=False),
            )

    def retitle(self) -> None:
        brief = self._session.brief
        shown = self._session.project.title or (brief.full_title if brief else "")
        title = dialogs.ask_line(self._window, "Title", "Leave it empty to name it after its sources.", shown)
        if title not in (None, shown):
            self._edit("Title", lambda project: project.changed(title=title))

    def summarize_part(self, part: DocumentPart) -> None:
        self._edit("Summarize a part", lambda project: sections.add_part(project, part))

    def widen(self) -> None:
        self._edit(
            "Use all documents",
            lambda project: project.with_settings(**dict(project.settings.scope.widened())),
        )

    def add_note(self) -> None:
        """Add a note after the selected quote, or else at the start of the section."""
        quote = self._session.quote if self._session.selected_place is not None else None
        if text := self._ask_note(""):
            self._replace("Add note", None, Note(after=quote.key if quote else None, text=text))

    def edit_note(self, note: Note) -> None:
        if (text := self._ask_note(note.text)) is not None:
            self._replace("Edit note", note, note.changed(text=text) if text else None)

    def remove(self, note: Note) -> None:
        self._replace("Remove", note, None)

    def place(self, note: Note, after: SentenceKey | None) -> None:
        self._replace("Reorder", note, note.changed(after=after))

    def _ask_note(self, text: str) -> str | None:
        return dialogs.ask_line(
            self._window, "Note", "Your own words. They are marked as yours in every export.", text
        )

    def _replace(self, label: str, old: Note | None, new: Note | None) -> None:
        self._edit(label, lambda project: sections.replace_note(project, old, new))

    @property
    def selected_row(self) -> SentenceKey | None:
        """The selected table row. It can be pinned even though, without a question, it is no candidate."""
        session = self._session
        location = session.location
        if not (session.analysis and location and location.offset is not None):
            return None
        document, spans = session.analysis.split[location.source]
        start, end, kind = span_at(spans, location.offset)
        key = key_of(document, start, end)
        return key if kind is Kind.TABLE and key.row else None

    def add_selected(self) -> None:
        session = self._session
        if (summary := session.summary) and (quote := session.quote):
            self._edit_by_hand("Pin", lambda project: edits.pin(project, summary, quote, True))
        elif row := self.selected_row:
            self._edit_by_hand("Pin", lambda project: edits.pin_all(project, [row]))

    def save_questions(self) -> None:
        finish_typing()
        self._files.save_questions(sections.questions_of(self._session.project))

    def open_questions(self) -> None:
        if path := dialogs.ask_file(self._window, "Ask saved questions", f"Questions (*{SUFFIX})"):
            with self._session.tasks.reporting():
                saved = QuestionSet.load(path)
                self._edit("Add questions", lambda project: sections.add_questions(project, saved))
