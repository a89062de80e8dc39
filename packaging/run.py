"""Set up a private environment in the checkout, then run the app, its tests or its checks.

python packaging/run.py [ARGUMENTS...]     the app; any `mdsgui` arguments work
python packaging/run.py test [ARGUMENTS...]
python packaging/run.py lint
python packaging/run.py benchmark NAME             docs/benchmarks.md has the names
python packaging/run.py bundle
python packaging/run.py screenshots
python packaging/run.py wheels
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / f".venv-{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
QT_PACKAGES = "libglib2.0-0 libgl1 libegl1 libfontconfig1 libxkbcommon0 libdbus-1-3 fonts-dejavu-core"
X11_PACKAGES = "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
WINDOWLESS = (
    *("summarize", "brief", "grid", "changes", "overview", "train", "evaluate", "rouge", "models"),
    *("parser", "rebuild", "-h", "--help", "--version"),
)
LINTERS = [
    ["-m", "ruff", "check"],
    ["-m", "ruff", "format", "--check"],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
]


def install(extra: str = "") -> None:
    """Once for each extra, and again whenever pyproject.toml changes or the checkout moves."""
    stamp = ENVIRONMENT / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text("ascii") == wanted:
        return
    print(f"Setting up {ENVIRONMENT.name}. This takes a few minutes the first time.", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed-*")):
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    target = f".[{extra}]" if extra else "."
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT, stdout=sys.stderr
    ):
        sys.exit("The dependencies could not be installed; pip's message is above.")
    stamp.write_text(wanted, "ascii")


def ensure_qt(on_screen: bool) -> None:
    """On a bare Linux, install Qt's system libraries if that needs no password, or say how."""
    probe = "import ctypes, PySide6.QtWidgets, PySide6.QtGui as gui; "
    if on_screen and not os.environ.get("WAYLAND_DISPLAY"):
        probe += "ctypes.CDLL(gui.__file__.rpartition('/')[0] + '/Qt/plugins/platforms/libqxcb.so'); "
    probe += "app = gui.QGuiApplication(['', '-platform', 'offscreen']); assert gui.QFontDatabase.families()"
    if sys.platform != "linux" or subprocess.run([PYTHON, "-c", probe], capture_output=True).returncode == 0:
        return
    packages = f"{QT_PACKAGES} {X11_PACKAGES}" if on_screen else QT_PACKAGES
    apt = [
        *([] if os.geteuid() == 0 else ["sudo", "-n"]),
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "-qq",
    ]
    if shutil.which("apt-get") and shutil.which(apt[0]):
        subprocess.call([*apt, "update"])
        if subprocess.call([*apt, "install", "-y", *packages.split()]) == 0:
            return
    sys.exit(f"Qt needs system libraries. On Debian or Ubuntu, run:\n\n    sudo apt-get install {packages}")


def main(arguments: list[str]) -> int:
    task, rest = (arguments[0] if arguments else ""), arguments[1:]
    if task == "lint":
        install("lint")
        return max(subprocess.call([PYTHON, *linter], cwd=ROOT) for linter in LINTERS)
    programs = {
        "test": ["-m", "pytest"],
        "benchmark": ["-m", "tests.benchmarks"],
        "bundle": ["packaging/bundle.py"],
        "screenshots": ["packaging/screenshots.py"],
        "wheels": ["packaging/wheels.py"],
    }
    if task in programs:
        install("" if task == "screenshots" else task)
        ensure_qt(on_screen=task == "bundle")
        return subprocess.call([PYTHON, *programs[task], *rest], cwd=ROOT)
    install()
    if task not in WINDOWLESS:
        ensure_qt(on_screen=True)
    return subprocess.call([PYTHON, "-P", "-m", "mdsgui", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("mdsgui needs Python 3.11 or newer.")
    sys.exit(main(sys.argv[1:]))
