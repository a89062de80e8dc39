import shutil

import pytest
from documents import samples

from mdsgui.documents.collection import read_collection
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import resource
from mdsgui.training.examples import (
    delete_example,
    example_names,
    examples_folder,
    read_example,
    save_example,
)


def test_a_damaged_example_opens_as_far_as_it_can_and_is_deleted():
    folder = shutil.copytree(resource("corpus", "glassworks"), examples_folder() / "damaged")
    shutil.rmtree(folder / "references")
    (folder / "docs/2.txt").write_bytes(bytes(range(256)))
    (examples_folder() / ".half-saved").mkdir()
    example = read_example("damaged")
    assert not example.summaries
    assert example.documents[0].startswith("Brindle Glassworks")
    assert "cannot read 2.txt" in example.documents[1]
    delete_example("damaged")
    assert example_names() == []


def test_deleting_a_linked_example_spares_what_it_points_to(tmp_path):
    original = shutil.copytree(resource("corpus", "glassworks"), tmp_path / "mine")
    examples_folder().mkdir()
    (examples_folder() / "linked").symlink_to(original, target_is_directory=True)
    delete_example("linked")
    assert example_names() == []
    assert (original / "docs/1.txt").is_file()


def test_only_a_listed_example_can_be_deleted():
    shutil.copytree(resource("corpus", "glassworks"), examples_folder() / "kept")
    with pytest.raises(MdsguiError, match="No example"):
        delete_example("")
    assert example_names() == ["kept"]


def test_a_locked_file_is_not_copied(tmp_path):
    (tmp_path / "locked.pdf").write_bytes(samples.locked_pdf("The crane will be sold in June.", "tide"))
    documents = read_collection([tmp_path / "locked.pdf"], passwords={"locked.pdf": "tide"}).documents
    with pytest.raises(MdsguiError, match=r"locked\.pdf is locked"):
        save_example("crane", documents, "", "It will be sold.")
    assert not example_names()
