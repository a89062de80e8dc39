import docx
import pytest

from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT
from mdsgui.training.corpus import read_corpus
from mdsgui.training.past_summaries import find_past_summaries

SHORT = "The ferry stopped running on Monday."


def write(root, names):
    for name in names:
        is_short = name.startswith("*")
        path = root / name.lstrip("*")
        path.parent.mkdir(parents=True, exist_ok=True)
        text = SHORT if is_short else " ".join(f"The crew of boat {n} stayed ashore." for n in range(12))
        if path.suffix == ".docx":
            document = docx.Document()
            document.add_paragraph(text)
            document.save(path)
        else:
            path.write_text(text, "utf-8")
    return root


@pytest.mark.parametrize(
    ("names", "pairs"),
    [
        (["call 1.txt", "call 12.txt", "*Call_1 - Summary.docx"], {"Call_1 - Summary.docx": ["call 1.txt"]}),
        (["a.docx", "*a.txt", "b.txt", "*b.summary.txt"], {"a.txt": ["a.docx"], "b.summary.txt": ["b.txt"]}),
        (["docs/a.txt", "*summaries/a.txt"], {"summaries/a.txt": ["docs/a.txt"]}),
        (["may/1.txt", "may/2.txt", "*may/my brief.txt"], {"may/my brief.txt": ["may/1.txt", "may/2.txt"]}),
        (["may/1.txt", "*june/1.txt"], {}),
        (["report.txt", "*report appendix.txt"], {}),
        (["report.txt", "report summary.txt"], {}),  # as long as the report
    ],
)
def test_summaries_are_paired_with_their_documents(tmp_path, names, pairs):
    found, left_out = find_past_summaries(write(tmp_path, names), SILENT)
    assert {str(each.summary.source): [str(file.source) for file in each.of] for each in found} == pairs
    assert len(left_out) == len(names) - len(pairs) - sum(map(len, pairs.values()))


def test_such_a_folder_is_a_corpus(tmp_path):
    corpus = read_corpus(write(tmp_path, ["a.txt", "*a summary.docx", "b.txt"]))
    [topic] = corpus.topics
    assert (topic.name, topic.references, topic.documents) == ("a", (SHORT,), (tmp_path / "a.txt",))
    assert [each.source for each in corpus.left_out] == ["b.txt"]


def test_two_summaries_of_one_document_are_references_of_one_topic(tmp_path):
    write(tmp_path, ["a.txt", "*a summary.txt"])
    (tmp_path / "a brief.txt").write_text("The crews stayed ashore.", "utf-8")
    [topic] = read_corpus(tmp_path).topics
    assert (topic.name, topic.words) == ("a", 5)
    assert set(topic.references) == {SHORT, "The crews stayed ashore."}


def test_a_folder_without_summaries_is_told_how_to_name_them(tmp_path):
    with pytest.raises(MdsguiError, match=r"acme summary\.docx"):
        read_corpus(write(tmp_path, ["a.txt", "b.txt"]))
