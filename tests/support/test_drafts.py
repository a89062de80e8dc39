import os
import subprocess
import sys

import pytest

from mdsgui.support.atomic import write_atomically
from mdsgui.support.drafts import remove_stray_drafts
from mdsgui.support.locations import data_folder
from mdsgui.training.examples import examples_folder

PAUSED_SAVE = """
import os, pathlib, sys
from mdsgui.training.examples import examples_folder
from mdsgui.support.drafts import remove_stray_drafts
from mdsgui.support.atomic import write_atomically
os.fsync = lambda descriptor: input("written\\n")
write_atomically(pathlib.Path(sys.argv[1]), b"private words")
"""
OPEN_WINDOW = """
from PySide6.QtWidgets import QApplication
from mdsgui.training.examples import examples_folder
from mdsgui.support.drafts import remove_stray_drafts
from mdsgui.gui.window import Window
application = QApplication([])
Window().close()
"""


@pytest.fixture
def saver(tmp_path):
    """A process that has written the draft of brief.txt, and waits for a line before it goes on."""
    command = [sys.executable, "-c", PAUSED_SAVE, tmp_path / "brief.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


def start_command_line():
    subprocess.run([sys.executable, "-m", "mdsgui", "--version"], capture_output=True, check=True)


def start_window():
    subprocess.run([sys.executable, "-c", OPEN_WINDOW], capture_output=True, check=True)


@pytest.mark.parametrize("start", [start_command_line, start_window])
def test_a_killed_save_leaves_no_copy_after_the_next_start(tmp_path, saver, start):
    bystander = tmp_path / f".{'0' * 32}.tmp"
    bystander.touch()
    saver.kill()
    saver.wait()
    assert len(list(tmp_path.iterdir())) == 2
    start()
    assert list(tmp_path.iterdir()) == [bystander]
    assert list(data_folder().glob("drafts/*")) == []


def test_a_live_save_keeps_its_draft(tmp_path, saver):
    start_command_line()
    saver.communicate(b"\n")
    assert (tmp_path / "brief.txt").read_bytes() == b"private words"
    assert list(data_folder().glob("drafts/*")) == []


def test_an_interrupted_save_leaves_no_copy(tmp_path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "brief.txt", b"private words")
    assert list(tmp_path.iterdir()) == []


def test_saving_needs_no_data_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MDSGUI_DATA", str(tmp_path / "file" / "data"))
    start_command_line()
    write_atomically(tmp_path / "brief.txt", b"words")
    assert (tmp_path / "brief.txt").read_bytes() == b"words"


def test_an_example_whose_saving_was_killed_is_removed():
    script = """
import os, pathlib
from mdsgui.training.examples import examples_folder
from mdsgui.support.drafts import remove_stray_drafts
from mdsgui.training.examples import save_example
pathlib.Path.rename = lambda *_: os._exit(9)
save_example("mine", [], "", "A private summary.")
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert list(examples_folder().iterdir())
    remove_stray_drafts()
    assert not list(examples_folder().iterdir())
