"""Files as their formats' own specifications have them, with the right values in data/faults/formats.tsv."""

import csv
import io
import shutil
from email.message import EmailMessage
from pathlib import Path

import numpy as np
import pytest
from documents import samples
from documents.samples import prose, read_all, read_one
from PIL import Image

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.documents import collection
from mdsgui.documents.facsimiles import Facsimiles
from mdsgui.documents.letters import boxes_by_letters
from mdsgui.documents.ocr import recognition
from mdsgui.models.installing import store
from mdsgui.models.ocr_model import OCR_MODEL
from mdsgui.summary.options import Format
from mdsgui.support.progress import SILENT

pytestmark = pytest.mark.usefixtures("in_process")

FOLDER = Path(__file__).parents[1] / "data/faults/formats"
with FOLDER.with_suffix(".tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t"))
# For the rows that name nothing which must be there: a source, a speaker, some words or a cause.
ALSO = {
    "gbk-html.msg": "朱镕基 said",
    "cp38598.msg": "four million pounds",
    "from.msg": "Renée Müller",
    "portfolio.pdf": "portfolio.pdf/report.pdf",
    "xfa.pdf": "an XFA form",
    "mac.zip": "mac.zip/Rapport-été.txt",
    "signed.eml": "signed mail",
    "strict.pptx": "four million pounds",
}
SENTENCE = "The pier opens on 4 May."


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["input"])
def test_the_listed_files(row):
    found = collection.read_collection([FOLDER / row["input"]])
    said = " ".join(sentence for each in found.documents for sentence in prose(each))
    about = [said, *(each.reason for each in found.skipped)]
    about += [name for each in found.documents for name in (each.source, *each.outline.speakers.values)]
    assert row["must"] in said and ALSO.get(row["input"], "") in " ".join(about)
    assert not row["must_not"] or row["must_not"] not in said


def test_an_old_word_file_has_its_symbols_headings_lists_and_tables(data):
    document = read_one(data / "legacy/symbol-font.doc")
    assert prose(document)[0] == "The dose is 50 μg a day, and never above 2 μg a kilo, at a café in Łódź."
    assert [block.kind.name for block in document.blocks] == [
        "HEADING",
        "BODY",
        "LIST_ITEM",
        "TABLE",
        "TABLE",
    ]
    assert document.text.endswith("Adult | 50")


