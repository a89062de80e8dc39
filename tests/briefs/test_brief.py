import csv
import io
import json
import subprocess
import sys

import docx
import lxml.html
import markdown_it
import pypdfium2
import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.briefs.questions import questions_in
from mdsgui.project import sections
from mdsgui.project.locked import without_quotes_from
from mdsgui.project.state import Project, load_project, save_project
from mdsgui.summary.options import Format
from mdsgui.summary.settings import DocumentPart, Edit, Note, RowPlace, SentenceKey

QUERIES = ["Why did the bridge close?", "What will repairs cost?", "How are shops affected?"]
REPORT = """# Harbour report

## Piers

The north pier was rebuilt in stone during the summer. Its lamps were replaced with brighter ones.

| Pier | Cost |
|---|---|
| North | 5 million |

## Ferries

The ferry carried ninety thousand passengers in the year. Fares were held at two pounds a crossing.
"""
MARKUP = "=1+1 <b>bold</b> *star* #heading[x] $y$"


def command(*arguments):
    call = [sys.executable, "-m", "mdsgui", "brief", *map(str, arguments)]
    return subprocess.run(call, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/report.md").write_text(REPORT, "utf-8")
    return Project.new().with_paths([tmp_path / "docs"])


def brief_of(project, tmp_path):
    save_project(project, tmp_path / "kept.mdsgui")
    return mdsgui.brief(tmp_path / "kept.mdsgui")


@pytest.mark.parametrize("mode", ["astar", "mdt"])
def test_later_sections_repeat_only_their_answer_and_leave_earlier_ones_alone(sample, mode):
    brief = mdsgui.brief(sample, queries=[*QUERIES, QUERIES[1]], words=60, mode=mode).to_dict()
    _, cost, _, again = ([quote["original"] for quote in each["sentences"]] for each in brief["sections"])
    assert set(cost) & set(again) == {cost[0]}
    assert (
        brief["sections"][0]["text"] == mdsgui.summarize(sample, query=QUERIES[0], words=60, mode=mode).text
    )
    assert "6.4 million" in brief["sections"][1]["text"]
    cited = [quote["source"] for section in brief["sections"] for quote in section["sentences"]]
    assert [(each["number"], each["source"]) for each in brief["sources"]] == list(
        enumerate(dict.fromkeys(cited), 1)
    )


def test_the_same_claim_is_a_repeat_and_another_years_figure_is_not(folder_of):
    folder = folder_of(
        "The harbour earned 4 million pounds from mooring fees in 2020.",
        "In 2020, the harbour earned £4m from mooring fees.",
        "The harbour earned 7 million pounds from mooring fees in 2021.",
    )
    years = ["What did the harbour earn in 2020?", "What did the harbour earn in 2021?", ""]
    first, second, third = mdsgui.brief(folder, queries=years, words=13).sections
    assert "2020" in first.summary.text and "7 million" in second.summary.text
    assert third.problem == "Nothing is new: each sentence that could be quoted stands in an earlier section."
    assert third.problem in render(mdsgui.brief(folder, queries=years, words=13), Format.TEXT).decode()


def test_only_an_answer_quotes_again_what_it_leans_on(folder_of):
    interest = "Interest expense rose to four million pounds in the year."
    folder = folder_of(
        f"{interest} This was attributable to the credit agreement. Staff numbers were flat all year."
    )
    project = Project.new().with_settings(query="interest expense", words=10)
    project = sections.add(project).with_settings(query="credit agreement", words=40, min_words=1)
    first, second = brief_of(project.with_paths([folder]), folder.parent).sections
    assert first.summary.text == interest and second.summary.text.startswith(f"{interest} This was")
    _, general = brief_of(project.with_settings(query="").with_paths([folder]), folder.parent).sections
    assert general.summary.text == "Staff numbers were flat all year."


def test_the_command_gives_what_python_does(sample):
    done = command(
        sample,
        "--query",
        QUERIES[0],
        "--query",
        QUERIES[1],
        "--title",
        "Bridge",
        "--words",
        50,
        "--format",
        "json",
    )
    assert (
        json.loads(done.stdout) == mdsgui.brief(sample, query=QUERIES[:2], title="Bridge", words=50).to_dict()
    )
    assert [section["heading"] for section in json.loads(done.stdout)["sections"]] == QUERIES[:2]
    assert "at least one query" in command(sample).stderr


def test_a_saved_project_has_its_edits_and_guards_its_documents(data, project, tmp_path):
    old = json.loads(command(data / "stored/v1/bridge.mdsgui", "--format", "json").stdout)
    [section] = old["sections"]
    assert "Queues of up to" in section["text"] and "About 21,000 vehicles cross" not in section["text"]
    save_project(project, tmp_path / "kept.mdsgui")
    assert "“words” cannot be given too" in command(tmp_path / "kept.mdsgui", "--words", 250).stderr
    assert command(tmp_path / "kept.mdsgui", "--output", tmp_path / "docs/report.md").returncode == 1
    assert (tmp_path / "docs/report.md").read_text("utf-8") == REPORT


def test_a_project_of_version_2_opens(project, tmp_path):
    project = project.with_settings(query="ferry")
    save_project(project, path := tmp_path / "kept.mdsgui")
    fields = json.loads(path.read_bytes())
    fields |= {"version": 2, "settings": {**fields.pop("sections")[0], "method": fields.pop("method")}}
    del fields["saves"], fields["settings"]["scope"]["known"]
    path.write_text(json.dumps(fields), "utf-8")
    assert load_project(path) == project


def test_a_part_is_all_that_counts(project, tmp_path):
    part = DocumentPart(source="report.md", headings=("Ferries",))
    [section] = brief_of(sections.add_part(project, part), tmp_path).sections
    assert (
        section.shown.heading == "Ferries"
        and "ferry carried" in section.summary.text
        and "pier" not in section.summary.text
    )
    with pytest.raises(mdsgui.MdsguiError, match="no text under the heading “Gone”"):
        brief_of(sections.add_part(project, part.changed(headings=("Gone",))), tmp_path)


def words_of(format, data):
    if format is Format.DOCX:
        return "\n".join(each.text for each in docx.Document(io.BytesIO(data)).element.xpath("//w:p"))
    if format is Format.PDF:
        return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    if format is Format.MARKDOWN:
        data = markdown_it.MarkdownIt().render(data.decode()).encode()
    return data.decode() if format is Format.TEXT else lxml.html.fromstring(data.decode()).text_content()


@pytest.fixture
def annotated(project):
    ferry = SentenceKey(source="report.md", text="The ferry carried ninety thousand passengers in the year.")
    row = SentenceKey(source="report.md", text="North | 5 million", row=RowPlace(start=0))
    insertions = (
        Note(after=ferry, text=f"mine {MARKUP}"),
        Note(after=ferry.changed(text="It has left."), text="orphan"),
    )
    return project.changed(title=f"title {MARKUP}").with_settings(
        heading=f"heading {MARKUP}",
        query="ferry passengers",
        insertions=insertions,
        edits=[Edit(sentence=row, pinned=True)],
        arrangement=[row],
    )


@pytest.mark.parametrize("format", [Format.TEXT, Format.MARKDOWN, Format.HTML, Format.DOCX, Format.PDF])
def test_notes_and_rows_keep_their_places_and_text_stays_text(annotated, tmp_path, format):
    words = " ".join(words_of(format, render(brief_of(annotated, tmp_path), format)).split())
    in_order = [
        f"title {MARKUP}",
        f"heading {MARKUP}",
        "ferry passengers",
        "5 million",
        "The ferry carried",
        f"Analyst’s note: mine {MARKUP}",
        "Analyst’s note: orphan",
        "Sources",
    ]
    places = [words.index(each) for each in in_order]
    assert places == sorted(places)


def test_notes_are_no_quotes_in_tables(annotated, tmp_path):
    brief = brief_of(annotated, tmp_path)
    rows = list(csv.DictReader(io.StringIO(render(brief, Format.CSV).decode())))
    assert [row["status"] for row in rows if not row["original"]] == ["analyst's note"] * 2
    [section] = brief.to_dict()["sections"]
    assert "mine" not in section["text"] and section["notes"][0]["text"] == f"mine {MARKUP}"
    assert section["sentences"][section["notes"][0]["after"] - 1]["text"].startswith("The ferry carried")
    styles = {
        each.text: each.style.name
        for each in docx.Document(io.BytesIO(render(brief, Format.DOCX))).paragraphs
    }
    assert (styles[f"title {MARKUP}"], styles[f"heading {MARKUP}"]) == ("Title", "Heading 1")


def test_a_changed_row_is_reported_and_never_quoted(annotated, tmp_path):
    (tmp_path / "docs/report.md").write_text(REPORT.replace("5 million", "6 million"), "utf-8")
    (tmp_path / "docs/draft.md").write_text(REPORT, "utf-8")
    [section] = brief_of(annotated, tmp_path).to_dict()["sections"]
    assert "million" not in section["text"] and "is no longer in report.md" in section["notices"][-1]


@pytest.mark.parametrize("name", ["old/report.md", "renamed.md"])
def test_notes_and_rows_follow_their_sentences_to_another_file(annotated, tmp_path, name):
    pier = SentenceKey(source="report.md", text="The north pier was rebuilt in stone during the summer.")
    order = (pier, *annotated.settings.section.arrangement)
    project = annotated.with_settings(
        query="", insertions=(Note(after=pier, text="mine"),), arrangement=order
    )
    before = [item.entry.text for item in brief_of(project, tmp_path).sections[0].shown.lines]
    assert before[:3] == [pier.text, "mine", "North — Cost: 5 million"] and before[3:]
    (tmp_path / "docs/old").mkdir()
    (tmp_path / "docs/report.md").rename(tmp_path / "docs" / name)
    [section] = brief_of(project, tmp_path).sections
    assert [item.entry.text for item in section.shown.lines] == before and not section.summary.lost_edits


def test_a_recovery_copy_has_no_word_of_a_locked_file_in_any_section(annotated):
    part = DocumentPart(source="report.md", headings=("Ferries",))
    widened = sections.add_part(annotated, part).with_settings(part=None)
    project = sections.add(sections.add_part(widened, part))
    kept = without_quotes_from(project, {"report.md"}, saved=Project.new()).model_dump_json()
    assert "orphan" in kept and not any(words in kept for words in ("ninety", "5 million", "Ferries"))
    assert without_quotes_from(project, {"report.md"}, saved=project) == project


def test_saved_questions_hold_no_quotes_and_go_to_another_folder(annotated, sample, tmp_path):
    sections.questions_of(annotated.with_settings(words=40)).save(path := tmp_path / "mine.mdsquestions")
    assert "ninety" not in path.read_text("utf-8")
    [section] = json.loads(command(sample, "--questions", path, "--format", "json").stdout)["sections"]
    assert section["heading"] == f"heading {MARKUP}" and "ferry" in section["text"] and section["words"] <= 40


@pytest.mark.parametrize(
    ("pasted", "questions"),
    [
        ("Questions:\r\n1. Who?\r\n2) Why?\r\n\r\n• When", ["Who?", "Why?", "When"]),
        ("cost\nsafety\n", ["cost", "safety"]),
        (
            "Describe how the bridge was closed and what the council\ndid about it.",
            ["Describe how the bridge was closed and what the council did about it."],
        ),
    ],
)
def test_a_pasted_list(pasted, questions):
    assert questions_in(pasted) == questions
