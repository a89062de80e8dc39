"""A PDF's or a scan's own pages, one below the other, drawn off the GUI thread."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from mdsgui.documents.document import Document
from mdsgui.documents.facsimiles import Drawing, Facsimiles, Size
from mdsgui.documents.letters import Letters, boxes_by_letters
from mdsgui.documents.pages import Box
from mdsgui.gui.panels.reader.marks import Ink, Mark
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets.theme import colours

_GAP = 8
_USUAL_SIZE = (595.0, 842.0)  # until a page is drawn and its own is known
_MOST_KEPT = 12  # pictures
_WIDEST = 4000  # pixels
_INKS = {
    Ink.SELECTED: "#ffe680",
    Ink.ANSWER: "#ffb347",
    Ink.CUT: "#f6b8b0",
    Ink.FOUND: "#a9d1ff",
}  # for white paper, in either theme
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PageView(QAbstractScrollArea):
    """Every page is as wide as the view times the zoom."""

    picked = Signal(int)
    stepped = Signal(int)  # to the sentence before or after
    failed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Document pages")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the width would flicker
        self.verticalScrollBar().setSingleStep(24)
        self.horizontalScrollBar().setSingleStep(24)
        self._session = session
        self._task = f"draw page {id(self)}"
        self.facsimiles = Facsimiles()
        self._document: Document | None = None
        self._marks: Sequence[Mark] = ()
        self._zoom = 1.0
        self._sizes: dict[int, Size] = {}
        self._letters: dict[int, Letters] = {}  # only for the pages that have been drawn
        self._tops = [0.0]  # the top of each page, and the end of the last
        self._target: Box | None = None  # kept in view until the analyst scrolls
        self._wanted: tuple[int, int] | None = None
        self.pictures: dict[int, tuple[int, QImage]] = {}  # by page, with the width that was asked for
        self.verticalScrollBar().actionTriggered.connect(self._let_go)
        self.horizontalScrollBar().actionTriggered.connect(self._let_go)

    def show_document(self, document: Document, marks: Sequence[Mark]) -> None:
        self._marks = marks
        if document is not self._document:
            self._session.tasks.cancel(self._task, drop=True)
            self._document = document
            self._sizes = {}
            self.pictures = {}
            self._letters = {}
            self._target = self._wanted = None
            self.verticalScrollBar().setValue(0)
            self._lay_out()
        self.viewport().update()

    def reveal(self, start: int, end: int) -> None:
        first, *_, last = self._boxes(start, end) * 2
        view = QRectF(self.viewport().rect())
        if not (first.page in self._sizes and all(view.contains(self.area_of(box)) for box in (first, last))):
            self._target = first
            self._lay_out()

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._lay_out()

    @property
    def page_in_view(self) -> int:
        return self._page_at(self.viewport().height() / 3)

    def area_of(self, box: Box) -> QRectF:
        page = self._page_area(box.page)
        scale = page.width() / self._size(box.page)[0]
        corners = (QPointF(x, y) * scale + page.topLeft() for x, y in (box[1:3], box[3:]))
        return QRectF(*corners)

    def _let_go(self) -> None:
        self._target = None

    def _boxes(self, start: int, end: int) -> list[Box]:
        assert self._document and self._document.pages
        return self._document.pages.boxes(start, end)

    def _size(self, page: int) -> Size:
        return self._sizes.get(page) or next(iter(self._sizes.values()), _USUAL_SIZE)

    @property
    def _width(self) -> float:
        return max(1, self.viewport().width() - 2 * _GAP) * self._zoom

    def _page_area(self, page: int) -> QRectF:
        left = max(_GAP, (self.viewport().width() - self._width) / 2) - self.horizontalScrollBar().value()
        top = self._tops[page - 1] - self.verticalScrollBar().value()
        return QRectF(left, top + _GAP, self._width, self._tops[page] - self._tops[page - 1] - _GAP)

    def _page_at(self, height: float) -> int:
        return max(
            1, min(len(self._tops) - 1, bisect_right(self._tops, self.verticalScrollBar().value() + height))
        )

    def _lay_out(self) -> None:
        """Lay out the pages. The place at the top of the view stays there."""
        if not (self._document and self._document.pages):
            return
        down, across = self.verticalScrollBar(), self.horizontalScrollBar()
        page = self._page_at(0)
        share = (
            (down.value() - self._tops[page - 1]) / (self._tops[page] - self._tops[page - 1])
            if down.value()
            else 0
        )
        sizes = map(self._size, range(1, len(self._document.pages.labels) + 1))
        width = self._width
        self._tops = [0, *accumulate(width * tall / wide + _GAP for wide, tall in sizes)]
        view = self.viewport().size()
        for bar, whole, shown in (
            (down, self._tops[-1] + _GAP, view.height()),
            (across, width + 2 * _GAP, view.width()),
        ):
            bar.setRange(0, max(0, round(whole - shown)))
            bar.setPageStep(shown)
        down.setValue(round(self._tops[page - 1] + share * (self._tops[page] - self._tops[page - 1])))
        if self._target:
            area = self.area_of(self._target)
            down.setValue(round(down.value() + area.top() - view.height() / 3))
            across.setValue(
                round(across.value() + area.left() - max(_GAP, (view.width() - area.width()) / 2))
            )
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        painter.fillRect(self.viewport().rect(), QColor(colours().line))
        if not self._document:
            return
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        visible = range(self._page_at(0), self._page_at(self.viewport().height()) + 1)
        for page in visible:
            painter.fillRect(self._page_area(page), Qt.GlobalColor.white)
            if page in self.pictures:
                painter.drawImage(self._page_area(page), self.pictures[page][1])
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        for page in self.pictures.keys() & visible:
            for mark in self._marks:
                for box in boxes_by_letters(self._document, mark.start, mark.end, page, self._letters[page]):
                    painter.fillRect(self.area_of(box), QColor(_INKS[mark.ink]))
        self._request(self._document, visible)

    def _request(self, document: Document, visible: range) -> None:
        width = min(_WIDEST, round(self._width * self.devicePixelRatioF()))
        nearest = sorted(visible, key=lambda page: abs(page - self.page_in_view))[:_MOST_KEPT]
        page = next((each for each in nearest if self.pictures.get(each, (0,))[0] != width), None)
        if page is None or self._wanted == (page, width):
            return
        self._wanted = page, width
        passwords = list(self._session.scheduler.passwords.values())

        def show(drawing: Drawing) -> None:
            picture = QImage(
                drawing.pixels, drawing.width, drawing.height, 3 * drawing.width, QImage.Format.Format_RGB888
            )
            self._wanted = None
            self.pictures[page] = width, picture.convertToFormat(QImage.Format.Format_RGB32)
            self._letters[page] = drawing.letters
            for far in sorted(self.pictures, key=lambda each: abs(each - self.page_in_view))[_MOST_KEPT:]:
                del self.pictures[far], self._letters[far]
            self._sizes[page] = drawing.page_size
            self._lay_out()

        self._session.tasks.start(
            self._task,
            WorkQueue.PAGES,
            lambda _: self.facsimiles.draw(document, page, width, passwords),
            show,
            self.failed.emit,
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        page = self._page_at(event.position().y())
        if self._document and self._document.pages and page in self._sizes:
            area = self._page_area(page)
            point = (event.position() - area.topLeft()) * (self._sizes[page][0] / area.width())
            if (offset := self._document.pages.offset_at(page, point.x(), point.y())) is not None:
                self.picked.emit(offset)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)
