"""spaCy's English model, which is not on PyPI and so comes from conda-forge."""

import importlib.util
import json
import shutil
from pathlib import Path

from mdsgui.models.installing import store
from mdsgui.models.installing.conda import fetch_package
from mdsgui.models.installing.download import PinnedFile
from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import resource
from mdsgui.support.progress import SILENT, Progress

_NAME = "en_core_web_sm"
_SERIES = "3.8"
_PACKAGE = PinnedFile(
    f"spacy-model-{_NAME}-3.8.0-pyhd8ed1ab_0.conda",
    12_733_133,
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)
_PARTS = ("config.cfg", "tokenizer", "tok2vec/model", "tagger/model", "parser/model", "ner/model")


class ParserUnavailable(MdsguiError):
    """There is no usable parser model, so nothing can be trimmed."""

    @classmethod
    def because(cls, cause: str) -> "ParserUnavailable":
        return cls(
            f"The English parser is not available: {cause}. To add it, unpack spaCy's {_NAME} {_SERIES} "
            'and choose "Model > Add models from folder…", or run "mdsgui parser FOLDER".'
        )


class _ParserModel:
    title = "English parser"
    folder_name = f"{_NAME}-{_SERIES}"

    def shipped_copies(self) -> list[Path]:
        """The installed package, then the desktop bundle's copy."""
        package = importlib.util.find_spec(_NAME)
        installed = [Path(package.origin).parent] if package and package.origin else []
        return list(filter(None, map(self._within, [*installed, resource(self.folder_name)])))

    def is_in(self, folder: Path) -> bool:
        try:
            meta = json.loads((folder / "meta.json").read_bytes())
            matches = f"{meta['lang']}_{meta['name']}-{meta['version']}".startswith(f"{_NAME}-{_SERIES}.")
            return matches and all((folder / part).is_file() for part in _PARTS)
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def fetch(self, scratch: Path, progress: Progress) -> Path:
        model = self._within(fetch_package(self.title, "noarch", _PACKAGE, scratch, progress))
        assert model  # the checksum fixes the contents
        return model

    def take_from(self, folder: Path, scratch: Path, progress: Progress) -> Path | None:
        model = self._within(folder)
        if model is None:
            return None
        progress.report(f"Installing the {self.title}")
        import spacy

        try:
            spacy.load(model)
        except Exception as error:  # each damaged file fails in its own reader's way
            raise ModelFault(f"the copy in {folder} is damaged") from error
        return shutil.copytree(model, scratch / "model", copy_function=shutil.copyfile)

    def _within(self, folder: Path) -> Path | None:
        """Wheels, source archives and conda packages nest the model up to three folders deep."""
        patterns = ("", f"{_NAME}*/", f"*/{_NAME}*/", f"*/{_NAME}/{_NAME}*/")
        found = (meta.parent for pattern in patterns for meta in sorted(folder.glob(f"{pattern}meta.json")))
        return next(filter(self.is_in, found), None)


PARSER = _ParserModel()


def find_parser_model() -> Path | None:
    return store.find(PARSER)


def ensure_parser_model(progress: Progress = SILENT) -> Path:
    try:
        return store.ensure(PARSER, progress)
    except ModelFault as fault:
        raise ParserUnavailable.because(str(fault)) from fault


def add_parser_model(folder: Path | str) -> Path:
    """Copy the model in this folder, or in an archive unpacked there, into the data folder."""
    try:
        added = store.add(PARSER, Path(folder))
    except ModelFault as fault:
        raise ParserUnavailable(f"The {PARSER.title} was not added: {fault}.") from fault
    if added is None:
        raise ParserUnavailable(f"{folder} does not hold a complete, unpacked copy of {_NAME} {_SERIES}.")
    return added
