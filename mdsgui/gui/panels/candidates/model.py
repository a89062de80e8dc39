"""The candidate rows as a Qt table. A sentence opens into its trim levels by inserting rows.

A tree view asks Python about every row at each layout; a table asks only about those on screen.
"""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor

from mdsgui.features.catalogue import FEATURES
from mdsgui.gui.widgets.builders import TOP, AnyIndex, tooltip
from mdsgui.gui.widgets.theme import colours, tinted
from mdsgui.summary.explain.location import Location, location_of
from mdsgui.summary.explain.reasons import STATUSES, Status
from mdsgui.summary.explain.rows import FIXED_COLUMNS, CandidateRows, Filter

Role = Qt.ItemDataRole
_PARENT = -1
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_DISPLAY, _TIP, _FOREGROUND, _BACKGROUND, _ALIGN = _ROLES = tuple(
    role.value
    for role in (
        Role.DisplayRole,
        Role.ToolTipRole,
        Role.ForegroundRole,
        Role.BackgroundRole,
        Role.TextAlignmentRole,
    )
)


def column_title(name: str) -> str:
    return FEATURES[name].label if name in FEATURES else name.capitalize()


class CandidatesModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: CandidateRows | None = None
        self.columns: tuple[str, ...] = FIXED_COLUMNS
        self._filter = Filter()
        self._sort = "status"
        self._descending = False
        self._open: set[int] = set()
        self._line = np.zeros(0, np.int64)  # for each row, its line of `rows`
        self._variant = np.zeros(0, np.int64)  # and its candidate, if it is a trim level

    def show_rows(self, rows: CandidateRows | None) -> None:
        if not (rows and self.rows and rows.lines is self.rows.lines):
            self._open.clear()
        self._rebuild(rows)

    def set_filter(self, wanted: Filter) -> None:
        self._filter = wanted
        self._rebuild(self.rows)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sort = self.columns[column]
        self._descending = order == Qt.SortOrder.DescendingOrder
        self._rebuild(self.rows)

    def toggle(self, row: int) -> None:
        """Open or close a sentence's trim levels."""
        if self._levels(line := int(self._line[row])):
            self._open ^= {line}
            self._rebuild(self.rows)

    def location(self, row: int) -> Location:
        assert self.rows
        if self._variant[row] == _PARENT:
            return self.rows.location(int(self._line[row]))
        return location_of(self.rows.summary, int(self._variant[row]), exact=True)

    def row_of(self, candidate: int, exact: bool) -> int | None:
        assert self.rows
        found = np.flatnonzero(exact & (self._variant == candidate))
        found = (
            found if len(found) else np.flatnonzero(self._line == self.rows.summary.pool.sentence[candidate])
        )
        return int(found[0]) if len(found) else None

    @property
    def sort_column(self) -> int:
        return self.columns.index(self._sort)

    @property
    def line_count(self) -> int:
        return int((self._variant == _PARENT).sum())

    def rowCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else len(self._line)

    def columnCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if (
            role not in (_DISPLAY, _TIP)
            or orientation != Qt.Orientation.Horizontal
            or section >= len(self.columns)
        ):
            return None
        name = self.columns[section]
        return (
            column_title(name)
            if role == _DISPLAY
            else tooltip(FEATURES[name].help if name in FEATURES else "")
        )

    def data(self, index: AnyIndex, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or not self.rows or not index.isValid():
            return None
        rows = self.rows
        name = self.columns[index.column()]
        line = int(self._line[index.row()])
        variant = int(self._variant[index.row()])
        candidate = (
            variant
            if variant != _PARENT
            else int(rows.candidate[line])
            if line < rows.sentence_count
            else None
        )
        if name in ("sentence", "status", "document"):
            status = Status.NOT_BODY if candidate is None else STATUSES[rows.summary.reasons.codes[candidate]]
            if role in (_DISPLAY, _TIP):
                text = self._text(name, line, variant, candidate, status)
                return text if role == _DISPLAY else tooltip(text.lstrip(" ▸▾\u2003"))
            if role == _FOREGROUND and status in (Status.CHOSEN, Status.PINNED) and name == "status":
                return QColor(colours().good)
            dimmed = status in (Status.NOT_BODY, Status.FRAGMENT, Status.EXCLUDED)
            return QColor(colours().muted) if role == _FOREGROUND and dimmed else None
        if candidate is None or role in (_TIP, _FOREGROUND):
            return None
        if role == _ALIGN:
            return _RIGHT
        value = float(rows.numbers(name)[candidate])
        if role == _BACKGROUND:
            return tinted(colours().accent, 0.35 * rows.shade(name, value))
        return f"{value:.0f}" if value.is_integer() else f"{value:.2f}"

    def _text(self, name: str, line: int, variant: int, candidate: int | None, status: Status) -> str:
        assert self.rows
        if name == "document":
            return self.rows.lines.index.documents[self.rows.lines.document[line]].source
        if name == "status":
            return status.value
        if candidate is None:
            return f"\u2003{self.rows.lines.texts[line]}"
        shown = self.rows.summary.pool.variant(candidate)
        if variant != _PARENT:
            return f"\u2003\u2003{f'Less {shown.rule}' if shown.trims else 'Untrimmed'}: {shown.text}"
        return ("▾ " if line in self._open else "▸ " if self._levels(line) else "\u2003") + shown.text

    def _levels(self, line: int) -> list[int]:
        trimmed = self.rows and line < self.rows.sentence_count and self.rows.variant_counts[line]
        return self.rows.summary.pool.candidates_of(line) if self.rows and trimmed else []

    def _rebuild(self, rows: CandidateRows | None) -> None:
        self.beginResetModel()
        self.rows = rows
        self.columns = rows.columns if rows else self.columns
        if self._sort not in self.columns:
            self._sort = "status"
        lines = rows.arranged(self._filter, self._sort, self._descending) if rows else np.zeros(0, np.int64)
        opened = np.flatnonzero(np.isin(lines, list(self._open)))
        levels = [(place + 1, level) for place in opened for level in self._levels(lines[place])]
        places, variants = np.array(levels, np.int64).reshape(-1, 2).T
        self._line = np.insert(lines, places, lines[places - 1])
        self._variant = np.insert(np.full(len(lines), _PARENT), places, variants)
        self.endResetModel()
