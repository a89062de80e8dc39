"""What the window remembers between runs. It names the analyst's folders, so only they can read it."""

import json
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

from mdsgui.support.locations import data_folder, private_folder

_MOST_RECENT = 8
_RECENT_KEY = "recent"


def open_preferences(parent: QObject) -> QSettings:
    path = data_folder() / "window.ini"
    with suppress(OSError):  # the window works without stored preferences
        private_folder(path.parent)
        path.touch(mode=0o600)
        path.chmod(0o600)  # Qt keeps the mode of a file that is there
    return QSettings(str(path), QSettings.Format.IniFormat, parent)


class RecentList(QObject):
    changed = Signal()

    def __init__(self, preferences: QSettings) -> None:
        super().__init__(preferences)
        self._preferences = preferences

    @property
    def paths(self) -> list[Path]:
        self._preferences.sync()  # another window may have cleared it
        return [Path(name) for name in json.loads(str(self._preferences.value(_RECENT_KEY, "[]")))]

    def add(self, path: Path) -> None:
        self._store(list(dict.fromkeys([path.resolve(), *self.paths]))[:_MOST_RECENT])

    def clear(self) -> None:
        self._store([])

    def _store(self, paths: list[Path]) -> None:
        # JSON's escapes carry the bytes of a name that is not UTF-8, which Qt would drop.
        self._preferences.setValue(_RECENT_KEY, json.dumps([str(path) for path in paths]))
        self._preferences.sync()
        self.changed.emit()
