"""Making training examples out of sections, briefs and past summaries."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mdsgui.briefs.brief import Brief
from mdsgui.documents.document import Document, Skipped
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.dialogs import Button
from mdsgui.summary.result import Summary
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress
from mdsgui.support.wording import counted
from mdsgui.training.examples import example_names, name_from, save_example
from mdsgui.training.past_summaries import HOW_TO_NAME, PastSummary, find_past_summaries

_Pairing = tuple[list[PastSummary], list[Skipped]]


class _Draft(NamedTuple):
    name: str
    documents: Sequence[Document]
    query: str
    reference: str


def _draft_of(summary: Summary) -> _Draft:
    """An example of the summary's quotes, without changes and closest passages."""
    section = summary.settings.section
    first = summary.documents[0]
    quotes = (
        f"{each.lead_in} {each.wording}".lstrip()
        for each in summary.sentences
        if not (summary.is_only_closest(each) or summary.change_of(each))
    )
    name = name_from(section.heading, section.query, first.title, first.source)
    return _Draft(name, summary.documents, section.query, "\n".join(quotes))


class ExampleActions(QObject):
    added = Signal()
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window

    def keep_section(self) -> None:
        self._session.with_summary("example", lambda summary: self._save([_draft_of(summary)]))

    def keep_brief(self) -> None:
        def keep(brief: Brief) -> None:
            self._save([_draft_of(each.summary) for each in brief.sections if each.summary])

        self._session.with_brief("examples", keep, explained=True)

    def keep_edited(self) -> None:
        def offer(summary: Summary) -> None:
            draft = _draft_of(summary)
            offered = self._session.project.reference.strip() or draft.reference
            if answer := dialogs.ask_example(self._window, draft.name, offered):
                self._save([draft._replace(name=answer[0], reference=answer[1])])

        self._session.with_summary("example", offer)

    def add_past_summaries(self) -> None:
        folder = dialogs.ask_folder(self._window, "Choose a folder of documents with your summaries of them")
        if not folder:
            return

        def find(progress: Progress) -> _Pairing:
            found, unpaired = find_past_summaries(folder, progress)
            if not found:
                raise MdsguiError(f"No summary was found in {folder.name}. {HOW_TO_NAME}.")
            return found, unpaired

        self._session.tasks.start("find summaries", WorkQueue.FILES, find, self._offer_past)

    def _offer_past(self, pairing: _Pairing) -> None:
        found, unpaired = pairing
        lines = [
            f"{each.summary.source} summarizes {', '.join(str(file.source) for file in each.of)}"
            for each in found
        ]
        lines += [f"Left out {each.source}: {each.reason}" for each in unpaired]
        left_out = f", and leave out {counted(len(unpaired), 'file')}" if unpaired else ""
        question = f"Add {counted(len(found), 'example')}{left_out}?\n\nThe first: {lines[0]}."
        if dialogs.ask(self._window, question, Button.Yes | Button.Cancel, "\n".join(lines)) == Button.Yes:
            self._save(
                [
                    _Draft(
                        name_from(each.name),
                        [one for file in each.of for one in file.documents],
                        "",
                        each.text,
                    )
                    for each in found
                ]
            )

    def _save(self, drafts: Sequence[_Draft]) -> None:
        def save(progress: Progress) -> str:
            usable = [draft for draft in drafts if draft.reference.strip()]
            if not usable:
                raise MdsguiError("A training example needs a summary.")
            names = []
            for draft in usable:
                progress.check()
                names.append(save_example(*draft).name)
            saved = f"“{names[0]}”" if len(names) == 1 else counted(len(names), "example")
            return f"Saved {saved} under My examples, which now has {len(example_names())}."

        self._session.tasks.start(f"save examples {id(drafts)}", WorkQueue.FILES, save, self._on_saved)

    def _on_saved(self, message: str) -> None:
        self.added.emit()
        self.done.emit(message)
