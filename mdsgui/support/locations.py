"""Where shipped resources, the user's data and the cache live."""

import os
import stat
from contextlib import suppress
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
_OTHER_USERS = stat.S_IRWXG | stat.S_IRWXO


def resource(*parts: str) -> Path:
    """A wheel holds `resources/` inside the package; a checkout holds it beside the package."""
    packaged = _PACKAGE / "resources"
    return (packaged if packaged.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def manual(page: str) -> Path:
    return resource().with_name("docs") / page


def data_folder() -> Path:
    return Path(os.environ.get("MDSGUI_DATA") or platformdirs.user_data_dir("mdsgui", appauthor=False))


def cache_folder() -> Path:
    return Path(os.environ.get("MDSGUI_CACHE") or platformdirs.user_cache_dir("mdsgui", appauthor=False))


def private_folder(folder: Path) -> Path:
    """Create a folder that will hold the user's text, so that only they can open it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.is_relative_to(data_folder()):  # mkdir's mode reaches neither parents nor what is there
        make_private(data_folder())
    return folder


def make_private(path: Path) -> None:
    """Shut other users out, if we may. A sticky folder, such as /tmp, is meant for all and is left alone."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & _OTHER_USERS and not mode & stat.S_ISVTX:
            path.chmod(mode & ~_OTHER_USERS)
