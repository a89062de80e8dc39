import shutil
import subprocess
import sys

import pytest

from mdsgui.models.catalogue import EMBEDDER, MODELS, RERANKER


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("MDSGUI_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("MDSGUI_OFFLINE", "1")
    return tmp_path / "data"


def models_command(*arguments):
    command = [sys.executable, "-m", "mdsgui", "models", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_another_machines_data_folder_gives_every_model(data, installed_models):
    assert "MDSGUI_OFFLINE" in models_command().stderr
    added = models_command(installed_models)
    assert all(str(data / model.folder_name) in added.stdout for model in MODELS)
    assert models_command().returncode == 0


def test_a_damaged_model_is_named_and_the_others_are_added(data, installed_models, tmp_path):
    for model in (EMBEDDER, RERANKER):
        shutil.copytree(installed_models / model.folder_name, tmp_path / "given" / model.title)
    (tmp_path / "given" / EMBEDDER.title / "model.bin").write_bytes(b"")
    done = models_command(tmp_path / "given")
    assert done.returncode and "The embedding model was not added" in done.stderr
    assert done.stdout == f"The reranking model is in {data / RERANKER.folder_name}.\n"


def test_a_folder_without_models_is_refused(data, sample):
    done = models_command(sample)
    assert done.returncode and "does not hold" in done.stderr
