import os
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from documents import samples

from mdsgui.documents.collection import read_collection, state_on_disk
from mdsgui.documents.content import Block, Content, Part
from mdsgui.documents.sources import cache, limits
from mdsgui.documents.sources import loading as reading
from mdsgui.support.cache_database import clear_cache
from mdsgui.support.errors import Cancelled, MdsguiError
from mdsgui.support.locations import cache_folder
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.workers import Failure

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes, modes or raw file names")


def write(folder, *names, text=None):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text or f"This is the text of {name!a}.", encoding="utf-8")


def sources(*paths):
    return [document.source for document in read_collection(paths).documents]


def test_natural_order_without_hidden_and_lock_files(tmp_path):
    write(
        tmp_path,
        "b10.txt",
        "B2 (copy).txt",
        "B2.txt",
        "a/z.txt",
        ".c.txt",
        ".git/d.txt",
        "~$e.docx",
        "Thumbs.db",
    )
    assert sources(tmp_path) == ["a/z.txt", "B2.txt", "B2 (copy).txt", "b10.txt"]
    assert read_collection([tmp_path]).skipped == ()


def test_names_that_clash_take_in_their_folders(tmp_path):
    write(tmp_path, "x/docs/a.txt", "y/docs/a.txt", "y/docs/b.txt")
    paths = [tmp_path / "y/docs", tmp_path / "x/docs/a.txt", tmp_path / "y/docs/b.txt"]
    assert sources(*paths) == sources(*reversed(paths)) == ["b.txt", "x/docs/a.txt", "y/docs/a.txt"]


def test_missing_and_empty_folders(tmp_path):
    assert read_collection([tmp_path]).documents == ()
    with pytest.raises(MdsguiError, match="absent"):
        read_collection([tmp_path / "absent"])


@linux_only
def test_links_pipes_and_undecodable_names(tmp_path):
    folder = tmp_path / "docs"
    write(
        tmp_path,
        "outside.txt",
        "docs/z.txt",
        *(os.fsdecode(b"docs/caf%c.txt" % byte) for byte in (0xE8, 0xE9)),
    )
    for name, target in {
        "up": "..",
        "here": ".",
        "a.txt": "z.txt",
        "loop.txt": "loop.txt",
        "gone.txt": "no",
    }.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.txt")
    assert sources(folder) == ["caf\ufffd.txt", "caf\ufffd.txt (2)", "z.txt"]
    assert [each.source for each in read_collection([folder]).skipped] == ["gone.txt", "loop.txt", "pipe.txt"]


def test_the_state_on_disk_follows_every_change(tmp_path):
    folder = tmp_path / "docs"
    write(folder, "a.txt")
    seen = [state_on_disk([folder])]
    write(folder, ".hidden")
    assert state_on_disk([folder]) == seen[0]
    for change in (
        lambda: write(folder, "sub/b.txt"),
        lambda: write(folder, "a.txt", text="Changed."),
        (folder / "a.txt").unlink,
        lambda: folder.rename(tmp_path / "moved"),
    ):
        change()
        seen.append(state_on_disk([folder]))
    assert len(set(seen)) == 5


@pytest.mark.parametrize(
    ("limit", "value", "name", "cause"),
    [
        ("MAX_FILE_BYTES", 0, "a.txt", "limit of 0 MB"),
        ("MAX_CHARACTERS", 9, "a.txt", "limit of 9 characters"),
        ("MAX_CHARACTERS", 9, "a.docx", "limit of 9 characters"),
        ("MAX_UNPACKED_BYTES", 0, "a.docx", "when unpacked"),
        ("MAX_PAGES", 1, "a.pdf", "limit of 1 pages"),
        ("MAX_ROWS", 2, "a.xlsx", "limit of 2 rows"),
    ],
)
def test_limits(tmp_path, monkeypatch, in_process, limit, value, name, cause):
    write(tmp_path, "a.txt")
    samples.write_docx(tmp_path / "a.docx", "Title", ["The bridge is shut."])
    samples.write_pdf(tmp_path / "a.pdf", "One.\n#pagebreak()\nTwo.")
    samples.write_xlsx(tmp_path / "a.xlsx", Rows=[["text"], ["It is shut."], ["It is open."]])
    monkeypatch.setattr(limits, limit, value)
    assert cause in read_collection([tmp_path / name]).skipped[0].reason


def test_a_file_past_the_time_limit_is_skipped_and_tried_again(tmp_path, monkeypatch):
    write(tmp_path, "a.txt", "b.html")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_SECONDS", 1e-6)
        collection = read_collection([tmp_path])
    assert (len(collection.documents), "took longer" in collection.skipped[0].reason) == (1, True)
    assert sources(tmp_path) == ["a.txt", "b.html"]


