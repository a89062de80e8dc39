"""No file among the inputs is written over, whichever way it is named."""

import os
import shutil
import subprocess
import sys

import pytest

from mdsgui import MdsguiError
from mdsgui.project.state import Project, load_project, save_project
from mdsgui.support.locations import resource

VERDICT = "The jury convicted Martin Hale of embezzling pension funds from the Dunmore foundry.\n"
SURVEY = """id,pros,cons
1,The battery lasts for days and days.,The screen is dim in the sun outside.
2,The case is strong and quite light.,The charger gets hot after an hour.
"""


@pytest.fixture
def documents(folder_of):
    folder = folder_of(VERDICT, VERDICT)
    (folder / "survey.csv").write_text(SURVEY, "utf-8")
    (folder / "empty.csv").write_text("id,comment\n", "utf-8")
    (folder / "slides.pptx").write_bytes(b"unread")
    return folder


def run(*arguments):
    command = [sys.executable, "-m", "mdsgui", *map(str, arguments), "--trim", "none"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def assert_refused(target, *arguments):
    before = target.read_bytes()
    done = run(*arguments)
    assert target.read_bytes() == before
    assert done.returncode == 1
    [only_line] = done.stderr.splitlines()  # work that had begun would have reported more
    assert "never overwritten" in only_line


@pytest.mark.parametrize("name", ["2.txt", "survey.csv", "empty.csv", "slides.pptx"])
def test_output_spares_copies_and_skipped_files(documents, name):
    assert_refused(documents / name, "summarize", documents, "--output", documents / name)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_output_spares_an_input_under_another_name(documents, tmp_path, link):
    link(documents / "survey.csv", tmp_path / "other.csv")
    assert_refused(tmp_path / "other.csv", "summarize", documents, "--output", tmp_path / "other.csv")


def test_output_spares_an_input_named_through_a_folder_that_is_not_there(documents):
    detour = documents / "nowhere" / ".." / "1.txt"
    assert_refused(documents / "1.txt", "summarize", documents, "--output", detour)


def test_an_earlier_output_is_replaced_unless_it_has_become_an_input(documents, tmp_path):
    inside = documents / "brief.md"
    assert run("summarize", documents, "--output", inside).returncode == 0
    assert_refused(inside, "summarize", documents, "--output", inside)
    outside = tmp_path / "brief.md"
    outside.write_text("old", "utf-8")
    run("summarize", documents, "--output", outside)
    assert "Martin Hale" in outside.read_text("utf-8")


def test_output_spares_the_model_file(documents, tmp_path):
    model = shutil.copyfile(resource("models", "general.json"), tmp_path / "mine.json")
    assert_refused(model, "summarize", documents, "--model", model, "--output", model)


def test_training_spares_its_corpus(tmp_path):
    corpus = shutil.copytree(resource("corpus"), tmp_path / "corpus", copy_function=shutil.copyfile)
    reference = next(corpus.glob("*/references/*"))
    assert_refused(reference, "train", corpus, "--output", reference)


def test_a_project_among_its_documents_replaces_only_a_project(documents):
    project = Project.new().with_paths([documents])
    save_project(project, documents / "work.mdsgui")
    save_project(project.with_settings(words=77), documents / "work.mdsgui")
    assert load_project(documents / "work.mdsgui").settings.section.words == 77
    (documents / "notes.mdsgui").write_text(VERDICT, "utf-8")
    for name in ("notes.mdsgui", "survey.csv"):
        with pytest.raises(MdsguiError, match="never overwritten"):
            save_project(project, documents / name)
