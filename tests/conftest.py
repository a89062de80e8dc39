import os
import shutil
from pathlib import Path

import pytest

from mdsgui.documents.collection import read_collection
from mdsgui.language.parser_model import ensure_parser_model
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Settings
from mdsgui.support.locations import resource

os.environ["QT_QPA_PLATFORM"] = os.environ.get("MDSGUI_TEST_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def parser_copy(tmp_path_factory):
    """The real parser model, fetched if need be, in a data folder of the tests' own."""
    return shutil.copytree(ensure_parser_model(), tmp_path_factory.mktemp("data") / "en_core_web_sm-3.8")


@pytest.fixture(autouse=True)
def private_folders(parser_copy, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MDSGUI_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("MDSGUI_DATA", str(parser_copy.parent))
    for left_over in set(parser_copy.parent.iterdir()) - {parser_copy}:
        shutil.rmtree(left_over) if left_over.is_dir() else left_over.unlink()


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the research material is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent / "data"


@pytest.fixture
def sample(tmp_path):
    """A copy of the sample collection that a test may change."""
    return shutil.copytree(resource("sample"), tmp_path / "work" / "sample", copy_function=shutil.copyfile)


@pytest.fixture
def section_run():
    return SectionRun(AnalysedCollection(read_collection([resource("sample")])))


@pytest.fixture
def settings():
    return Settings.of(model=load_model("general"), words=100)


@pytest.fixture
def folder_of(tmp_path):
    def write(*texts, name="docs"):
        (tmp_path / name).mkdir(parents=True)
        for number, text in enumerate(texts, 1):
            (tmp_path / name / f"{number}.txt").write_text(text, "utf-8")
        return tmp_path / name

    return write
