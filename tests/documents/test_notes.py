from pathlib import Path

import pytest
from documents.samples import eml, of_kind, read_one, word, write_odt, write_pdf

from mdsgui.documents.document import Kind

pytestmark = pytest.mark.usefixtures("in_process")

FAULTS = Path(__file__).parents[1] / "data" / "faults" / "questions"
CITING = "The sea wall was surveyed in the summer, and it was found to be sound along its whole length."
NOTE = "The Tolland Trust paid for it."
LATER = "The fares will not change before the spring, when the board is to look at them again."


def paragraph(text, style="", more=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t>{more}</w:r></w:p>'


def write_report(path):
    if path.suffix == ".docx":
        body = paragraph("Report", "Title") + paragraph("Works", "Heading2")
        body += paragraph(CITING, more='<w:footnoteReference w:id="2"/>')
        body += paragraph("Fares", "Heading2") + paragraph(LATER)
        path.write_bytes(word(body, footnotes=f'<w:footnote w:id="2">{paragraph(NOTE)}</w:footnote>'))
    elif path.suffix == ".odt":
        note = f"<text:note><text:note-body><text:p>{NOTE}</text:p></text:note-body></text:note>"
        works = f"<text:h>Report</text:h><text:h>Works</text:h><text:p>{CITING}{note}</text:p>"
        write_odt(path, f"{works}<text:h>Fares</text:h><text:p>{LATER}</text:p>")
    elif path.suffix == ".html":
        path.write_text(
            f'<article><h1>Report</h1><h2>Works</h2><p>{CITING}<sup><a href="#n1">1</a></sup></p>'
            f'<h2>Fares</h2><p>{LATER}</p><ol class="footnotes"><li id="n1"><p>{NOTE}</p></li></ol></article>'
        )
    else:
        write_pdf(path, f"= Report\n== Works\n{CITING}#footnote[{NOTE}]\n#pagebreak()\n== Fares\n{LATER}")


@pytest.mark.parametrize("extension", ["docx", "odt", "html", "pdf"])
def test_a_note_stands_under_the_heading_of_its_mark(tmp_path, extension):
    write_report(path := tmp_path / f"a.{extension}")
    document = read_one(path)
    at = document.text.index(NOTE)
    assert NOTE in " ".join(of_kind(document, Kind.FOOTNOTE))
    assert document.outline.sections.at(at) == ("Works",)
    assert document.place_at(at) == ("p. 1" if extension == "pdf" else "")


def test_the_note_that_went_unquoted():
    assert "Tolland" in of_kind(read_one(FAULTS / "footnote-a.docx"), Kind.FOOTNOTE)[0]


def test_a_signature_is_kept_and_does_not_take_in_the_notes_below_it(tmp_path):
    body = "".join(map(paragraph, [CITING, LATER, "Yours sincerely,", "Maren Holt", "Harbour Master"]))
    notes = f'<w:endnote w:id="2">{paragraph(NOTE)}</w:endnote>'
    letter = read_one(tmp_path / "a.docx", word(body, endnotes=notes))
    assert of_kind(letter, Kind.OTHER) == ["Yours sincerely,", "Maren Holt", "Harbour Master"]
    assert of_kind(letter, Kind.FOOTNOTE) == [NOTE]
    mail = read_one(tmp_path / "a.eml", eml("Wall", f"{CITING}\n\n-- \nMaren Holt\nHarbour Master\n"))
    assert of_kind(mail, Kind.OTHER) == ["Maren Holt Harbour Master"]
