"""The controls that narrow the section in hand: dates, subfolder, speaker, and what is new."""

from collections import Counter
from pathlib import PurePosixPath

from PySide6.QtWidgets import QComboBox, QWidget

from mdsgui.gui.actions.sections import SectionActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import button, column, combo, fill, label, quiet, row, search_box, tooltip
from mdsgui.gui.widgets.date_plot import DatePlot
from mdsgui.gui.widgets.tick_box import TickBox
from mdsgui.language.languages import language
from mdsgui.summary.periods import typed_range
from mdsgui.summary.settings import ALL_LANGUAGES, Seen
from mdsgui.support.stages import Stages
from mdsgui.support.wording import counted

_MOST_CHOICES = 200


class ScopeBar(QWidget):
    def __init__(self, session: Session, sections: SectionActions) -> None:
        super().__init__()
        self._session = session
        self._counts = Stages()
        self.plot = DatePlot()
        self.since = search_box("Since", "Since, such as 2019-02")
        self.until = search_box("Until", "Until")
        self.undated = TickBox()
        self.folder = combo("Subfolder", width=8)
        self.speaker = combo("Speaker", width=8)
        self.language = combo("Language", width=8)
        self.only_new = TickBox()
        self.only_new.setToolTip(tooltip("Summarize only what the documents of the last save did not say."))
        self.widen = button(
            "All documents", sections.widen, "Clear the dates, the theme and every other limit"
        )
        dates = row(self.since, label("to"), self.until, self.undated, self.widen)
        self.setLayout(column(self.plot, dates, row(self.folder, self.speaker, self.language, self.only_new)))
        self.plot.range_chosen.connect(lambda since, until: self._edit("Dates", since=since, until=until))
        for box in (self.since, self.until):
            box.editingFinished.connect(self._set_typed_dates)
        self.undated.clicked.connect(lambda wanted: self._edit("Undated documents", with_undated=wanted))
        self.folder.activated.connect(lambda: self._edit("Subfolder", folder=self.folder.currentData()))
        self.speaker.activated.connect(lambda: self._edit("Speaker", speaker=self.speaker.currentData()))
        self.language.activated.connect(lambda: self._edit("Language", language=self.language.currentData()))
        self.only_new.clicked.connect(
            lambda wanted: self._edit("What is new", known=session.project.seen if wanted else Seen())
        )
        session.documents_changed.connect(self._show_documents)
        session.project_changed.connect(self._show)
        self._show_documents()

    def _edit(self, label: str, **changes: object) -> None:
        self._session.edit(label, self._session.project.with_settings(**changes))

    def _set_typed_dates(self) -> None:
        scope = self._session.project.settings.scope
        with self._session.tasks.reporting():
            dates = typed_range(self.since.text().strip(), self.until.text().strip())
            if (scope.since, scope.until) != tuple(dates.values()):
                self._edit("Dates", **dates)

    def _show_documents(self) -> None:
        analysis = self._session.analysis
        documents = analysis.collection.documents if analysis else ()
        dates = [document.date for document in documents if document.date]
        self.plot.show_dates(dates)
        self._undated_count = len(documents) - len(dates)
        self.undated.setText(f"With {self._undated_count:,} undated")
        parents = Counter(document.source.rpartition("/")[0] for document in documents)
        folders = {
            f"{each}/"
            for parent in parents
            for each in (PurePosixPath(parent), *PurePosixPath(parent).parents)
        }
        speakers = Counter(
            name for document in documents for name in document.outline.speakers.values if name
        )
        _offer(self.folder, "All folders", sorted(folders - {"./"}))
        _offer(self.speaker, "All speakers", [name for name, _ in speakers.most_common()])
        codes = sorted({document.language for document in documents})
        named = [(language(code).name, code) for code in codes]
        fill(self.language, [("Main language, unless asking", ""), ("All languages", ALL_LANGUAGES), *named])
        self.language.setVisible(len(codes) > 1)
        self._show()

    def _show(self) -> None:
        scope = self._session.project.settings.scope
        self.setEnabled(not self._session.project.settings.section.is_locked)
        with quiet(self.since, self.until):
            self.since.setText(str(scope.since or ""))
            self.until.setText(str(scope.until or ""))
        self.plot.show_range(scope.since, scope.until)
        self.undated.setChecked(scope.with_undated)
        self.undated.setVisible(bool(self._undated_count and (scope.since or scope.until)))
        self.folder.setCurrentIndex(max(0, self.folder.findData(scope.folder)))
        self.speaker.setCurrentIndex(max(0, self.speaker.findData(scope.speaker)))
        self.language.setCurrentIndex(max(0, self.language.findData(scope.language)))
        self._show_news()
        self.widen.setEnabled(scope != scope.widened())

    def _show_news(self) -> None:
        analysis, project = self._session.analysis, self._session.project
        known = project.settings.scope.known
        seen = known or project.seen
        count = self._counts.get(
            "new",
            (analysis, seen),
            lambda: len(analysis.recogniser.with_news(seen)) if analysis and seen else 0,
        )
        since = "is new since I last saved" if seen == project.seen else "was new when I last saved"
        self.only_new.setText(f"Only what {since} ({counted(count, 'document')})")
        self.only_new.setChecked(bool(known))
        self.only_new.setVisible(bool(count or known))


def _offer(box: QComboBox, everything: str, choices: list[str]) -> None:
    fill(box, [(everything, ""), *((each, each) for each in choices[:_MOST_CHOICES])])
    box.setVisible(bool(choices))
