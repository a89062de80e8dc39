"""The licences of what is really in the bundle. A GPL-only or unknown part stops the build."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from contents import Models

from mdsgui.models.installing.pretrained import PretrainedModel
from mdsgui.models.parser_model import PARSER

_HERE = Path(__file__).resolve().parent
_NOTICES = _HERE / "notices"
_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|authors)(?!.*\.pyc?$)")
_GPL = re.compile(r"(?i)\bA?GPL|GNU (Affero )?General Public")
# Qt's wheels also hold modules that are GPL-only, and do not say which.
_LGPL_QT_MODULES = {
    *("Core", "DBus", "Gui", "Network", "OpenGL", "Svg", "Widgets"),
    *("WaylandClient", "XcbQpa"),
}
# A system package's copyright file covers its tools and scripts too, so it cannot settle this.
_SYSTEM_LIBRARIES = {
    r"lib(xcb|xkbcommon|ffi|expat)": "MIT",
    r"lib(ssl|crypto)\b": "Apache-2.0",
    r"libbz2": "bzip2-1.0.6",
    r"liblzma": "0BSD",
    r"libsqlite3": "blessing",
    r"libuuid": "BSD-3-Clause",
    r"libmpdec": "BSD-2-Clause",
    r"libzstd": "BSD-3-Clause OR GPL-2.0-only",
    r"(?i)vcruntime|msvcp|ucrtbase|api-ms-win": "Microsoft redistributable",
}
# These wheels hold no licence text, or not all that applies.
_SUPPLIED_TEXTS = {
    "pyside6_essentials": ["LGPL-3.0.txt", "GPL-3.0.txt", "ICU.txt"],
    "shiboken6": ["LGPL-3.0.txt", "GPL-3.0.txt"],
    # Its wheel holds oneDNN, oneMKL and libgomp.
    "ctranslate2": [
        "MIT.txt",
        "Apache-2.0.txt",
        "GPL-3.0.txt",
        "GCC-exception-3.1.txt",
        "oneMKL.txt",
        "oneMKL-third-party.txt",
    ],
    "tesserocr": ["Apache-2.0.txt", "Leptonica.txt"],  # Pillow's folder has those of its picture libraries
    "rouge_score": ["Apache-2.0.txt"],
    "sentencex": ["MIT.txt"],
    "typst": ["OFL-1.1.txt", "Bitstream-Vera.txt", "GUST.txt", "GPL-3.0.txt"],  # its fonts
    "numpy": ["LGPL-2.1.txt"],  # libquadmath
    "scipy": ["LGPL-2.1.txt"],
    "lxml": ["LGPL-2.1.txt"],  # iconv
}


class Part(NamedTuple):
    name: str
    licence: str
    texts: dict[str, bytes]


def write(folder: Path, sources: Iterable[Path], models: Models) -> None:
    """`sources` are the files that the bundle is made from."""
    parts = [
        _python(),
        _bootloader(),
        *(_model(model, place) for model, place in models.items()),
        *_parts(sources, models),
    ]
    for part in parts:
        if is_gpl_only(part.licence):
            sys.exit(f"{part.name} may not be bundled: its licence is {part.licence}.")
        if not part.texts:
            sys.exit(f"{part.name} has no licence text. Add one to {_NOTICES} and to _SUPPLIED_TEXTS.")
    shutil.rmtree(folder, ignore_errors=True)
    for part in parts:
        for name, text in part.texts.items():
            (folder / part.name).mkdir(parents=True, exist_ok=True)
            (folder / part.name / name).write_bytes(text)
    rows = sorted((f"| {part.name} | {part.licence} |\n" for part in parts), key=str.lower)
    (folder / "README.md").write_text((_NOTICES / "credits.md").read_text("utf-8") + "".join(rows), "utf-8")


def is_gpl_only(expression: str) -> bool:
    """Whether an SPDX expression leaves no choice but the GPL, without a linking exception."""
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], "GPL" if is_gpl_only(group[1]) else "free")
    return all(
        any(_GPL.search(term) and " WITH " not in term for term in choice.split(" AND "))
        for choice in expression.split(" OR ")
    )


def _model(model: PretrainedModel, folder: Path) -> Part:
    if model is PARSER:
        return Part(model.folder_name, "MIT", _read(folder.glob("LICENSE*")))
    return Part(model.folder_name, "Apache-2.0", _read([_NOTICES / "Apache-2.0.txt"]))


def _parts(sources: Iterable[Path], models: Models) -> list[Part]:
    owners = {
        Path(file.locate()).resolve(): package
        for package in metadata.distributions()
        for file in package.files or ()
    }
    own = [
        _HERE,
        *map(Path.resolve, models.values()),
        *(_HERE.parent / name for name in ("mdsgui", "resources", "docs")),
    ]
    packages, libraries = {}, set()
    for source in map(Path.resolve, sources):
        if package := owners.get(source):
            packages[package.name.lower()] = package
            _check_qt_module(source)
        elif not any(map(source.is_relative_to, own)) and not _is_part_of_python(source):
            libraries.add(source)
    # The run-time hooks of PyInstaller's two packages are Apache-2.0, unlike the tools around them.
    for name in ("mdsgui", "pyinstaller", "pyinstaller-hooks-contrib"):
        packages.pop(name, None)
    return [*map(_package, packages.values()), *map(_system_library, libraries)]


def _check_qt_module(source: Path) -> None:
    module = re.match(r"(?:lib)?Qt6?([A-Z3]\w+)", source.name)
    if module and "PySide6" in source.parts and module[1] not in _LGPL_QT_MODULES:
        sys.exit(f"{source.name} may be GPL-only. Leave it out, or add it to _LGPL_QT_MODULES if it is LGPL.")


def _is_part_of_python(source: Path) -> bool:
    if source.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve()):
        return "site-packages" not in source.parts
    # Windows keeps Python's extensions, and the libraries that its licence file covers, in DLLs.
    in_dlls = source.parent == Path(sys.base_prefix, "DLLs").resolve()
    return in_dlls or bool(re.match(r"(lib)?python3|Python$", source.name))


def _python() -> Part:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return Part(f"Python-{sys.version.split()[0]}", "PSF-2.0", _read(filter(Path.exists, places)))


def _bootloader() -> Part:
    licence = "GPL-2.0-or-later WITH Bootloader-exception AND Apache-2.0"
    return _package(metadata.distribution("pyinstaller"))._replace(licence=licence)


def _package(package: metadata.Distribution) -> Part:
    about, files = package.metadata, package.files or []
    name = f"{package.name}-{package.version}"
    classified = [c.split(" :: ")[-1] for c in about.get_all("Classifier", []) if c.startswith("License ::")]
    classified = [each for each in classified if not each.startswith("Other")]  # a build tool's default
    declared = about.get("License", "").strip().partition("\n")[0]
    licence = about.get("License-Expression") or " OR ".join(classified) or declared
    texts = {
        "-".join(file.parts[1:]).removeprefix("licenses-"): file.read_binary()
        for file in files
        if _LICENCE_FILE.match(file.name) or ".dist-info/licenses/" in file.as_posix()
    }
    texts |= _read(
        _NOTICES / text for text in _SUPPLIED_TEXTS.get(package.name.lower().replace("-", "_"), [])
    )
    if texts:  # it names the authors, and some packages give their data's credits only there
        texts["METADATA.txt"] = (package.read_text("METADATA") or "").encode()
    if crates := _crates(name, files):
        texts["rust-crates.txt"] = "\n".join(crates).encode()
        texts |= _read(_NOTICES / text for text in ("MIT.txt", "Apache-2.0.txt"))  # nearly every crate's
    title = next(iter(texts.values()), b"").decode(errors="replace").strip().partition("\n")[0].strip()
    return Part(name, licence or title, texts)


def _crates(owner: str, files: list[metadata.PackagePath]) -> list[str]:
    """What a wheel's bill of materials says is compiled into it."""
    lines = []
    for bill in (file for file in files if file.name.endswith(".cyclonedx.json")):
        for crate in json.loads(bill.read_binary()).get("components", []):
            licence = " AND ".join(
                each.get("expression", "see its source") for each in crate.get("licenses", [])
            )
            if is_gpl_only(licence):
                sys.exit(f"{owner} may not be bundled: it holds {crate['name']}, under {licence}.")
            lines.append(f"{crate['name']} {crate.get('version', '')}\t{licence}\t{crate.get('author', '')}")
    return lines


def _system_library(library: Path) -> Part:
    licence = next((found for name, found in _SYSTEM_LIBRARIES.items() if re.match(name, library.name)), None)
    if licence is None:
        sys.exit(f"{library} may be GPL-only. Leave it out, or add its licence to _SYSTEM_LIBRARIES.")
    if sys.platform != "linux":  # there they come with Python, and under its notices
        return Part(library.name, licence, _python().texts)
    if shutil.which("dpkg-query"):
        package = _output("dpkg-query", "--search", f"*/{library.name}").partition(":")[0]
        texts = [Path("/usr/share/doc", package, "copyright")]
    else:
        texts = [Path(line) for line in _output("rpm", "-qf", "--licensefiles", str(library)).splitlines()]
    found = _read(filter(Path.is_file, texts))
    shared = re.findall(rb"/usr/share/common-licenses/[\w.-]*\w", b"".join(found.values()))
    return Part(
        library.name, licence, found | _read(filter(Path.is_file, (Path(p.decode()) for p in shared)))
    )


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout


def _read(files: Iterable[Path]) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in files}
