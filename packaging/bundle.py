"""Build the desktop bundle for this platform, and pack it into one archive in dist/."""

import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

from libraries import replace_jbig, strip_symbols
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import resource

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build" / "bundle", HERE.parent / "dist"
_MOST_MEGABYTES = 800


def draw_icon() -> Path:
    if sys.platform == "linux":
        return resource("icon.svg")
    path = BUILD / ("mdsgui.ico" if sys.platform == "win32" else "mdsgui.icns")
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icon.svg"))).render(painter)
    if not image.save(str(path)):
        raise MdsguiError(f"Qt could not write {path}.")
    return path


def freeze() -> None:
    folders = ["--workpath", BUILD / "work", "--distpath", BUILD]
    recipe = [HERE / "mdsgui.spec", "--", draw_icon()]
    if subprocess.call([sys.executable, "-m", "PyInstaller", "--log-level=ERROR", *folders, *recipe]):
        raise MdsguiError("The bundle could not be built; the cause is above.")


def pack_linux(name: str) -> Path:
    folder, path = BUILD / "mdsgui", DIST / f"{name}-linux-{platform.machine()}.tar.gz"
    (folder / "_internal" / "licences").rename(folder / "licences")
    strip_symbols(folder / "_internal")
    replace_jbig(folder / "_internal")
    shutil.copy(resource("icon.svg"), folder / "mdsgui.svg")
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=_without_owner)
    return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def pack_windows(name: str) -> Path:
    (BUILD / "mdsgui" / "_internal" / "licences").rename(BUILD / "mdsgui" / "licences")
    stem = DIST / f"{name}-windows-{platform.machine().lower()}"
    return Path(shutil.make_archive(str(stem), "zip", BUILD, "mdsgui"))


def pack_macos(name: str) -> Path:
    path = DIST / f"{name}-macos-{platform.machine()}.zip"
    # Python's zipfile would lose the links that the signature covers.
    subprocess.run(["ditto", "-c", "-k", "--keepParent", BUILD / "mdsgui.app", path], check=True)
    return path


def main() -> None:
    shutil.rmtree(BUILD, ignore_errors=True)
    BUILD.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    print("Building the bundle. This takes a few minutes.", file=sys.stderr)
    freeze()
    pack = {"linux": pack_linux, "win32": pack_windows, "darwin": pack_macos}[sys.platform]
    archive = pack(f"mdsgui-{version('mdsgui')}")
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive} ({megabytes:.0f} MB)")
    if megabytes >= _MOST_MEGABYTES:
        raise MdsguiError(f"The archive must be under {_MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    try:
        main()
    except MdsguiError as error:
        sys.exit(str(error))
