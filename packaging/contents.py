"""Which Python modules and data files go into the bundle."""

import pkgutil
import re
import sys
from importlib import metadata, util
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller import isolated
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from mdsgui.models.catalogue import fetch_models
from mdsgui.models.installing.pretrained import PretrainedModel
from mdsgui.models.parser_model import PARSER

Models = dict[PretrainedModel, Path]
ROOT = Path(__file__).resolve().parents[1]

# Required by mdsgui or its dependencies, but only for work that the bundle never does.
_UNUSED_DISTRIBUTIONS = {
    *("py-rattler", "cloudpathlib", "smart-open"),  # downloading the parser and the OCR model
    *("hf-xet", "fsspec"),  # the hub's other ways to transfer files
    *("setuptools", "spacy-legacy", "spacy-loggers"),  # packaging and training spaCy models
    "dateparser",  # htmldate's extensive search
    "rich",  # typer's coloured help
    "joblib",  # nltk's parallel preprocessing
}
_UNUSED_MODULES = [
    *("readline", "_gdbm", "_dbm"),  # these link to GPL and other copyleft libraries
    *("tkinter", "curses", "_curses", "pydoc_data", "lib2to3", "distutils", "test"),
    *("spacy.tests", "thinc.tests", "srsly.tests"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "lxml.objectify", "lxml.isoschematron"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtTest", "PySide6.QtUiTools"),
]
# Their compiled modules import one another where PyInstaller cannot see it.
_COMPILED_PACKAGES = ("scipy", "spacy", "thinc", "srsly", "blis", "cymem", "preshed", "murmurhash")
# It imports its own modules by name, on first use.
_LAZY_PACKAGES = ("huggingface_hub",)
_UNUSED_DATA = re.compile(
    r"\.(pyx|pxd|pxi|pyi|c|cpp|h|hh)$|^(spacy|thinc|srsly)/tests/|^PySide6/(Qt/)?translations/"
    r"|\.dist-info/(RECORD|direct_url\.json|sboms/)"
    r"|^nltk_data/"  # PyInstaller collects whatever corpora the building machine has
)


def models() -> Models:
    """All but the multilingual one, in their installed form."""
    installation = fetch_models()
    installation.raise_failures()
    return installation.folders


def modules(models: Models) -> tuple[list[str], list[str]]:
    """Those to add, because they are imported by name, and those to leave out."""
    loaded = set(_loaded_modules(str(models[PARSER])))
    added = [
        *collect_submodules("mdsgui", lambda name: name != "mdsgui.__main__"),
        *sorted(name for name in loaded if name.partition(".")[0] in (*_COMPILED_PACKAGES, *_LAZY_PACKAGES)),
        *collect_submodules("spacy.lang", lambda name: name.endswith(".stop_words") or name.count(".") < 3),
    ]
    never_loaded = [name for name in _subpackages("scipy") if name not in loaded]
    return added, [*_UNUSED_MODULES, *never_loaded, *_foreign_modules()]


def data(models: Models) -> list[tuple[str, str]]:
    """Pairs of a source and its folder in the bundle."""
    package = metadata.distribution("mdsgui")
    description = next(file for file in package.files or () if file.name == "METADATA")
    return [
        (str(ROOT / "resources"), "mdsgui/resources"),
        (str(ROOT / "docs"), "mdsgui/docs"),
        *((str(folder), f"mdsgui/resources/{model.folder_name}") for model, folder in models.items()),
        (str(description.locate()), str(description.parent)),
        *collect_data_files("trafilatura"),
        *collect_data_files("py3langid"),
        # The small lists give background frequencies; the large one rejoins hyphenated words.
        *collect_data_files("wordfreq", includes=["data/small_*", "data/large_en.*"]),
        # Only trafilatura's older releases depend on justext.
        *(collect_data_files("justext") if "justext" in _needed_distributions() else []),
    ]


def is_unused_data(destination: str) -> bool:
    return bool(_UNUSED_DATA.search(Path(destination).as_posix()))


@isolated.decorate
def _loaded_modules(parser_model: str) -> list[str]:
    import sys

    import scipy.cluster.hierarchy
    import scipy.sparse
    import scipy.special  # noqa: F401
    import spacy
    from huggingface_hub import hf_hub_url  # noqa: F401

    spacy.load(parser_model)("Parsing imports the rest.")
    return [name for name, module in sys.modules.copy().items() if getattr(module, "__file__", None)]


def _subpackages(package: str) -> list[str]:
    top, *inner = package.split(".")
    folder = Path(util.find_spec(top).origin).parent.joinpath(*inner)
    return [f"{package}.{module.name}" for module in pkgutil.iter_modules([str(folder)]) if module.ispkg]


def _needed_distributions() -> set[str]:
    seen: set[tuple[str, str]] = set()
    waiting = [("mdsgui", "")]
    while waiting:
        name, extra = waiting.pop()
        if (name, extra) in seen or name in _UNUSED_DISTRIBUTIONS:
            continue
        seen.add((name, extra))
        for needed in map(Requirement, metadata.requires(name) or ()):
            if not needed.marker or needed.marker.evaluate({"extra": extra}):
                waiting += [(canonicalize_name(needed.name), each) for each in ("", *needed.extras)]
    return {name for name, _ in seen}


def _foreign_modules() -> list[str]:
    """Whatever else is installed, so that a library's optional import cannot draw it in."""
    needed = _needed_distributions()
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if module not in sys.stdlib_module_names and needed.isdisjoint(map(canonicalize_name, owners))
    ]
