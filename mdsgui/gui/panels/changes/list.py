"""Changes with their words marked. There may be thousands, so only those in view are written."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QAbstractListModel, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QTextDocument
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mdsgui.claims.changes.change import Change, ChangeKind, Piece
from mdsgui.gui.widgets.builders import TOP, AnyIndex, tooltip
from mdsgui.gui.widgets.differences import redline
from mdsgui.gui.widgets.rich_text import coloured
from mdsgui.gui.widgets.theme import colours

_LINES = 2
_CONTEXT_WORDS = 6  # on each side of a difference, so that one late in a long sentence still shows


def _with_less_context(change: Change) -> list[Piece]:
    def shortened(piece: Piece) -> Piece:
        words = piece.text.split()
        if piece.change or len(words) <= 3 * _CONTEXT_WORDS:
            return piece
        return Piece(" ".join([*words[:_CONTEXT_WORDS], "…", *words[-_CONTEXT_WORDS:]]), None)

    return list(map(shortened, change.pieces))


def _html(change: Change) -> str:
    scheme = colours()
    forms = dict(zip((ChangeKind.REMOVED, ChangeKind.ADDED), redline(), strict=True))
    is_whole = change.kind is not ChangeKind.REWORDED  # its label says it all, and plain text reads better
    words = (
        forms[kind](escape(text)) if kind and not is_whole else escape(text)
        for text, kind in _with_less_context(change)
    )
    ink = {ChangeKind.ADDED: scheme.good, ChangeKind.REMOVED: scheme.bad}.get(change.kind, scheme.accent)
    place = escape(change.passage.document.place_at(change.passage.start))
    name = f"<b style='color:{ink}'>{change.kind.capitalize()}</b>"
    return f"{name} {coloured(scheme.muted, place)} {coloured(scheme.text, ' '.join(words))}"


class _Changes(QAbstractListModel):
    changes: Sequence[Change] = ()

    def rowCount(self, parent: AnyIndex = TOP) -> int:
        return 0 if parent.isValid() else len(self.changes)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            change = self.changes[index.row()]
            text = str(change.redline)
            return text if role == Qt.ItemDataRole.DisplayRole else tooltip(text)
        return None


class _Marked(QStyledItemDelegate):
    def __init__(self, view: "ChangeList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: AnyIndex) -> QSize:
        return QSize(0, _LINES * self._view.fontMetrics().height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        area = option.rect
        is_selected = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.fillRect(area, QColor(colours().selected if is_selected else colours().page))
        painter.setPen(QColor(colours().line))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        text = QTextDocument(defaultFont=self._view.font(), textWidth=area.width())
        text.setHtml(_html(self._view.changes[index.row()]))
        painter.translate(area.topLeft())
        text.drawContents(painter, QRectF(0, 0, area.width(), area.height() - 3))
        painter.restore()


class ChangeList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Changes")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model = _Changes(self)
        self.setModel(self._model)
        self.setItemDelegate(_Marked(self))

    @property
    def changes(self) -> Sequence[Change]:
        return self._model.changes

    @property
    def selected(self) -> Change | None:
        return self.changes[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def show_changes(self, changes: Sequence[Change]) -> None:
        """Replace the list. The selected change stays selected, if it is still there."""
        before = self.selected
        self._model.beginResetModel()
        self._model.changes = changes
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(changes.index(before) if before in changes else 0))

    def step(self, step: int) -> None:
        if 0 <= (row := self.currentIndex().row() + step) < len(self.changes):
            self.setCurrentIndex(self._model.index(row))
