"""One text, saved in every format and shape, gives the same sentences."""

import csv
import datetime
import json
import random
import unicodedata

import pytest
from documents import samples
from documents.samples import prose, read_one, spans, tagged, wrap

from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import Kind
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun

TITLE = "Harbour bridge shut after cracks are found"
DATE = "Friday, March 15, 2024"
SENTENCES = [
    [
        "The council shut the well-known bridge on Thursday after Dr. Müller found cracks in two piers.",
        "Repairs will cost £3.5 million, or 3.5% of the yearly budget for roads and public buildings.",
    ],
    [
        "“It is not safe.",
        "Heavy vehicles (e.g. diesel lorries) must stay away,” the mayor told U.S. Embassy officials.",
    ],
    [
        "Drivers on the opposite bank can take the ferry from the café pier, which sails every half hour.",
        "Fig. 3 of the engineers’ report shows that the first fractures appeared during the winter of 2019.",
        "Nobody was hurt.",
    ],
]
PARAGRAPHS = [" ".join(paragraph) for paragraph in SENTENCES]
PARAGRAPHS[0] = "OSLO (Wire) - " + PARAGRAPHS[0]
EXPECTED = [sentence for paragraph in SENTENCES for sentence in paragraph]
ALL = [TITLE, DATE, *PARAGRAPHS]


def test_every_format(tmp_path):
    page = f"<nav><a href='/'>Home</a></nav><article><h1>{TITLE}</h1>{tagged('p', ALL[1:])}</article>"
    for name, text in {
        "a.TXT": wrap(ALL),
        "b.md": f"# {wrap(ALL)}".replace("Repairs", "**Repairs**").replace(
            "ferry", "[ferry](http://example.org)"
        ),
        "c.Html": f"<html><body>{page}</body></html>",
        "d.rtf": samples.rtf(ALL),
        "e.jsonl": json.dumps({"title": TITLE, "date": "2024-03-15", "body": PARAGRAPHS}),
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "f.eml").write_bytes(samples.eml(TITLE, wrap(PARAGRAPHS)))
    (tmp_path / "g.eml").write_bytes(samples.eml(TITLE, tagged("p", PARAGRAPHS), "html"))
    (tmp_path / "h.msg").write_bytes(samples.msg(TITLE, "\r\n\r\n".join(PARAGRAPHS)))
    samples.write_docx(tmp_path / "i.DOCX", TITLE, ALL[1:])
    samples.write_odt(tmp_path / "j.odt", tagged("text:h", ALL[:1]) + tagged("text:p", ALL[1:]))
    layout = '#set page(width: 9cm, height: 6cm, numbering: "1", header: [Digest])\n#set par(justify: true)\n'
    samples.write_pdf(tmp_path / "k.pdf", f"{layout}= {TITLE}\n\n{samples.typst_text(ALL[1:])}")
    rows = [["Headline", "Published", "Article"], [TITLE, datetime.date(2024, 3, 15), "\n".join(PARAGRAPHS)]]
    samples.write_xlsx(tmp_path / "l.xlsx", News=rows)
    with (tmp_path / "m.csv").open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream).writerows(rows)

    collection = read_collection([tmp_path])

    assert (collection.skipped, len(collection.documents)) == ((), 13)
    for document in collection.documents:
        found = prose(document), document.title, document.date, document.language
        assert found == (EXPECTED, TITLE, datetime.date(2024, 3, 15), "en"), document.source
        assert (Kind.DATELINE, "OSLO (Wire) -") in spans(document), document.source
    copies = SectionRun(AnalysedCollection(collection)).analysis.index().duplicates.copies
    assert copies == {document.source: "a.TXT" for document in collection.documents[1:]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    assert prose(read_one(tmp_path / "a.txt", wrap(ALL).replace("\n", newline).encode(encoding))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ALL),
        "\n".join([TITLE, *EXPECTED]),
        wrap(ALL, between="\n"),
        wrap([" ".join(PARAGRAPHS)]),
        wrap(ALL, between="\n", initial_indent="\t"),
        wrap(ALL, between="\n").replace("\n", "\n\n"),
        wrap(ALL).replace("\n", "  \n"),
        wrap(ALL).replace(". ", ".  "),
        wrap(ALL).replace("Thursday\n", "Thursday\n\n\f").replace("pier,\n", "pier,\n\n\n"),
        unicodedata.normalize("NFD", wrap(ALL)).replace("fi", "ﬁ").replace("Dr. ", "Dr.\xa0"),
        wrap(ALL).replace("hurt.", "hu\xadrt.\u200b").replace("Repairs", "\x1b[1mRepairs\x1b[0m") + "\x1a",
    ],
    ids=range(11),
)
def test_shapes_of_plain_text(tmp_path, text):
    assert prose(read_one(tmp_path / "a.txt", text)) == EXPECTED


def test_any_width_of_wrapping(tmp_path):
    chance = random.Random(1)
    for width in range(45, 120):
        indent = chance.choice(["", "   "])
        text = wrap(ALL, width, chance.choice(["\n", "\n\n"]), initial_indent=indent)
        assert prose(read_one(tmp_path / "a.txt", text)) == EXPECTED, text
