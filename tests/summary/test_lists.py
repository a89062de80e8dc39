"""Part of a list must never pass for all of it. The samples are model-written."""

import csv
import io
import re

import pytest
from briefs.test_brief import words_of

from mdsgui.briefs.export import render
from mdsgui.documents.collection import read_collection
from mdsgui.summary.options import Format
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Edit, SentenceKey

LISTS = """Profit fell because of the following:

- Alpha cranes stood idle in the winter.
- Bravo ferries lost their licence. Echo barges took their place.
- Charlie berths were let for less.
- Delta tugs needed new engines.

The board met twice in the year.

Profit fell because of the following:

- Foxtrot sheds burned down in May.

The tenant shall not:

- Golf the lawns of the harbour office.
- Store any of these goods:
    - Hotel linen in any quantity.
    - India rubber in open bales.
- Juliet the balcony of the office.
"""
NAMES = r"Profit|Alpha|Bravo|Charlie|Delta|Echo|Foxtrot|tenant|Golf|Store|Hotel|India|Juliet|\[… \d items?\]"


@pytest.fixture
def quoting(tmp_path, settings):
    (tmp_path / "a.md").write_text(LISTS, "utf-8")
    analysis = AnalysedCollection(read_collection([tmp_path / "a.md"]))
    texts = analysis.index().sentences.texts

    def summary(names):
        wanted = [next(text for text in texts if text.startswith(name)) for name in names.split()]
        keys = {text: SentenceKey(source="a.md", text=text) for text in texts}
        edits = [
            Edit(sentence=key, pinned=text in wanted, excluded=text not in wanted)
            for text, key in keys.items()
        ]
        chosen = settings.with_fields(edits=edits, arrangement=[keys[text] for text in wanted], trim="none")
        return SectionRun(analysis).summarize(chosen)

    return summary


def outline(text):
    return " ".join(re.sub(r"\[… (\d).*", r"\1", each) for each in re.findall(NAMES, text))


@pytest.mark.parametrize(
    ("quoted", "shown"),
    [
        ("Delta", "Profit 3 Delta"),
        ("Alpha", "Profit Alpha 3"),
        ("Alpha Delta", "Profit Alpha 2 Delta"),
        ("Bravo Charlie", "Profit 1 Bravo Charlie 1"),
        ("Bravo Echo", "Profit 1 Bravo Echo 2"),
        ("Alpha Bravo Charlie Delta", "Profit Alpha Bravo Charlie Delta"),
        ("Delta Alpha", "Profit 2 Delta Alpha 2"),
        ("Charlie Bravo", "Profit Charlie 2 Bravo"),
        ("Profit Charlie", "Profit 2 Charlie 1"),
        ("Echo Charlie", "Echo Profit 2 Charlie 1"),
        ("Alpha Foxtrot", "Profit Alpha 3 Profit Foxtrot"),
        ("Hotel India", "tenant Store 1 Hotel India 1"),
        ("Golf Juliet", "tenant Golf 3 Juliet"),
    ],
)
def test_every_run_of_omitted_items_has_one_mark_which_is_no_word(quoting, quoted, shown):
    summary = quoting(quoted)
    assert outline(summary.text) == shown
    assert summary.words == len(re.sub(r"\[….*?\]", "", summary.text).split())


@pytest.mark.parametrize("format", [Format.TEXT, Format.MARKDOWN, Format.HTML, Format.DOCX, Format.PDF])
def test_every_brief_has_the_marks(quoting, format):
    for quoted, shown in (("Alpha Charlie", "Profit Alpha 1 Charlie 1"), ("Delta", "Profit 3 Delta")):
        assert outline(words_of(format, render(quoting(quoted), format)).split("Sources")[0]) == shown


def test_tables_have_the_marks(quoting):
    summary = quoting("Alpha Charlie")
    rows = csv.DictReader(io.StringIO(render(summary, Format.CSV).decode()))
    assert [outline(row["text"]) for row in rows] == ["Profit Alpha", "Profit 1 Charlie 1"]
    sentences = summary.to_dict()["sentences"]
    flags = [(each["items_omitted_before"], each["items_omitted_after"]) for each in sentences]
    assert flags == [(0, 0), (1, 1)]
