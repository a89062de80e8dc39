import pytest

from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Edit, SentenceKey
from mdsgui.trimming.variant import Variant


@pytest.mark.parametrize(
    ("name", "then", "now"),
    [
        (
            "note-glyph-a.pdf",
            "The repairs cost $3201 a metre in the first year.",
            "The repairs cost $320 a metre",
        ),
        ("legal-cite-a.txt", "The court followed Keel v. Marsh, 410 F. Supp.", "The court followed Keel"),
        (
            "captions-a.vtt",
            "Ida Marsh: Then we must ask the council for a loan before March.",
            "Then we must",
        ),
        ("bundle-c.txt", "Engineers found rot in forty of its piles.", "Engineers found rot"),
    ],
)
def test_a_pin_finds_its_sentence_as_it_is_read_now(data, settings, name, then, now):
    edit = Edit(sentence=SentenceKey(source=name, text=then), pinned=True, wording=Variant(then, (), 0, ""))
    run = SectionRun(AnalysedCollection(read_collection([data / "reading" / name])))
    summary = run.summarize(settings.with_fields(edits=(edit,), trim="none"))
    (pinned,) = [quote for quote in summary.sentences if summary.edit_of(quote)]
    assert pinned.text.startswith(now) and not summary.lost_edits
    assert any("now reads" in notice for notice in summary.notices) == (pinned.text != then)
