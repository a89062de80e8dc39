"""Files with a project of version 3, as they were released. They must open whole in every later release."""

import json
import shutil

import pytest
from project.test_version_1 import fields_of, holds

import mdsgui
from mdsgui.briefs.questions import QuestionSet
from mdsgui.project.state import load_project, save_project


@pytest.fixture
def path(data, tmp_path):
    return shutil.copytree(data / "stored/v3", tmp_path / "v3") / "bridge.mdsgui"


def test_a_project_opens_whole_and_its_edits_apply(path):
    old = fields_of(path)
    project = load_project(path)
    save_project(project, path)
    assert load_project(path) == project
    assert list(project.seen.names) == old.pop("seen")
    for scoped, now in zip(old["sections"], project.sections, strict=True):
        assert list(now.scope.known.names) == scoped["scope"].pop("known")
    saved, first = old["sections"][0]["section"], project.sections[0].section
    added = saved["insertions"].pop()
    assert first.words > saved.pop("words") and first.edits[-1].pinned
    assert [key.text for key in first.arrangement] == [added["after"]["text"], added["row"]["text"]]
    saved["edits"].append({"sentence": added["row"]})
    del saved["arrangement"]
    assert holds(fields_of(path), old)

    price, _, general = mdsgui.brief(path).to_dict()["sections"]
    [note], row = price["notes"], price["sentences"][-1]
    assert row["kind"] == "row" and "rows" not in price
    assert "6.4 million pounds" in price["sentences"][note["after"] - 1]["text"] and "5.2" in row["text"]
    assert "5-traders-survey.txt" not in json.dumps(general)


def test_its_questions_open_whole(path):
    questions = path.with_suffix(".mdsquestions")
    assert holds(QuestionSet.load(questions).model_dump(mode="json"), fields_of(questions))


def test_a_section_that_was_limited_to_new_files_still_is(path):
    fields = json.loads(path.read_bytes())
    fields["sections"][2]["scope"] |= {"known": fields["seen"][:-1], "since": None}
    path.write_text(json.dumps(fields), "utf-8")
    assert [each.source for each in mdsgui.brief(path).summaries[2].documents] == fields["seen"][-1:]
