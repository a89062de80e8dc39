"""What a sentence knows: sections, speakers, lead-ins, column heads, boxes, title and date."""

import pytest
from documents import samples
from documents.samples import of_kind, prose, read_all, read_one

from mdsgui.corpus.units import row_in_words
from mdsgui.documents.document import Kind

pytestmark = pytest.mark.usefixtures("in_process")

STORY = "The board met on Tuesday and agreed to close the north pier."


def at(document, marks, words):
    return getattr(document.outline, marks).at(document.text.index(words))


@pytest.mark.parametrize("name", ["a.md", "a.pdf"])
def test_section_paths_with_bold_and_run_in_headings(tmp_path, name):
    text = (
        "# Annual report\n\nIt was a good year.\n\n## Item 7. Results\n\n"
        "**Ferry trade**\n\nFares rose by a tenth.\n\n"
        "**Fuel Costs.** Diesel cost more than before.\n\n## Item 8. Risks\n\n"
        "**Rejected:** Raise the dues.\n\n"
        "The piles are rotten.\n\n**We face strong rivals.** They are cheaper.\n"
    )
    if name == "a.pdf":
        samples.write_pdf(tmp_path / name, text.replace("#", "=").replace("**", "*"))
    document = read_one(tmp_path / name, text if name == "a.md" else None)
    assert document.title == "Annual report"
    assert [(text, at(document, "sections", text) or ()) for text in prose(document)] == [
        ("It was a good year.", ()),
        ("Fares rose by a tenth.", ("Item 7. Results", "Ferry trade")),
        ("Diesel cost more than before.", ("Item 7. Results", "Ferry trade", "Fuel Costs")),
        ("Rejected: Raise the dues.", ("Item 8. Risks", "Rejected")),
        ("The piles are rotten.", ("Item 8. Risks",)),
        ("We face strong rivals.", ("Item 8. Risks",)),
        ("They are cheaper.", ("Item 8. Risks",)),
    ]


def test_a_list_item_knows_its_lead_in(tmp_path):
    document = read_one(
        tmp_path / "a.txt",
        "The Tenant shall not:\n\n(a) Sublet the berth.\n\n(b) Store any of these:\n\n(i) Fuel in cans.\n\n"
        "(ii) Paint in tins.\n\n(c) Moor two boats.\n\nThe rent is due monthly.\n\n- The quay is open.\n",
    )
    leads = [at(document, "lead_ins", words) for words in ("Sublet", "Paint", "Moor", "The rent", "The quay")]
    assert [lead and document.text[lead.start : lead.end] for lead in leads] == [
        "The Tenant shall not:",
        "(b) Store any of these:",
        "The Tenant shall not:",
        None,
        None,
    ]


@pytest.mark.parametrize("name", ["a.html", "a.pdf"])
def test_a_row_with_its_column_heads(tmp_path, name):
    rows = [["", "2019", "2018"], ["Revenue", "420", "390"], ["Grants", "", "12"], ["Costs", "75", "80"]]
    if name == "a.pdf":
        cells = ", ".join(f"[{cell}]" for row in rows for cell in row)
        samples.write_pdf(tmp_path / name, f"{STORY}\n#table(columns: 3, inset: (x: 20pt), {cells})")
    table = "".join(f"<tr>{samples.tagged('td', row)}</tr>" for row in rows)
    document = read_one(
        tmp_path / name, f"<p>{STORY}</p><table>{table}</table>" if name == "a.html" else None
    )
    quoted = [row_in_words(row) for block in document.blocks if (row := document.row_at(block.start))]
    assert quoted[:2] == ["Revenue — 2019: 420; 2018: 390", "Grants — 2018: 12"]


def test_prose_in_a_table_stands_under_the_cells_beside_it(tmp_path):
    rows = "<tr><th>Verdict<th>Motion<tr><td>Rejected<td>The rent will rise by ten per cent."
    document = read_one(tmp_path / "a.html", f"<table>{rows}</table>")
    assert prose(document) == ["The rent will rise by ten per cent."]
    assert at(document, "sections", "The rent") == ("Rejected, Motion",)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_sentence_knows_its_boxes_on_the_page_as_shown(tmp_path, rotation):
    import pypdfium2

    stream = "BT /F 11 Tf 72 600 Td (The quay is open to all. The north pier is shut.) Tj ET"
    document = read_one(tmp_path / "a.pdf", samples.raw_pdf(stream, f"/Rotate {rotation}"))
    start = document.text.index("The north")
    (box,) = document.pages.boxes(start, len(document.text))
    alone = samples.raw_pdf("BT /F 11 Tf 193 600 Td (The north pier is shut.) Tj ET", f"/Rotate {rotation}")
    ink = (
        pypdfium2.PdfDocument(alone)[0]
        .render(grayscale=True)
        .to_pil()
        .point(lambda value: value < 200)
        .getbbox()
    )
    assert box[1:] == pytest.approx(ink, abs=8)


