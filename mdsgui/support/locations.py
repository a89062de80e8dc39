"""Where shipped resources, the user's data and the cache live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]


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
    if folder.is_relative_to(data_folder()):  # mkdir's mode does not reach the parents
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
