"""The texts here are model-written."""

import csv
import datetime
import itertools
import json
import random
import re
import subprocess
import sys

import pytest
import wordfreq

import mdsgui
from mdsgui.briefs.overview.themes import main_themes
from mdsgui.documents.collection import read_collection
from mdsgui.language.english.event_dates import event_date
from mdsgui.language.parser import parse
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun

TOLL = "The flood at Karsk killed {} people in the lower town."
CANAL = "The canal company will build a new lock at Orwick next to the mill."


def command(*arguments):
    call = [sys.executable, "-m", "mdsgui", *map(str, arguments)]
    return subprocess.run(call, capture_output=True, encoding="utf-8", check=False)


def test_a_mixed_folder_comes_apart_and_one_story_does_not(mixed, sample):
    themes = mdsgui.overview(mixed).to_dict()["themes"]
    assert [len(theme["sources"]) for theme in themes] == [7, 2, 2]
    assert "Alder Bridge" in themes[0]["label"] and "Alder Bridge" in themes[0]["names"]
    assert all(theme["quote"]["source"] in theme["sources"] for theme in themes)
    assert len(mdsgui.overview(sample).themes) == 1
    assert [theme.sources for theme in mdsgui.overview(mixed, query="comet").themes] == [
        ["sky/1.txt", "sky/2.txt"]
    ]


def test_a_general_summary_covers_the_main_themes_and_keeps_each_together(mixed):
    folders = [quote.source.split("/")[0] for quote in mdsgui.summarize(mixed, words=120).sentences]
    runs = [folder for folder, _ in itertools.groupby(folders)]
    assert sorted(runs) == ["bridge", "hive", "sky"]


def test_one_long_document_has_its_parts_as_themes(tmp_path):
    parts = {
        name: " ".join(f"The {name} team met supplier number {n} in town." for n in range(60))
        for name in ("Piers", "Ferries")
    }
    (tmp_path / "a.md").write_text(
        "# Report\n\n" + "".join(f"## {name}\n\n{text}\n\n" for name, text in parts.items()), "utf-8"
    )
    assert [theme.label for theme in mdsgui.overview(tmp_path).themes] == ["Piers", "Ferries"]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("The bridge closed on Friday.", "2025-02-28"),
        ("The bridge will close on Friday.", "2025-03-07"),
        ("The bridge closed on Tuesday.", "2025-03-04"),
        ("The bridge closed yesterday.", "2025-03-03"),
        ("The bridge closed last year.", "2024"),
        ("The bridge closed on 20 December.", "2024-12-20"),
        ("The bridge closed on Monday, June 3, 2019.", "2019-06-03"),
        ("The bridge closed in May 2019.", "2019-05"),
        ("In 1961 the bridge opened.", "1961"),
        ("The bridge closed last Friday.", None),
        ("The bridge would have closed on Friday.", None),
        ("The bridge closes on Friday.", None),
        ("The bridge has been closed since Friday.", None),
        ("The bridge closed on 1 September.", None),
        ("The bridge closed on 01/02/2019.", None),
        ("He said “the bridge closed yesterday” to them.", None),
        ("The Sunday Times reported the closure.", None),
        ("It closed on Friday and opened on Monday.", None),
        ("It was the worst since the flood in 1988.", None),
        ("Tolls rose to 16% versus 15% last year.", None),
        ("The debt stood at 4 million at February 2, 2019.", None),
        ("Bridges today are made of steel.", None),
    ],
)
def test_a_date_is_placed_only_where_it_is_certain(text, date):
    assert event_date(text, datetime.date(2025, 3, 4), parse_one) == date


def parse_one(text):
    return parse([text])[0]


@pytest.mark.parametrize("has_parser", [True, False])
def test_no_sentence_is_misdated(data, has_parser):
    with (data / "event_dates.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        date = event_date(
            row["sentence"], datetime.date(2025, 3, 12), parse_one if has_parser else lambda _: None
        )
        may_be_left_out = not (has_parser and row["must_be_placed"])
        assert date == row["date"] or (date is None and may_be_left_out), row["sentence"]


def dated(folder):
    return {event.quote.text: event.date for event in mdsgui.overview(folder).timeline}


def test_neither_a_count_nor_a_deadline_nor_a_plan_is_taken_for_a_date_gone_by(data):
    assert dated(data / "claims" / "timeline") == {
        "The new quay will open on 2 April next year according to the board.": "2026-04-02"
    }


def test_a_year_earlier_in_the_paragraph_unsettles_a_day(tmp_path):
    wall = "The sea wall at Lenholt collapsed on 1 February after a gale."
    path = tmp_path / "news 2025-03-12.txt"
    path.write_text(f"The worst flood came in the year 1953. {wall}", "utf-8")
    assert wall not in dated(tmp_path)
    path.write_text(f"The worst flood came without warning. {wall}", "utf-8")
    assert dated(tmp_path)[wall] == "2025-02-01"


def test_without_the_parser_the_timeline_keeps_what_needs_no_tense(tmp_path, without_models, monkeypatch):
    monkeypatch.setattr("mdsgui.language.parser._pipelines", {})
    ferry = "A ferry sank near the north quay on 2 May 2024."
    text = f"{ferry}\n\nThe council closed the long pier on Friday after a survey."
    (tmp_path / "news 2025-03-12.txt").write_text(text, "utf-8")
    assert dated(tmp_path) == {ferry: "2024-05-02"}