def test_a_cut_old_word_file_is_called_damaged(data, tmp_path):
    whole = (data / "legacy/symbol-font.doc").read_bytes()
    assert "damaged" in read_all(tmp_path / "cut.doc", whole[: len(whole) // 3])["cut.doc"]


def test_signed_mail_is_read_and_enveloped_mail_is_called_encrypted(tmp_path):
    from asn1crypto import cms

    inner = {"content_type": "data", "content": f"Content-Type: text/plain\n\n{SENTENCE}".encode()}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": inner, "signer_infos": []}
    wrapped = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    for data, kind, expected in (
        (wrapped, "signed-data", [SENTENCE]),
        (b"0\x80", "enveloped-data", "encrypted mail"),
    ):
        message = EmailMessage()
        message["Subject"] = "Pier"
        message.set_content(data, "application", "pkcs7-mime", params={"smime-type": kind})
        assert read_all(tmp_path / "a.eml", bytes(message)) == {"a.eml": expected}


def test_an_inline_logo_is_passed_over(tmp_path):
    logo = io.BytesIO()
    Image.new("RGB", (120, 60), "navy").save(logo, "PNG")
    message = EmailMessage()
    message["Subject"] = "Pier"
    message.set_content(SENTENCE)
    message.add_related(logo.getvalue(), "image", "png", filename="logo.png", disposition="inline")
    assert read_all(tmp_path / "a.eml", bytes(message)) == {"a.eml": [SENTENCE]}


def test_a_field_that_is_not_shown_stays_unread_beside_one_that_is(tmp_path):
    data = (FOLDER / "form-with-ap.pdf").read_bytes()
    other = (
        b"""8 0 obj<</Subtype/Widget/FT/Tx/T(b)/F 36/Rect[72 600 400 620]/AP<</N 7 0 R>>>>endobj\n6 0 obj"""
    )
    data = data.replace(b"/Annots[6 0 R", b"/Annots[6 0 R 8 0 R").replace(b"6 0 obj", other)
    text = read_one(tmp_path / "form.pdf", data).text
    assert text.count("The pump failed") == 1


@pytest.mark.parametrize("name", ["form-with-ap.pdf", "form-stale-ap.pdf", "portfolio.pdf"])
def test_the_page_reader_draws_what_was_read(name):
    document = read_one(FOLDER / name)
    drawing = Facsimiles().draw(document, 1, 612, [])
    [box] = document.pages.boxes(len(document.text) - 9, len(document.text))
    pixels = np.frombuffer(drawing.pixels, np.uint8).reshape(drawing.height, drawing.width, 3)
    assert pixels[int(box.top) : int(box.bottom), int(box.left) : int(box.right)].min() < 128


def test_a_mark_lies_on_its_own_characters_whatever_their_widths(tmp_path):
    line = "illicit little fillies lit it 2,283 WWWW MMMM WWWW."
    document = read_one(tmp_path / "a.pdf", samples.raw_pdf(f"BT /F 12 Tf 72 700 Td ({line}) Tj ET"))
    letters = Facsimiles().draw(document, 1, 612, []).letters
    start, first = line.index("2,283"), letters.text.index("2,283")
    [box] = boxes_by_letters(document, start, start + 5, 1, letters)
    assert (box.left, box.right) == (letters.boxes[first, 0], letters.boxes[first + 4, 2])
    assert document.pages.boxes(start, start + 5)[0].left > box.right  # where equal widths would put it


def test_text_of_no_known_type_is_offered_and_then_read(tmp_path):
    (tmp_path / "APW19980809.0700").write_text(SENTENCE, "utf-8")
    (tmp_path / "film.mov").write_bytes(bytes(range(256)) * 20)
    (tmp_path / "a.zip").write_bytes(samples.zipped({"README": SENTENCE}))
    offered = [each.source for each in collection.read_collection([tmp_path]).skipped if each.may_be_text]
    assert offered == ["a.zip/README", "APW19980809.0700"]
    found = read_all(tmp_path, as_text=True)
    assert found == {**dict.fromkeys(offered, [SENTENCE]), "film.mov": "unsupported file type (.mov)"}  # noqa: RUF024
    assert mdsgui.summarize(tmp_path / "APW19980809.0700", as_text=True, trim="none").text == SENTENCE


def test_without_the_ocr_library_a_scan_is_listed_with_the_cause(monkeypatch):
    monkeypatch.setattr(collection, "find_spec", lambda name: None)
    assert "OCR is not installed" in read_all(FOLDER / "scan-16bit.png")["scan-16bit.png"]


def test_tesseract_is_never_given_the_path_of_its_data(tmp_path, monkeypatch):
    import tesserocr

    model = shutil.copytree(store.ensure(OCR_MODEL, SILENT), tmp_path / "Zoë 王")
    paths = []
    real = tesserocr.PyTessBaseAPI
    monkeypatch.setattr(
        tesserocr, "PyTessBaseAPI", lambda path, *others: paths.append(path) or real(path, *others)
    )
    [piece] = recognition._read(samples.picture_of([SENTENCE]), model, "en")
    assert piece.text == SENTENCE and paths == ["."]


def test_a_keycap_that_no_font_has_leaves_its_digit_in_a_pdf(tmp_path):
    (tmp_path / "brief.pdf").write_bytes(
        render(mdsgui.summarize(FOLDER / "keycap.txt", trim="none"), Format.PDF)
    )
    assert "12 pounds in 2021 for every lorry" in read_one(tmp_path / "brief.pdf").text
