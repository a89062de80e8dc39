import datetime
import json
import os
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.project.state import Project, load_project, save_project
from mdsgui.support.locations import data_folder

Button = QMessageBox.StandardButton
SAVE_AS = Button.Save
REPLACE = Button.Yes


def set_query(analyst, query):
    analyst.type(analyst.window.bench.controls.query, query)


def saved_query(path):
    return load_project(path).settings.section.query


def banner_text(analyst):
    return "\n".join(analyst.window.bench.banner.texts)


def abandon(analyst):
    """Close the window, but leave its recovery copy behind as a killed process would."""
    analyst.qtbot.waitUntil(lambda: any(data_folder().glob("recovery/*.json")))
    [copy] = data_folder().glob("recovery/*.json")
    content = copy.read_bytes()
    analyst.answers.append(Button.Discard)
    analyst.window.close()
    copy.write_bytes(content)
    return copy


@pytest.fixture
def project_file(analyst, sample, tmp_path):
    path = tmp_path / "bridge.mdsgui"
    save_project(Project.new().with_paths([sample]), path)
    analyst.menu("Open project", path)
    return path


def test_export_spares_a_skipped_file(analyst, sample):
    (sample / "empty.csv").write_text("id,comment\n", "utf-8")
    analyst.open(sample)
    analyst.menu("Sentences as CSV", sample / "empty.csv")
    assert (sample / "empty.csv").read_text("utf-8") == "id,comment\n"
    assert "never overwritten" in banner_text(analyst)


def test_saving_over_another_windows_save_asks_first(analyst, project_file, tmp_path):
    first = analyst.window
    analyst.start()
    analyst.menu("Open project", project_file)
    first.bench.session.edit("Query", first.bench.session.project.with_settings(query="theirs"))
    assert first.bench.files.save()
    set_query(analyst, "mine")
    analyst.menu("Save project", Button.Cancel)
    assert "bridge.mdsgui" in analyst.asked[-1]
    assert analyst.window.isWindowModified()
    analyst.menu("Save project", SAVE_AS, tmp_path / "other.mdsgui")
    assert saved_query(project_file) == "theirs"
    assert saved_query(tmp_path / "other.mdsgui") == "mine"


def test_only_a_change_that_would_be_lost_is_asked_about(analyst, project_file):
    project_file.write_text("{", "utf-8")
    set_query(analyst, "one")
    analyst.menu("Save project", REPLACE)
    set_query(analyst, "two")
    os.utime(project_file, (0, 0))
    analyst.menu("Save project")
    project_file.unlink()
    analyst.menu("Save project")
    assert len(analyst.asked) == 1
    assert saved_query(project_file) == "two"


@pytest.mark.parametrize("saved_since", [False, True])
def test_a_recovery_copy_is_named_and_knows_whether_its_project_moved_on(analyst, project_file, saved_since):
    set_query(analyst, "recovered")
    moment = datetime.datetime(2021, 3, 4, 15, 6).timestamp()
    os.utime(abandon(analyst), (moment, moment))
    if saved_since:
        save_project(load_project(project_file).with_settings(query="newer"), project_file)
    analyst.start()
    assert "“bridge”" in banner_text(analyst)
    assert "4 March 2021 at 15:06" in banner_text(analyst)
    analyst.remedy("Restore")
    analyst.menu("Save project", *([Button.Cancel] if saved_since else []))
    assert saved_query(project_file) == ("newer" if saved_since else "recovered")


def test_version_1_opens_and_asks_before_saving(analyst, project_file, sample):
    model = {"name": "mine", "weights": {"astar": {"salience": 1}}, "threshold": 0.4}
    project = {"sources": [str(sample)], "baseline": model, "settings": {"model": model, "query": "old"}}
    fields = {"format": "mdsgui recovery", "version": 1, "project": project, "path": str(project_file)}
    (data_folder() / "recovery").mkdir(exist_ok=True)
    (data_folder() / "recovery" / "old.json").write_text(json.dumps(fields), "utf-8")
    analyst.start()
    analyst.remedy("Restore")
    analyst.menu("Save project", REPLACE)
    assert len(analyst.asked) == 1
    assert saved_query(project_file) == "old"


def test_recovered_work_is_discarded_only_after_a_yes(analyst, project_file):
    set_query(analyst, "recovered")
    copy = abandon(analyst)
    analyst.start()
    analyst.remedy("Discard", Button.No)
    assert copy.exists()
    analyst.remedy("Discard", Button.Yes)
    assert not copy.exists()


