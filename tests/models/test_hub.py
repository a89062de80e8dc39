"""A small BERT model on a local server stands in for the hub, as the published weights are not kept."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import huggingface_hub.constants
import numpy as np
import pytest
import safetensors.numpy
from mdsgui.language.models import hub as hub_module

from mdsgui.models.installing import store
from mdsgui.models.installing.download import PinnedFile
from mdsgui.models.installing.hub import HubModel
from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import Progress

WIDTH = 32
WORDS = 20_000  # enough for the weights to pass two megabytes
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
    return tmp_path / "data"


@pytest.fixture
def hub(data, monkeypatch):
    """Each of `faults` spoils one request for the weights."""
    state = SimpleNamespace(requests=[], faults=[], stalled=threading.Semaphore(0), resume=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self)
            name = self.path.removeprefix(f"/maker/small/resolve/{MODEL.revision}/")
            fault = state.faults.pop(0) if state.faults and name == "model.safetensors" else None
            body = FILES[name][::-1] if fault == "garbled" else FILES[name]
            self.send_response(503 if fault == "refused" else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:-1])
            if fault == "stalled":
                state.stalled.release()
                state.resume.wait()
            if fault != "cut":
                self.wfile.write(body[-1:])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # clients hang up on purpose
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("HF_ENDPOINT", endpoint)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.setenv(name, "127.0.0.1")
        huggingface_hub.close_session()  # a session keeps the proxies that it began with
        yield state
        huggingface_hub.close_session()
        state.resume.set()
        server.shutdown()


def holds_only_the_model(data):
    return {path.name for path in data.iterdir()} == {MODEL.folder_name, "drafts"}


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
    assert sent <= {"host", "accept", "accept-encoding", "connection", "user-agent", "x-amzn-trace-id"}
    assert not any(";" in request.headers["User-Agent"] for request in hub.requests)


@pytest.mark.parametrize("fault", ["cut", "garbled"])
def test_a_broken_download_is_fetched_again(hub, fault):
    hub.faults = [fault]
    assert store.ensure(MODEL) == store.find(MODEL)
    assert len(hub.requests) == len(FILES) + 1


@pytest.mark.parametrize(("faults", "cause"), [(["garbled"] * 2, "checksum"), (["refused"], "status 503")])
def test_a_lasting_failure_is_named_and_not_tried_again(hub, data, faults, cause):
    hub.faults = list(faults)
    for _ in range(2):
        with pytest.raises(ModelFault, match=cause):
            store.ensure(MODEL)
    assert [path.name for path in data.iterdir()] == ["drafts"]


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
    assert [path.name for path in data.iterdir()] == ["drafts"]


def test_what_a_killed_download_left_is_removed(hub, data):
    hub.faults = ["stalled"]
    with start_fetching() as process:
        stalled = hub.stalled.acquire(timeout=60)
        process.kill()
    assert stalled and list(data.glob("*/config.json"))
    store.ensure(MODEL)
    assert holds_only_the_model(data)


def test_two_processes_may_fetch_at_once(hub, data):
    hub.faults = ["stalled"] * 2
    processes = [start_fetching(), start_fetching()]
    assert all(hub.stalled.acquire(timeout=60) for _ in processes)
    hub.resume.set()
    assert [process.wait() for process in processes] == [0, 0]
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
