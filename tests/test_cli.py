import json
import os
import subprocess
import sys

import pytest

import mdsgui
from mdsgui.summary.models.library import load_model
from mdsgui.support.locations import resource

METRICS = ["rouge-1", "rouge-2", "rouge-su4", "rouge-l"]


def run(*arguments, **environment):
    command = [sys.executable, "-m", "mdsgui", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | environment, check=False
    )


def test_json_is_what_python_gives_and_skipped_files_go_to_standard_error(sample):
    (sample / "Zoë.bin").write_bytes(b"\0")
    done = run(
        "summarize",
        sample,
        "--query",
        "ferry",
        "--words",
        60,
        "--format",
        "json",
        "--candidates",
        PYTHONIOENCODING="ascii",
    )
    assert json.loads(done.stdout) == mdsgui.summarize(sample, query="ferry", words=60).to_dict(
        candidates=True
    )
    assert "Skipped Zoë.bin" in done.stderr and done.returncode == 0


def test_text_cites_and_the_output_name_picks_the_format(sample, tmp_path):
    assert (
        "[1]\n" in (text := run("summarize", sample, "--trim", "none").stdout) and "\nSources\n[1] " in text
    )
    assert run("summarize", sample, "--trim", "none", "--output", tmp_path / "brief.pdf").stdout == ""
    assert (tmp_path / "brief.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "arguments",
    [["summarize", "nowhere"], ["evaluate", "nowhere"], ["nowhere"], ["rouge", "nowhere", "nowhere"]],
)
def test_a_failure_is_one_line(arguments):
    done = run(*arguments)
    assert (
        done.returncode == 1
        and done.stdout == ""
        and done.stderr.count("\n") == 1
        and "nowhere" in done.stderr
    )


def test_train_then_compare(tmp_path):
    model, corpus = tmp_path / "mine.json", resource("corpus")
    assert "held out" in run("train", corpus, "--output", model, "--trim", "none").stderr
    assert load_model(model).name == "mine"
    done = run(
        "evaluate", corpus, "--model", model, "--against", "general", "--trim", "none", "--format", "json"
    )
    report = json.loads(done.stdout)
    assert list(report["mean"]) == list(report["topics"]["glassworks"]) == METRICS
    assert report["difference"]["rouge-2"]["low"] > 0 and report["difference"]["rouge-2"]["p"] < 0.01


def test_rouge(tmp_path):
    (tmp_path / "s.txt").write_text("Bridges closed today", "utf-16")
    (tmp_path / "r.txt").write_text("bridge closes", "utf-8")
    arguments = ["rouge", tmp_path / "s.txt", tmp_path / "r.txt", "--format", "json"]
    assert json.loads(run(*arguments).stdout)["rouge-2"] == pytest.approx(
        {"recall": 1, "precision": 0.5, "f": 2 / 3}
    )
    assert json.loads(run(*arguments, "--no-stem").stdout)["rouge-2"]["recall"] == 0


def test_help_loads_nothing_heavy():
    done = run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "summarize" in done.stdout and not any(
        name in done.stderr for name in ("numpy", "pydantic", "PySide6")
    )
