import datetime
import shutil
from pathlib import Path

import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.corpus import copies
from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import Document, Kind, Span
from mdsgui.features.salience.signals import bigram_signals
from mdsgui.summary.options import Format
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun

STORY = "".join(f"Pier {number} was inspected last year. " for number in range(40))


def duplicates_in(*paths):
    return SectionRun(AnalysedCollection(read_collection(paths))).analysis.index().duplicates


@pytest.mark.parametrize(
    ("one", "other", "is_copy"),
    [
        ("The dam is safe.", "The dam is unsafe.", False),
        ("The dam failed.", "The dam didn’t fail.", False),
        ("Profit rose.", "Profit fell.", False),
        ("Acme sued Lorn.", "Lorn sued Acme.", False),
        ("It cost 1.5 million.", "It cost 15 million.", False),
        ("It took 3-5 days.", "It took 3.5 days.", False),
        ("It cost $5 a day.", "It cost £5 a day.", False),
        ("The dose is <5 mg.", "The dose is >5 mg.", False),
        ("The dose is .5 mg.", "The dose is 5 mg.", False),
        ("The result was (300) in all.", "The result was 300 in all.", False),
        ("It moved by -3%.", "It moved by 3%.", False),
        ("She was notable to see.", "She was not able to see.", False),
        ("It moved by -3.5%.", "It moved by −3.5 %.", True),
        ('"It\'s shut," she said - twice.', "“IT’S SHUT”, she said — twice!", True),
    ],
)
def test_only_case_and_punctuation_may_differ_in_a_copy(folder_of, one, other, is_copy):
    duplicates = duplicates_in(folder_of(STORY + one, STORY + other))
    assert duplicates.copies == ({"2.txt": "1.txt"} if is_copy else {})
    assert bool(duplicates.versions) != is_copy


@pytest.mark.parametrize("mode", ["astar", "mdt"])
@pytest.mark.parametrize(
    ("case", "query", "corrected", "old"),
    [
        ("month", "deadline for claims", "30 September", "30 June"),
        ("unit", "Velotrin", "5 g of Velotrin weekly", "5 mg of Velotrin daily"),
        ("party", "who pays for the roof?", "The Landlord shall", "The Tenant shall"),
    ],
)
def test_the_correction_is_quoted_and_the_old_wording_shown(data, mode, case, query, corrected, old):
    summary = mdsgui.summarize(data / "copies" / case, query=query, words=12, min_words=1, mode=mode)
    fields = summary.to_dict(candidates=True)
    assert corrected in summary.text and old not in summary.text
    assert old in fields["sentences"][0]["other_version"]["text"]
    assert old in render(summary, Format.TEXT).decode()
    assert any(old in candidate["text"] for candidate in fields["candidates"])
    assert (fields["copies"], fields["versions"]) == ({}, {"report-v1.txt": "report-v2-corrected.txt"})


def test_an_added_correction_stays_and_the_shorter_text_is_the_copy(data, settings):
    section_run = SectionRun(AnalysedCollection(read_collection([data / "copies/correction-added"])))
    summary = section_run.summarize(settings.with_fields(query="lead levels"))
    assert "must not drink" in summary.text
    assert summary.to_dict()["copies"] == {"report-v1.txt": "report-v2-corrected.txt"}
    without = settings.with_fields(
        excluded_documents=(section_run.analysis.finder.key("report-v2-corrected.txt"),)
    )
    assert list(section_run.summarize(without).sources) == ["report-v1.txt"]


def test_a_different_heading_or_order_is_no_copy(data, folder_of):
    assert not duplicates_in(data / "copies/heading").copies
    layout = (
        "North School\n\nThe building {} its inspection.\n\nSouth Clinic\n\nThe building {} its inspection."
    )
    assert not duplicates_in(
        folder_of(layout.format("passed", "failed"), layout.format("failed", "passed"))
    ).copies


@pytest.mark.parametrize(
    ("names", "dates"),
    [
        (("v2.txt", "v10.txt"), ("", "")),
        (("z draft.txt", "a.txt"), ("", "")),
        (("z.txt", "a revised.txt"), ("", "")),
        (("z final.txt", "a.txt"), ("4 March 2024", "5 March 2024")),
    ],
)
def test_the_latest_version_goes_by_date_and_then_by_name(tmp_path, names, dates):
    for name, date, ending in zip(names, dates, ("It is open.", "It is shut."), strict=True):
        (tmp_path / name).write_text(f"{date}\n\n{STORY}{ending}", "utf-8")
    assert tuple(duplicates_in(tmp_path).versions[names[0]]) == names


def test_what_versions_share_is_counted_once(sample):
    def signals():
        summary = mdsgui.summarize(sample, words=60, trim="none")
        index, found = summary._pool.index, dict(bigram_signals(summary._pool.relevance, 60))
        pair = index.lexicon.wordings(["business rates"]).bigrams[0][0]
        return summary, found["count"][pair], found["document_share"][pair]

    before, *counts = signals()
    text = (sample / "5-traders-survey.txt").read_text("utf-8")
    for number in range(5):
        (sample / f"5-draft {number}.txt").write_text(f"{text}\nIt is draft {number}.", "utf-8")
    after, *new_counts = signals()
    assert new_counts == pytest.approx(counts, rel=0.1)
    assert after.text == before.text


