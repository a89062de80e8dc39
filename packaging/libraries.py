"""Which shared libraries go into the bundle."""

import re
import subprocess
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

Entry = tuple[str, str, str]  # PyInstaller's destination, source and kind

_USED_PLUGINS = re.compile(
    r"/plugins/(platforms/(lib)?q(xcb|wayland[\w-]*|windows|cocoa|offscreen)\."
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal"
    r"|wayland-shell-integration/libxdg-shell|wayland-decoration-client/libbradient"
    r"|iconengines/|imageformats/(lib)?qsvg)"
)
# Every Linux desktop has these, and its own copies match its drivers, fonts and settings.
_LEFT_TO_THE_SYSTEM = re.compile(
    r"lib(stdc\+\+|gcc_s|z|fontconfig|freetype|glib-2\.0|gthread-2\.0|dbus-1|X11|X11-xcb|xcb)\.so|opengl32sw\.dll"
)
# `strip` can corrupt the libraries that auditwheel renamed, and Qt is passed on unmodified.
_NOT_STRIPPED = re.compile(r"\.libs$|PySide6|shiboken6")


def used(binaries: list[Entry]) -> list[Entry]:
    """Drop the unused Qt plugins, and then every library that only dropped files link to."""
    links = {entry: _linked_names(entry[1]) for entry in binaries}
    linked = set().union(*links.values())
    allowed = [entry for entry in binaries if _is_allowed(Path(entry[0]))]
    kept = {entry for entry in allowed if _is_loaded_by_name(entry, linked)}
    while True:
        wanted = set().union(*(links[entry] for entry in kept))
        more = {entry for entry in allowed if Path(entry[0]).name in wanted} - kept
        if not more:
            return sorted(kept)
        kept |= more


def without_dangling_links(data: list[Entry], binaries: list[Entry]) -> list[Entry]:
    """PyInstaller puts a link in the top folder for each nested library, dropped or not."""
    present = {Path(destination) for destination, _, _ in (*data, *binaries)}
    return [
        (destination, target, kind)
        for destination, target, kind in data
        if kind != "SYMLINK" or len(Path(destination).parts) > 1 or Path(target) in present
    ]


def strip_symbols(folder: Path) -> None:
    """Linux wheels ship with debugging symbols."""
    files = [
        path
        for path in folder.rglob("*.so*")
        if not path.is_symlink() and not _NOT_STRIPPED.search(path.relative_to(folder).parts[0])
    ]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def replace_jbig(folder: Path) -> None:
    """tesserocr's wheel holds this GPL library for a kind of TIFF, but Tesseract is only ever given pixels.

    A library with the same names and no code takes its place.
    """
    for library in [path for path in folder.rglob("libjbig*") if not path.is_symlink()]:
        symbols = subprocess.run(
            ["objdump", "-T", library], capture_output=True, text=True, check=True
        ).stdout
        names = re.findall(r"\bjbg\w*$", symbols, re.MULTILINE)
        source = "".join(f".globl {name}\n{name}: .long 0\n" for name in names)
        assembled = library.with_name("empty.o")
        subprocess.run(["as", "--noexecstack", "-o", assembled], input=source, text=True, check=True)
        subprocess.run(["ld", "-shared", "-soname", library.name, "-o", library, assembled], check=True)
        assembled.unlink()


def _is_allowed(destination: Path) -> bool:
    if destination.parts[0] == "PySide6" and "plugins" in destination.parts:
        return bool(_USED_PLUGINS.search(destination.as_posix()))
    return not _LEFT_TO_THE_SYSTEM.match(destination.name)


def _is_loaded_by_name(entry: Entry, linked: set[str]) -> bool:
    """Python, its extensions, and a package's own libraries that nothing links to, such as plugins."""
    path = Path(entry[0])
    is_python = path.name.lower().startswith(("python", "libpython"))
    return entry[2] == "EXTENSION" or is_python or (len(path.parts) > 1 and path.name not in linked)


def _linked_names(source: str) -> set[str]:
    if sys.platform != "linux":
        return {Path(name).name for name, _ in get_imports(source)}
    # On Linux `get_imports` also lists what the system's own libraries link to.
    headers = subprocess.run(["objdump", "-p", source], capture_output=True, text=True, check=True).stdout
    return set(re.findall(r"NEEDED\s+(\S+)", headers))
