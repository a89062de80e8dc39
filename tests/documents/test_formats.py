import datetime
import io
import zipfile

import pytest
from documents import samples
from documents.samples import of_kind, prose, read_one, spans

from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import Kind

pytestmark = pytest.mark.usefixtures("in_process")

STORY = [
    "The council shut the harbour bridge on Thursday after inspectors found deep cracks in two of its piers.",
    "Repairs will take until the autumn, and the ferry will sail twice as often while they go on.",
    "Shopkeepers on both banks have asked for help with their rents.",
]


def test_markdown(tmp_path):
    document = read_one(
        tmp_path / "a.md",
        '---\ntitle: "Piers"\ndate: 2024-03-15\n---\n\nState\n=====\n\n'
        "The *north* pier[^1] is ~~fine~~ `cracked`, says [Ann](http://example.org) &amp; co-workers.\n\n"
        "![a pier](pier.png)\n\n- [x] shut it\n- mend it\n  - soon\n\n> It will\n> reopen.\n\n"
        "```\nx = 1. Y = 2.\n```\n\n| Pier | Cost |\n|---|---|\n| North | 5 |\n\n[^1]: Built in 1950.\n",
    )
    assert spans(document) == [
        (Kind.HEADING, "State"),
        (Kind.BODY, "The north pier is cracked, says Ann & co-workers."),
        (Kind.LIST_ITEM, "shut it"),
        (Kind.LIST_ITEM, "mend it"),
        (Kind.LIST_ITEM, "soon"),
        (Kind.BODY, "It will reopen."),
        (Kind.OTHER, "x = 1. Y = 2."),
        (Kind.TABLE, "Pier | Cost"),
        (Kind.TABLE, "North | 5"),
        (Kind.FOOTNOTE, "Built in 1950."),
    ]
    assert (document.title, document.date) == ("Piers", datetime.date(2024, 3, 15))


def test_a_saved_news_page(tmp_path):
    links = "".join(
        f"<li><a href='/{n}'>Another story that you might like, number {n}.</a></li>" for n in range(6)
    )
    document = read_one(
        tmp_path / "a.html",
        f"""<html><head><title>Bridge shut | The Daily</title><script>var a = "Not text.";</script>
        <meta property="article:published_time" content="2024-03-15T08:00:00Z"></head>
        <body><div class="page cookies-pending"><div id="top"><ul>{links}</ul></div>
        <div class="cookie-banner"><p>We use cookies to improve your experience. Accept them all.</p></div>
        <article><h1>Bridge shut</h1><p class="byline">Ann Lee reports from the harbour.</p>
        <p>{STORY[0]}<sup><a href="#n">[1]</a></sup></p>
        <figure><img src="a.jpg"><figcaption>The north pier. It is cracked.</figcaption></figure>
        <p>{STORY[1].replace(" ", chr(10))}</p><p style="display: none">Hidden words are here.</p>
        <p>It spans 10<sup>3</sup> metres.</p><p>{STORY[2]}</p></article>
        <div class="comments"><p>First! This is a reader's comment, and it goes on a while.</p></div>
        <footer><p>Copyright 2019 The Daily. Write to us at any time.</p></footer></div></body></html>""",
    )
    assert prose(document) == [*STORY[:2], "It spans 10³ metres.", STORY[2]]
    assert of_kind(document, Kind.CAPTION) == ["The north pier. It is cracked."]
    assert "cookies" not in document.text
    assert (document.title, document.date) == ("Bridge shut", datetime.date(2024, 3, 15))


def test_a_page_laid_out_in_a_table_has_no_guessed_date(tmp_path):
    page = f"<table><tr><td>{'<br><br>'.join(STORY)}</td></tr><tr><td>© 2019 The Daily</td></tr></table>"
    document = read_one(tmp_path / "a.htm", page)
    assert (prose(document), document.date) == (STORY, None)


def test_a_page_in_the_encoding_that_it_declares(tmp_path):
    page = '<html><head><meta charset="windows-1251"></head><body><p>Мост закрыт на ремонт.</p></body></html>'
    assert prose(read_one(tmp_path / "a.html", page.encode("cp1251"))) == ["Мост закрыт на ремонт."]


def test_word_changes_styles_and_tables(tmp_path):
    import docx
    from docx.oxml import parse_xml

    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "This header is not text."
    paragraph = document.add_paragraph("The bridge is ")
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {space}><w:r><w:delText>open</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {space}><w:r><w:t>shut.</w:t></w:r></w:ins>"))
    document.add_paragraph("A pier, seen at dawn.", "Caption")
    document.add_paragraph("Mend the pier", "List Bullet")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["North", "It is cracked."], strict=True):
        cell.text = text
    document.save(tmp_path / "a.docx")
    assert spans(read_one(tmp_path / "a.docx")) == [
        (Kind.BODY, "The bridge is shut."),
        (Kind.CAPTION, "A pier, seen at dawn."),
        (Kind.LIST_ITEM, "Mend the pier"),
        (Kind.TABLE, "North | It is cracked."),
    ]


