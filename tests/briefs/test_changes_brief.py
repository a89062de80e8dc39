"""Changes as a result: summarized, narrowed, asked of a folder, and exported."""

import io
import json
import shutil
import subprocess
import sys

import docx
import pypdfium2
import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.features.mode import Mode
from mdsgui.summary.options import Format
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import resource

pytestmark = pytest.mark.usefixtures("in_process")

DENIAL = "The supplier may not deliver in instalments."
POLISH = "Deliveries are accepted from 6 am to 2 pm on weekdays."


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(resource("sample-editions"), tmp_path / "terms")


@pytest.fixture
def editions(folder):
    return sorted(folder.iterdir())


@pytest.mark.parametrize("mode", Mode)
def test_subjects_duties_and_figures_come_before_polish_and_rolled_dates(editions, mode):
    summary = mdsgui.changes(*editions, words=55, mode=mode).summary
    quoted = " ".join(quote.text for quote in summary.sentences)
    assert "hilled goods" in quoted and DENIAL in quoted and "60 days" in quoted
    assert POLISH not in quoted and "2024" not in quoted
    denial = next(quote for quote in summary.sentences if quote.text == DENIAL)
    assert "Duty or denial" in dict(summary.score_parts(denial))
    roll = next(quote for quote in summary.candidates() if "January" in quote.text)
    assert "rolls a date" in summary.explain(roll).detail


def test_the_json_has_both_sides_and_what_went_never_reads_as_a_statement(editions):
    fields = mdsgui.changes(*editions).to_dict()
    by_kind = {change["kind"]: change for change in fields["changes"] if not change["date_roll"]}
    assert by_kind["added"]["old"] is None and by_kind["removed"]["new"] is None
    assert by_kind["reworded"]["old"]["cells"] == [{"head": "Amount", "value": "£150"}]
    assert by_kind["reworded"]["new"]["source"] == editions[1].name
    assert "Removed: Invoices may be sent by post." in fields["summary"]["text"]
    assert all(sentence["change"] and not sentence["disputes"] for sentence in fields["summary"]["sentences"])


def test_a_heading_narrows_whatever_its_number_and_an_unknown_one_names_the_nearest(editions):
    changes = mdsgui.changes(*editions, section="delivery").changes
    assert [change.new.text for change in changes] == [POLISH, DENIAL]
    assert "Nothing changed under “Orders”" in mdsgui.changes(*editions, section="Orders").verdict
    with pytest.raises(MdsguiError, match=r"nearest are “\d\. Delivery”"):
        mdsgui.changes(*editions, section="Delivry")


def test_a_question_narrows_by_meaning(editions):
    result = mdsgui.changes(*editions, query="refrigeration")
    texts = " ".join(change.passage.text for change in result.changes)
    assert "temperature log" in texts and "60 days" not in texts and "60 days" not in result.summary.text


def test_a_file_is_equal_to_itself_and_to_its_copy(editions, tmp_path):
    for other in (editions[0], shutil.copy(editions[0], tmp_path / editions[0].name)):
        fields = mdsgui.changes(editions[0], other).to_dict()
        assert (fields["relation"], fields["changes"], fields["summary"]["sentences"]) == ("equal", [], [])
    assert b"are equal" in render(mdsgui.changes(editions[0], editions[0]), Format.TEXT)


def test_what_cannot_be_compared_is_refused_with_the_cause(editions, folder):
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 nothing")
    for other, cause in ((folder, "is a folder"), (folder / "broken.pdf", "Cannot read broken.pdf")):
        with pytest.raises(MdsguiError, match=cause):
            mdsgui.changes(editions[0], other)


def test_a_folder_is_asked_what_changed_edition_by_edition(folder, editions):
    later = editions[1].read_text("utf-8").replace("2024", "2025").replace("between", "from")
    (folder / "supplier-terms-2025.md").write_text(later.replace("may not deliver", "must deliver"), "utf-8")
    summary = mdsgui.summarize(folder, query="What changed in the delivery?")
    assert summary.understood == ("Changes between editions", "Heading: Delivery")
    turns = [summary.group_of(quote) for quote in summary.sentences]
    assert turns == sorted(turns) and len(set(turns)) == 2 and "must deliver" in summary.sentences[-1].text
    only = mdsgui.summarize(folder, query="What changed in 2025?")
    assert [quote.text for quote in only.sentences] == ["The supplier must deliver in instalments."]
    cells = mdsgui.grid(folder, queries="What changed?", by="folder").to_dict()["rows"][0]["cells"]
    assert not any(sentence.get("change") for sentence in cells[0]["sentences"])


def test_without_editions_it_is_an_ordinary_question(sample):
    assert not mdsgui.summarize(sample, query="What changed at the bridge?", trim="none").understood


def test_exports_mark_insertions_and_deletions_by_more_than_colour(editions):
    editions[1].write_text(
        editions[1].read_text("utf-8") + " The \\<b\\>fee\\</b\\> is #1 \\*now\\*.", "utf-8"
    )
    result = mdsgui.changes(*editions)
    html = render(result, Format.HTML).decode()
    assert "<del>30</del> <ins>60</ins>" in html and "&lt;b&gt;fee" in html and "<details>" in html
    runs = [
        run for each in docx.Document(io.BytesIO(render(result, Format.DOCX))).paragraphs for run in each.runs
    ]
    assert any(run.text == "30" and run.style.font.strike for run in runs)
    assert any(run.text == "60" and run.style.font.underline for run in runs)
    page = pypdfium2.PdfDocument(render(result, Format.PDF))[0]
    assert "Reworded: The buyer pays within 30 60 days" in page.get_textpage().get_text_range()
    assert (
        "within [-30-] {+60+} days of receiving an invoice. [1] → [2]" in render(result, Format.TEXT).decode()
    )
    assert (
        "£400" in render(result, Format.CSV).decode()
        and "<ins>60</ins>" in render(result, Format.MARKDOWN).decode()
    )


def test_the_command_gives_the_same_as_python(editions):
    command = [sys.executable, "-m", "mdsgui", "changes", *editions, "--words", "40", "--format", "json"]
    printed = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert printed["changes"] == mdsgui.changes(*editions).to_dict()["changes"]
    assert 0 < printed["summary"]["words"] <= 40


@pytest.mark.parametrize(("year", "subject"), [(2019, "737 MAX"), (2020, "COVID-19")])
def test_boeings_new_risks_are_in_150_words(shared, year, subject):
    old, new = (shared / f"filings/years/BOEING_{each}_10K.pdf" for each in (year - 1, year))
    summary = mdsgui.changes(old, new, section="Risk Factors", words=150).summary
    assert sum(subject in quote.text for quote in summary.sentences) > len(summary.sentences) / 2
