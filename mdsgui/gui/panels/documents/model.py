"""The documents: which count, what each contributed, and why any could not be read."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from mdsgui.briefs.shown.record import Source
from mdsgui.corpus.copies import Duplicates
from mdsgui.documents.document import Collection, Document, Skipped
from mdsgui.gui.actions.documents import DocumentActions
from mdsgui.gui.panels.documents.listing import SORTINGS, Bundle, Entry, is_grouping, listed, title_of
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import TOP, AnyIndex, tooltip
from mdsgui.language.languages import language
from mdsgui.project import edits
from mdsgui.summary.settings import DocumentKey

Role = Qt.ItemDataRole


class DocumentsModel(QAbstractTableModel):
    def __init__(self, session: Session, actions: DocumentActions) -> None:
        super().__init__(session)
        self._session = session
        self._actions = actions
        self.collection = Collection(())
        self.entries: list[Entry] = []
        self._sorting = next(iter(SORTINGS))
        self._search = ""
        self._toggled = set[str]()
        self._shown: tuple[object, ...] = ()
        self._numbers: dict[str, int] = {}
        self._keys: tuple[DocumentKey, ...] = ()
        self._found: dict[DocumentKey, list[str]] = {}
        self._duplicates = Duplicates()
        self._left_out: frozenset[str] = frozenset()
        self._excluded: frozenset[str] = frozenset()
        self._quoted: Counter[str] = Counter()
        self._ticks: dict[int, Qt.CheckState | None] = {}
        session.documents_changed.connect(self._reset)
        session.project_changed.connect(self._update)
        session.summary_changed.connect(self._update)
        session.others_changed.connect(self._update)

    def rowCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else 2

    def flags(self, index: AnyIndex) -> Qt.ItemFlag:
        checkable = index.isValid() and index.column() == 0 and self._tick(index.row()) is not None
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable if checkable else super().flags(index)

    def data(self, index: AnyIndex, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        entry = self.entries[index.row()]
        first = index.column() == 0
        if role == Role.DisplayRole:
            return _name(entry) if first else self._note(entry)
        if role == Role.CheckStateRole and first:
            return self._tick(index.row())
        if role == Role.ToolTipRole:
            return tooltip(entry.source if isinstance(entry, Bundle) else about(entry, self._duplicates))
        return None

    def _tick(self, row: int) -> Qt.CheckState | None:
        """A row's tick state. It is cached, since a table's entry stands for all its documents."""
        if row not in self._ticks:
            sources = self._tickable([row])
            unticked = len(self._excluded.intersection(sources))
            state = Qt.CheckState.Unchecked if unticked == len(sources) else Qt.CheckState.PartiallyChecked
            self._ticks[row] = (state if unticked else Qt.CheckState.Checked) if sources else None
        return self._ticks[row]

    def arrange(self, sorting: str, search: str) -> None:
        self._sorting = sorting
        self._search = search
        self._list()

    @property
    def is_grouped(self) -> bool:
        return is_grouping(self._sorting)

    def fold(self, row: int) -> None:
        """Fold a bundle, or unfold it if it is folded."""
        if isinstance(entry := self.entries[row], Bundle):
            self._toggled ^= {entry.source}
            self._list()

    def _list(self) -> None:
        self.beginResetModel()
        self._ticks = {}
        self.entries = listed(self.collection, self._sorting, self._search, self._toggled)
        self.endResetModel()

    def setData(self, index: AnyIndex, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or not index.isValid():
            return False
        self.include([index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def include(self, rows: list[int], included: bool, everywhere: bool = False) -> None:
        self._actions.include(self._tickable(rows), included, everywhere)

    def count(self, rows: list[int], separately: bool) -> None:
        if analysis := self._session.analysis:
            project = edits.count_documents(
                self._session.project, analysis.finder, self.documents(rows), separately
            )
            self._session.edit("Count separately" if separately else "Count once", project)

    def documents(self, rows: list[int]) -> list[Document]:
        entries = (self.entries[number] for number in rows)
        held = (
            each for entry in entries for each in (entry.documents if isinstance(entry, Bundle) else [entry])
        )
        return list({each.source: each for each in held if isinstance(each, Document)}.values())

    def _tickable(self, rows: list[int]) -> list[str]:
        """A copy has no tick box, since it counts through its original."""
        sources = (document.source for document in self.documents(rows))
        return [source for source in sources if source in self._excluded or source not in self._left_out]

    def _note(self, entry: Entry) -> str:
        if isinstance(entry, Skipped):
            return ""
        if isinstance(entry, Bundle):
            count = sum(self._quoted[document.source] for document in entry.documents)
            return f"{count} quoted" if count else ""
        if entry.source in self._excluded:
            return "excluded"
        if entry.source in self._left_out:
            return "copy"
        summary = self._session.summary
        if summary and not summary.has_in_scope(entry.source):
            return "out of scope"
        note = "version" if entry.source in self._duplicates.versions else ""
        if count := self._quoted[entry.source]:
            note = f"[{self._numbers[entry.source]}] {count} quoted"
        return note if entry.language == "en" else f"{entry.language.upper()} {note}"

    def _reset(self) -> None:
        analysis = self._session.analysis
        self.collection = analysis.collection if analysis else Collection(())
        self._toggled = set()
        self._keys = ()
        self._found = {}
        self._quoted = Counter()
        self._duplicates = Duplicates()
        self._shown = ()
        self._list()
        if len(self.entries) == 1:
            self.fold(0)
        self._update()

    def _update(self) -> None:
        keys = self._session.project.settings.scope.excluded_documents
        summary = self._session.summary
        if keys != self._keys and self._session.analysis:
            self._keys = keys
            self._found = self._session.analysis.finder.find(keys)
        if summary and summary.collection is self.collection:
            self._duplicates = summary.duplicates
        self._excluded = frozenset(source for sources in self._found.values() for source in sources)
        copies = self._duplicates.left_out(self._excluded) - self._excluded
        self._left_out = self._excluded | {
            each for each in copies if not (summary and summary.has_in_scope(each))
        }
        brief = self._session.brief
        self._numbers = brief.sources if brief else {}
        sections = brief.sections if brief else ()
        self._quoted = Counter(
            line.cited[-1].source.name for each in sections for line in each.shown.lines if line.cited
        )
        shown = (
            self._excluded,
            self._left_out,
            self._quoted,
            self._numbers,
            self._duplicates,
            summary and (summary.settings.scope, summary.understood),
        )
        if self.entries and shown != self._shown:  # a slider seldom changes it
            self._shown = shown
            self._ticks = {}
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.entries) - 1, 1))


def _name(entry: Entry) -> str:
    if isinstance(entry, Skipped):
        return f"⚠ {entry.source}"
    return f"{'▾' if entry.is_open else '▸'} {entry.source}" if isinstance(entry, Bundle) else title_of(entry)


def about_skipped(file: Skipped) -> str:
    return f"{file.source} was not read: {file.reason}"


def about(entry: Document | Skipped, duplicates: Duplicates) -> str:
    if isinstance(entry, Skipped):
        return about_skipped(entry)
    lines = [Source.of(entry).description]
    if original := duplicates.copies.get(entry.source):
        lines.append(f"All of it stands in {original}, so it is counted once. Right-click to overrule.")
    if family := duplicates.versions.get(entry.source):
        lines.append(
            f"One of {len(family)} versions, of which {family[-1]} is taken as the latest. "
            "What they share is counted once. Right-click to overrule."
        )
    if entry.language != "en":
        lines.append(f"In {language(entry.language).name}, so it is quoted whole and never trimmed.")
    return "\n".join(lines)
