import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QInputDialog, QMenu, QMessageBox

from mdsgui.gui.window import Window


class Analyst:
    """Drives one window through its real widgets, and answers its modal dialogs."""

    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.answers, self.windows, self.asked = qtbot, [], [], []
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *a, **k: str(self.answers.pop(0)))
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *a, **k: (str(self.answers.pop(0)), ""))
        for name in ("getText", "getItem"):
            monkeypatch.setattr(QInputDialog, name, lambda *a, **k: (self.answers.pop(0), True))
        monkeypatch.setattr(
            QMessageBox, "exec", lambda box: self.asked.append(box.text()) or self.answers.pop(0)
        )
        self.crashes = []
        self.start()

    def start(self):
        self.window = Window()
        self.windows.append(self.window)
        self.session = self.window.bench.session
        self.session.tasks.crashed.connect(self.crashes.append)
        self.window.resize(1366, 740)
        self.window.show()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.session.tasks.busy(), timeout=400_000)
        assert not self.crashes
        return self.session.summary

    def click(self, widget, *answers):
        self.answers += answers
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)
        return self.wait()

    def click_row(self, view, row):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
        return self.wait()

    def pick(self, box, text, *answers):
        self.answers += answers
        assert box.findText(text) >= 0
        box.setCurrentIndex(box.findText(text))
        box.activated.emit(box.currentIndex())
        return self.wait()

    def type(self, box, text):
        box.selectAll()
        self.qtbot.keyClicks(box, text)
        self.qtbot.keyClick(box, Qt.Key.Key_Return)
        return self.wait()

    def menu(self, text, *answers):
        self.start_menu(text, *answers)
        return self.wait()

    def start_menu(self, text, *answers):
        self.answers += answers
        menus = self.window.menuBar().findChildren(QMenu)
        next(
            a for menu in menus for a in menu.actions() if a.text().replace("&", "").startswith(text)
        ).trigger()

    def remedy(self, text, *answers):
        buttons = self.window.bench.banner.findChildren(QAbstractButton)
        return self.click(next(b for b in buttons if b.text() == text and b.isVisible()), *answers)

    def open(self, folder):
        return self.menu("Open folder", folder)

    @property
    def shown(self):
        sentences = self.window.bench.summary.list
        return [sentences.item(row).text() for row in range(sentences.count())]


@pytest.fixture
def analyst(qtbot, monkeypatch):
    threads = threading.active_count()
    analyst = Analyst(qtbot, monkeypatch)
    yield analyst
    unused = list(analyst.answers)  # checked last: a window left open would break later tests
    for window in analyst.windows:
        analyst.answers = [QMessageBox.StandardButton.Discard] * 2
        window.close()
        window.deleteLater()
    qtbot.wait(1)
    assert not unused
    assert threading.active_count() <= threads
