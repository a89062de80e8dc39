"""Whom a document is about, and for when. The texts are model-written."""

import random
import shutil

import pytest

from mdsgui.corpus.identity.naming import identified
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection

BODY = "\n\nWe make boats and sell them in nine countries. Our yards were busy, and we hired more welders."
NOTICE = (
    "We collect your name when you register, and we keep your orders for six years. You may ask us to "
    "delete your account, and we will say when we have. Our staff see your address only to deliver to you. "
    "We never sell your details, and our partners may not use them to write to you. You can turn off our "
    "cookies in your browser, though our shop will then forget your basket. We post changes here for you."
)
FORM = (
    "# FORM 10-K\n\nANNUAL REPORT PURSUANT TO SECTION 13\n\nFor the fiscal year ended {}\n\n{}\n\n"
    "Common stock | Lenholt Stock Market LLC" + BODY
)
LABEL = "\n\n(Exact name of registrant as specified in its charter)"


def identities(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(text, "utf-8")
    documents = {each.source: each for each in identified(read_collection([folder])).documents}
    return [(documents[name].subject, documents[name].period) for name in files]


@pytest.mark.parametrize(
    ("text", "subject", "period"),
    [
        (
            FORM.format("May 31, 2023", f"ORRIN FOODS, INC.{LABEL}") + " Orrin Foods grew.",
            "Orrin Foods",
            "2023",
        ),
        (FORM.format("December 31, 2021", f"Vale & Roos{LABEL}"), "Vale & Roos", "2021"),
        (FORM.format("June 30, 2022", "4K COMPANY"), "4K", "2022"),
        (FORM.format("January 1, 2023", "The Norvik Corporation"), "Norvik", "2022"),
        (FORM.format("March 31, 2020", "eQuay Inc."), "eQuay", "2020"),
        (f"# Harbour Foods plc: Annual Report 2022{BODY}", "Harbour Foods", "2022"),
        (f"# Harbour Foods\n\n## Annual report and accounts 2022/23{BODY}", "Harbour Foods", "2022/23"),
        (f"# Norvik Q3 2023 earnings call{BODY}", "Norvik", "Q3 2023"),
        (f"# Quarterly report\n\nFor the quarter ended 30 June 2023{BODY}", "", "Quarter to June 2023"),
        (f'Kelder Tea Ltd ("we" or "us") runs this shop. {NOTICE}', "Kelder Tea", ""),
        (NOTICE, "", ""),
        (f"# Draft Annual Report{BODY}", "", ""),
        (f"# A Life at Sea\n\nGarnet Press Ltd{BODY}", "", ""),
        ("# Report blames council for 2019 flood\n\nNorvik Ltd built the wall, the report said.", "", ""),
        ("Sales for the year ended 31 March 2021 fell at Norvik Ltd. The firm blamed the weather.", "", ""),
    ],
)
def test_what_a_document_says_of_itself(tmp_path, text, subject, period):
    assert identities(tmp_path, {"a.md": text}) == [(subject, period)]


def test_a_notice_goes_by_the_site_that_its_file_is_named_after(tmp_path):
    files = {"keldertea.com.txt": f"{NOTICE} Write to Kelder Tea.", "orrin.org.txt": f"{NOTICE} Thank you."}
    assert identities(tmp_path, files) == [("Kelder Tea", ""), ("orrin.org", "")]


@pytest.mark.parametrize(
    ("folder", "found"),
    [
        ("claims/two-depots", ["Brough", "Lenholt"]),
        ("questions/file-name-a", ["Ashgrove", "Bellweather", "Dunmore", "Pennick"]),
        ("questions/folder-name-a", ["Fernlea", "Millbrook", "Oakhurst"]),
        ("questions/year-a", ["2020", "2021", "2022", "2023"]),
        ("questions/month-a", ["14 May 2024", "12 March 2024", "10 September 2024", "9 January 2024"]),
        ("questions/amendment-a", ["", ""]),
        ("questions/file-summary-a", ["", "", ""]),
    ],
)
def test_what_tells_documents_of_one_kind_apart(data, folder, found):
    assert [
        each.identity for each in identified(read_collection([data / "faults" / folder])).documents
    ] == found


@pytest.mark.parametrize(
    "files",
    [
        {
            f"{paper}.md": f"# {paper} report\n\nThe pier fell, police said."
            for paper in ("Lenholt", "Brough")
        },
        {
            f"{who}.md": f"# Statement of {who}\n\nI saw the van at my gate."
            for who in ("Ida Marsh", "Tom Vale")
        },
        {f"{stage}/report.md": f"# Report{BODY} It is {stage}." for stage in ("Draft", "Final")},
        {f"{stage}.md": f"# {stage} Sales Report{BODY}" for stage in ("Weekly", "Monthly")},
        {f"report-{number}.md": f"# Report{BODY} It is {number}." for number in (1949, 1950, 1951)},
        {f"{year}.md": f"# Berthing rules\n\n3 March {year}{BODY}" for year in (2019, 2023)},
        {f"{day}.md": f"# Flood report\n\n{day} March 2024{BODY}" for day in (3, 4)},
    ],
)
def test_tellers_stages_and_updates_are_no_subjects_or_periods(tmp_path, files):
    assert set(identities(tmp_path, files)) == {("", "")}


def test_articles_on_one_story_have_none(sample):
    assert not any(each.identity for each in identified(read_collection([sample])).documents)


def test_editions_and_other_subjects_are_not_versions(tmp_path):
    shared = f"{BODY} The slipway was tarred in the spring. A new crane came in the autumn."
    files = {
        "a.md": f"# Norvik annual report 2022{shared} Sales were 4 million.",
        "b.md": f"# Norvik annual report 2023{shared} Sales were 5 million.",
        "c.md": f"# Orrin annual report 2023{shared} Sales were 6 million.",
        "d.md": f"# Orrin annual report 2023{shared} Sales were 7 million.",
    }
    identities(tmp_path, files)
    duplicates = AnalysedCollection(read_collection([tmp_path])).index().duplicates
    assert dict(duplicates.versions) == dict.fromkeys(["c.md", "d.md"], ["c.md", "d.md"])  # noqa: RUF024


def test_the_filings_under_names_that_say_nothing(shared, tmp_path):
    files = sorted((shared / "filings").glob("*/*.pdf"))
    random.Random(0).shuffle(files)
    for number, file in enumerate(files):
        shutil.copyfile(file, tmp_path / f"{number}.pdf")
    documents = identified(read_collection([tmp_path])).documents
    for file, document in zip(files, documents, strict=True):
        company, year, _ = file.stem.split("_")
        assert document.subject.upper().replace(" ", "").startswith(company) and document.period == year
    assert any({"greater china", "converse"} <= each.segments for each in documents)