def test_a_damaged_recovery_copy_can_be_discarded(analyst):
    copy = data_folder() / "recovery" / "damaged.json"
    copy.parent.mkdir()
    copy.write_text("{", "utf-8")
    analyst.start()
    assert "damaged or is not JSON" in banner_text(analyst)
    analyst.remedy("Discard")
    assert not copy.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_folder_name_that_is_not_utf_8_is_recovered_saved_and_remembered(analyst, sample, tmp_path):
    folder = sample.rename(sample.with_name(os.fsdecode(b"caf\xe9")))
    analyst.window.bench.files.open_paths([folder])
    set_query(analyst, "ferry")
    text = analyst.wait().text
    abandon(analyst)
    analyst.start()
    assert analyst.remedy("Restore").text == text
    analyst.menu("Save project", tmp_path / "kept.mdsgui")
    assert load_project(tmp_path / "kept.mdsgui").paths == [folder]
    analyst.window.close()
    analyst.start()
    recent = analyst.window.bench.welcome.recent
    recent.activated.emit(recent.model().index(1, 0))
    assert analyst.wait()
    assert analyst.session.project.paths == [folder]


def test_one_missing_file_blocks_nothing_and_locate_adds_no_others(analyst, sample, tmp_path):
    first, second, third, *_ = sorted(sample.iterdir())
    analyst.window.bench.files.open_paths([first, second, third])
    analyst.wait()
    (tmp_path / "moved").mkdir()
    moved = second.rename(tmp_path / "moved" / second.name)
    third.unlink()
    assert len(analyst.menu("Refresh").collection.documents) == 1
    analyst.remedy("Locate…", sample)
    assert analyst.session.project.paths == [first, second, third]
    assert f"Not found in {sample}: {second.name}, {third.name}." in banner_text(analyst)
    assert len(analyst.remedy("Locate…", moved.parent).collection.documents) == 2
    assert analyst.session.project.paths == [first, moved, third]
    analyst.remedy("Remove from project")
    assert analyst.session.project.paths == [first, moved]
    assert "is not there any more" not in banner_text(analyst)


@pytest.fixture
def held_search(analyst, sample):
    """The summary for a new query cannot start until this event is set."""
    analyst.open(sample)
    release = threading.Event()
    analyst.session.tasks.start("hold", WorkQueue.SUMMARY, lambda _: release.wait())
    analyst.session.edit("Query", analyst.session.project.with_settings(query="ferry"))
    yield release
    release.set()


def test_quitting_finishes_an_export_that_waits_for_its_search(analyst, held_search, tmp_path):
    analyst.start_menu("Sentences as JSON", tmp_path / "out.json")
    analyst.answers.append(Button.Discard)
    held_search.set()
    assert analyst.window.close()
    assert json.loads((tmp_path / "out.json").read_bytes())["query"] == "ferry"


def test_the_window_stays_to_show_that_its_last_export_failed(analyst, held_search, tmp_path):
    analyst.start_menu("Sentences as JSON", tmp_path / "nowhere" / "out.json")
    held_search.set()
    assert not analyst.window.close()
    assert "Cannot save" in banner_text(analyst)
    analyst.answers.append(Button.Discard)
    assert analyst.window.close()


def test_giving_up_on_quitting_leaves_the_export_running(analyst, held_search, tmp_path):
    analyst.start_menu("Sentences as JSON", tmp_path / "out.json")
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().findChild(QPushButton).click())
    assert not analyst.window.close()
    held_search.set()
    analyst.wait()
    assert (tmp_path / "out.json").exists()


def test_the_recent_list_can_be_cleared(analyst, sample):
    analyst.open(sample)
    analyst.start()
    assert analyst.window.bench.welcome.recent.isVisible()
    assert "sample" in (data_folder() / "window.ini").read_text("utf-8")
    analyst.menu("Clear recent")
    assert not analyst.window.bench.welcome.recent.isVisible()
    assert "sample" not in (data_folder() / "window.ini").read_text("utf-8")


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
@pytest.mark.parametrize(("mode", "expected"), [(None, 0o700), (0o755, 0o755), (0o1777, 0o1777)])
def test_the_recent_list_is_private(analyst, tmp_path, monkeypatch, mode, expected):
    data = tmp_path / "data"
    if mode:
        data.mkdir()
        data.chmod(mode)
        (data / "window.ini").touch(0o644)
    monkeypatch.setenv("MDSGUI_DATA", str(data))
    analyst.start()
    analyst.window.close()
    assert data.stat().st_mode & 0o7777 == expected
    assert (data / "window.ini").stat().st_mode & 0o777 == 0o600
