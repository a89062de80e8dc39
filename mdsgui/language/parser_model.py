"""Finding, fetching and installing spaCy's English model, which is not on PyPI."""

import hashlib
import importlib.util
import io
import json
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path

from mdsgui.support.errors import Cancelled, MdsguiError
from mdsgui.support.locations import data_folder, private_folder, resource
from mdsgui.support.progress import SILENT, Progress

_NAME = "en_core_web_sm"
_SERIES = "3.8"
_CHANNEL = "conda-forge"
_PACKAGE = f"spacy-model-{_NAME}-3.8.0-pyhd8ed1ab_0.conda"
_PACKAGE_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_PACKAGE_BYTES = 12_733_133
_STALL_SECONDS = 8.0
_PARTS = ("config.cfg", "tokenizer", "tok2vec/model", "tagger/model", "parser/model", "ner/model")

_fetching = threading.Lock()
_fetch_failure: str | None = None


class ParserUnavailable(MdsguiError):
    """There is no usable parser model, so nothing can be trimmed."""

    @classmethod
    def because(cls, cause: str) -> "ParserUnavailable":
        return cls(
            f"The English parser is not available: {cause}. To add it, unpack spaCy's {_NAME} {_SERIES} "
            'and choose "Model > Add parser from folder…", or run "mdsgui parser FOLDER".'
        )


def find_parser_model() -> Path | None:
    """The installed package, else the desktop bundle's copy, else the user's."""
    package = importlib.util.find_spec(_NAME)
    installed = [Path(package.origin).parent] if package and package.origin else []
    return next(filter(None, map(_model_within, [*installed, resource("parser"), _home()])), None)


def ensure_parser_model(progress: Progress = SILENT) -> Path:
    """Find the model or fetch it. A process tries the network once, unless it is cancelled."""
    global _fetch_failure
    with _fetching:
        if model := find_parser_model():
            return model
        if os.environ.get("MDSGUI_OFFLINE", "0") not in ("", "0"):
            raise ParserUnavailable.because("MDSGUI_OFFLINE forbids downloading it")
        if _fetch_failure is None:
            try:
                return _fetch(progress)
            except Cancelled:
                raise
            except MdsguiError as error:
                _fetch_failure = str(error).rstrip(".")
            except ImportError:
                _fetch_failure = "this copy of the program cannot download it"
            except Exception:  # rattler's errors have no common class, and their text is a request dump
                _fetch_failure = f"it could not be downloaded from {_CHANNEL}"
        raise ParserUnavailable.because(_fetch_failure)


def add_parser_model(folder: Path | str) -> Path:
    """Copy the model in this folder, or in an archive unpacked there, into the data folder."""
    model = _model_within(Path(folder))
    if model is None:
        raise ParserUnavailable(f"{folder} does not hold a complete, unpacked copy of {_NAME} {_SERIES}.")
    import spacy

    try:
        spacy.load(model)
    except Exception as error:  # each damaged file fails in its own reader's way
        raise ParserUnavailable(f"The parser model in {folder} is damaged.") from error
    with _staging() as stage:
        return _install(shutil.copytree(model, stage / "model", copy_function=shutil.copyfile), replace=True)


def _home() -> Path:
    return data_folder() / f"{_NAME}-{_SERIES}"


def _model_within(folder: Path) -> Path | None:
    """Wheels, source archives and conda packages nest the model up to three folders deep."""
    patterns = ("", f"{_NAME}*/", f"*/{_NAME}*/", f"*/{_NAME}/{_NAME}*/")
    found = (meta.parent for pattern in patterns for meta in sorted(folder.glob(f"{pattern}meta.json")))
    return next(filter(_is_model, found), None)


def _is_model(folder: Path) -> bool:
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        matches = f"{meta['lang']}_{meta['name']}-{meta['version']}".startswith(f"{_NAME}-{_SERIES}.")
        return matches and all((folder / part).is_file() for part in _PARTS)
    except (OSError, ValueError, KeyError, TypeError):
        return False


@contextmanager
def _staging() -> Iterator[Path]:
    """A scratch folder on the same disk as the model's home, so that installing is one rename."""
    try:
        with tempfile.TemporaryDirectory(prefix=".parser-", dir=private_folder(data_folder())) as stage:
            yield Path(stage)
    except OSError as error:
        raise ParserUnavailable(f"{data_folder()} cannot be written: {error.strerror or error}.") from error


def _install(staged: Path, *, replace: bool) -> Path:
    home = _home()
    try:
        if home.exists() and (replace or not _is_model(home)):
            home.rename(staged.with_name("replaced"))
        staged.rename(home)
    except OSError:
        if replace or not _is_model(home):  # otherwise another running copy got there first
            raise
    return home


def _fetch(progress: Progress) -> Path:
    from rattler.package_streaming import extract

    package = _download(_package_url(), progress)
    if hashlib.sha256(package).hexdigest() != _PACKAGE_SHA256:
        raise MdsguiError("the download did not match its checksum")
    with _staging() as stage:
        (stage / _PACKAGE).write_bytes(package)
        extract(stage / _PACKAGE, stage / "unpacked")
        model = _model_within(stage / "unpacked")
        assert model  # the checksum fixes the contents
        return _install(model, replace=False)


def _package_url() -> str:
    from rattler import Channel

    return f"{Channel(_CHANNEL).base_url}noarch/{_PACKAGE}"


def _download(url: str, progress: Progress) -> bytes:
    import asyncio

    from rattler import Client
    from rattler.package_streaming import download_to_writer

    received = io.BytesIO()
    size = 0
    last_growth = time.monotonic()
    # The loop gets a thread of its own because the caller, a notebook say, may already be running one.
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(download_to_writer(Client(), url, received))
        download = thread.submit(loop.run_until_complete, task)
        try:
            while not download.done():
                progress.report("Downloading the English parser (kB)", size // 1000, _PACKAGE_BYTES // 1000)
                wait([download], 0.1)
                if received.tell() > size:
                    size = received.tell()
                    last_growth = time.monotonic()
                elif time.monotonic() - last_growth > _STALL_SECONDS:
                    raise MdsguiError(f"{_CHANNEL} did not answer")
        finally:
            loop.call_soon_threadsafe(task.cancel)
    if download.exception() and (fault := _certificate_fault(url)):
        raise MdsguiError(
            f"the certificate offered for {_CHANNEL} could not be verified ({fault}); "
            "check the clock, and any proxy that inspects connections"
        )
    download.result()
    return received.getvalue()


def _certificate_fault(url: str) -> str | None:
    """rattler's errors leave out their cause, so ask again with a client whose errors do not."""
    import ssl
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    try:
        urlopen(Request(url, method="HEAD"), timeout=_STALL_SECONDS).close()
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", None)
        if isinstance(reason, ssl.SSLCertVerificationError):
            return reason.verify_message.rstrip(".")
    return None
