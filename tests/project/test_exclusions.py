"""An excluded document leaves no trace in what is sent on. The samples are model-written."""

import re
from email.message import EmailMessage

import pytest
from briefs.test_brief import words_of
from documents import samples

from mdsgui.briefs.export import render
from mdsgui.briefs.run import BriefRun
from mdsgui.documents.collection import read_collection
from mdsgui.project import edits, sections
from mdsgui.project.state import Project
from mdsgui.summary.options import Format
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import DocumentPart, Edit, Note, RowPlace, SentenceKey, ThemeKey

SECRET = "The harbour board will sell the pier to Zebra Holdings in June."
PLAN = f"# Plan\n\n## Zebra sale\n\n{SECRET}\n\n| Buyer | Price |\n|---|---|\n| Zebra | 7 million |\n"
SHARED = "The harbour dredger cleared the channel in the spring. Silt had built up along the eastern quay."
FERRY = "The harbour ferry carried ninety thousand passengers in the year."
FILES = {
    "open.txt": f"3 March 2025\n\n{SHARED} The work took six weeks.",
    "ferry.txt": f"4 March 2025\n\n{FERRY}",
    "zebra-plan.md": PLAN,
    "zebra-plan2.md": PLAN,
    "zebra-final.txt": f"5 March 2025\n\n{SHARED} The work took six zebra weeks.",
}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "docs").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ida@example.org", "Zebra"
    mail.set_content("The lawyers of Zebra Holdings have signed the draft of the contract.")
    mail.add_attachment(b"\0\1", maintype="application", subtype="pdf", filename="terms.pdf")
    (folder / "zebra.eml").write_bytes(mail.as_bytes())
    (folder / "zebra.pdf").write_bytes(
        samples.locked_pdf("Zebra Holdings owes the bank a great deal.", "tide")
    )
    (folder / "photo.xyz").write_bytes(b"\0\1")
    return folder


@pytest.fixture
def project(folder):
    sentence = SentenceKey(source="zebra-plan.md", text=SECRET)
    row = sentence.changed(text="Zebra | 7 million", row=RowPlace(start=0))
    pins = (sentence, sentence.changed(text="Zebra went."), row, row.changed(text="Zebra | 6 million"))
    project = Project.new().with_paths([folder]).with_settings(words=16)
    project = project.with_settings(
        edits=[Edit(sentence=each, pinned=True) for each in pins],
        insertions=[Note(after=sentence, text="My own remark.")],
    )
    ferry = [Edit(sentence=SentenceKey(source="ferry.txt", text=FERRY), pinned=True)]
    theme = ThemeKey(label="Zebra Holdings, harbour", sources=("ferry.txt", "zebra-plan.md"))
    project = sections.add(project).with_settings(
        theme=theme, heading=theme.label, is_heading_quoted=True, edits=ferry
    )
    project = sections.add(project).with_settings(since="2025-01-01", edits=ferry)
    project = sections.add(project).with_settings(since=None, heading="Zebra sale", is_heading_quoted=True)
    return sections.add_part(project, DocumentPart(source="zebra-plan.md", headings=("Zebra sale",)))


def excluding(project, folder):
    finder = AnalysedCollection(read_collection([folder], passwords={"zebra.pdf": "tide"})).finder
    sources = ["zebra-plan.md", "zebra-final.txt", "zebra.eml", "zebra.pdf"]
    return project.in_every_section(lambda each: edits.include_documents(each, finder, sources, False))


def brief_of(project):
    return BriefRun(AnalysedCollection(read_collection(project.paths))).brief("", project.all_settings)


def exported(brief, format):
    data = render(brief, format, candidates=format is Format.JSON)
    return data.decode() if format in (Format.JSON, Format.CSV) else words_of(format, data)


def test_no_export_has_a_trace(project, folder):
    before, after = brief_of(project), brief_of(excluding(project, folder))
    for format in Format:
        assert "Zebra" in exported(before, format)
        words = exported(after, format)
        assert not re.findall(r"(?i).*(?:zebra|terms\.pdf|million|undated|2 documents on).*", words), format
        assert "My own remark." in words and (format is Format.CSV or "photo.xyz" in words)
    assert "undated" in before.sections[2].summary.caveat
    assert (after.sections[1].shown.heading, after.sections[1].shown.scope_note) == (
        "Harbour",
        "Limited to 1 document on Harbour.",
    )
    assert any("waits" in line for line in after.summaries[0].advice), "the analyst is still told"


def test_nor_after_the_excluded_files_have_moved(project, folder):
    project = excluding(project, folder)
    (folder / "old").mkdir()
    for name in ("zebra-plan.md", "zebra-final.txt", "zebra.eml"):
        (folder / name).rename(folder / "old" / name)
    assert not re.findall("(?i).*zebra.*", exported(brief_of(project), Format.JSON))


def test_a_file_that_another_section_would_use_is_still_reported_as_unread(project, folder):
    project = excluding(project, folder).with_settings(excluded_documents=())
    assert "zebra.pdf" in exported(brief_of(project), Format.TEXT)


def test_saved_questions_have_only_the_headings_that_were_typed(project):
    questions = sections.questions_of(project.at(0).with_settings(heading="Mine"))
    assert [each.heading for each in questions.sections] == ["Mine", "", "", "", ""]
