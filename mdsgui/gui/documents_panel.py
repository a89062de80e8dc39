"""The documents: which count, what each contributed, and why any could not be read."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from mdsgui.documents.document import Collection, Document, Skipped
from mdsgui.gui.selection import Spot
from mdsgui.gui.session import Session
from mdsgui.gui.theme import colours
from mdsgui.gui.widgets import TOP, AnyIndex, column, label, plain_table, row, tooltip
from mdsgui.project import edits
from mdsgui.summary.export.brief import describe
from mdsgui.summary.settings import DocumentKey
from mdsgui.summary.steering import document_key, find_documents

Role = Qt.ItemDataRole


class DocumentsModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._collection = session, Collection(())
        self.entries: list[Document | Skipped] = []
        self._keys: tuple[DocumentKey, ...] = ()
        self._found: dict[DocumentKey, str] = {}
        self._excluded: set[str] = set()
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
        entry, first = self.entries[index.row()], index.column() == 0
        if role == Role.DisplayRole:
            if isinstance(entry, Skipped):
                return f"⚠ {entry.source}: {entry.reason}" if first else ""
            return entry.source if first else self._note(entry)
        if role == Role.CheckStateRole and first and self._counts(entry):
            return Qt.CheckState.Unchecked if entry.source in self._excluded else Qt.CheckState.Checked
        if role == Role.ForegroundRole and not (first and self._counts(entry)):
            return QColor(colours().bad if isinstance(entry, Skipped) else colours().muted)
        if role == Role.ToolTipRole:
            return tooltip(about(entry, self._collection))
        return None

    def setData(self, index: AnyIndex, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or not index.isValid():
            return False
        self.include([index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def include(self, rows: list[int], included: bool) -> None:
        project = self._session.project
        entries = [self.entries[number] for number in rows]
        documents = [entry for entry in entries if isinstance(entry, Document) and self._counts(entry)]
        if included:
            sources = {document.source for document in documents}
            keys = {key for key, source in self._found.items() if source in sources}
            self._session.edit("Include documents", edits.forget(project, keys))
        else:
            added = [
                document_key(document) for document in documents if document.source not in self._excluded
            ]
            self._session.edit("Exclude documents", edits.exclude_documents(project, added))

    def _counts(self, entry: Document | Skipped) -> bool:
        return isinstance(entry, Document) and entry.source not in self._collection.copies

    def _note(self, document: Document) -> str:
        if document.source in self._collection.copies:
            return "copy"
        if document.source in self._excluded:
            return "excluded"
        summary, count = self._session.summary, self._quoted[document.source]
        quoted = f"[{summary.sources[document.source]}] {count} quoted" if summary and count else ""
        return quoted if document.language == "en" else f"{document.language.upper()} {quoted}"

    def _reset(self) -> None:
        self.beginResetModel()
        summarizer = self._session.summarizer
        self._collection = summarizer.collection if summarizer else Collection(())
        self.entries = [*self._collection.documents, *self._collection.skipped]
        self._keys, self._found, self._quoted = (), {}, Counter()
        self.endResetModel()
        self._update()

    def _update(self) -> None:
        keys, summary = self._session.project.settings.excluded_documents, self._session.summary
        if keys != self._keys:
            self._keys, self._found = keys, find_documents(self._collection, keys)
        self._excluded = set(self._found.values())
        self._quoted = Counter(quote.source for quote in summary.sentences) if summary else Counter()
        if self.entries:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.entries) - 1, 1))


def about_skipped(file: Skipped) -> str:
    return f"{file.source} was not read: {file.reason}"


def about(entry: Document | Skipped, collection: Collection) -> str:
    if isinstance(entry, Skipped):
        return about_skipped(entry)
    lines = [describe(entry)]
    if entry.source in collection.copies:
        lines.append(f"A copy of {collection.copies[entry.source]}, so it is counted once.")
    if entry.language != "en":
        lines.append(f"Not in English ({entry.language}), so it is quoted whole and never trimmed.")
    return "\n".join(lines)


class DocumentsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.model, self.view = session, DocumentsModel(session), QTableView()
        self._count = label(muted=True)
        plain_table(self.view, "Documents")
        self.view.setModel(self.model)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        header = self.view.horizontalHeader()
        header.hide()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("[10] 10 quoted"))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, included in (("Include", True), ("Exclude", False)):
            action = QAction(text, self.view)
            action.triggered.connect(lambda _=False, included=included: self._include_selected(included))
            self.view.addAction(action)
        self.setLayout(column(row(label("Documents", bold=True), None, self._count), self.view))
        self.view.selectionModel().currentRowChanged.connect(self._open)
        self.view.clicked.connect(self._open)
        session.documents_changed.connect(self._show)

    def _include_selected(self, included: bool) -> None:
        ranges = self.view.selectionModel().selection().toList()
        self.model.include([n for part in ranges for n in range(part.top(), part.bottom() + 1)], included)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self._session.select(Spot(self.model.entries[index.row()].source))

    def _show(self) -> None:
        skipped = [number for number, entry in enumerate(self.model.entries) if isinstance(entry, Skipped)]
        self.view.clearSpans()
        for number in skipped[:500]:
            self.view.setSpan(number, 0, 1, 2)
        read = len(self.model.entries) - len(skipped)
        self._count.setText(
            f"{read:,} read" + f", {len(skipped):,} skipped" * bool(skipped) if self.model.entries else ""
        )