def test_opendocument_notes_and_changes(tmp_path):
    body = (
        "<text:tracked-changes><text:deletion><text:p>It is open.</text:p>"
        "</text:deletion></text:tracked-changes>"
        "<text:p>The bridge<text:note><text:note-citation>1</text:note-citation><text:note-body>"
        "<text:p>Built in 1950.</text:p></text:note-body></text:note> is<text:s/>shut"
        "<office:annotation><text:p>Check this.</text:p></office:annotation>.</text:p>"
        "<text:list><text:list-item><text:p>Mend it</text:p></text:list-item></text:list>"
    )
    assert spans(read_one(samples.write_odt(tmp_path / "a.odt", body))) == [
        (Kind.BODY, "The bridge is shut."),
        (Kind.FOOTNOTE, "Built in 1950."),
        (Kind.LIST_ITEM, "Mend it"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "On 3 May the inspector wrote:",
        "This message is intended to warn you.",
        "This message and any reply count.",
    ],
)
def test_mail_goes_on_past_what_only_resembles_its_end(tmp_path, line):
    mail = f"Subject: Dam\n\nThe dam is cracked.\n\n{line}\n\nIt will not last."
    assert prose(read_one(tmp_path / "a.eml", mail.encode()))[1:] == [line, "It will not last."]


def test_tags_and_entities_in_a_row(tmp_path):
    rows = b"review\nIt is <b>big</b> &amp; loud.<br /><br />Ask <ann@example.org> if a<b.\n"
    assert prose(read_one(tmp_path / "a.csv", rows)) == ["It is big & loud.", "Ask <ann@example.org> if a<b."]


def test_a_page_nested_too_deeply_says_so(tmp_path, in_process):
    (tmp_path / "a.html").write_text("<div>" * 2000 + "The dam held.")
    assert "nested too deeply" in read_collection([tmp_path]).skipped[0].reason


def test_a_short_page_keeps_its_short_paragraphs(tmp_path):
    page = (
        "<title>Dam</title><article><h1>Dam fails</h1><p>The dam failed on Monday, officials said.</p>"
        "<p>Nobody was hurt.</p><ul><li>Roads closed<li>Schools shut</ul></article>"
    )
    document = read_one(tmp_path / "a.html", page.encode())
    assert prose(document)[1:] == ["Nobody was hurt.", "Roads closed", "Schools shut"]


def test_rtf_changes_links_lists_and_tables(tmp_path):
    paragraphs = [
        r"The bridge is {\deleted\revauth1 open}{\revised shut}, says {\field{\*\fldinst{HYPERLINK "
        r'"http://example.org"}}{\fldrslt{Zo\'eb}}}.{\super 1}{\footnote Built in 1950.}',
        r"{\listtext\'b7\tab}Mend The Pier",
        r"\trowd North\cell It is cracked.\cell\row",
    ]
    document = read_one(tmp_path / "a.rtf", samples.rtf(paragraphs))
    assert prose(document) == ["The bridge is shut, says Zoë.", "Mend The Pier"]
    assert of_kind(document, Kind.TABLE) == ["North | It is cracked."]
    assert of_kind(document, Kind.FOOTNOTE) == ["Built in 1950."]


def test_rtf_groups_of_any_depth(tmp_path):
    styles = r"\b " * 60  # a pattern that backtracks over these never ends
    note = r"{\*\footnote\chftn{ See {\i the {\b \{old\}} plan}.}\par It is lost.}"
    text = "{" + styles + "The pier" + note + r" moved{\deleted  a {\i very {\b long}} way}.}"
    assert samples.spans(read_one(tmp_path / "a.rtf", samples.rtf([text]))) == [
        (Kind.BODY, "The pier moved."),
        (Kind.FOOTNOTE, "See the {old} plan."),
        (Kind.FOOTNOTE, "It is lost."),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "On Thu, 14 Mar 2024 at 10:00, Bo <bo@example.org>\nwrote:\n> Is it open?\n> Tell me.",
        "On 14 March 2024, Bo wrote:\nIs it open?",
        "-----Original Message-----\nFrom: Bo\n\nIs it open?",
        "________________\nFrom: Bo\nSent: Thursday\nTo: Ann\nSubject: Bridge\n\nIs it open?",
        "-- \nAnn Lee works for the council.",
        "Best regards,\nAnn Lee\nHead of Roads\n\nThis email and any attachments are confidential.",
        "Sent from my phone",
    ],
)
def test_mail_is_its_new_text(tmp_path, rest):
    message = samples.eml("Re: Brücke", f"Hi Bo,\n\n{samples.wrap(STORY)}\n\n{rest}")
    document = read_one(tmp_path / "a.eml", message)
    assert (prose(document), document.title) == (STORY, "Re: Brücke")


