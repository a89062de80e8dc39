"""Words that a PDF's reader cannot see for ink are not read, however the ink was put there."""

import pytest
from documents.samples import prose, raw_pdf, read_one

pytestmark = pytest.mark.usefixtures("in_process")

SENTENCE = "The witness is Ida Marsh, who saw the crash."
TEXT = f"BT /F 12 Tf 72 700 Td ({SENTENCE}) Tj ET "
# The name runs from 151 to 204.
QUAD = "/Rect[150 696 204 712]/QuadPoints[150 712 204 712 150 696 204 696]"
SCRIBBLE = "150 698 m " + " ".join(f"204 {y} l 150 {y + 1} l" for y in range(698, 711))


def annotation(entries):
    return f"/Annots[<<{entries}>>]"


def with_appearance(kind):
    """An annotation that paints its whole area black."""
    data = raw_pdf(TEXT, annotation(f"/Subtype/{kind}/Rect[150 696 204 712]/AP<</N 5 0 R>>"))
    look = b"5 0 obj<</Subtype/Form/BBox[0 0 9 9]/Length 16>>stream\n0 g 0 0 9 9 re f\nendstream endobj\n"
    return data.replace(b"trailer", look + b"trailer")


BLACKOUTS = {
    "highlight": raw_pdf(TEXT, annotation(f"/Subtype/Highlight/C[0 0 0]{QUAD}")),
    "red ink": raw_pdf(
        TEXT, annotation("/Subtype/Ink/C[1 0 0]/BS<</W 14>>/InkList[[150 704 204 704]]/Rect[150 696 204 712]")
    ),
    "highlight beside a field": raw_pdf(
        TEXT, f"/Annots[<</Subtype/Highlight/C[0 0 0]{QUAD}>><</Subtype/Widget/FT/Tx/Rect[9 9 40 20]>>]"
    ),
    "broad stroke": raw_pdf(TEXT + "14 w 150 704 m 204 704 l S"),
    "scaled stroke": raw_pdf(TEXT + "10 0 0 10 0 0 cm 1.4 w 15 70.4 m 20.4 70.4 l S"),
    "scribble": raw_pdf(TEXT + f"1.5 w {SCRIBBLE} S"),
    "printer's black behind": raw_pdf("0 0 0 1 k 150 696 54 16 re f 0 g " + TEXT),
    **{kind: with_appearance(kind) for kind in ("Stamp", "Polygon", "Line", "Redact", "Link")},
}


@pytest.mark.parametrize("way", BLACKOUTS)
def test_a_blacked_out_name(tmp_path, way):
    (sentence,) = prose(read_one(tmp_path / "a.pdf", BLACKOUTS[way]))
    assert sentence.replace(",", "") == "The witness is █ who saw the crash."


@pytest.mark.parametrize("name", ["blackout-ink.pdf", "blackout-highlight.pdf"])
def test_ink_that_ends_in_mid_word(data, name):
    (sentence,) = prose(read_one(data / "reading" / name))
    assert sentence.startswith("The witness is █") and sentence.endswith("crash.")
    assert not any(word in sentence for word in ("Ida", "Marsh", "Quay", "Street"))


def test_part_of_a_word_is_blacked_out(tmp_path):
    stream = "BT /F 12 Tf 72 700 Td (The account is GB-12345678-X today.) Tj ET 174 696 54 16 re f"
    assert prose(read_one(tmp_path / "a.pdf", raw_pdf(stream))) == ["The account is GB-█-X today."]


@pytest.mark.parametrize(
    ("stream", "page"),
    [
        (TEXT, annotation(f"/Subtype/Highlight/C[1 1 0]{QUAD}")),
        (TEXT, annotation(f"/Subtype/Highlight/C[0 0 1]{QUAD}")),
        (TEXT, annotation(f"/Subtype/Highlight/C[0 0 0]/CA 0.3{QUAD}")),
        (TEXT, annotation(f"/Subtype/Highlight/C[0 0 0]/F 2{QUAD}")),
        (TEXT, annotation(f"/Subtype/Underline/C[0 0 0]{QUAD}")),
        (TEXT, annotation(f"/Subtype/Squiggly/C[0 0 0]{QUAD}")),
        (TEXT, annotation("/Subtype/Circle/C[0 0 0]/Rect[140 690 215 718]")),
        (TEXT, annotation("/Subtype/Text/Contents(Check)/Rect[160 696 180 716]")),
        (
            TEXT,
            annotation("/Subtype/Ink/C[0 0 0]/BS<</W 2>>/InkList[[150 696 204 712]]/Rect[150 696 204 712]"),
        ),
        ("60 690 300 26 re f 1 g " + TEXT, ""),
        (TEXT + "4 w 60 690 300 26 re S", ""),
    ],
)
def test_marks_that_leave_words_legible(tmp_path, stream, page):
    assert prose(read_one(tmp_path / "a.pdf", raw_pdf(stream, page))) == [SENTENCE]


def test_a_page_with_only_links_and_frames_is_not_drawn(tmp_path, monkeypatch):
    monkeypatch.delattr("pypdfium2.PdfPage.render")
    data = raw_pdf(TEXT + "60 690 300 26 re S", annotation("/Subtype/Link/Rect[150 696 204 712]"))
    assert prose(read_one(tmp_path / "a.pdf", data)) == [SENTENCE]
