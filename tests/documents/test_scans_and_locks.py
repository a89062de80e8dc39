import subprocess
import sys
import time

import numpy as np
import pytest
from documents import samples
from documents.samples import picture_of, prose, read_all, read_one

import mdsgui
from mdsgui.briefs.brief import Brief
from mdsgui.briefs.export.manuscript import Manuscript
from mdsgui.corpus import vector_cache
from mdsgui.corpus.embeddings import Coverage
from mdsgui.documents.collection import read_collection
from mdsgui.documents.ocr import recognition
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.errors import Cancelled
from mdsgui.support.locations import cache_folder
from mdsgui.support.progress import Progress

STORY = [
    "The harbour board met on Tuesday and approved 4.5 million pounds for repairs to the north pier.",
    "The inspectors found that the crane had not been tested for three years, and ordered it out of use.",
    "The ferry company will pay half of the cost if the work is finished before the summer season begins.",
]


@pytest.fixture
def scan(tmp_path):
    """A PDF with a page of text, and then two pages that are pictures."""
    import typst

    for number in (1, 2):
        picture_of([STORY[number]]).save(tmp_path / f"{number}.png")
    (tmp_path / "a.typ").write_text(
        f"{STORY[0]}\n" + '#pagebreak()\n#image("1.png")\n#pagebreak()\n#image("2.png")'
    )
    (tmp_path / "a.pdf").write_bytes(typst.compile(tmp_path / "a.typ"))
    return tmp_path / "a.pdf"


def test_only_scanned_pages_are_recognised_and_their_quotes_say_so(scan):
    labels = []
    summary = mdsgui.summarize(scan, trim="none", progress=Progress(lambda label, *_: labels.append(label)))
    assert [
        (entry.text, entry.citation) for entry in Manuscript.of(Brief.of(summary)).chapters[0].entries
    ] == [
        (STORY[0], "[1, p. 1]"),
        (STORY[1], "[1, p. 2, OCR]"),
        (STORY[2], "[1, p. 3, OCR]"),
    ]
    assert [each["ocr"] for each in summary.to_dict()["sentences"]] == [False, True, True]
    assert "Reading scans (page 2 of 3)" in labels


def test_a_cancel_keeps_the_pages_that_were_done(scan, in_process, monkeypatch):
    done = []
    recognise = recognition._recognise

    def stop_at_the_second(*arguments):
        done.append(None)
        if len(done) == 2:
            raise KeyboardInterrupt
        return recognise(*arguments)

    monkeypatch.setattr(recognition, "_recognise", stop_at_the_second)
    with pytest.raises(KeyboardInterrupt):
        read_collection([scan])
    assert read_all(scan) == read_all(scan, ocr=False) == {"a.pdf": STORY}
    assert len(done) == 3


def test_it_can_be_cancelled(scan):
    progress = Progress(lambda label, *_: "page" in label and progress.cancel.set())
    with pytest.raises(Cancelled):
        read_collection([scan], progress)


def test_without_the_model_the_pages_are_named(scan, without_models):
    assert read_all(scan) == {
        "a.pdf": STORY[:1],
        "a.pdf, p. 2, 3": "a scan or picture, and the OCR model is not available: "
        "MDSGUI_OFFLINE forbids downloading it",
    }


@pytest.mark.parametrize(("name", "degrees"), [("a.png", 0), ("a.jpg", 90), ("a.tif", 180), ("a.webp", 1.5)])
def test_pictures_whichever_way_up(tmp_path, in_process, name, degrees):
    picture_of(STORY).rotate(degrees, expand=True, fillcolor="white", resample=3).save(tmp_path / name)
    assert prose(read_one(tmp_path / name)) == STORY


@pytest.mark.parametrize(
    "sentence",
    [
        "Le conseil du port a décidé de fermer la jetée cet été, après les dégâts causés par la tempête.",
        "Совет порта утвердил новое расписание паромов на зиму и решил закрыть северный причал на ремонт.",
    ],
)
def test_other_languages(tmp_path, in_process, sentence):
    picture_of([sentence] * 3).save(tmp_path / "a.png")
    assert sentence in [text.replace("’", "'") for text in prose(read_one(tmp_path / "a.png"))]


def test_a_locked_file_opens_with_its_password_and_leaves_nothing_in_the_cache(tmp_path):
    (tmp_path / "a.zip").write_bytes(samples.zipped({"b.pdf": samples.locked_pdf(STORY[0], "tide")}))
    (file,) = read_collection([tmp_path]).skipped
    assert (file.source, file.needs_password) == ("a.zip/b.pdf", True)
    assert "does not open it" in read_all(tmp_path, passwords={file.source: "ebb"})[file.source]
    before = {path: path.read_bytes() for path in cache_folder().iterdir()}

    collection = read_collection([tmp_path], passwords={file.source: "tide"})
    AnalysedCollection(collection).embeddings([Coverage.ENGLISH])

    assert prose(collection.documents[0]) == STORY[:1]
    assert all(path.read_bytes() == data for path, data in before.items())
    assert not vector_cache.load_into(np.empty((1, 384), np.float32), STORY[:1], Progress()).any()
    assert read_collection([tmp_path]).skipped == (file,)


def test_a_scan_is_not_dated_by_the_day_it_was_scanned(tmp_path):
    picture_of(STORY).save(tmp_path / "a.pdf")
    assert b"CreationDate" in (tmp_path / "a.pdf").read_bytes()
    assert mdsgui.summarize(tmp_path / "a.pdf").sentences[0].document.date is None


def test_a_kill_during_ocr_leaves_the_scan_readable(scan):
    """The worker outlives its parent, and must not cache its broken pipe as a fault of the file."""
    code = f"""
import os, mdsgui
from mdsgui.support.progress import Progress
mdsgui.summarize({str(scan)!r}, progress=Progress(lambda label, *_: "page 2" in label and os._exit(9)))
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    time.sleep(4)
    assert STORY[2] in mdsgui.summarize(scan, trim="none").text
