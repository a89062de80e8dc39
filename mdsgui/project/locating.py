"""Finding a project's missing files and folders again, in a folder that the analyst points to."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

# A project does not record which of its paths are files, so one that is gone is judged by its name.
_FILE_EXTENSION = re.compile(r"\.(?!\d+$)\w+")


def missing_among(paths: Sequence[Path]) -> list[Path]:
    return [path for path in paths if not os.path.exists(path)]  # noqa: PTH110 (Path.exists can raise)


def relocated(paths: Sequence[Path], chosen: Path) -> list[Path]:
    """The same paths, with each missing one that `chosen` accounts for at its new place."""
    chosen = chosen.resolve()
    places = {path: path for path in paths}
    missing = missing_among(paths)
    for path in missing:
        taken = set(places.values())
        places[path] = next((place for place in _namesakes(path, chosen) if place not in taken), path)
    # A folder that holds part of the project is where things are kept, and not a renamed one of them.
    holds_others = any(place.is_relative_to(chosen) for place in places.values())
    folders = [
        path for path in missing if places[path] == path and not _FILE_EXTENSION.fullmatch(path.suffix)
    ]
    if folders and not holds_others:
        places[folders[0]] = chosen
    return list(places.values())


def _namesakes(path: Path, chosen: Path) -> list[Path]:
    """Where a missing path may now be. Longer matches come first, to tell files of one name apart."""
    endings = [path.parts[start:] for start in range(1, len(path.parts))]
    inside = [chosen.joinpath(*ending) for ending in endings]
    itself = [chosen] if chosen.name == path.name else []
    return [place for place in (*itself, *inside) if os.path.exists(place)]  # noqa: PTH110
