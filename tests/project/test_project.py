import json
import shutil

import pytest

from mdsgui.documents.collection import read_collection
from mdsgui.features.mode import Mode
from mdsgui.project import edits
from mdsgui.project.state import Project, load_project, save_project
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun

FERRY = "Bus routes 4, 9 and 12 will stop at both ferry landings."


def run(project):
    return SectionRun(AnalysedCollection(read_collection(project.paths))).summarize(project.settings)


def key_of(project, source):
    return SectionRun(AnalysedCollection(read_collection(project.paths))).analysis.finder.key(source)


def find(summary, text):
    return next(quote for quote in summary.candidates() if quote.text == text)


@pytest.fixture
def project(sample):
    return Project.new().with_paths([sample]).with_settings(words=60)


@pytest.mark.parametrize("mode", list(Mode))
def test_the_search_fills_in_around_pins_and_exclusions(project, mode):
    project = project.with_settings(mode=mode)
    first = run(project)
    project = edits.pin(project, first, find(first, FERRY), True)
    summary = run(edits.exclude(project, first, first.sentences[0], True))
    assert FERRY in summary.text and first.sentences[0].original not in [
        q.original for q in summary.sentences
    ]
    assert 48 <= summary.words <= 60
    assert summary.status(find(summary, first.sentences[0].original)) == "excluded by you"
    assert edits.pin(project, run(project), find(first, FERRY), False).settings.section.edits == ()


def test_a_pin_that_cannot_fit_is_explained(project):
    first = run(project)
    summary = run(edits.pin(project, first, find(first, FERRY), True).with_settings(words=10))
    assert summary.words <= 10 and "it has 12 words and 10 are left" in summary.notices[0]


def test_a_chosen_trim_holds_even_with_trimming_off(project):
    first = run(project.with_settings(words=400))
    trimmed = next(quote for quote in first.candidates() if quote.trims)
    assert trimmed.text in run(edits.pin(project, first, trimmed, True).with_settings(trim="none")).text


def test_an_excluded_document_is_as_good_as_absent(project, sample):
    first = run(project)
    excluded = run(edits.exclude_documents(project, [key_of(project, first.sentences[0].source)]))
    (sample / first.sentences[0].source).unlink()
    assert excluded.text == run(project).text != first.text


def test_next_best_summaries_differ_and_fall_in_score(project):
    pages = [run(project.with_settings(alternative=number)) for number in range(4)]
    scores = [sum(quote.score for quote in page.sentences) for page in pages]
    assert len({page.text for page in pages}) == 4 and scores == sorted(scores, reverse=True)


def test_edits_follow_their_sentences_and_lost_ones_are_listed(project, sample, tmp_path):
    first = run(project)
    project = edits.pin(project, first, find(first, FERRY), True)
    project = edits.exclude_documents(project, [key_of(project, "1-courier-closure.txt")])
    save_project(project, sample.parent / "work.mdsgui")
    moved = shutil.move(sample.parent, tmp_path / "elsewhere")
    notice = (moved / "sample/6-travel-notice.txt").rename(moved / "sample/renamed.txt")
    (moved / "sample/1-courier-closure.txt").rename(moved / "sample/old news.txt")
    notice.write_text(
        notice.read_text("utf-8").replace("A free", "Timetables are posted at the quay. A free"), "utf-8"
    )

    reopened = load_project(moved / "work.mdsgui")
    summary = run(reopened)
    assert FERRY in summary.text and not summary.lost_edits
    assert "old news.txt" not in summary._pool.index.document_numbers
    notice.unlink()
    assert [*run(reopened).lost_edits.values()] == [
        f"The pinned sentence “{FERRY}” is no longer in 6-travel-notice.txt."
    ]
    assert reopened.settings == project.settings


def test_version_1_opens(sample):
    model = {"name": "mine", "weights": {"astar": {"salience": 1, "trims": "-Infinity"}}, "threshold": 0.4}
    pinned = {"sentence": {"source": "6-travel-notice.txt", "text": FERRY}, "pinned": True}
    settings = {"model": model, "words": 40, "edits": [pinned]}
    fields = {
        "format": "mdsgui project",
        "version": 1,
        "sources": ["sample"],
        "baseline": model,
        "settings": settings,
    }
    (sample.parent / "old.mdsgui").write_text(json.dumps(fields), "utf-8")
    assert FERRY in run(load_project(sample.parent / "old.mdsgui")).text


def left_in(project):
    return [document.text for document in run(project).documents]


def test_an_unticked_row_that_changed_is_reported_and_no_other_takes_its_place(data, tmp_path):
    table = shutil.copyfile(data / "untick/before.csv", tmp_path / "reviews.csv")
    project = Project.new().with_paths([table])
    project = edits.exclude_documents(project, [key_of(project, "reviews.csv#2")])
    shutil.copyfile(data / "untick/after.csv", table)
    assert len(left_in(project)) == 4
    assert "reviews.csv#2 has changed or gone" in run(project).to_dict()["notices"][-1]
    table.write_text(table.read_text("utf-8").replace("0101", "0100"), "utf-8")
    assert len(left_in(project)) == 3 and "Ann Lee" not in " ".join(left_in(project))


@pytest.mark.parametrize(
    ("after", "excluded"),
    [
        (["Zed,SAME", "Ann,SAME", "Bob,SAME", "Cy,OTHER"], {"t.csv#3", "t.csv#4"}),
        (["Cyril,OTHER", "Ann,SAME", "Robert,SAME"], {"t.csv#1"}),
    ],
)
def test_rows_with_the_same_text_are_told_apart_by_their_other_cells(tmp_path, after, excluded):
    def write(rows):
        text = "\n".join(["name,review", *rows]).replace("SAME", "The battery died within a week.")
        (tmp_path / "t.csv").write_text(text.replace("OTHER", "The screen is bright and clear."), "utf-8")

    write(["Ann,SAME", "Bob,SAME", "Cy,OTHER"])
    project = Project.new().with_paths([tmp_path])
    project = edits.exclude_documents(project, [key_of(project, f"t.csv#{row}") for row in (2, 3)])
    write(after)
    summary = run(project)
    assert set(summary._analysis.split) - set(summary._pool.index.document_numbers) == excluded
    assert len(summary.lost_edits) == 2 - len(excluded)


def test_as_many_equal_rows_stay_unticked_as_were(tmp_path):
    rows = ["review", *["The battery died within a week."] * 3]
    (tmp_path / "t.csv").write_text("\n".join(rows), "utf-8")
    project = Project.new().with_paths([tmp_path])
    project = edits.exclude_documents(project, [key_of(project, f"t.csv#{row}") for row in (1, 2)])
    (tmp_path / "t.csv").write_text(
        "\n".join([rows[0], "The box came quickly and whole.", *rows[1:]]), "utf-8"
    )
    assert left_in(project) == ["The box came quickly and whole.", rows[1]]
