"""The candidate rows as a Qt table. A sentence opens into its trim levels by inserting rows.

A tree view asks Python about every row at each layout; a table asks only about those on screen.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor

from mdsgui.features.catalogue import FEATURES
from mdsgui.gui.widgets.builders import TOP, AnyIndex, tooltip
from mdsgui.gui.widgets.theme import colours, tinted
from mdsgui.summary.explain.location import Location
from mdsgui.summary.explain.rows import FIXED_COLUMNS, USUAL_ORDER, CandidateRows, Filter
from mdsgui.summary.explain.status import SCORE_DOES_NOT_COUNT, Status
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary
from mdsgui.support.arrays import is_among

Role = Qt.ItemDataRole
_PARENT = -1
_JUMPED = "Aker et al. call this “jumped”. “Repetition allowed” is their threshold R."
_TEXT_COLUMNS = ("sentence", "status", "document")
_DEEPEST_SHADE = 0.35  # leaves the figures readable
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


def _colour(status: Status, column: str) -> QColor | None:
    if status in (Status.CHOSEN, Status.PINNED, Status.CONTEXT) and column == "status":
        return QColor(colours().good)
    dimmed = status in (Status.NOT_BODY, Status.FRAGMENT, Status.EXCLUDED)
    return QColor(colours().muted) if dimmed else None


def _number_data(rows: CandidateRows, column: str, candidate: int, role: int) -> Any:
    value = rows.number(column, candidate)
    if role == _DISPLAY:
        decimals = 2 if column == "score" or abs(value) < 10 else 0  # a feature's column is narrow
        return f"{value:.0f}" if value.is_integer() else f"{value:.{decimals}f}"
    if role == _BACKGROUND:
        return tinted(colours().accent, _DEEPEST_SHADE * rows.shade(column, value))
    return _RIGHT if role == _ALIGN else None


class CandidatesModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: CandidateRows | None = None
        self.columns: tuple[str, ...] = FIXED_COLUMNS
        self._filter = Filter()
        self._repeat_label: Callable[[int], str] = str
        self._sort = USUAL_ORDER
        self._descending = False
        self._open: set[int] = set()
        self._line = np.zeros(0, np.int64)  # for each row, its line of `rows`
        self._variant = np.zeros(0, np.int64)  # for each row, its candidate if it is a trim level

    def show_rows(self, rows: CandidateRows | None, summary: Summary | None) -> None:
        self._repeat_label = cache(summary.status_label) if summary else str
        if not (rows and self.rows and rows.numbering is self.rows.numbering):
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
        return self.rows.location(int(self._line[row]), self._level(row))

    def row_of(self, quote: Quote, exact: bool) -> int | None:
        """The row of the quote's trim level, if `exact` and that row is open, or else of its sentence."""
        found = np.flatnonzero(self._variant == quote.candidate) if exact else np.zeros(0, np.int64)
        if not len(found):
            found = np.flatnonzero(self._line == quote.sentence)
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
        name = self.columns[index.column()]
        line = int(self._line[index.row()])
        level = self._level(index.row())
        candidate = self.rows.candidate(line) if level is None else level
        status = self.rows.status(candidate)
        if role == _TIP and status is Status.OFF_TOPIC and name in ("status", "score"):
            return tooltip(SCORE_DOES_NOT_COUNT)
        if name not in _TEXT_COLUMNS:
            return None if candidate is None else _number_data(self.rows, name, candidate, role)
        if role == _FOREGROUND:
            return _colour(status, name)
        if role not in (_DISPLAY, _TIP):
            return None
        if name == "status" and status is Status.JUMPED and candidate is not None:
            return self._repeat_label(candidate) if role == _DISPLAY else tooltip(_JUMPED)
        texts = {"document": self.rows.source(line), "status": status.label}
        text = texts.get(name) or self._sentence(self.rows, line, level)
        return text if role == _DISPLAY else tooltip(text.lstrip(" ▸▾\u2003"))

    def _level(self, row: int) -> int | None:
        return None if self._variant[row] == _PARENT else int(self._variant[row])

    def _sentence(self, rows: CandidateRows, line: int, level: int | None) -> str:
        if level is not None:
            variant = rows.variant(level)
            name = f"Less {variant.rule}" if variant.trims else "Untrimmed"
            return f"\u2003\u2003{name}: {variant.text}"
        text = rows.text(line)
        if line in self._open:
            return f"▾ {text}"
        return f"▸ {text}" if rows.levels(line) else text

    def _levels(self, line: int) -> list[int]:
        return self.rows.levels(line) if self.rows else []

    def _rebuild(self, rows: CandidateRows | None) -> None:
        self.beginResetModel()
        self.rows = rows
        self.columns = rows.columns if rows else self.columns
        if self._sort not in self.columns:
            self._sort = USUAL_ORDER
        lines = rows.arranged(self._filter, self._sort, self._descending) if rows else np.zeros(0, np.int64)
        opened = np.flatnonzero(is_among(lines, list(self._open)))
        levels = [(place + 1, level) for place in opened for level in self._levels(lines[place])]
        places, variants = np.array(levels, np.int64).reshape(-1, 2).T
        self._line = np.insert(lines, places, lines[places - 1])
        self._variant = np.insert(np.full(len(lines), _PARENT), places, variants)
        self.endResetModel()