TURNS = [
    ("Ida Marsh", "We agreed to close the pier."),
    ("Tom Vale", "The ferry will not pay."),
    ("Ida Marsh", "Then we must borrow."),
]


@pytest.mark.parametrize(
    ("name", "form", "stamp"),
    [
        (
            "a.vtt",
            "{n}-a\n00:00:1{n}.000 --> 00:00:2{n}.000 align:start\n<v {who}>{head}\n{tail}</v>\n\n",
            "0:11",
        ),
        ("zoom.vtt", "{n}\n00:00:1{n}.000 --> 00:00:2{n}.000\n{who}: {head} {tail}\n\n", "0:11"),
        (
            "a.srt",
            "{n}\r\n01:00:1{n},000 --> 01:00:2{n},000\r\n{who}: <i>{head}</i>\r\n{tail}\r\n\r\n",
            "1:00:11",
        ),
        ("teams.txt", "0:0:1{n}.0 --> 0:0:2{n}.0\n{who}\n{head} {tail}\n", "0:11"),
        ("teams.txt", "{who}   0:1{n}\n{head} {tail}\n", "0:11"),
        ("zoom.txt", "[{who}] 10:03:1{n}\n{head}\n{tail}\n\n", "10:03:11"),
        ("chat.txt", "10:03:1{n} From {who} to Everyone:\n\t{head} {tail}\n", "10:03:11"),
        ("a.txt", "[00:00:1{n}] {who}: {head} {tail}\n", "0:11"),
        ("a.txt", "{who} (00:1{n}): {head} {tail}\n", "0:11"),
        ("a.txt", "{who}: {head} {tail}\n", ""),
        ("a.md", "**{who}:** {head} {tail}\n\n", ""),
    ],
)
def test_transcripts(tmp_path, name, form, stamp):
    turns = [(who, *words.split(" ", 1)) for who, words in TURNS]
    text = "".join(
        form.format(n=n, who=who, head=head, tail=tail) for n, (who, head, tail) in enumerate(turns)
    )
    document = read_one(
        tmp_path / name, f"WEBVTT\n\nNOTE It is a draft.\n\n{text}" if "vtt" in name else text
    )
    assert [(at(document, "speakers", text), text) for text in prose(document)] == TURNS
    assert document.place_at(document.text.index("The ferry")) == stamp
    assert not any(document.outline.sections.values)


def test_a_sentence_within_a_turn_has_its_own_stamp(tmp_path):
    cues = ["The pier is", "shut.", "[Music]", "The quay is open.", "The quay is open."]
    text = "".join(f"{n}\n00:0{n}:00,000 --> 00:0{n}:30,000\n{cue}\n\n" for n, cue in enumerate(cues))
    document = read_one(tmp_path / "a.srt", text)
    assert [(document.place_at(document.text.index(text)), text) for text in prose(document)] == [
        ("0:00", "The pier is shut."),
        ("3:00", "The quay is open."),
    ]


def test_a_turn_goes_on_over_paragraphs_and_a_long_title_is_a_name(tmp_path):
    minister = "Hon. Ida Marsh (Minister of Ports, Lib.)"
    text = f"The Chair: Order.\n\n{minister}: We will pay.\n\nIt is only fair.\n\nThe Chair: Next, please."
    assert at(read_one(tmp_path / "a.txt", text), "speakers", "It is only") == minister


@pytest.mark.parametrize(
    "text",
    [
        "Myth: The pier is safe.\n\nFact: It is rotten.\n\nMyth: It is cheap.\n\nFact: It is dear.",
        "Coffee 9:30\nIt is served in the hall.\n\nLunch 12:30\nIt is served on the quay.",
    ],
)
def test_labels_and_times_that_are_no_transcript(tmp_path, text):
    document = read_one(tmp_path / "a.txt", text)
    assert not of_kind(document, Kind.SPEAKER) and not document.outline.speakers.values


