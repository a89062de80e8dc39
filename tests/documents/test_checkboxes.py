"""Whether a box is ticked stands in the sentence that the box governs."""

import pytest
from documents.samples import prose, raw_pdf, read_one, word

import mdsgui

pytestmark = pytest.mark.usefixtures("in_process")

GOODS = "The cargo contains dangerous goods."
WEIGHED = "The cargo has been weighed in full."
LINES = f"BT /F 11 Tf 90 600 Td ({GOODS}) Tj 0 -15 Td ({WEIGHED}) Tj ET "
SQUARES = "72 599 9 9 re S 72 584 9 9 re S "
ONE_OF_EACH = [f"☐ {GOODS}", f"☒ {WEIGHED}"]


def fields(left, entries="/FT/Btn"):
    widgets = (
        f"<</Subtype/Widget{entries}/AS/{state}/Rect[{left} {y} {left + 10} {y + 10}]>>"
        for y, state in ((599, "Off"), (584, "On"))
    )
    return f"/Annots[{''.join(widgets)}]"


def typed(font, empty, ticked):
    stream = "".join(
        f"BT /S 11 Tf 66 {y} Td ({sign}) Tj /F 11 Tf 24 0 Td ({words}) Tj ET "
        for y, sign, words in ((600, empty, GOODS), (585, ticked, WEIGHED))
    )
    return raw_pdf(stream).replace(b"BaseFont/Symbol", f"BaseFont/{font}".encode())


def test_a_form_is_quoted_with_its_box(data):
    path = data / "reading" / "tick-a.pdf"
    assert [text for text in prose(read_one(path)) if "The cargo" in text] == [
        f"☐ {GOODS}",
        "☒ The cargo has been weighed.",
        "☐ The cargo needs refrigeration.",
    ]
    assert f"☐ {GOODS}" in str(
        mdsgui.summarize(path, query="Does the cargo contain dangerous goods?", words=25)
    )


FORMS = {
    "fields": raw_pdf(LINES, fields(72)),
    "radio buttons": raw_pdf(LINES, fields(72, "/Parent<</FT/Btn/Ff 32768>>")),
    "fields over squares": raw_pdf(LINES + SQUARES, fields(72)),
    "drawn tick": raw_pdf(LINES + SQUARES + "74 588 m 76 586 l 80 592 l S"),
    "typed cross": raw_pdf(LINES + SQUARES + "BT /F 9 Tf 73.5 585.3 Td (X) Tj ET"),
    "inked tick": raw_pdf(
        LINES + SQUARES, "/Annots[<</Subtype/Ink/C[0 0 1]/InkList[[74 586 80 592]]/Rect[72 584 82 594]>>]"
    ),
    "turned page": raw_pdf(LINES + SQUARES + "74 588 m 76 586 l 80 592 l S", "/Rotate 90"),
}


@pytest.mark.parametrize("way", FORMS)
def test_boxes_in_a_pdf(tmp_path, way):
    assert prose(read_one(tmp_path / "a.pdf", FORMS[way])) == ONE_OF_EACH


def test_boxes_in_a_font_of_symbols(tmp_path):
    assert prose(read_one(tmp_path / "a.pdf", typed("ZapfDingbats", "o", "4"))) == [f"❏ {GOODS}", WEIGHED]


def test_a_tick_drawn_on_a_typed_box(tmp_path):
    data = typed("ZapfDingbats", "o", "o").replace(
        b"\nendstream", b" 68 588 m 70 586 l 74 592 l S\nendstream"
    )
    assert prose(read_one(tmp_path / "a.pdf", data)) == [f"❏ {GOODS}", f"☒ {WEIGHED}"]


def test_boxes_at_the_right_margin(tmp_path):
    assert prose(read_one(tmp_path / "a.pdf", raw_pdf(LINES, fields(500)))) == ONE_OF_EACH


def test_yes_and_no_on_one_line(tmp_path):
    stream = (
        "BT /F 11 Tf 72 600 Td (The cargo is dangerous:) Tj 138 0 Td (Yes) Tj 40 0 Td (No) Tj ET "
        "197 599 9 9 re S 237 599 9 9 re S 237 599 m 246 608 l S"
    )
    assert prose(read_one(tmp_path / "a.pdf", raw_pdf(stream))) == ["The cargo is dangerous: ☐ Yes ☒ No"]


@pytest.mark.parametrize(
    ("stream", "page"),
    [
        (SQUARES.replace("S", "B"), ""),
        ("76 602 3 3 re S 76 587 3 3 re S", ""),
        ("72 604 m 77 609 l 82 604 l 77 599 l s", ""),
        ("", fields(72, "/FT/Btn/F 2")),
        ("", fields(72, "/FT/Btn/Ff 65536")),
    ],
    ids=["legend", "bullets", "diamond", "hidden fields", "push buttons"],
)
def test_what_is_no_checkbox(tmp_path, stream, page):
    assert prose(read_one(tmp_path / "a.pdf", raw_pdf(LINES + stream, page))) == [GOODS, WEIGHED]


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def legacy_field(state):
    box = f'<w:ffData><w:checkBox><w:default w:val="{state}"/></w:checkBox></w:ffData>'
    return f'<w:r><w:fldChar w:fldCharType="begin">{box}</w:fldChar><w:fldChar w:fldCharType="end"/></w:r>'


def control(state):
    return f"<w:sdt><w:sdtPr><w:checkbox/></w:sdtPr><w:sdtContent>{run('☐☒'[state])}</w:sdtContent></w:sdt>"


def symbol(state):
    return f'<w:r><w:sym w:font="Wingdings 2" w:char="{("F0A3", "F054")[state]}"/></w:r>'


@pytest.mark.parametrize("box", [legacy_field, control, symbol])
@pytest.mark.parametrize(
    ("whole", "item"),
    [
        ("{}", "<w:p>{box}{words}</w:p>"),
        ("{}", "<w:p>{words}{box}</w:p>"),
        ("<w:p>{}</w:p>", "{box}{words}<w:r><w:br/></w:r>"),
        ("<w:tbl>{}</w:tbl>", "<w:tr><w:tc><w:p>{box}</w:p></w:tc><w:tc><w:p>{words}</w:p></w:tc></w:tr>"),
        ("<w:tbl>{}</w:tbl>", "<w:tr><w:tc><w:p>{words}</w:p></w:tc><w:tc><w:p>{box}</w:p></w:tc></w:tr>"),
    ],
    ids=["paragraphs", "box last", "lines", "first column", "last column"],
)
def test_boxes_in_word(tmp_path, box, whole, item):
    items = (
        item.format(box=box(state), words=run(f" {words}")) for state, words in enumerate([GOODS, WEIGHED])
    )
    assert prose(read_one(tmp_path / "a.docx", word(whole.format("".join(items))))) == ONE_OF_EACH


def test_a_statement_keeps_the_boxes_that_follow_it(folder_of):
    form = "The cargo contains dangerous goods of some kind. ☐ Yes ☒ No"
    assert [quote.text for quote in mdsgui.summarize(folder_of(form), trim="none").candidates()] == [form]
