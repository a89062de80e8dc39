"""The document list's view: two lines a document, with search, sorting and ticks in bulk."""

from functools import partial

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QActionGroup, QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from mdsgui.documents.document import Document, Skipped
from mdsgui.gui.actions.documents import DocumentActions
from mdsgui.gui.panels.documents.listing import SORTINGS, Bundle, Entry, kind_of, title_of
from mdsgui.gui.panels.documents.model import DocumentsModel
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import AnyIndex, Caption, column, label, plain_table, row, search_box
from mdsgui.gui.widgets.icons import tool
from mdsgui.gui.widgets.theme import colours
from mdsgui.gui.widgets.tick_box import outline
from mdsgui.summary.explain.location import Location
from mdsgui.support.wording import counted

_PADDING = 4
_INDENT = 12


def _details(entry: Entry) -> list[str]:
    if isinstance(entry, Skipped):
        return [entry.reason]
    if isinstance(entry, Bundle):
        return [counted(len(entry.documents), "document")]
    shown = title_of(entry)
    unsaid = (each for each in (entry.subject, entry.period or entry.written_date) if each not in shown)
    return [*unsaid, kind_of(entry)]


class _TwoLines(QStyledItemDelegate):
    def __init__(self, model: DocumentsModel, view: QTableView) -> None:
        super().__init__(view)
        self._model = model
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        self.initStyleOption(option, index)
        name = option.text
        option.text = ""
        style = self._view.style()
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._view)
        scheme = colours()
        painter.save()
        if option.features & QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator:
            box = style.subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, option, self._view)
            outline(painter, box)
        entry = self._model.entries[index.row()]
        is_member = isinstance(entry, Document) and (
            self._model.is_grouped or entry.source != entry.file_source
        )
        left = style.pixelMetric(QStyle.PixelMetric.PM_IndicatorWidth) + 2 * _PADDING + _INDENT * is_member
        metrics = option.fontMetrics
        line = QRect(option.rect.adjusted(left, _PADDING, -_PADDING, 0))
        details = " · ".join(filter(None, [self._model.index(index.row(), 1).data(), *_details(entry)]))
        for text, colour in (
            (name, scheme.bad if isinstance(entry, Skipped) else scheme.text),
            (details, scheme.muted),
        ):
            painter.setPen(QColor(colour))
            painter.drawText(
                line,
                Qt.TextFlag.TextSingleLine,
                metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width()),
            )
            line.translate(0, metrics.height())
        painter.restore()


class DocumentsPanel(QWidget):
    def __init__(self, session: Session, actions: DocumentActions) -> None:
        super().__init__()
        self._session = session
        self._actions = actions
        self.model = DocumentsModel(session, actions)
        self.view = QTableView()
        self._title = label("Documents", bold=True)
        self._count = Caption()
        self._count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.search = search_box("Search the document list", "Title, subject, date or kind")
        self._lay_out_table()
        self.sortings = QActionGroup(self)
        for name in SORTINGS:
            self.sortings.addAction(name).setCheckable(True)
        self.sortings.actions()[0].setChecked(True)
        self.menu = QMenu(self)
        self.menu.addActions(self.sortings.actions())
        self.menu.addSeparator()
        self.menu.addAction("Tick all that are listed", partial(self._include_listed, True))
        self.menu.addAction("Untick all that are listed", partial(self._include_listed, False))
        chooser = tool("sort", "Sort, group, or tick in bulk")
        chooser.setMenu(self.menu)
        self.setLayout(
            column(row(self._title, self._count, grow=self._count), row(self.search, chooser), self.view)
        )
        self.search.textChanged.connect(self._arrange)
        self.sortings.triggered.connect(self._arrange)
        self.view.selectionModel().currentRowChanged.connect(self._open)
        self.view.clicked.connect(self._open)
        self.view.activated.connect(self._fold)
        session.documents_changed.connect(self._show)
        session.project_changed.connect(self._show)

    def _lay_out_table(self) -> None:
        view = self.view
        plain_table(view, "Documents")
        view.setModel(self.model)
        view.setItemDelegate(_TwoLines(self.model, view))
        view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        view.verticalHeader().setDefaultSectionSize(2 * (self.fontMetrics().height() + _PADDING))
        view.horizontalHeader().hide()
        view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        view.hideColumn(1)  # the delegate draws this column in the second line
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.addAction("Include", lambda: self.model.include(self._selected(), True))
        view.addAction("Exclude", lambda: self.model.include(self._selected(), False))
        self._everywhere = [
            view.addAction(
                "Include in every section", lambda: self.model.include(self._selected(), True, True)
            ),
            view.addAction(
                "Exclude from every section", lambda: self.model.include(self._selected(), False, True)
            ),
        ]
        correct = view.addAction(
            "Correct title, subject or period…",
            lambda: self._actions.correct(self.model.documents(self._selected())),
        )
        correct.setShortcut("Alt+Return")
        correct.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        view.addAction(
            "Take back corrections",
            lambda: self._actions.take_back_corrections(self.model.documents(self._selected())),
        )
        view.addAction("Count separately", lambda: self.model.count(self._selected(), True))
        view.addAction("Count copies once", lambda: self.model.count(self._selected(), False))

    def _arrange(self) -> None:
        self.model.arrange(self.sortings.checkedAction().text(), self.search.text())

    def _include_listed(self, included: bool) -> None:
        self.model.include(list(range(self.model.rowCount())), included)

    def _selected(self) -> list[int]:
        ranges = self.view.selectionModel().selection().toList()
        return [number for part in ranges for number in range(part.top(), part.bottom() + 1)]

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and not isinstance(entry := self.model.entries[index.row()], Bundle):
            self._session.select(Location(entry.source))

    def _fold(self, index: QModelIndex) -> None:
        number = index.row()
        self.model.fold(number)
        self.view.setCurrentIndex(self.model.index(number, 0))

    def _show(self) -> None:
        project = self._session.project
        has_several = len(project.sections) > 1
        self._title.setText(f"Section {project.current + 1} uses" if has_several else "Documents")
        for action in self._everywhere:
            action.setVisible(has_several)
        read, skipped = len(self.model.collection.documents), len(self.model.collection.skipped)
        counts = [f"{read:,} read", f"{skipped:,} skipped"] if skipped else [f"{read:,} read"]
        self._count.setText(", ".join(counts) if read or skipped else "")
