import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.models import encoders
from mdsgui.summary.explain.status import Status
from mdsgui.summary.options import Format, suffix_of
from mdsgui.summary.result import COMPARED_BY_WORDS

THREE = "The explosion at the Tarn chemical plant killed 3 workers and destroyed the loading dock."
MORE = THREE.replace(" 3 ", " 47 ")


@pytest.mark.parametrize("models", [True, False])
@pytest.mark.parametrize("case", ["denied", "direction", "figure", "swap"])
def test_a_conflict_is_flagged_and_is_no_repeat(data, request, case, models):
    if not models:
        request.getfixturevalue("without_models")
    found = mdsgui.summarize(data / "agreement" / case, trim="none", words=16).to_dict(candidates=True)
    (quote,) = found["sentences"]
    (other,) = (each for each in found["candidates"] if each["source"] != quote["source"])
    assert (quote["disputed_by"], quote["also_in"]) == ([other["source"]], [])
    assert other["status"] == Status.DISPUTES
    assert any(COMPARED_BY_WORDS in notice for notice in found["notices"]) != models


def test_a_paraphrase_agrees(folder_of):
    folder = folder_of(
        "The hospital has 14 operating theatres.",
        "There are fourteen operating theatres at the hospital.",
    )
    (quote,) = mdsgui.summarize(folder, words=8).to_dict()["sentences"]
    assert (len(quote["also_in"]), quote["disputed_by"]) == (1, [])


@pytest.mark.parametrize(
    "format", [Format.TEXT, Format.MARKDOWN, Format.HTML, Format.CSV, Format.DOCX, Format.PDF]
)
def test_every_export_has_the_dispute_and_where_the_quote_stands(folder_of, tmp_path, format):
    from mdsgui.documents.collection import read_collection

    texts = (f"Blast report\n\n4 March 2024\n\nItem 7. Losses\n\n{text}" for text in (THREE, MORE))
    folder = folder_of(*texts)
    written = render(mdsgui.summarize(folder, words=16, trim="none"), format)
    if format in (Format.DOCX, Format.PDF):
        (tmp_path / f"a{suffix_of(format)}").write_bytes(written)
        written = read_collection([tmp_path / f"a{suffix_of(format)}"]).documents[0].text.encode()
    wanted = (
        ["2024-03-04", "2.txt"]
        if format is Format.CSV
        else ["4 March 2024", "Disputed by 2.txt", "47 workers"]
    )
    assert all(words.encode() in written for words in ["Item 7. Losses", *wanted])


@pytest.mark.parametrize("query", ["", "How many workers died?"])
def test_a_later_amendment_is_shown_with_the_claim_and_bars_nothing(folder_of, query):
    revised = (
        "Officials revised the toll and said the explosion at the Tarn chemical plant killed 47 workers."
    )
    folder = folder_of(
        f"3 March 2024\n\n{THREE}", f"9 March 2024\n\nThe inquiry has begun its work today.\n\n{revised}"
    )
    for words in (40, 16):
        written = render(
            mdsgui.summarize(folder, query=query, words=words, trim="none"), Format.TEXT
        ).decode()
        assert THREE in written and revised in written


def test_the_same_weekday_months_apart_is_another_event(folder_of):
    texts = (
        f"4 {month} 2024\n\nA crash on the coast road killed {n} people on Monday."
        for month, n in (("March", 3), ("May", 5))
    )
    assert not any(
        quote["disputed_by"] for quote in mdsgui.summarize(folder_of(*texts)).to_dict()["sentences"]
    )


def test_nothing_is_compared_until_it_is_wanted_and_the_folder_is_not_embedded(sample, monkeypatch):
    monkeypatch.setattr(encoders, "_loaded", {})
    summary = mdsgui.summarize(sample, words=40)
    assert summary.text and not encoders._loaded
    summary.to_dict()
    assert encoders._loaded and not summary._analysis._embeddings


def test_a_retraction_goes_with_its_story(data):
    summary = mdsgui.summarize(data / "reading/retraction.txt", words=8, trim="none")
    assert b"bribes" in render(summary, Format.TEXT) and b"has been retracted" in render(summary, Format.TEXT)
