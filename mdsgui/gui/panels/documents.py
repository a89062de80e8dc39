"""The documents: which count, what each contributed, and why any could not be read."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from mdsgui.documents.document import Collection, Document, Skipped
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import TOP, AnyIndex, column, label, plain_table, row, tooltip
from mdsgui.gui.widgets.theme import colours
from mdsgui.language.copies import Duplicates
from mdsgui.project import edits
from mdsgui.summary.explain.location import Location
from mdsgui.summary.export.brief import describe
from mdsgui.summary.settings import DocumentKey

Role = Qt.ItemDataRole
_MOST_SPANS = 500  # Qt slows down with each row that spans columns


class DocumentsModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._collection = Collection(())
        self.entries: list[Document | Skipped] = []
        self._keys: tuple[DocumentKey, ...] = ()
        self._found: dict[DocumentKey, list[str]] = {}
        self._duplicates = Duplicates()
        self._left_out: frozenset[str] = frozenset()
        self._excluded: frozenset[str] = frozenset()
        self._quoted: Counter[str] = Counter()
        session.documents_changed.connect(self._reset)
        session.project_changed.connect(self._update)
        session.summary_changed.connect(self._update)

    def rowCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else 2

    def flags(self, index: AnyIndex) -> Qt.ItemFlag:
        checkable = index.isValid() and index.column() == 0 and self._counts(self.entries[index.row()])
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable if checkable else super().flags(index)

    def data(self, index: AnyIndex, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        entry = self.entries[index.row()]
        first = index.column() == 0
        if role == Role.DisplayRole:
            if isinstance(entry, Skipped):
                return f"⚠ {entry.source}: {entry.reason}" if first else ""
            return entry.source if first else self._note(entry)
        if role == Role.CheckStateRole and first and self._counts(entry):
            return Qt.CheckState.Unchecked if entry.source in self._excluded else Qt.CheckState.Checked
        if role == Role.ForegroundRole and not (first and self._counts(entry)):
            return QColor(colours().bad if isinstance(entry, Skipped) else colours().muted)
        if role == Role.ToolTipRole:
            return tooltip(about(entry, self._duplicates))
        return None

    def setData(self, index: AnyIndex, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or not index.isValid():
            return False
        self.include([index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def include(self, rows: list[int], included: bool) -> None:
        project = self._session.project
        analysis = self._session.analysis
        sources = [document.source for document in self._documents(rows) if self._counts(document)]
        if included:
            wanted = set(sources)
            keys = {key for key, found in self._found.items() if not wanted.isdisjoint(found)}
            self._session.edit("Include documents", edits.forget(project, keys))
        elif analysis:
            added = [analysis.finder.key(source) for source in sources if source not in self._excluded]
            self._session.edit("Exclude documents", edits.exclude_documents(project, added))

    def count(self, rows: list[int], separately: bool) -> None:
        if analysis := self._session.analysis:
            project = edits.count_documents(
                self._session.project, analysis.finder, self._documents(rows), separately
            )
            self._session.edit("Count separately" if separately else "Count once", project)

    def _documents(self, rows: list[int]) -> list[Document]:
        entries = (self.entries[number] for number in rows)
        return [entry for entry in entries if isinstance(entry, Document)]

    def _counts(self, entry: Document | Skipped) -> bool:
        """Whether it has a tick box: a copy has none, since it counts through its original."""
        is_copy = entry.source in self._left_out and entry.source not in self._excluded
        return isinstance(entry, Document) and not is_copy

    def _note(self, document: Document) -> str:
        if document.source in self._excluded:
            return "excluded"
        if document.source in self._left_out:
            return "copy"
        summary = self._session.summary
        count = self._quoted[document.source]
        note = "version" if document.source in self._duplicates.versions else ""
        if summary and count:
            note = f"[{summary.sources[document.source]}] {count} quoted"
        return note if document.language == "en" else f"{document.language.upper()} {note}"

    def _reset(self) -> None:
        self.beginResetModel()
        analysis = self._session.analysis
        self._collection = analysis.collection if analysis else Collection(())
        self.entries = [*self._collection.documents, *self._collection.skipped]
        self._keys = ()
        self._found = {}
        self._quoted = Counter()
        self._duplicates = Duplicates()
        self.endResetModel()
        self._update()

    def _update(self) -> None:
        keys = self._session.project.settings.scope.excluded_documents
        summary = self._session.summary
        if keys != self._keys and self._session.analysis:
            self._keys = keys
            self._found = self._session.analysis.finder.find(keys)
        if summary and summary.collection is self._collection:
            self._duplicates = summary.duplicates
        self._excluded = frozenset(source for sources in self._found.values() for source in sources)
        self._left_out = self._duplicates.left_out(self._excluded)
        self._quoted = Counter(quote.source for quote in summary.sentences) if summary else Counter()
        if self.entries:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.entries) - 1, 1))


def about_skipped(file: Skipped) -> str:
    return f"{file.source} was not read: {file.reason}"


def about(entry: Document | Skipped, duplicates: Duplicates) -> str:
    if isinstance(entry, Skipped):
        return about_skipped(entry)
    lines = [describe(entry)]
    if original := duplicates.copies.get(entry.source):
        lines.append(f"All of it stands in {original}, so it is counted once. Right-click to overrule.")
    if family := duplicates.versions.get(entry.source):
        lines.append(
            f"One of {len(family)} versions, of which {family[-1]} is taken as the latest. "
            "What they share is counted once. Right-click to overrule."
        )
    if entry.language != "en":
        lines.append(f"Not in English ({entry.language}), so it is quoted whole and never trimmed.")
    return "\n".join(lines)


class DocumentsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.model = DocumentsModel(session)
        self.view = QTableView()
        self._count = label(muted=True)
        plain_table(self.view, "Documents")
        self.view.setModel(self.model)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        header = self.view.horizontalHeader()
        header.hide()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("[10] 10 quoted"))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.view.addAction("Include", lambda: self.model.include(self._selected(), True))
        self.view.addAction("Exclude", lambda: self.model.include(self._selected(), False))
        self.view.addAction("Count separately", lambda: self.model.count(self._selected(), True))
        self.view.addAction("Count copies once", lambda: self.model.count(self._selected(), False))
        self.setLayout(column(row(label("Documents", bold=True), None, self._count), self.view))
        self.view.selectionModel().currentRowChanged.connect(self._open)
        self.view.clicked.connect(self._open)
        session.documents_changed.connect(self._show)

    def _selected(self) -> list[int]:
        ranges = self.view.selectionModel().selection().toList()
        return [number for part in ranges for number in range(part.top(), part.bottom() + 1)]

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self._session.select(Location(self.model.entries[index.row()].source))

    def _show(self) -> None:
        skipped = [number for number, entry in enumerate(self.model.entries) if isinstance(entry, Skipped)]
        self.view.clearSpans()
        for number in skipped[:_MOST_SPANS]:
            self.view.setSpan(number, 0, 1, 2)
        read = len(self.model.entries) - len(skipped)
        counts = [f"{read:,} read", f"{len(skipped):,} skipped"] if skipped else [f"{read:,} read"]
        self._count.setText(", ".join(counts) if self.model.entries else "")
