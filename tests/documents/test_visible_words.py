"""In every format, the words that a person sees come out in order and apart, and no others do."""

import io
import math
import random

import pytest
import typst
from documents import samples
from documents.samples import prose, read_one

from mdsgui.documents.formats.common.runs import Run, join_runs

pytestmark = pytest.mark.usefixtures("in_process")

WORDS = "ferry pier crane silt board pilots repairs winter tonnes lease 40 5,200 $320 4.5 café tide".split()  # noqa: SIM905
UNSEEN = "secret"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


# For each format: ways to show a word, ways to hide one, and ways to part two.
WAYS = {
    "html": (
        ["@", "<b>@</b>", "<a href='x'>@</a>", "<span class='share menu'>@</span>",
         "<ins>@</ins>", "<x-y>@</x-y>"],
        ["<s>@</s>", "<del>@</del>", "<span hidden>@</span>", "<span class='gone'>@</span>", "<!--@-->",
         "<span style='TEXT-DECORATION: line-through'>@</span>", "<i style='font-size:0'>@</i>"],
        [" ", "\n", "<br>", "&nbsp;"],
    ),
    "docx": (
        [run("@"), run("@", "<w:b/>"), run("@", '<w:vanish w:val="0"/>'), f"<w:ins>{run('@')}</w:ins>",
         f"<w:hyperlink>{run('@')}</w:hyperlink>", f"<w:fldSimple>{run('@')}</w:fldSimple>",
         f"<w:sdt><w:sdtPr/><w:sdtContent>{run('@')}</w:sdtContent></w:sdt>",
         f"<w:unknown>{run('@')}</w:unknown>",
         field("begin") + run(UNSEEN) + field("separate") + run("@") + field("end"),
         f"<mc:AlternateContent><mc:Choice>{run('@')}</mc:Choice><mc:Fallback>{run('@')}</mc:Fallback>"
         "</mc:AlternateContent>"],
        [run("@", "<w:vanish/>"), run("@", "<w:strike/>"), run("@", '<w:rStyle w:val="Child"/>'),
         run("@", '<w:color w:val="FFFFFF"/>'), f"<w:moveFrom>{run('@')}</w:moveFrom>",
         f"<w:del>{run('@')}</w:del>"],
        [run(" "), "<w:r><w:tab/></w:r>", "<w:r><w:cr/></w:r>", '<w:r><w:br w:type="page"/></w:r>'],
    ),
    "odt": (
        ["@", "<text:span>@</text:span>", "<text:a>@</text:a>", "<text:title>@</text:title>"],
        ["<text:placeholder>@</text:placeholder>",
         "<office:annotation><text:p>@</text:p></office:annotation>"],
        [" ", "<text:s/>", "<text:tab/>", "<text:line-break/>"],
    ),
    "rtf": (
        ["@", r"{\b @}", r"\i @\i0 ", r"{\field{\*\fldinst secret}{\fldrslt @}}", r"{\v\plain @}"],
        [r"{\v @}", r"\v @\v0 ", r"\strike @\strike0 ", r"{\deleted @}", r"{\*\unknown @}"],
        [" ", r"\tab ", r"\line ", r"\~"],
    ),
    "md": (["@", "<b>@</b>", "[@](x)", "`@`"], ["<del>@</del>", "<!--@-->"], [" "]),
    "pdf": (
        ['#"@"', '#strong("@")', '#underline("@")', '#link("https://example.org", "@")', '#highlight("@")',
         '#box(fill: black, outset: (y: 3pt), text(white, "@"))'],
        [' #strike("@")', ' #text(white, "@")'],
        [" "],
    ),
}  # fmt: skip
WAYS["epub"] = WAYS["eml"] = WAYS["mhtml"] = WAYS["html"]


def write(path, paragraphs):
    page = "<style>.gone{display:none}</style>" + "".join(f"<p>{each}</p>" for each in paragraphs)
    styles = (
        '<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Child"><w:basedOn w:val="Base"/></w:style>'
    )
    match path.suffix:
        case ".odt":
            return samples.write_odt(path, "".join(f"<text:p>{each}</text:p>" for each in paragraphs))
        case ".pdf":
            return samples.write_pdf(path, "#set page(width: 100cm)\n" + "\n\n".join(paragraphs))
    data = {
        ".html": f"<html><body>{page}</body></html>".encode(),
        ".epub": samples.epub(page),
        ".eml": samples.eml("Tides", page, "html"),
        ".mhtml": samples.eml("Tides", page, "html"),
        ".docx": samples.word("".join(f"<w:p>{each}</w:p>" for each in paragraphs), styles=styles),
        ".rtf": samples.rtf(paragraphs).encode(),
        ".md": "\n\n".join(paragraphs).encode(),
    }
    path.write_bytes(data[path.suffix])
    return path


