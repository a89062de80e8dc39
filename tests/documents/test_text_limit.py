"""A collection with too much text is refused, and before all of it is read."""

import pytest
from documents.samples import read_all, zipped

from mdsgui.documents.collection import read_collection
from mdsgui.documents.formats import markdown, text
from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError

TEXT = "The bridge is shut for the winter. " * 100  # 3,500 characters


@pytest.fixture
def low_limit(monkeypatch, in_process):
    monkeypatch.setattr(limits, "MAX_COLLECTION_CHARACTERS", 10_000)


def files_read_by(reader, monkeypatch):
    files = []
    read = reader.read
    monkeypatch.setattr(reader, "read", lambda file: files.append(file) or read(file))
    return files


def write(folder, extension, count):
    for number in range(count):
        (folder / f"{number}.{extension}").write_text(f"Text\n\n{TEXT}It is day {number}.", "utf-8")


def test_a_small_zip_of_long_texts_is_skipped_unread(tmp_path, monkeypatch, in_process):
    read = files_read_by(text, monkeypatch)
    long_text = TEXT.encode() * 2000
    (reason,) = read_all(tmp_path / "a.zip", zipped({f"{n}.txt": long_text for n in range(24)})).values()
    assert "limit of 150,000,000 characters" in reason and not read


def test_text_counts_at_all_depths_of_one_file(tmp_path, low_limit):
    inner = zipped({"a.md": TEXT, "b.md": TEXT})
    assert len(read_all(tmp_path / "one.zip", zipped({"1.zip": inner}))) == 2
    (reason,) = read_all(tmp_path / "two.zip", zipped({"1.zip": inner, "2.zip": inner})).values()
    assert "limit of 10,000 characters" in reason


@pytest.mark.parametrize("extension", ["txt", "md", "csv"])
def test_a_folder_is_refused_once_it_passes_the_limit(tmp_path, low_limit, extension):
    write(tmp_path, extension, 2)
    assert len(read_collection([tmp_path]).documents) == 2
    write(tmp_path, extension, 3)
    for _ in ("read", "from the cache"):
        with pytest.raises(MdsguiError, match="more text than the limit of 10,000 characters"):
            read_collection([tmp_path])


@pytest.mark.parametrize(("reader", "extension", "most_read"), [(text, "txt", 0), (markdown, "md", 4)])
def test_reading_stops_early(tmp_path, monkeypatch, low_limit, reader, extension, most_read):
    read = files_read_by(reader, monkeypatch)
    write(tmp_path, extension, 20)
    with pytest.raises(MdsguiError, match="more text"):
        read_collection([tmp_path])
    assert len(read) <= most_read


def test_a_text_that_is_skipped_as_too_long_does_not_count(tmp_path, monkeypatch, low_limit):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 5000)
    write(tmp_path, "txt", 2)
    (tmp_path / "log.txt").write_text(TEXT * 4, "utf-8")
    assert len(read_collection([tmp_path]).documents) == 2