def test_equal_rows_are_separate_voices_but_a_copied_table_is_not(data, tmp_path):
    table = shutil.copyfile(data / "copies/rows/reviews.csv", tmp_path / "reviews.csv")
    shutil.copyfile(table, tmp_path / "a copy.csv")
    (tmp_path / "others.csv").write_text(table.read_text("utf-8").replace(",C", ",D"), "utf-8")
    fields = mdsgui.summarize(tmp_path, words=7).to_dict()
    assert fields["copies"] == {f"a copy.csv#{row}": f"reviews.csv#{row}" for row in range(1, 33)}
    assert fields["text"] == "The battery died within a week."
    assert len(fields["sentences"][0]["also_in"]) == 59


BODY = ("The dam is safe.", Kind.BODY)
MARCH = datetime.date(2024, 3, 4)


def document(source, *lines, **fields):
    """Each line is a text and its kind, and stands as one sentence."""
    text = ""
    blocks = []
    for line, kind in lines:
        blocks.append(Span(len(text), len(text) + len(line), kind))
        text += line + "\n\n"
    return Document(source, Path(source), text, tuple(blocks), **fields)


def duplicates_among(*documents, **choices):
    fingerprints = {each.source: copies.fingerprint_of(each, each.blocks) for each in documents}
    return copies.find_duplicates(documents, fingerprints, **choices)


def row(table, number, cells):
    return document(f"{table}#{number}", BODY, table=table, cells_digest=cells)


@pytest.mark.parametrize(
    ("line", "kind", "date", "counts"),
    [
        ("Dam report", Kind.HEADING, MARCH, False),
        ("4 March 2024", Kind.DATELINE, MARCH, False),
        ("a)", Kind.OTHER, MARCH, False),
        ("12.", Kind.OTHER, MARCH, False),
        ("4 March 2024", Kind.DATELINE, None, True),
        ("Budget 2024", Kind.HEADING, MARCH, True),
        ("OSLO", Kind.DATELINE, MARCH, True),
        ("Oslo, Monday 4 March 2024", Kind.DATELINE, MARCH, True),
        ("12", Kind.TABLE, MARCH, True),
        ("Withdrawn", Kind.OTHER, MARCH, True),
    ],
)
def test_a_bullet_or_a_repeated_title_or_date_is_no_statement(line, kind, date, counts):
    bare = document("a", BODY, title="Dam report", date=date)
    fuller = document("b", (line, kind), BODY, title="Dam report", date=date)
    assert duplicates_among(bare, fuller).copies == ({"a": "b"} if counts else {"b": "a"})


def test_one_shared_sentence_makes_no_version():
    north = document("north", BODY, ("The northern road was resurfaced in the spring.", Kind.BODY))
    south = document("south", BODY, ("The southern school will get a new roof soon.", Kind.BODY))
    assert not duplicates_among(north, south).versions


def test_only_an_extract_counts_for_itself_once_its_original_is_excluded():
    more = ("The road is shut.", Kind.BODY)
    found = duplicates_among(
        document("whole", ("Notice", Kind.HEADING), BODY, more),
        document("unheaded", BODY, more),
        document("extract", BODY),
    )
    assert found.left_out(frozenset()) == {"unheaded", "extract"}
    assert found.left_out(frozenset({"whole"})) == {"whole", "unheaded"}


def test_a_sentence_in_every_document_bounds_the_work_and_hides_no_exact_copy(monkeypatch):
    holders_seen = []
    related = copies.related_to

    def watched(own, holders, *others):
        holders_seen.extend(map(len, holders.values()))
        return related(own, holders, *others)

    monkeypatch.setattr(copies, "related_to", watched)
    notices = [document(f"notice {number}", BODY, title=f"Dam {number}") for number in range(20)]
    assert duplicates_among(*notices, document("again", BODY, title="Dam 19")).copies == {
        "again": "notice 19"
    }
    assert max(holders_seen) < 10


def test_the_analyst_decides_what_counts_separately():
    assert not duplicates_among(document("a", BODY), document("b", BODY), counted_separately={"b"}).copies
    rows = [row("t", 1, "x"), row("t", 2, "y")]
    assert duplicates_among(*rows, counted_once={"t#1", "t#2"}).copies == {"t#2": "t#1"}


def test_a_table_of_one_row_is_compared_as_a_file():
    assert duplicates_among(document("a", BODY), row("t", 1, "x")).copies == {"t#1": "a"}


def test_one_shared_row_makes_no_copied_table():
    first = [row("first", number, cells) for number, cells in enumerate("abc")]
    second = [row("second", number, cells) for number, cells in enumerate("axy")]
    assert not duplicates_among(*first, *second).copies


@pytest.mark.parametrize(
    "names", [("a", "b gold"), ("a", "b drafty"), ("a unrevised", "b"), ("a finalist", "b")]
)
def test_part_of_a_word_does_not_order_versions(names):
    versions = [document(name, BODY, title=name) for name in names]
    assert tuple(duplicates_among(*versions).versions[names[0]]) == names
