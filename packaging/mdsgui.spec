# PyInstaller's recipe for every platform. bundle.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

sys.path.insert(0, SPECPATH)

import contents
import libraries
import licences

icon = Path(sys.argv[1])
models = contents.models()
added, left_out = contents.modules(models)
found = Analysis(
    ["launch.py"],
    pathex=[str(contents.ROOT)],
    datas=contents.data(models),
    hiddenimports=added,
    excludes=left_out,
    module_collection_mode={
        # Without a source file, numba keys its cache by the working folder and compiles again in each.
        "mdsgui.search.kernels": "py",
        "docx.parts": "py",  # it finds its templates through its own folder
    },
)
binaries = libraries.used(found.binaries)
data = [entry for entry in found.datas if not contents.is_unused_data(entry[0])]
data = libraries.without_dangling_links(data, binaries)

sources = [
    Path(source)
    for name, source, kind in (*found.pure, *binaries, *data)
    if kind != "SYMLINK" and source != "-" and name != "base_library.zip"  # "-" is a namespace package
]
licences.write(Path(workpath, "licences"), sources, models)
data += Tree(Path(workpath, "licences"), prefix="licences")

archive = PYZ(found.pure)
consoles = {"mdsgui": sys.platform == "linux"}
if sys.platform == "win32":  # a windowed program cannot print there
    consoles["mdsgui-cli"] = True
programs = [
    EXE(
        archive,
        [script for script in found.scripts if script[0] != "pyi_rth_nltk"],  # it imports nltk at launch
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(icon),
        upx=False,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, data, name="mdsgui", upx=False)
if sys.platform == "darwin":
    BUNDLE(folder, name="mdsgui.app", icon=str(icon), version=version("mdsgui"))
