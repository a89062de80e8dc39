import csv
import io
import os
import re

import docx
import lxml.html
import pytest
from markdown_it import MarkdownIt
from pdfminer.high_level import extract_text

import mdsgui
from mdsgui.briefs.export import export, render
from mdsgui.briefs.shown.wording import marked
from mdsgui.summary.options import Format
from mdsgui.trimming.variant import Trim

RISKY = "=SUM(A1) and <b>bold</b> text, *stars*, [a link](x), #let $x$ &amp; Łódź were all typed in the memo."
NAME = "=cmd _x_ &lt;.txt" if os.name == "nt" else "=cmd <i>_x_ &lt;.txt"


@pytest.fixture
def risky(tmp_path):
    (tmp_path / NAME).write_text(RISKY, "utf-8")
    return mdsgui.summarize(tmp_path / NAME, query="<b>bold</b>", trim="none")


def shown(html):
    return lxml.html.fromstring(html).text_content()


every_brief = pytest.mark.parametrize(
    ("format", "read"),
    [
        (Format.TEXT, bytes.decode),
        (Format.HTML, lambda data: shown(data.decode())),
        (Format.MARKDOWN, lambda data: shown(MarkdownIt().render(data.decode()))),
        (Format.DOCX, lambda data: " ".join(p.text for p in docx.Document(io.BytesIO(data)).paragraphs)),
        (Format.PDF, lambda data: extract_text(io.BytesIO(data))),
    ],
)


@every_brief
def test_a_brief_says_what_was_not_read_and_not_found(data, tmp_path, format, read):
    (tmp_path / "_a_ &lt;.pdf").write_bytes(b"%PDF-1.4 nonsense")
    queries = ["Any zeppelins?", "When is the deadline for claims?"]
    brief = mdsgui.brief([data / "copies/month", tmp_path], queries=queries, trim="none")
    text = " ".join(read(render(brief, format)).split())
    assert (
        brief.summaries[0].sentences
        and f"{queries[0]} No answer was found in the documents. {queries[1]}" in text
    )
    assert re.search(r"Not read.*_a_ &lt;.pdf: damaged", text)
    assert "report-v1.txt, has instead: “The deadline for claims is 30 June.”" in text


@every_brief
def test_markup_stays_text_in_every_brief(risky, format, read):
    text = " ".join(read(render(risky, format)).split())
    assert f"{RISKY} [1]" in text and NAME in text
    assert format is Format.TEXT or text.count("<b>bold</b>") > 1


def test_formulas_stay_text_in_a_spreadsheet(risky, tmp_path):
    export(risky, tmp_path / "out.csv", Format.CSV)
    [row] = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))
    assert (row["text"], row["source"], row["status"]) == (f"'{RISKY}", f"'{NAME}", "chosen")


def test_cuts_are_marked_where_they_were_made(section_run, settings):
    marks = {
        marked(quote)
        for quote in section_run.summarize(settings.with_fields(words=400, trim=Trim.FULL)).candidates()
    }
    assert "The bridge […] carries about 21,000 vehicles a day […]." in marks
    assert "[…] The council faces an independent review of its bridge maintenance." in marks


def test_a_source_is_never_overwritten(sample):
    with pytest.raises(mdsgui.MdsguiError, match="never overwritten"):
        export(mdsgui.summarize(sample), sample / "2-wire-report.txt", Format.TEXT)