@pytest.mark.parametrize("extension", WAYS)
@pytest.mark.parametrize("seed", range(4))
def test_generated_documents(tmp_path, extension, seed):
    chance = random.Random(seed)
    shown, hidden, gaps = WAYS[extension]
    sentences = [["The", *chance.choices(WORDS, k=chance.randint(6, 20)), "held."] for _ in range(8)]

    def marked_up(word):
        unseen = (
            chance.choice(hidden).replace("@", UNSEEN) if chance.random() < 0.2 and word != "held." else ""
        )
        return chance.choice(shown).replace("@", word) + unseen + chance.choice(gaps)

    path = write(tmp_path / f"a.{extension}", ["".join(map(marked_up, words)) for words in sentences])
    assert " ".join(prose(read_one(path))).split() == [word for words in sentences for word in words]


def test_generated_slides(tmp_path):
    import pptx

    chance = random.Random(1)
    deck = pptx.Presentation()
    expected = []
    for number in range(1, 6):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = f"Part {number} of the plan"
        point, note = (" ".join(["The", *chance.choices(WORDS, k=6)]) for _ in range(2))
        paragraph = slide.placeholders[1].text_frame.paragraphs[0]
        paragraph.add_run().text = point
        struck = paragraph.add_run()
        struck.text = UNSEEN
        struck.font._element.set("strike", "sngStrike")
        slide.shapes.add_textbox(deck.slide_width + 1, 0, 100, 100).text_frame.text = UNSEEN
        slide.notes_slide.notes_text_frame.text = f"{note}."
        if number == 2:
            slide.element.set("show", "0")
        else:
            expected += [(point, f"slide {number}"), (f"{note}.", f"slide {number}, notes")]
    data = io.BytesIO()
    deck.save(data)
    document = read_one(tmp_path / "a.pptx", data.getvalue())
    assert [(text, document.place_at(document.text.index(text))) for text in prose(document)] == expected


@pytest.mark.parametrize(
    ("before", "mark", "after", "expected"),
    [
        ("about 10", "6", " tonnes", "about 10⁶ tonnes"),
        ("3×10", "−4", "", "3×10⁻⁴"),
        ("40 km", "2", " of sea", "40 km² of sea"),
        ("all 2", "n", " ways", "all 2ⁿ ways"),
        ("(1+r)", "10", "", "(1+r)¹⁰"),
        ("the 4", "th", " pier", "the 4th pier"),
        ("$48m", "2", " in all", "$48m in all"),
        ("a rate of 4.5", "2", ".", "a rate of 4.5."),
        ("they came in", "2", " and left", "they came in and left"),
        ("by 2019", "3, 4", " it", "by 2019 it"),
        ("25", "a,b", " ships", "25 ships"),
        ("25", "1)", " ships", "25 ships"),
        ("10", "0.5", " times", "10^(0.5) times"),
        ("Acme", "TM", " boats", "AcmeTM boats"),
    ],
)
def test_what_is_raised_is_a_power_or_a_note_and_never_joins_a_figure(before, mark, after, expected):
    assert join_runs([Run(before), Run(mark, 1), Run(after)]) == expected


TEXT = "BT /F 11 Tf 72 600 Td (The fee is 40 pounds a day.) Tj ET "
SECOND = "BT /F 11 Tf 72 580 Td (The ceiling is 90 pounds.) Tj ET "


