"""The files under the paths that the analyst gave, each with a name of its own."""

import os
import re
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.wording import printable

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


class SourceFile(NamedTuple):
    source: str
    path: Path
    problem: str = ""


def find_files(paths: Sequence[Path], progress: Progress = SILENT) -> list[SourceFile]:
    """The files under `paths`, in natural order. One that two paths or links lead to is found once."""
    roots = sorted({Path(os.path.abspath(path)) for path in paths})  # noqa: PTH100 (resolve() renames links)
    seen: set[str] = set()
    files = [(root, path, problem) for root in roots for path, problem in _walk(root, seen, progress)]
    depths = [max(1, len(path.parts) - len(root.parts)) for root, path, _ in files]
    # Names that clash take in more of their folders, until they differ.
    while True:
        names = [path.parts[-depth:] for (_, path, _), depth in zip(files, depths, strict=True)]
        counts = Counter(names)
        if len(counts) == len(names):
            break
        depths = [depth + 1 if counts[name] > 1 else depth for name, depth in zip(names, depths, strict=True)]
    found = []
    taken = Counter[str]()
    for name, (_, path, problem) in sorted(
        zip(names, files, strict=True), key=lambda pair: natural_order(pair[0])
    ):
        source = printable("/".join(part.strip("/\\") for part in name).lstrip("/"))
        taken[source] += 1
        if taken[source] > 1:
            source = f"{source} ({taken[source]})"
        found.append(SourceFile(source, path, problem))
    return found


def natural_order(parts: tuple[str, ...]) -> tuple[object, ...]:
    """A sort key with numbers by value and the extension last, so "report" precedes "report (copy)"."""
    stem = parts[-1].rpartition(".")[0] or parts[-1]
    pieces = re.split(r"(\d+)", "\0".join((*parts[:-1], stem)).casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], parts


def _walk(root: Path, seen: set[str], progress: Progress) -> Iterator[tuple[Path, str]]:
    """Each file under `root`, with any problem. Links come last, so a file keeps its own name."""
    places = [(root, os.path.realpath(root), os.path.isdir(root))]  # noqa: PTH112
    links: list[Path] = []
    while places or links:
        if not places:
            link = links.pop(0)
            real = os.path.realpath(link)
            if not Path(os.path.realpath(root)).is_relative_to(real):  # a link upwards is a loop
                places.append((link, real, os.path.isdir(real)))  # noqa: PTH112
            continue
        path, real, is_folder = places.pop()
        if real in seen:
            continue
        seen.add(real)
        if not is_folder:
            is_gone = path == root and not os.path.lexists(root)
            yield path, "it is not there any more" if is_gone else ""
            continue
        progress.report("Finding files", len(seen))
        try:
            for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
                if _is_hidden(entry):
                    continue
                if entry.is_symlink() or _attributes(entry) & stat.FILE_ATTRIBUTE_REPARSE_POINT:
                    links.append(path / entry.name)
                else:
                    places.append((path / entry.name, f"{real}{os.sep}{entry.name}", entry.is_dir()))
        except OSError as error:
            yield path, f"folder cannot be opened: {error.strerror or error}"


def _attributes(entry: os.DirEntry[str]) -> int:
    return getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) if os.name == "nt" else 0


def is_hidden_name(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    return is_hidden_name(entry.name) or bool(_attributes(entry) & stat.FILE_ATTRIBUTE_HIDDEN)
