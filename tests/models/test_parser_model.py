import asyncio
import datetime
import hashlib
import io
import json
import shutil
import ssl
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mdsgui.models import parser_model
from mdsgui.models.installing import conda, store
from mdsgui.models.installing.download import PinnedFile
from mdsgui.models.parser_model import (
    ParserUnavailable,
    add_parser_model,
    ensure_parser_model,
    find_parser_model,
)
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import Progress

NESTED = "site-packages/en_core_web_sm/en_core_web_sm-3.8.0"


@pytest.fixture(scope="module")
def real_model():
    return ensure_parser_model()


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A machine with no model. Returns its data folder."""
    monkeypatch.setenv("MDSGUI_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("MDSGUI_OFFLINE", raising=False)
    monkeypatch.setitem(sys.modules, "en_core_web_sm", None)
    monkeypatch.setattr(parser_model, "resource", lambda name: tmp_path / "bundle" / name)
    monkeypatch.setattr(store, "_fetch_failures", {})
    return tmp_path / "data"


def hollow_model(folder, version="3.8.0"):
    for part in parser_model._PARTS:
        (folder / part).parent.mkdir(parents=True, exist_ok=True)
        (folder / part).touch()
    (folder / "meta.json").write_text(json.dumps({"lang": "en", "name": "core_web_sm", "version": version}))
    return folder


@pytest.fixture
def channel(data, tmp_path, monkeypatch):
    """A local server in the channel's place, with a small package whose checksum is pinned."""
    package = io.BytesIO()
    with tarfile.open(fileobj=package, mode="w:bz2") as archive:
        archive.add(hollow_model(tmp_path / "packed"), NESTED)
    state = SimpleNamespace(body=package.getvalue(), requests=0, answering=threading.Event())
    state.answering.set()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests += 1
            if state.body is not None and state.answering.is_set():
                self.send_response(200)
                self.end_headers()
                self.wfile.write(state.body)
            state.answering.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(conda, "_url", lambda *_: f"http://127.0.0.1:{server.server_port}/")
        pinned = PinnedFile("model-1-0.tar.bz2", len(state.body), hashlib.sha256(state.body).hexdigest())
        monkeypatch.setattr(parser_model, "_PACKAGE", pinned)
        yield state
        state.answering.set()
        server.shutdown()


def test_prefers_an_installed_package_then_the_bundle_then_the_data_folder(data, tmp_path, monkeypatch):
    assert find_parser_model() is None
    for folder in (data / "en_core_web_sm-3.8", tmp_path / "bundle" / "en_core_web_sm-3.8"):
        assert hollow_model(folder) == find_parser_model()
    installed = hollow_model(tmp_path / NESTED)
    (installed.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    monkeypatch.delitem(sys.modules, "en_core_web_sm")
    assert find_parser_model() == installed
    hollow_model(installed, version="3.7.1")
    assert find_parser_model() == tmp_path / "bundle" / "en_core_web_sm-3.8"


def test_fetches_once_with_progress_and_leaves_nothing_else(channel, data):
    labels = []
    model = ensure_parser_model(Progress(lambda label, *_: labels.append(label)))
    assert ensure_parser_model() == model == find_parser_model()
    assert (channel.requests, set(data.iterdir())) == (1, {model, data / "unfinished"})
    assert labels[0].startswith("Downloading")


def test_fetches_from_inside_an_event_loop_and_over_a_broken_copy(channel, data):
    (hollow_model(data / "en_core_web_sm-3.8") / "parser" / "model").unlink()

    async def in_a_notebook():
        return ensure_parser_model()

    assert asyncio.run(in_a_notebook()) == find_parser_model()


def test_keeps_the_model_that_another_running_copy_installed_meanwhile(channel, data):
    def other_copy(*_):
        (hollow_model(data / "en_core_web_sm-3.8") / "theirs").touch()

    assert (ensure_parser_model(Progress(other_copy)) / "theirs").exists()


@pytest.mark.parametrize("cause", ["checksum", "could not be downloaded", "did not answer"])
def test_a_failure_names_its_cause_and_the_remedy_and_is_not_retried(channel, monkeypatch, cause):
    channel.body = b"something else" if cause == "checksum" else None
    if cause == "did not answer":
        channel.answering.clear()
        monkeypatch.setattr(conda, "_STALL_SECONDS", 0.2)
    with pytest.raises(ParserUnavailable, match=f"{cause}.*Add models from folder.*mdsgui parser FOLDER"):
        ensure_parser_model()
    monkeypatch.setattr(conda, "_url", lambda *_: pytest.fail("tried again"))
    with pytest.raises(ParserUnavailable, match=cause):
        ensure_parser_model()
    assert find_parser_model() is None


def self_signed(path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    now = datetime.datetime.now(datetime.UTC)
    day = datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem = serialization.Encoding.PEM
    path.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        + builder.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return path


@pytest.mark.parametrize(
    ("shakes_hands", "cause"),
    [(True, "certificate .* not be verified .self.signed"), (False, "could not be downloaded")],
)
def test_a_bad_certificate_is_told_from_no_connection(data, tmp_path, monkeypatch, shakes_hands, cause):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(self_signed(tmp_path / "server.pem"))
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        if shakes_hands:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        else:
            server.verify_request = lambda *_: False
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.setenv(name, "127.0.0.1")
        monkeypatch.setattr(conda, "_url", lambda *_: f"https://127.0.0.1:{server.server_port}/")
        try:
            with pytest.raises(ParserUnavailable, match=cause):
                ensure_parser_model()
        finally:
            server.shutdown()


def test_a_cancelled_fetch_may_be_tried_again(channel):
    channel.answering.clear()
    progress = Progress(lambda *_: progress.cancel.set())
    with pytest.raises(Cancelled):
        ensure_parser_model(progress)
    channel.answering.set()
    assert ensure_parser_model() == find_parser_model()


def test_offline_forbids_fetching(channel, monkeypatch):
    monkeypatch.setenv("MDSGUI_OFFLINE", "1")
    with pytest.raises(ParserUnavailable, match="MDSGUI_OFFLINE"):
        ensure_parser_model()
    assert channel.requests == 0


def test_works_without_rattler(channel, monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler.package_streaming", None)
    with pytest.raises(ParserUnavailable, match="cannot download"):
        ensure_parser_model()


def test_a_data_folder_that_cannot_be_written_is_named(channel, data):
    data.touch()
    with pytest.raises(ParserUnavailable, match="data cannot be written"):
        ensure_parser_model()


def test_adds_a_model_from_an_unpacked_archive_in_place_of_a_damaged_one(real_model, data, tmp_path):
    hollow_model(data / "en_core_web_sm-3.8")
    shutil.copytree(real_model, tmp_path / "unpacked" / NESTED)
    added = add_parser_model(tmp_path / "unpacked")
    assert added == find_parser_model()
    assert set(data.iterdir()) == {added, data / "drafts"}
    assert (added / "parser" / "model").read_bytes() == (real_model / "parser" / "model").read_bytes()


@pytest.mark.parametrize(
    ("version", "cause"), [(None, "does not hold"), ("3.5.0", "does not hold"), ("3.8.0", "damaged")]
)
def test_refuses_a_folder_without_a_usable_model(data, tmp_path, version, cause):
    if version:
        hollow_model(tmp_path / "given", version)
    with pytest.raises(ParserUnavailable, match=cause):
        add_parser_model(tmp_path / "given")
    assert find_parser_model() is None