def test_the_timeline_is_in_order_and_needs_a_documents_own_day(folder_of, tmp_path):
    folder = folder_of("The old mill at Orwick burned down on Friday after a storm.")
    (folder / "b 2025-03-04.txt").write_text(
        "The council closed the long pier on Friday after a survey.", "utf-8"
    )
    (folder / "a 2025-06.txt").write_text(
        "A ferry sank near the quay on 2 May 2025 with no loss of life. Divers raised the wreck yesterday "
        "with a crane.",
        "utf-8",
    )
    events = mdsgui.overview(folder).to_dict()["timeline"]
    assert [(event["date"], event["text"][:11]) for event in events] == [
        ("2025-02-28", "The council"),
        ("2025-05-02", "A ferry san"),
    ]


def test_each_conflict_is_listed_once_and_versions_show_what_changed(folder_of, data):
    folder = folder_of(
        *(
            f"{TOLL.format(count)} {other}"
            for count, other in (
                (12, CANAL),
                (19, "Rain fell on the hills for nine days without a break."),
                (30, "The mayor asked the army for boats and for tents."),
            )
        )
    )
    [conflict] = json.loads(command("overview", folder, "--format", "json").stdout)["disagreements"]
    assert conflict["kind"] == "figure" and [quote["source"] for quote in conflict["quotes"]] == [
        "1.txt",
        "2.txt",
        "3.txt",
    ]
    changes = mdsgui.overview(data / "copies/month").to_dict()["disagreements"]
    assert [(each["kind"], [quote["source"] for quote in each["quotes"]]) for each in changes] == [
        ("revision", ["report-v1.txt", "report-v2-corrected.txt"])
    ]


def test_nothing_to_show_is_said_in_words(folder_of):
    text = command("overview", folder_of(CANAL)).stdout
    assert "No sentence has a date" in text and "only one document" in text


def test_a_range_says_how_many_undated_documents_it_leaves_out(folder_of):
    folder = folder_of(CANAL)
    for name, count in (("2019-02-04", 12), ("2019-03", 19), ("2020-01-01", 30)):
        (folder / f"a {name}.txt").write_text(f"Barge number {count} sank at the quay in heavy fog.", "utf-8")

    def sources(**options):
        summary = mdsgui.summarize(folder, **options)
        return sorted(document.stated_date for document in summary.documents), summary.caveat

    assert sources(since="2019-03-10", until="2019") == (
        ["2019-03"],
        "The date range leaves out 1 undated document.",
    )
    assert sources(until="February 2019", undated=True) == (["", "2019-02-04"], "")
    assert "Limited to documents since 2020-01-01." in command("summarize", folder, "--since", "2020").stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"since": "01/02/2019"}, "ambiguous. Write 2019-02-01 or 2019-01-02"),
        ({"since": "2019-02-30"}, "no such date"),
        ({"since": "2019-00"}, "no such date"),
        ({"until": "soon"}, "not a date"),
        ({"since": "2020", "until": "2019"}, "begins .* after it ends"),
        ({"since": "2040"}, "No document is within"),
        ({"threshold": 2}, "threshold"),
    ],
)
def test_a_wrong_option_names_its_cause(sample, options, cause):
    with pytest.raises(mdsgui.MdsguiError, match=cause):
        mdsgui.summarize(sample, **options)


@pytest.mark.parametrize("mode", ["astar", "mdt"])
def test_what_is_new_bars_repeats_and_keeps_a_revised_figure(folder_of, mode):
    known = folder_of(
        f"{TOLL.format(12)} {CANAL} The mayor asked the army to send boats to the town.", name="known"
    )
    tents = "The mayor of the town has also opened a shelter in the school."
    new = folder_of(
        f"{TOLL.format(19)} Next to the mill at Orwick, the canal company is to construct a new lock. "
        f"{tents} The mayor asked the army to send boats to the town."
    )
    summary = mdsgui.summarize(new, known=[known], mode=mode)
    resembled = {quote.original: summary.resembled(quote) for quote in summary.sentences}
    assert list(resembled.values()) == [None, CANAL, None] and {TOLL.format(19), tents} < resembled.keys()
    assert "Nothing is new" in command("summarize", known, "--known", known).stderr


def test_a_speakers_scope_has_their_words_and_none_that_answer_another(folder_of, settings):
    turns = [
        "Ida Marsh: The harbour needs a second crane before the winter season.",
        "Tom Reed: The ferry should run on Sundays during the summer.",
        "Ida Marsh: That would cost far too much for the council.",
        "Tom Reed: The lamps on the north pier need new cables.",
    ]
    run = SectionRun(AnalysedCollection(read_collection([folder_of("\n\n".join(turns))])))
    assert run.summarize(settings.with_fields(speaker="Ida Marsh")).text == turns[0].removeprefix(
        "Ida Marsh: "
    )


def test_a_long_document_with_a_little_of_everything_is_a_main_theme_of_its_own(mixed):
    rng = random.Random(0)
    common = [word for word in wordfreq.top_n_list("en", 6000)[300:] if word.isalpha()]
    own = [word for word in wordfreq.top_n_list("en", 20_000)[-200:] if word.isalpha()]
    borrowed = sorted(
        set(
            re.findall(r"\b[a-z]{5,}\b", " ".join(path.read_text("utf-8") for path in mixed.glob("bridge/*")))
        )
    )
    lines = (
        " ".join(rng.choice(rng.choices([common, own, borrowed], [4, 12, 3])[0]) for _ in range(12))
        for _ in range(150)
    )
    (mixed / "report.txt").write_text(" ".join(f"A clerk has noted {line}." for line in lines), "utf-8")
    assert ["report.txt"] in [theme.sources for theme in main_themes(mdsgui.overview(mixed).themes)]
    assert "report.txt" in mdsgui.summarize(mixed, trim="none").sources


def test_the_command_reads_files_of_no_known_type_if_asked(tmp_path):
    (tmp_path / "APW19980809.0700").write_text(CANAL, "utf-8")
    assert CANAL in command("overview", tmp_path, "--as-text").stdout
