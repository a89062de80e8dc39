"""What is new since the last save. The samples are model-written."""

import base64
import json

import pytest
from documents import samples

import mdsgui
from mdsgui.documents.collection import read_collection
from mdsgui.project import sections
from mdsgui.project.news import having_seen
from mdsgui.project.state import Project, load_project, save_project
from mdsgui.summary.run.analysis import AnalysedCollection

PIER = "The harbour board closed the north pier after a storm."
FERRY = "The ferry carried 90 thousand passengers in the year."
CRANE = "The crane drivers want a rise of nine per cent."
COMET = "Astronomers at the Kestrel observatory found a comet beyond Jupiter."
ITEM = "\n\n- Store fuel on the pier overnight.\n"


def analysed(folder, **options):
    return AnalysedCollection(read_collection([folder], **options))


def saved(folder, project=None, **options):
    return having_seen(project or Project.new().with_paths([folder]), analysed(folder, **options))


def limited(project):
    return project.with_settings(known=project.seen, trim="none")


def quoted(project, tmp_path):
    save_project(project, tmp_path / "kept.mdsgui")
    return [quote.original for quote in mdsgui.brief(tmp_path / "kept.mdsgui").summaries[0].sentences]


def mailbox(*bodies):
    head = "From ida@example.org Mon Mar  3 10:00:00 2025\nFrom: ida@example.org\nSubject: News\n\n"
    return "".join(f"{head}{body}\n\n" for body in bodies)


@pytest.mark.parametrize(
    ("name", "before", "after", "news"),
    [
        ("a.txt", f"{PIER} {FERRY}", f"{PIER} {FERRY} {CRANE}", CRANE),
        ("a.txt", f"{PIER}\n\n{FERRY}", f"{CRANE}\n\n{FERRY}\n\n{PIER}", CRANE),
        ("a.txt", f"{PIER} {FERRY}", f"{PIER} {FERRY.replace('90', '19')}", FERRY.replace("90", "19")),
        ("a.mbox", mailbox(PIER, FERRY), mailbox(CRANE, PIER, FERRY), CRANE),
        ("a.mbox", mailbox(PIER, FERRY), mailbox(PIER, CRANE), CRANE),
        ("a.md", f"The tenant may not:{ITEM}", f"The tenant may:{ITEM}", "Store fuel on the pier overnight."),
    ],
)
def test_text_is_new_wherever_it_stands(folder_of, tmp_path, name, before, after, news):
    folder = folder_of(COMET)
    (folder / name).write_text(before, "utf-8")
    project = limited(saved(folder))
    (folder / name).write_text(after, "utf-8")
    (folder / "1.txt").rename(folder / "renamed.txt")
    assert [each for each in quoted(project, tmp_path) if not each.endswith(":")] == [news]
    assert news not in analysed(folder).known(project.seen).sentences.texts


def test_a_new_sentence_that_leans_on_a_known_one_is_not_lost(folder_of, tmp_path):
    folder = folder_of(PIER)
    project = limited(saved(folder))
    news = "It will reopen the pier in April at a cost of two million pounds."
    (folder / "1.txt").write_text(f"{PIER} {news}", "utf-8")
    assert news in quoted(project, tmp_path)


def test_saving_keeps_the_quotes_until_there_is_newer_text(folder_of, tmp_path):
    folder = folder_of(PIER)
    project = limited(saved(folder))
    (folder / "1.txt").write_text(f"{PIER} {CRANE}", "utf-8")
    project = saved(folder, saved(folder, project))
    assert quoted(project, tmp_path) == [CRANE]
    (folder / "2.txt").write_text(COMET, "utf-8")
    assert quoted(project, tmp_path) == [COMET]


def test_a_save_is_stored_once_and_without_words(folder_of, tmp_path):
    folder = folder_of(PIER)
    project = sections.duplicate(limited(saved(folder)))
    earlier = project.seen.sentences
    (folder / "2.txt").write_text(CRANE, "utf-8")
    project = saved(folder, project).at(0)
    save_project(project, path := tmp_path / "kept.mdsgui")
    text = path.read_text("utf-8")
    assert text.count(f'"{earlier}"') == 1 and "harbour" not in text and load_project(path) == project
    for damage in ([], [{"sentences": "AAAA"}] * 2, 5):
        path.write_text(json.dumps(json.loads(text) | {"saves": damage}), "utf-8")
        with pytest.raises(mdsgui.MdsguiError, match="Cannot open"):
            load_project(path)


def test_a_locked_file_is_known_only_as_a_whole_also_after_a_save_without_its_password(folder_of):
    folder = folder_of(PIER)
    without = saved(folder).seen
    (folder / "a.pdf").write_bytes(samples.locked_pdf(CRANE, "tide"))
    seen = saved(folder, saved(folder, passwords={"a.pdf": "tide"})).seen
    assert base64.b64decode(seen.sentences) == base64.b64decode(without.sentences)
    assert not analysed(folder, passwords={"a.pdf": "tide"}).recogniser.with_news(seen)
    (folder / "a.pdf").write_bytes(samples.locked_pdf(COMET, "tide"))
    assert analysed(folder, passwords={"a.pdf": "tide"}).recogniser.with_news(seen) == {"a.pdf"}
