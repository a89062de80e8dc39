import os
import shutil
from pathlib import Path

import pytest

from mdsgui.documents.collection import read_collection
from mdsgui.documents.sources import loading as reading
from mdsgui.models import encoders
from mdsgui.models.catalogue import MODELS, fetch_models
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Settings
from mdsgui.support.locations import resource
from mdsgui.support.workers import attempt

os.environ["QT_QPA_PLATFORM"] = os.environ.get("MDSGUI_TEST_PLATFORM", "offscreen")

SHARED = Path(__file__).resolve().parents[2] / "shared"
# These need no pretrained model, and `--core` runs them without any.
CORE = (
    *("support/", "search/test_astar", "language/test_sentences", "corpus/test_copies", "training/test_mert"),
    *("training/test_rouge", "training/test_past_summaries", "documents/test_real_habits"),
    *(
        "documents/test_plain_text",
        "documents/test_structure",
        "documents/test_tables",
        "documents/test_clauses",
    ),
    "claims/test_changes",
)


def pytest_addoption(parser):
    parser.addoption(
        "--core", action="store_true", help="Only the quick tests that need no pretrained model."
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--core"):
        items[:] = [item for item in items if item.nodeid.removeprefix("tests/").startswith(CORE)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A test of the research material that skips itself beside it would hide that it no longer runs."""
    report = yield
    if report.skipped and "shared" in item.fixturenames and SHARED.is_dir():
        report.outcome = "failed"
        report.longrepr = f"It was skipped although the research material is there: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def installed_models(tmp_path_factory, pytestconfig):
    """A data folder of the tests' own that holds the real models, fetched if need be."""
    folder = tmp_path_factory.mktemp("data")
    if pytestconfig.getoption("--core"):
        os.environ["MDSGUI_OFFLINE"] = "1"
        return folder
    installation = fetch_models(multilingual=True)
    installation.raise_failures()
    for model, original in installation.folders.items():
        shutil.copytree(original, folder / model.folder_name)
    return folder


@pytest.fixture(autouse=True)
def private_folders(installed_models, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MDSGUI_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("MDSGUI_DATA", str(installed_models))
    models = {installed_models / model.folder_name for model in MODELS}
    for left_over in set(installed_models.iterdir()) - models:
        shutil.rmtree(left_over) if left_over.is_dir() else left_over.unlink()


@pytest.fixture
def without_models(tmp_path_factory, monkeypatch):
    """A machine that has never had the models, and no network."""
    monkeypatch.setenv("MDSGUI_DATA", str(tmp_path_factory.mktemp("bare")))
    monkeypatch.setenv("MDSGUI_OFFLINE", "1")
    monkeypatch.setattr(encoders, "_loaded", {})


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the research material is not beside the checkout")
    return SHARED


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent / "data"


def copy_of_sample(folder):
    """Its text files, which a test may change. The PDF would start a worker process in each test."""
    only_text = shutil.ignore_patterns("*.pdf")
    return shutil.copytree(resource("sample"), folder, ignore=only_text, copy_function=shutil.copyfile)


@pytest.fixture
def sample(tmp_path):
    return copy_of_sample(tmp_path / "work" / "sample")


@pytest.fixture
def section_run():
    return SectionRun(AnalysedCollection(read_collection(sorted(resource("sample").glob("*.txt")))))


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


@pytest.fixture
def mixed(tmp_path, folder_of):
    """The sample, and two small model-written stories."""
    copy_of_sample(tmp_path / "mixed/bridge")
    folder_of(
        "Astronomers at the Kestrel observatory found a comet beyond Jupiter. The comet has a long tail "
        "of dust.",
        "A comet seen from the Kestrel observatory will pass Jupiter, astronomers said. Telescopes show "
        "its dust tail.",
        name="mixed/sky",
    )
    folder_of(
        "Beekeepers in Lenholt lost half of their hives to mites. Honey harvests were the poorest in a "
        "decade.",
        "Mites have killed bees in hives across Lenholt, beekeepers reported. Honey is now scarce at "
        "markets.",
        name="mixed/hive",
    )
    return tmp_path / "mixed"


@pytest.fixture
def in_process(monkeypatch):
    """Stands in for the workers, which start slowly and cannot see a patch. Lists the files sent."""
    sent = []

    def map_here(function, items, *_):
        sent.extend(item.path.name for item in items)
        return [attempt(function, item) for item in items]

    monkeypatch.setattr(reading, "map_in_workers", map_here)
    return sent