def test_mail_answered_between_the_quotes(tmp_path):
    body = "Bo wrote:\n> Is it open?\nIt is shut.\n> Until when?\nIt opens in May."
    assert prose(read_one(tmp_path / "a.eml", samples.eml("Re: x", body))) == [
        "It is shut.",
        "It opens in May.",
    ]


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_pdf_columns_pages_and_furniture(tmp_path, columns):
    sentences = [f"Survey {number} found that {STORY[number % 3].lower()}" for number in range(24)]
    paragraphs = [" ".join(sentences[n : n + 4]) for n in range(0, len(sentences), 4)]
    source = f"""#set page(width: 19cm, height: 8cm, columns: {columns})
        #set page(numbering: "1 of 1", header: [Roads Review])
        #set par(justify: true)
        #set super(typographic: false)
        #place(top + center, scope: "parent", float: true,
            text(18pt)[The state of the harbour bridge this year])
        {samples.typst_text(paragraphs[:1])}#footnote[It was built in 1950. It is long.]

        {samples.typst_text(paragraphs[1:])}

        == Costs
        #figure(table(columns: 3, inset: (x: 12pt), [Pier], [Cost], [Days], [North], [12], [6]),
            caption: [Bills.])
        - Mend the pier
        - Paint the rails"""
    document = read_one(samples.write_pdf(tmp_path / "a.pdf", source))
    assert prose(document) == [*sentences, "Mend the pier", "Paint the rails"]
    assert document.title == "The state of the harbour bridge this year"
    assert of_kind(document, Kind.TABLE) == ["Pier | Cost | Days", "North | 12 | 6"]
    assert of_kind(document, Kind.FOOTNOTE) == ["1 It was built in 1950. It is long."]
    assert "Roads Review" not in document.text
    assert len(document.pages.labels) > 1


def test_pdf_pages_are_counted_through_sentences_and_blank_pages(tmp_path):
    source = f"{STORY[0]} The rest of the\n#pagebreak()\nstory is here.\n#pagebreak()\n#pagebreak()\nIt ends."
    document = read_one(samples.write_pdf(tmp_path / "a.pdf", source))
    assert prose(document) == [STORY[0], "The rest of the story is here.", "It ends."]
    pages = [
        document.page_at(document.text.index(words)) for words in ("The rest", " story", "story", "It ends")
    ]
    assert pages == [1, 1, 2, 4]


def test_each_bad_file_has_its_own_cause(tmp_path):
    good = samples.write_pdf(tmp_path / "good.pdf", STORY[0]).read_bytes()
    samples.write_pdf(tmp_path / "shape.pdf", "#rect(fill: black)")
    samples.write_odt(tmp_path / "locked.odt", "", manifest="<encryption-data/>")
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(" + b"o" * 32 + b")/U(" + b"u" * 32 + b")>>/Root"
    other_zip = io.BytesIO()
    zipfile.ZipFile(other_zip, "w").close()
    files = {
        "empty.docx": (b"", "empty file"),
        "blank.txt": (b" \n\n", "has no text"),
        "binary.txt": (bytes(range(256)) * 4, "not text"),
        "headings.md": (b"# One\n## Two", "no body text, only: heading"),
        "cut.pdf": (good[:300], "damaged"),
        "locked.pdf": (good.replace(b"/Root", lock), "password"),
        "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        "zip.docx": (other_zip.getvalue(), "not really a Word document"),
        "quoted.eml": (samples.eml("Re: x", "> Is it open?"), "no new text"),
        "old.doc": (b"x", "not really a Word 97-2003"),
        "old.ppt": (b"x", "save it as .pptx"),
        "photo.JPG": (b"x", "not really a picture"),
        "song.MP3": (b"x", "unsupported file type (.mp3)"),
        **{f"text.{end}": (b"Only words.", "damaged") for end in ("odt", "rtf", "msg", "eml", "xlsx")},
    }
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    causes = {"shape.pdf": "has no text", "locked.odt": "password"} | {
        name: cause for name, (_, cause) in files.items()
    }

    collection = read_collection([tmp_path])

    assert [document.source for document in collection.documents] == ["good.pdf"]
    assert {
        each.source: causes[each.source] if causes[each.source] in each.reason else each.reason
        for each in collection.skipped
    } == causes


def test_real_documents(shared):
    readable = [
        "federal-register-2020-17221.pdf",
        "multicolumn.pdf",
        "scotus-transcript-p1.pdf",
        "paragraphs_and_tables.docx",
    ]
    collection = read_collection(
        [shared / "documents" / name for name in [*readable, "loremipsum-flat.pdf"]], ocr=False
    )
    documents = {document.source: document for document in collection.documents}
    assert [each.source for each in collection.skipped if each.awaits_ocr][-1] == "loremipsum-flat.pdf"
    register = documents["federal-register-2020-17221.pdf"]
    sentences = prose(register)
    assert (len(register.pages.labels), register.date) == (15, datetime.date(2020, 8, 6))
    assert "VerDate" not in register.text and "/ Proposed Rules" not in register.text
    assert len(of_kind(register, Kind.FOOTNOTE)) >= 15
    assert sum(sentence[0].islower() for sentence in sentences) == 0
    assert (
        documents["multicolumn.pdf"].language,
        len(of_kind(documents["multicolumn.pdf"], Kind.TABLE)),
    ) == ("la", 6)
    assert not any(" 13 " in sentence for sentence in prose(documents["scotus-transcript-p1.pdf"]))
    assert len(prose(documents["paragraphs_and_tables.docx"])) == 5