def test_progress_and_cancel(tmp_path):
    write(tmp_path, "a.txt", "b.txt", "c.md")
    reports = []
    read_collection([tmp_path], Progress(lambda *report: reports.append(report)))
    assert (reading.LABEL, 2, 3) in reports
    progress = Progress(lambda label, done, total: total and done and progress.cancel.set())
    with pytest.raises(Cancelled):
        read_collection([tmp_path], progress)


def test_results_do_not_depend_on_workers_or_cache(tmp_path, monkeypatch):
    write(tmp_path, "a.md", "b.md", "bad.rtf")
    write(tmp_path, "c.csv", text="date,text\n2024-03-15,The bridge is shut.")
    samples.write_pdf(tmp_path / "d.pdf", "= Title\nIt is shut.\n#pagebreak()\nIt is open.")
    (tmp_path / "e.eml").write_bytes(samples.eml("Brücke", "It is far too loud."))
    results = []
    for workers, cleared in (("1", True), ("3", True), ("3", False)):
        monkeypatch.setenv("MDSGUI_WORKERS", workers)
        if cleared:
            clear_cache()
        results.append(vars(read_collection([tmp_path])))
    assert results[0] == results[1] == results[2]
    assert len(results[0]["documents"]) == 5


def test_the_cache_goes_by_content_and_reader(tmp_path, monkeypatch, in_process):
    write(tmp_path, "a.md", "b.md", "plain.txt")
    sources(tmp_path)
    (tmp_path / "a.md").rename(tmp_path / "renamed.md")
    write(tmp_path, "b.md", text="It has changed.")
    assert read_collection([tmp_path]).documents[0].text == "It has changed."
    assert in_process == ["a.md", "b.md", "b.md"]
    clear_cache()
    sources(tmp_path)
    monkeypatch.setattr(reading, "_code_version", lambda: "newer")
    sources(tmp_path)
    assert in_process[3:] == ["b.md", "renamed.md"] * 2


@pytest.mark.parametrize("damage", ["file", "entry", "table"])
def test_a_damaged_cache_is_rebuilt(tmp_path, in_process, damage):
    write(tmp_path, "a.md")
    before = read_collection([tmp_path]).documents
    (file,) = cache_folder().iterdir()
    if damage == "file":
        file.write_bytes(b"not a database" * 100)
    else:
        with closing(sqlite3.connect(file)) as database, database:
            database.execute(
                "UPDATE readings SET value = x'00'" if damage == "entry" else "DROP TABLE readings"
            )
    assert read_collection([tmp_path]).documents == read_collection([tmp_path]).documents == before
    assert in_process == ["a.md", "a.md"]


def test_reading_needs_no_cache(tmp_path, monkeypatch, in_process):
    write(tmp_path, "a.md")
    monkeypatch.setenv("MDSGUI_CACHE", str(tmp_path / "a.md" / "impossible"))
    assert sources(tmp_path) == ["a.md"]


@linux_only
def test_the_cache_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("MDSGUI_CACHE", str(tmp_path / "new"))
    cache.store("key", [Part("", Content([Block("Secret.")]))])
    assert [path.stat().st_mode & 0o777 for path in (cache_folder(), *cache_folder().iterdir())] == [
        0o700,
        0o600,
    ]


def test_the_cache_takes_two_writers_and_drops_the_oldest(monkeypatch):
    contents = {str(number): [Part("", Failure(f"Cause {number}."))] for number in range(40)}
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(cache.store, contents, contents.values()))
    assert cache.load_all(list(contents), SILENT) == contents
    monkeypatch.setattr(limits, "MAX_CACHE_BYTES", 1000)
    cache.store("newest", contents["0"])
    cache.shrink()
    assert cache.load_all(["0", "newest"], SILENT) == {"newest": contents["0"]}


def test_a_missing_file_among_several_can_be_listed_as_skipped(tmp_path):
    write(tmp_path, "a.txt")
    paths = [tmp_path / "a.txt", tmp_path / "gone.txt", tmp_path / "gone folder"]
    collection = read_collection(paths, missing_ok=True)
    assert [document.source for document in collection.documents] == ["a.txt"]
    assert [(file.source, file.reason) for file in collection.skipped] == [
        ("gone.txt", "it is not there any more"),
        ("gone folder", "it is not there any more"),
    ]
    with pytest.raises(MdsguiError, match="gone"):
        read_collection(paths[1:], missing_ok=True)
