import pytest

from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Scope, Seen
from mdsgui.support.errors import MdsguiError

PIER = "The harbour board closed the north pier after a storm. Repairs will take until the spring."
CRANE = "The crane drivers want a rise of nine per cent. Talks with the port begin in June."


def test_one_copy_counts_for_an_original_outside_the_scope(folder_of, tmp_path):
    folder_of(PIER, name="docs/a")
    folder_of(PIER, PIER, CRANE, name="docs/b")
    analysis = AnalysedCollection(read_collection([tmp_path / "docs"]))
    assert list(analysis.index(Scope(folder="b/")).document_numbers) == ["b/1.txt", "b/3.txt"]
    assert list(analysis.index(Scope(known=Seen(names=("a/1.txt",)))).document_numbers) == ["b/3.txt"]
    unticked = Scope(folder="b/", excluded_documents=(analysis.finder.key("a/1.txt"),))
    assert list(analysis.index(unticked).document_numbers) == ["b/3.txt"]


def test_rows_that_are_added_on_top_are_the_new_ones(tmp_path):
    table = tmp_path / "tickets.csv"
    table.write_text(f"text\n{PIER}\n", "utf-8")
    scope = Scope(known=AnalysedCollection(read_collection([table])).recogniser.seen)
    with pytest.raises(MdsguiError, match="no new text"):
        AnalysedCollection(read_collection([table])).index(scope)
    table.write_text(f"text\n{CRANE}\n{PIER}\n", "utf-8")
    [new] = AnalysedCollection(read_collection([table])).index(scope).documents
    assert new.text == CRANE
