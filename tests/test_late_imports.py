"""Libraries that are slow to import are loaded only by the work that needs them."""

import subprocess
import sys

import pytest

from mdsgui.models.catalogue import fetch_models
from mdsgui.support.locations import resource

REPORT_AT_EXIT = "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules))\n"
COMMAND = "from mdsgui.cli import main; main()"
LAUNCH = """
import threading
from PySide6.QtWidgets import QApplication
from mdsgui.gui import app

def warm_up(progress, real=app._warm_up):
    real(progress)
    warm.set()

warm = threading.Event()
app._warm_up = warm_up
application = QApplication([])
window = app.open_window([])
while not warm.wait(0.01):
    application.processEvents()
window.close()
"""


def modules_loaded_by(code, *arguments):
    command = [sys.executable, "-c", REPORT_AT_EXIT + code, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return set(result.stdout.splitlines()[-1].decode().split())


@pytest.mark.parametrize(
    "arguments", [["--help"], ["summarize", resource("sample")]], ids=["help", "summarize"]
)
def test_a_command_that_scores_nothing_does_not_load_nltk(arguments):
    assert "nltk" not in modules_loaded_by(COMMAND, *arguments)


def test_launching_the_window_loads_neither_nltk_nor_the_models_for_questions():
    assert not {"nltk", "ctranslate2"} & modules_loaded_by(LAUNCH)


def test_the_first_keystroke_of_a_question_loads_its_models():
    fetch_models()
    typing = """
from mdsgui.models.readers import readers_are_loaded
window.bench.grid_bar.question.textEdited.emit("W")
while window.bench.session.tasks.busy():
    application.processEvents()
assert readers_are_loaded()
window.close()
"""
    assert "ctranslate2" in modules_loaded_by(LAUNCH.replace("window.close()\n", typing))


def test_a_summary_without_a_question_loads_only_the_models_that_compare_sources():
    checking = """
import mdsgui
from mdsgui.models import catalogue, encoders
mdsgui.summarize(sys.argv[1]).to_dict()
assert set(encoders._loaded) == {catalogue.EMBEDDER, catalogue.INFERENCE}
"""
    assert "ctranslate2" in modules_loaded_by(checking, resource("sample"))


def test_the_libraries_for_meaning_wait_until_the_models_are_loaded():
    libraries = {"ctranslate2", "tokenizers", "huggingface_hub", "safetensors"}
    imports = "from mdsgui.corpus import vectors\nfrom mdsgui.models import encoders\n"
    one_document = resource("sample", "7-courier-repairs.txt")  # so that no sources are compared
    asking = "encoders.encoders_are_installed()\n"
    assert not libraries & modules_loaded_by(imports + asking + COMMAND, "summarize", one_document)
    assert libraries & modules_loaded_by(imports + "encoders.load_encoders()") == {
        "ctranslate2",
        "tokenizers",
    }


def test_scoring_loads_nltk(data):
    folder = data / "rouge"
    assert "nltk" in modules_loaded_by(COMMAND, "rouge", folder / "summary.txt", folder / "a.txt")
