"""A small BERT model on a local server stands in for the hub, as the published weights are not kept."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import huggingface_hub.constants
import numpy as np
import pytest
import safetensors.numpy

from mdsgui.models.installing import download, store
from mdsgui.models.installing import hub as hub_module
from mdsgui.models.installing.download import PinnedFile
from mdsgui.models.installing.hub import HubModel
from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import Progress

WIDTH = 32
WORDS = 20_000  # enough for the weights to pass two megabytes
WEIGHTS = "model.safetensors"
ENSURE = """
from mdsgui.models.installing import store
from mdsgui.models.installing.download import PinnedFile
from mdsgui.models.installing.hub import HubModel
store.ensure({!r})
"""


def published_files():
    layer = "encoder.layer.0"
    tables = {"word": WORDS, "token_type": 2, "position": 16}
    linears = ["pooler.dense", *(f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))]
    linears += [f"{layer}.{part}.dense" for part in ("attention.output", "intermediate", "output")]
    norms = [f"{part}.LayerNorm" for part in ("embeddings", f"{layer}.attention.output", f"{layer}.output")]
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, WIDTH) for name, rows in tables.items()}
    shapes |= {f"{name}.weight": (WIDTH, WIDTH) for name in linears}
    shapes |= {f"{name}.weight": WIDTH for name in norms}
    shapes |= {f"{name}.bias": WIDTH for name in linears + norms}
    random = np.random.default_rng(0)
    arrays = {name: random.random(shape, np.float32) for name, shape in shapes.items()}
    config = {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12, "vocab_size": WORDS}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": b"{}",
        "model.safetensors": safetensors.numpy.save(arrays),
    }


FILES = published_files()
PINS = [PinnedFile(name, len(body), hashlib.sha256(body).hexdigest()) for name, body in FILES.items()]
MODEL = HubModel("small model", "maker/small", "0123456789" * 4, *PINS)


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("MDSGUI_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("MDSGUI_OFFLINE", raising=False)
    monkeypatch.setattr(store, "_fetch_failures", {})
    monkeypatch.setattr(download, "_PAUSES_SECONDS", (0, 0, 0))
    return tmp_path / "data"


@pytest.fixture
def hub(data, monkeypatch):
    """Each of `faults` spoils one request for the weights. The server also acts as a proxy for itself."""
    state = SimpleNamespace(requests=[], faults=[], stalled=threading.Semaphore(0), resume=threading.Event())
    state.offsets = []  # from which the weights were asked for
    state.retry_after = ""

    class Handler(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            state.requests.append(self)
            self.send_error(407)

        def do_GET(self):
            state.requests.append(self)
            name = urlsplit(self.path).path.removeprefix(f"/maker/small/resolve/{MODEL.revision}/")
            fault = state.faults.pop(0) if state.faults and name == WEIGHTS else None
            offset = int(self.headers.get("Range", "0").removeprefix("bytes=").removesuffix("-"))
            if name == WEIGHTS:
                state.offsets.append(offset)
            if isinstance(fault, int):
                self.send_response(fault)
                self.send_header("Retry-After", state.retry_after)
                self.send_header("Location", self.path)
                self.end_headers()
            elif fault != "dropped":
                whole = {"garbled": FILES[name][::-1], "login page": b"Log in"}.get(fault, FILES[name])
                self.send_file(whole, 0 if fault in ("no ranges", "login page") else offset, fault)

        def send_file(self, whole, offset, fault):
            body = whole[offset:]
            self.send_response(206 if offset else 200)
            if offset:
                self.send_header("Content-Range", f"bytes {offset}-{len(whole) - 1}/{len(whole)}")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2])
            if fault == "stalled":
                state.stalled.release()
                state.resume.wait()
            if fault != "cut":
                self.wfile.write(body[len(body) // 2 :])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # clients hang up on purpose
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        state.endpoint = endpoint = f"http://127.0.0.1:{server.server_port}"
        template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("HF_ENDPOINT", endpoint)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.setenv(name, "127.0.0.1")
        yield state
        state.resume.set()
        server.shutdown()


def unfinished_files(data):
    return [path for path in data.glob("unfinished/*/**/*") if path.is_file()]


def holds_only_the_model(data):
    names = {path.name for path in data.iterdir()} - {"drafts", "unfinished"}
    return names == {MODEL.folder_name} and not unfinished_files(data)


def cancel_halfway(hub):
    hub.faults = ["stalled"]
    progress = Progress(lambda label, megabytes, total: megabytes and progress.cancel.set())
    with pytest.raises(Cancelled):
        store.ensure(MODEL, progress)


class NotedPauses(threading.Event):
    """A cancel flag that notes each wait, and does not wait."""

    def __init__(self):
        super().__init__()
        self.seconds = []

    def wait(self, timeout):
        self.seconds.append(timeout)


def set_proxy(monkeypatch, proxy, url, no_proxy=""):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv(f"{urlsplit(url).scheme.upper()}_PROXY", proxy)
    monkeypatch.setenv("NO_PROXY", no_proxy)
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


def publish(folder):
    folder.mkdir(parents=True)
    for name, body in FILES.items():
        (folder / name).write_bytes(body)
    return folder


def start_fetching():
    return subprocess.Popen([sys.executable, "-c", ENSURE.format(MODEL)], env=os.environ)


def test_fetches_once_with_progress_in_megabytes_and_keeps_only_the_small_form(hub, data):
    reports = []
    folder = store.ensure(MODEL, Progress(lambda *report: reports.append(report)))
    assert store.ensure(MODEL) == folder == store.find(MODEL)
    assert len(hub.requests) == len(FILES)
    assert {("Downloading the small model (MB)", done, 3) for done in (0, 2)} <= set(reports)
    assert sum(path.stat().st_size for path in folder.iterdir()) < MODEL.weights.size / 2
    assert holds_only_the_model(data)


def test_sends_no_token_and_nothing_about_the_machine(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    store.ensure(MODEL)
    sent = {name.lower() for request in hub.requests for name in request.headers}
    assert sent <= {"host", "accept", "accept-encoding", "connection", "user-agent"}
    assert not any(";" in request.headers["User-Agent"] for request in hub.requests)


@pytest.mark.parametrize("fault", ["cut", "garbled", "login page", 429, 500, 503])
def test_a_broken_download_is_fetched_again(hub, fault):
    hub.faults = [fault]
    assert store.ensure(MODEL) == store.find(MODEL)
    assert len(hub.requests) == len(FILES) + 1


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        (["garbled"] * 2, "checksum"),
        ([503] * 4, "status 503"),
        ([404], "status 404"),
        (["dropped"], "check the connection"),
        (["cut", *["dropped"] * 3], "check the connection"),
    ],
)
def test_a_lasting_failure_is_named_and_not_tried_again_until_the_user_asks(hub, data, faults, cause):
    hub.faults = list(faults)
    for _ in range(2):
        with pytest.raises(ModelFault, match=cause):
            store.ensure(MODEL)
    assert len(hub.offsets) == len(faults)
    store.forget_failures()
    store.ensure(MODEL)
    assert holds_only_the_model(data)


def test_a_download_goes_on_for_as_long_as_each_request_brings_more(hub):
    hub.faults = ["cut"] * 6
    store.ensure(MODEL)
    assert len(set(hub.offsets)) == len(hub.offsets) == 7


@pytest.mark.parametrize("faults", [[], ["no ranges"], [302]])
def test_a_cancelled_download_is_resumed(hub, data, faults):
    cancel_halfway(hub)
    hub.faults = list(faults)
    store.ensure(MODEL)
    assert min(hub.offsets[1:]) >= 1_000_000
    assert len(hub.requests) == len(FILES) + 1 + (302 in faults)
    assert holds_only_the_model(data)


def test_a_login_page_does_not_spoil_what_was_downloaded(hub):
    cancel_halfway(hub)
    hub.faults = ["login page"]
    store.ensure(MODEL)
    assert hub.offsets[1] == hub.offsets[-1] > 0


def test_a_damaged_partial_file_is_fetched_from_its_start(hub, data):
    cancel_halfway(hub)
    next(data.rglob(WEIGHTS)).write_bytes(b"damaged")
    store.ensure(MODEL)
    assert hub.offsets == [0, len("damaged"), 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_user_can_open_a_partial_file(hub, data):
    data.mkdir(mode=0o755)
    cancel_halfway(hub)
    assert (data / "unfinished").stat().st_mode & 0o077 == 0


def test_a_partial_file_goes_when_the_model_is_added_from_a_folder(hub, data, tmp_path):
    cancel_halfway(hub)
    store.add(MODEL, publish(tmp_path / "given"))
    assert holds_only_the_model(data)


def test_a_partial_file_goes_when_it_has_long_been_abandoned(hub, data):
    cancel_halfway(hub)
    old = (data / "unfinished" / MODEL.folder_name).rename(data / "unfinished" / "older-revision")
    store.ensure(MODEL)
    assert old.exists()
    for path in (old, *old.rglob("*")):
        os.utime(path, (0, 0))
    store.ensure(MODEL)
    assert not old.exists()


@pytest.mark.parametrize(("retry_after", "pauses"), [("", [1, 5]), ("3", [3, 5]), ("soon", [1, 5])])
def test_a_busy_server_is_given_growing_pauses_or_what_it_asks_for(hub, monkeypatch, retry_after, pauses):
    monkeypatch.setattr(download, "_PAUSES_SECONDS", (1, 5))
    hub.faults, hub.retry_after = [429, 503], retry_after
    flag = NotedPauses()
    store.ensure(MODEL, Progress(cancel=flag))
    assert flag.seconds == pauses


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_is_reported_and_not_waited_for(hub, as_date):
    hub.faults = [429]
    hub.retry_after = formatdate(time.time() + 3600, usegmt=True) if as_date else "3600"
    with pytest.raises(ModelFault, match=r"429.*try again in \d+ min"):
        store.ensure(MODEL, Progress(cancel=NotedPauses()))


def test_a_pause_can_be_cancelled(hub, monkeypatch):
    monkeypatch.setattr(download, "_PAUSES_SECONDS", (3600,))
    hub.faults = [503]
    progress = Progress(lambda label, *_: label.startswith("Waiting") and progress.cancel.set())
    with pytest.raises(Cancelled):
        store.ensure(MODEL, progress)
    assert hub.offsets == [0]


@pytest.mark.parametrize(("no_proxy", "is_proxied"), [("", True), ("127.0.0.1", False)])
def test_goes_through_the_proxy_unless_the_host_is_exempt(hub, monkeypatch, no_proxy, is_proxied):
    set_proxy(monkeypatch, hub.endpoint, hub.endpoint, no_proxy)
    store.ensure(MODEL)
    # Only a proxy is sent the whole address.
    assert {request.path.startswith("http://") for request in hub.requests} == {is_proxied}


def test_a_proxy_that_refuses_a_tunnel_is_named_without_its_password(hub, monkeypatch):
    proxy = hub.endpoint.replace("//", "//ida:made-up@")
    set_proxy(monkeypatch, proxy, hub.endpoint.replace("http", "https"))
    with pytest.raises(ModelFault, match=r"proxy.*407") as refusal:
        store.ensure(MODEL)
    [request] = hub.requests
    assert request.command == "CONNECT" and "Proxy-Authorization" in request.headers
    assert "made-up" not in str(refusal.value)


@pytest.mark.parametrize("damage", ["truncated", "garbled", "missing", "manifest"])
def test_a_damaged_installed_copy_is_fetched_again(hub, damage):
    weights = store.ensure(MODEL) / "model.bin"
    whole = weights.read_bytes()
    if damage == "missing":
        weights.unlink()
    elif damage == "manifest":
        weights.with_name("mdsgui-manifest.json").write_text("[")
    else:
        weights.write_bytes(whole[:-1] if damage == "truncated" else whole[::-1])
    store.ensure(MODEL)
    assert weights.read_bytes() == whole
    assert len(hub.requests) == 2 * len(FILES)


def test_a_stalled_download_and_a_thread_that_waits_for_it_can_be_cancelled(hub, data):
    hub.faults = ["stalled"]
    first = Progress()
    second = Progress()
    with ThreadPoolExecutor(2) as threads:
        downloading = threads.submit(store.ensure, MODEL, first)
        assert hub.stalled.acquire(timeout=60)
        waiting = threads.submit(store.ensure, MODEL, second)
        for progress, future in ((second, waiting), (first, downloading)):
            progress.cancel.set()
            assert isinstance(future.exception(timeout=60), Cancelled)
    assert store.find(MODEL) is None


def test_a_killed_download_is_resumed(hub, data):
    hub.faults = ["stalled"]
    with start_fetching() as process:
        while process.poll() is None and not any(path.stat().st_size for path in data.rglob(WEIGHTS)):
            time.sleep(0.01)
        process.kill()
    (data / "unfinished" / MODEL.folder_name / "model").mkdir()  # as a kill during the conversion leaves
    store.ensure(MODEL)
    assert len(hub.offsets) == 2 and hub.offsets[1] > 0
    assert holds_only_the_model(data)


def test_a_second_process_waits_for_the_first_and_can_be_cancelled(hub, data):
    hub.faults = ["stalled"]
    with start_fetching() as process:
        assert hub.stalled.acquire(timeout=60)
        impatient = Progress(lambda *_: impatient.cancel.set())
        with pytest.raises(Cancelled):
            store.ensure(MODEL, impatient)
        store.ensure(MODEL, Progress(lambda *_: hub.resume.set()))
    assert process.returncode == 0 and len(hub.requests) == len(FILES)
    assert store.find(MODEL, read_files=True) and holds_only_the_model(data)


@pytest.mark.parametrize("place", ["small", "hub/models--maker--small/snapshots/0123"])
def test_adds_the_published_files_from_a_folder(data, tmp_path, place):
    publish(tmp_path / "given" / place)
    assert store.add(MODEL, tmp_path / "given") == store.find(MODEL) == data / MODEL.folder_name


def test_refuses_published_files_that_differ(data, tmp_path):
    (publish(tmp_path / "given") / "model.safetensors").write_bytes(FILES["model.safetensors"][::-1])
    with pytest.raises(ModelFault, match="damaged"):
        store.add(MODEL, tmp_path / "given")
    assert store.find(MODEL) is None


def test_prefers_a_bundled_copy(data, tmp_path, monkeypatch):
    installed = store.add(MODEL, publish(tmp_path / "given"))
    bundled = shutil.copytree(installed, tmp_path / "bundle" / MODEL.folder_name)
    monkeypatch.setattr(hub_module, "resource", lambda name: tmp_path / "bundle" / name)
    assert store.find(MODEL) == bundled
