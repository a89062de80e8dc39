"""The title of a brief that was given none. The reports are model-written."""

import pytest

import mdsgui
from mdsgui.briefs.brief import Brief
from mdsgui.project import keeping, sections
from mdsgui.project.state import Project, save_project

REPORTS = {
    "a.md": "# Orrin annual report 2022\n\nWe sell cheese in three countries. We employ 410 people.\n",
    "b.md": "# Norvik annual report 2023\n\nWe build ferries at two yards. Our oldest yard is in Lenholt.\n",
}
STAFF = "How many people does Orrin employ?"


@pytest.fixture
def reports(tmp_path):
    (folder := tmp_path / "docs").mkdir()
    for name, text in REPORTS.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.mark.parametrize(
    ("unanswered", "title"),
    [
        ("What dividend did Norvik pay?", "Norvik and Orrin"),
        ("What dividend did Halden pay?", "Findings from 1 document"),
        ("How many people does each company employ?", "Findings from 1 document"),
        ("What dividend did Orrin pay?", "Orrin, 2022"),
        ("What dividend was paid?", "Orrin, 2022"),
    ],
)
def test_it_names_no_subject_alone_if_others_are_asked_about(reports, tmp_path, unanswered, title):
    project = sections.ask(Project.new().with_paths([reports]), [unanswered, STAFF])
    save_project(project, path := tmp_path / "asked.mdsgui")
    brief = mdsgui.brief(path)
    assert brief.to_dict()["title"] == title
    assert {each.source.name for each in brief.citations()} == {"a.md"}
    save_project(keeping.as_shown(project, brief.sections, ()), path)
    reopened = mdsgui.brief(path)
    assert not reopened.summaries and reopened.full_title == title


def test_a_grid_asks_about_the_rows_without_an_answer_too(reports):
    grid = mdsgui.grid(reports, queries="How many people are employed?")
    assert {line.source for line in grid.lines()} == {"a.md"}
    assert Brief.of(grid).full_title == "Norvik and Orrin"
