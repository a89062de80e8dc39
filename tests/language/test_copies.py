import shutil

import pytest

import mdsgui
from mdsgui.documents.collection import read_collection
from mdsgui.features.salience.signals import bigram_signals
from mdsgui.summary.export import render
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
        pair = index.lexicon.passages(["business rates"]).bigrams[0][0]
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
