"""Files as release 0.1.0 saved them. They must open whole in every later release."""

import json
import shutil

import pytest

import mdsgui
from mdsgui.documents.collection import read_collection
from mdsgui.gui.state.recovery import Unsaved
from mdsgui.project.state import load_project, save_project
from mdsgui.summary.models.library import load_model, load_object_type
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.training.corpus import read_corpus
from mdsgui.training.examples import examples_folder


@pytest.fixture
def stored(data, tmp_path, monkeypatch):
    folder = shutil.copytree(data / "stored/v1", tmp_path / "v1")
    monkeypatch.setenv("MDSGUI_DATA", str(folder / "data"))
    monkeypatch.setenv("MDSGUI_OFFLINE", "1")
    return folder


def fields_of(path):
    fields = json.loads(path.read_bytes())
    del fields["format"], fields["version"]
    return fields


def holds(new, old):
    """Whether everything in `old` is in `new`, which may have more."""
    if isinstance(old, dict):
        return all(
            name in new and holds(new[name], value) for name, value in old.items() if name != "version"
        )
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_project_opens_whole_and_its_edits_apply(stored):
    old = fields_of(stored / "bridge.mdsgui")
    project = load_project(stored / "bridge.mdsgui")
    save_project(project, stored / "again.mdsgui")
    new = fields_of(stored / "again.mdsgui")
    assert load_project(stored / "again.mdsgui") == project
    [only] = new["sections"]
    new["settings"] = new["method"] | only["scope"] | only["section"]
    assert holds(new, old)

    settings = project.settings.with_fields(trim="none")
    summary = SectionRun(AnalysedCollection(read_collection(project.paths))).summarize(settings)
    assert not summary.lost_edits and len(summary.documents) == 6
    assert "About 21,000 vehicles cross" not in summary.text
    pinned = [quote.text for quote in summary.sentences if summary.status(quote) == "pinned"]
    assert [text[:18] for text in pinned] == ["The Regional Roads", "Queues of up to th"]


def test_a_recovery_copy_opens_through_the_same_migrations(stored):
    object_type = fields_of(stored / "data/object-types/bridge.json")
    project = fields_of(stored / "bridge.mdsgui")
    project["settings"]["model"]["object_type"] = object_type
    copy = {"format": "mdsgui recovery", "version": 1, "project": project, "path": None}
    (stored / "copy.json").write_text(json.dumps(copy), "utf-8")
    settings = Unsaved.load(stored / "copy.json").project.settings
    assert settings.section == load_project(stored / "bridge.mdsgui").settings.section
    assert settings.method.model.object_type == load_object_type("bridge")


def test_a_model_an_object_type_and_examples_open_whole(stored):
    assert holds(load_model("mine").model_dump(mode="json"), fields_of(stored / "data/models/mine.json"))
    assert holds(load_object_type("bridge").model_dump(), fields_of(stored / "data/object-types/bridge.json"))
    assert [topic.name for topic in read_corpus(examples_folder()).topics] == ["bridge", "traders"]


def test_a_newer_model_inside_a_project_and_a_damaged_old_project_are_refused(stored):
    path = stored / "bridge.mdsgui"
    old = json.loads(path.read_bytes())
    save_project(load_project(path), path)
    fields = json.loads(path.read_bytes())
    fields["baseline"]["version"] = 99
    for changed, cause in ((fields, "baseline: .*newer version"), (old | {"settings": []}, "damaged")):
        path.write_text(json.dumps(changed), "utf-8")
        with pytest.raises(mdsgui.MdsguiError, match=cause):
            load_project(path)
