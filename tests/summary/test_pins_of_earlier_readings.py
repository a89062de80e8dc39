import pytest
from documents.samples import write_xlsx

from mdsgui.documents.cleaning import digest_of
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.row_keys import holds_row
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import DocumentKey, Edit, RowPlace, Seen, SentenceKey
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


def figures(folder):
    rows = [
        ["Item", "2023", "2024"],
        ["Revenue", (1234567, '"$"#,##0,'), 67000],
        ["Margin", (0.55, "0%"), (0.613, "0%")],
        ["Margin", (0.55, "0%"), (0.72, "0%")],
        ["Staff", 0, 40],
    ]
    return AnalysedCollection(read_collection([write_xlsx(folder / "a.xlsx", Figures=rows)]))


@pytest.mark.parametrize(
    ("then", "now"),
    [
        ("Margin | 0.55 | 0.613", "Margin — 2023: 55%; 2024: 61%"),
        ("Margin | 0.55 | 0.72", "Margin — 2023: 55%; 2024: 72%"),
        ("Revenue | 1234567 | 67000", "Revenue — 2023: $1,235; 2024: 67000"),
        ("Margin | 0.55 | 0.65", None),
        ("Revenue | 1234567 | 67001", None),
        ("Staff | 30 | 40", None),
    ],
)
def test_a_row_pinned_without_its_formats_is_found_unless_it_has_changed(tmp_path, settings, then, now):
    analysis = figures(tmp_path)
    key = SentenceKey(source="a.xlsx", text=then, row=RowPlace(start=0, under=("Item | 2023 | 2024",)))
    asked = settings.with_fields(edits=(Edit(sentence=key, pinned=True),), query="What was the margin?")
    summary = SectionRun(analysis).summarize(asked)
    assert [quote.text for quote in summary.sentences if summary.edit_of(quote)] == ([now] if now else [])
    assert bool(summary.lost_edits) == (now is None)
    assert holds_row(analysis.finder.document("a.xlsx"), key) == (now is not None)


def test_a_sheet_marked_without_its_formats_is_found(tmp_path):
    key = DocumentKey(source="a.xlsx", digest=digest_of("Margin | 0.55 | 0.613"))
    assert figures(tmp_path).finder.sources([key]) == {"a.xlsx"}


def test_rows_marked_or_known_without_their_formats_are_found(tmp_path):
    text = "The north pier was repaired in March."

    def analysed(*shares):
        rows = [["text", "Share"], *([text, share] for share in shares)]
        return AnalysedCollection(read_collection([write_xlsx(tmp_path / "a.xlsx", Works=rows)]))

    seen = analysed(0.551, 0.552).recogniser.seen
    cells = digest_of(f"{text}\x000.552")
    key = DocumentKey(source="a.xlsx#2", digest=digest_of(text), cells_digest=cells)
    analysis = analysed((0.552, "0%"), (0.551, "0%"))  # they show alike, and have changed places
    assert analysis.finder.sources([key]) == {"a.xlsx#1"}
    assert analysis.recogniser.with_news(Seen(names=(f"a.xlsx#{cells}",))) == {"a.xlsx#2"}
    assert not analysis.recogniser.with_news(seen)
