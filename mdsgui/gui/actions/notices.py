"""What the banner says about the documents and the summary, and what it offers to do."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from mdsgui.documents.collection import state_on_disk
from mdsgui.documents.document import Skipped
from mdsgui.documents.formats.pdf import WRONG_PASSWORD
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.banner import Banner
from mdsgui.project import edits, keeping
from mdsgui.project.locating import missing_among, relocated
from mdsgui.project.scheduler import RECOGNISE
from mdsgui.support.wording import counted, lacks_font, printable

_WATCH_MS = 4000
_WATCH_MS_A_DOCUMENT = 3  # so that looking takes under 1% of the time


class Notices(QObject):
    def __init__(self, session: Session, window: QWidget, banner: Banner) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._banner = banner
        # Polled, because change notifications miss network drives and run out on large trees.
        self._watch = watch = QTimer(self, interval=_WATCH_MS)
        watch.timeout.connect(lambda: self.look_for_changes() if window.isActiveWindow() else None)
        watch.start()
        session.documents_changed.connect(self._on_documents)
        session.selection_changed.connect(self._ask_about_table)
        session.selection_changed.connect(self._ask_about_lock)
        session.tasks.ended.connect(self._tell_of_scans)
        session.summary_changed.connect(self._on_summary)
        session.sources_compared.connect(self._on_summary)
        session.tasks.refused.connect(banner.error)
        session.tasks.crashed.connect(self.crash)

    def crash(self, trace: str) -> None:
        text = (
            f"Something went wrong inside mdsgui; your work is still here. {trace.strip().splitlines()[-1]}"
        )
        details = {"Details": lambda: dialogs.ask(self._window, text, dialogs.Button.Close, trace)}
        self._banner.tell("crash", text, details, error=True)

    def look_for_changes(self) -> None:
        session = self._session
        analysis = self._session.analysis
        paths = self._session.project.paths

        def compare(now: Hashable) -> None:
            changed = session.analysis is analysis and now != session.results.state_on_disk
            text = "Files were added, changed or removed." if changed else ""
            self._banner.tell("changed", text, {"Refresh": session.scheduler.refresh})

        if analysis and not session.tasks.busy():
            session.tasks.start("watch", WorkQueue.BACKGROUND, lambda _: state_on_disk(paths), compare)

    def _on_documents(self) -> None:
        self._banner.tell("changed", "")
        count = len(self._session.analysis.split) if self._session.analysis else 0
        self._watch.setInterval(max(_WATCH_MS, _WATCH_MS_A_DOCUMENT * count))
        self._banner.tell("column", "")
        self._ask_about_table()
        self._banner.tell("lock", "")
        self._ask_about_lock()
        self._banner.tell("scans", "")
        self._tell_of_missing()
        self._offer_as_text()
        self._tell_of_news()

    def _tell_of_news(self) -> None:
        def choose_again() -> None:
            self._banner.tell("news", "")
            session.edit("Choose all again", keeping.choose_all_again(session.project))

        session = self._session
        project = session.project
        is_kept = any(each.section.kept and not each.section.is_locked for each in project.sections)
        has_news = (
            is_kept
            and project.seen
            and session.analysis
            and session.analysis.recogniser.with_news(project.seen)
        )
        text = "The documents have new text since the last save. The brief's quotes are as they were."
        self._banner.tell("news", text if has_news else "", {"Choose again": choose_again})

    def _offer_as_text(self) -> None:
        def read() -> None:
            self._session.edit("Read as text", self._session.project.changed(as_text=True))

        files = [file.source for file in self._skipped() if file.may_be_text]
        text = (
            f"{counted(len(files), 'file')} of no known type could be read as text, such as {files[0]}."
            if files
            else ""
        )
        self._banner.tell("text", text, {"Read as text": read})

    def _skipped(self) -> tuple[Skipped, ...]:
        return self._session.analysis.collection.skipped if self._session.analysis else ()

    def _ask_about_lock(self) -> None:
        """Offer to unlock the file that is selected in the document list, or else the first locked one."""
        location = self._session.location
        for file in self._skipped():
            if file.needs_password and (not location or location.source == file.source):
                is_wrong = file.reason == WRONG_PASSWORD
                text = (
                    f"That password does not open {file.source}." if is_wrong else f"{file.source} is locked."
                )
                self._banner.tell("lock", text, {"Enter password…": partial(self._unlock, file.source)})
                return

    def _unlock(self, source: str) -> None:
        if password := dialogs.ask_password(self._window, source):
            self._session.scheduler.unlock(source, password)

    def _tell_of_scans(self, task: str) -> None:
        if task == RECOGNISE and (scans := [file for file in self._skipped() if file.awaits_ocr]):
            text = f"The scans in {counted(len(scans), 'file')} have not been read."
            self._banner.tell("scans", text, {"Read them": self._recognise})

    def _recognise(self) -> None:
        self._banner.tell("scans", "")
        self._session.scheduler.recognise()

    def _tell_of_missing(self) -> None:
        paths = self._session.project.paths
        missing = missing_among(paths)
        self._banner.tell("missing", "")  # the same words may now come with other remedies
        if not missing:
            return
        others = f", with {len(missing) - 1} more," if len(missing) > 1 else ""
        text = f"{printable(str(missing[0]))}{others} is not there any more. Your edits are kept."
        remedies = {"Locate…": self._locate}
        if len(missing) < len(paths):
            remedies["Remove from project"] = self._remove_missing
        self._banner.tell("missing", text, remedies)

    def _locate(self) -> None:
        """Point the project at where its missing documents are now. Edits follow their sentences."""
        if not (folder := dialogs.ask_folder(self._window, "Where are the documents now?")):
            return
        project = self._session.project
        paths = relocated(project.paths, folder)
        self._session.edit("Locate documents", project.with_paths(paths))
        not_found = ", ".join(printable(path.name) for path in missing_among(paths))
        self._banner.error(f"Not found in {folder}: {not_found}." if not_found else "")

    def _remove_missing(self) -> None:
        project = self._session.project
        missing = set(missing_among(project.paths))
        remaining = [path for path in project.paths if path not in missing]
        self._banner.error("")
        self._session.edit("Remove missing documents", project.with_paths(remaining))

    def _ask_about_table(self) -> None:
        """Ask which column holds the text of the selected table, or else of the first one in doubt."""
        location = self._session.location
        for table in self._skipped():
            if table.columns and (not location or location.source == table.source):
                remedies = {"Choose column…": partial(self._choose_column, table)}
                self._banner.tell("column", f"Which column of {table.source} holds the text?", remedies)
                return

    def _choose_column(self, table: Skipped) -> None:
        project = self._session.project
        if column := dialogs.ask_choice(
            self._window, "Text column", "The column that holds the text:", table.columns
        ):
            self._session.edit(
                "Text column", project.changed(text_columns={**project.text_columns, table.source: column})
            )

    def _on_summary(self) -> None:
        session = self._session
        summary = self._session.summary
        self._banner.tell("summary", "\n".join(summary.advice) if summary else "")
        metrics = self._window.fontMetrics()
        letters = sorted(set(summary.text) if summary else ())
        unshown = next((each for each in letters if each.isalpha() and not metrics.inFontUcs4(ord(each))), "")
        self._banner.tell(
            "font", unshown and f"{lacks_font(unshown)} Install one, or such text shows as boxes."
        )
        self._banner.tell("comparison", summary.comparison_caveat if summary else "")
        lost = summary.lost_edits if summary else {}
        lines = list(lost.values())
        more = f" {counted(len(lines) - 1, 'more edit')} cannot be placed either." if len(lines) > 1 else ""
        remedies = {
            "List": lambda: dialogs.ask(
                self._window,
                "These edits are kept, and apply again if their text returns.",
                dialogs.Button.Close,
                "\n\n".join(lines),
            ),
            "Forget": lambda: session.edit("Forget edits", edits.forget(session.project, lost)),
        }
        self._banner.tell("lost", lines[0] + more if lines else "", remedies)
