"""A copy of unsaved work, kept while the window is open, so that a killed process loses nothing."""

import uuid
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from mdsgui.project.state import Project, project_name
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import data_folder, private_folder
from mdsgui.support.stored import Fields, Stored, at_version_1
from mdsgui.support.wording import printable


def _from_version_1(fields: Fields) -> Fields:
    return {**fields, "project": at_version_1(fields["project"])}


class Unsaved(Stored):
    KIND = "recovery"
    MIGRATIONS = (_from_version_1,)

    project: Project
    path: str | None
    disk_digest: str | None = None  # the digest of the file at `path`, when this work last agreed with it

    @property
    def project_file(self) -> Path | None:
        return Path(self.path) if self.path else None


class RecoveryFile:
    """A recovery copy, locked by its window. One whose lock can be taken was left by a dead process."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "recovery" / f"{uuid.uuid4().hex}.json"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)
        self._held = False

    @classmethod
    def abandoned(cls) -> "RecoveryFile | None":
        """The newest copy that no window holds. The caller now has its lock."""
        paths = sorted((data_folder() / "recovery").glob("*.json"), key=lambda path: -path.stat().st_mtime)
        return next((file for file in map(cls, paths) if file.hold()), None)

    def describe(self) -> str:
        """Whose work this is, and from when. Raises MdsguiError if the copy cannot be opened."""
        unsaved = Unsaved.load(self.path)
        name = printable(project_name(unsaved.project, unsaved.project_file))
        written = datetime.fromtimestamp(self.path.stat().st_mtime)
        return f"“{name}”, last changed on {written.day} {written:%B %Y at %H:%M}"

    def write(self, unsaved: Unsaved) -> None:
        try:
            private_folder(self.path.parent)
        except OSError as error:
            raise MdsguiError(
                f"Cannot keep a recovery copy in {self.path.parent}: {error.strerror}."
            ) from error
        self.hold()
        unsaved.save(self.path)

    def discard(self) -> None:
        if self._held:
            self.path.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        self._lock.unlock()
        self._held = False

    def hold(self) -> bool:
        self._held = self._held or self._lock.tryLock(0)
        return self._held