@pytest.mark.parametrize(
    ("stream", "page"),
    [
        (TEXT + SECOND + "1 g 70 576 200 16 re f", ""),
        (TEXT + SECOND.replace("Tf", "Tf 3 Tr"), ""),
        (
            TEXT + SECOND,
            "/Annots[<</Subtype/StrikeOut/Rect[72 578 196 590]/QuadPoints[72 590 196 590 72 578 196 578]>>]",
        ),
        (
            TEXT
            + "".join(f"BT /F 9 Tf 400 {y} Td (-) Tj ET " for y in range(9, 700, 99))
            + TEXT.replace("72", "72.4"),
            "",
        ),
        (TEXT + "20 603.5 m 590 603.5 l S", ""),
        (TEXT + "BT /F 60 Tf .7 .7 -.7 .7 100 300 Tm (NOT FINAL.) Tj ET", ""),
    ],
    ids=["covered", "unpainted", "marked as struck", "overprinted", "under a chart's line", "watermark"],
)
def test_what_a_pdf_shows(tmp_path, stream, page):
    sentences = prose(read_one(tmp_path / "a.pdf", samples.raw_pdf(stream, page)))
    assert [text for text in sentences if text.strip("- ")] == ["The fee is 40 pounds a day."]


@pytest.mark.parametrize("degrees", [-8, 20, 45, 160])
def test_a_tilted_note_is_read(tmp_path, degrees):
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    note = (
        f"BT /F 11 Tf {cosine:f} {sine:f} {-sine:f} {cosine:f} 300 300 Tm 13 TL "
        "(The loan was refused on 4 April, and the WWF will) Tj T* (not appeal against it.) Tj ET"
    )
    assert prose(read_one(tmp_path / "a.pdf", samples.raw_pdf(TEXT + note))) == [
        "The fee is 40 pounds a day.",
        "The loan was refused on 4 April, and the WWF will not appeal against it.",
    ]


def test_a_small_watermark_is_known_by_recurring(tmp_path):
    mark = "#set page(background: rotate(-40deg)[This copy was downloaded by Ann Lee on 4 May.])\n"
    sentences = ["The harbour froze in the first week of the year.", "Nobody had expected such a winter."]
    data = typst.compile((mark + "\n#pagebreak()\n".join(sentences)).encode())
    assert prose(read_one(tmp_path / "a.pdf", data)) == sentences


def test_a_redaction_shows_as_one(tmp_path):
    data = samples.raw_pdf(TEXT + "0 g 122 596 54 16 re f")
    assert prose(read_one(tmp_path / "a.pdf", data)) == ["The fee is █ a day."]


def test_symbols_and_sideways_text_in_a_pdf(tmp_path):
    stream = (
        "BT /F 11 Tf 72 600 Td (The silt at the north pier held 75 ) Tj /S 11 Tf (m) Tj "
        "/F 11 Tf (g of lead.) Tj "
        "0 1 -1 0 40 200 Tm (The crane was not tested.) Tj 0 1 -1 0 580 200 Tm (Copy 7) Tj ET"
    )
    sentences = prose(read_one(tmp_path / "a.pdf", samples.raw_pdf(stream)))
    assert [text.replace("µ", "μ") for text in sentences] == [
        "The silt at the north pier held 75 μg of lead.",
        "The crane was not tested.",
    ]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("he", "מועצת הנמל (שנפגשה ביום שלישי) אישרה 2.5 מיליון לחברת Acme Ltd בשנת 2024."),
        ("ar", "وافق مجلس الميناء على ميزانية قدرها 250 مليون دولار لعام 2024."),
        ("en", "The board called the new ship מועצת הנמל in its report of 2024."),
    ],
)
def test_right_to_left_pdf(tmp_path, language, sentence):
    source = f'#set text(lang: "{language}", font: "DejaVu Sans")\n{samples.typst_text([sentence])}'
    assert prose(read_one(samples.write_pdf(tmp_path / "a.pdf", source))) == [sentence]


@pytest.mark.parametrize(
    ("encoding", "sentence"),
    [
        ("cp1251", "Совет порта утвердил новое расписание паромов на зиму."),
        ("cp932", "港湾委員会は火曜日に会合を開き、冬のフェリーの時刻表を承認した。"),
        ("utf-16-le", "The harbour board met on Tuesday and approved the timetable."),
    ],
)
def test_encodings_without_a_label(tmp_path, encoding, sentence):
    assert prose(read_one(tmp_path / "a.txt", sentence.encode(encoding))) == [sentence]


def test_a_late_accent_in_a_long_file(tmp_path):
    text = "The pier is shut.\n\n" * 12_000 + "The café is open."
    assert read_one(tmp_path / "a.txt", text).text.endswith("The café is open.")