@pytest.mark.parametrize(
    ("name", "head", "date"),
    [
        ("2020-01-05 notes.md", "4 March 2019", "2019-03-04"),
        ("2020-01-05 notes.md", "# Minutes, March 2019", "2019-03"),
        ("2020-01-05 notes.md", "# Plan for March 2027", "2020-01-05"),
        ("notes_20200105.md", "", "2020-01-05"),
        ("Board March 2019.md", "", "2019-03"),
        ("board_2019-03.md", "", "2019-03"),
        ("report-2019.md", "Trade grew in 2019.", "2019"),
        ("report-2019.md", "", ""),
        ("01-02-2024.md", "", ""),
        ("a.txt", "Notice\n\nDeadline: 30 June 2026", ""),
        ("a.txt", "Notice\n\nHearing: Tuesday, 30 June 2026", ""),
        ("a.txt", "Notice\n\nClosing date - 30 June 2026", ""),
        ("a.txt", "Notice\n\nDeadline, 30 June 2026", ""),
        ("a.txt", "Notice\n\nNext meeting:\n\n30 June 2026", ""),
        ("a.md", "## Application deadline\n\n30 June 2026", ""),
        ("a.txt", "Subject: Regatta on 30 June 2026\n\nDate: 4 March 2026", "2026-03-04"),
        ("a.txt", "Notice\n\nExpires: 30 June 2026\n\nDate of issue: 4 March 2026", "2026-03-04"),
        ("a.md", "# Board minutes: 4 March 2026", "2026-03-04"),
        ("a.md", "# Bridge closes\n\n4 March 2026", "2026-03-04"),
        ("bridge closes 2026-03-04.md", "", "2026-03-04"),
        ("tender deadline 30 June 2026.md", "", ""),
    ],
)
def test_a_date_from_the_text_and_then_from_the_name(tmp_path, name, head, date):
    assert read_one(tmp_path / name, f"{head}\n\n{STORY}").stated_date == date


def test_a_rows_due_date_is_not_its_date(tmp_path):
    table = f'Due date,Created,Text\n2026-06-30,2026-03-04,"{STORY}"\n'
    assert read_one(tmp_path / "a.csv", table).stated_date == "2026-03-04"


def test_the_name_beats_the_properties_and_does_not_part_two_copies(tmp_path):
    import mdsgui

    for name in ("minutes 2020-01-05.docx", "minutes 2020-02-06.docx"):
        samples.write_docx(tmp_path / name, "Minutes", [STORY])
    summary = mdsgui.summarize(tmp_path, trim="none").to_dict()
    assert (summary["sentences"][0]["date"], len(summary["copies"])) == ("2020-01-05", 1)


@pytest.mark.parametrize("top", ["# UNITED STATES", "## BBC News Navigation", "# CONFIDENTIAL"])
def test_what_tops_many_documents_is_no_title(tmp_path, top):
    assert read_one(tmp_path / "a.md", f"{top}\n\n## Pier to close\n\n{STORY}").title == "Pier to close"


def test_a_factiva_export(tmp_path):
    article = (
        "News\n\n{}\n\nBy Ida Marsh\n\n212 words\n\n{} July 2024\n\nNorland Courier\n\nNORCOU\n\nEnglish\n\n"
        "Copyright 2024 Norland Courier\n\n{}\n\nDocument NORCOU0020240709ek7900001\n\n"
    )
    text = article.format("Pier to close", 9, STORY) + article.format("Fares to rise", 10, "Fares will rise.")
    (tmp_path / "a.rtf").write_text(samples.rtf(text.split("\n\n")))
    assert read_all(tmp_path / "a.rtf") == {"a.rtf#1": [STORY], "a.rtf#2": ["Fares will rise."]}
    documents = samples.read_collection([tmp_path]).documents
    assert [(each.title, each.stated_date) for each in documents] == [
        ("Pier to close", "2024-07-09"),
        ("Fares to rise", "2024-07-10"),
    ]


def test_a_turn_without_words_is_not_the_last_speakers_speech(tmp_path):
    turns = [f"{who}: {words}" for who, words in TURNS]
    document = read_one(tmp_path / "a.txt", "\n\n".join([*turns[:2], f"{TURNS[0][0]}:", *turns[2:]]))
    assert [(at(document, "speakers", text), text) for text in prose(document)] == TURNS
