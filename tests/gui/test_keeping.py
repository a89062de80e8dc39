"""A brief stays as the analyst approved it."""

import json
import shutil

import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.briefs.shown import checking
from mdsgui.models import encoders
from mdsgui.project import edits
from mdsgui.summary.options import Format
from mdsgui.summary.run.section import SectionRun
from mdsgui.support.locations import resource

QUESTION = "What is the price of fixing the bridge?"


def quoted(analyst):
    return [line.quote.sentence.text for line in analyst.window.bench.summary.list.lines if line.quote]


def delete(analyst, row):
    view = analyst.window.bench.summary.list
    analyst.click_row(view, row)
    analyst.menu("Remove the selected quote")


def pin_another(analyst):
    summary = analyst.session.summary
    other = next(
        each
        for each in summary.candidates()
        if each.original.startswith("The Alder") and each.original not in quoted(analyst)
    )
    analyst.session.select(other.location)
    analyst.menu("Add the selected")
    return other.original


def move_a_weight(analyst):
    analyst.session.edit("Weight", edits.set_weight(analyst.session.project, -5, "salience"))
    analyst.wait()


@pytest.fixture
def opened(analyst, sample):
    analyst.open(sample)
    analyst.window.bench.controls.max_words.setValue(100)
    analyst.wait()
    return analyst


@pytest.mark.parametrize("mode", ["A* JRT", "MDT greedy"])
def test_an_edit_by_hand_moves_no_other_quote(opened, mode):
    opened.pick(opened.window.bench.controls.mode, mode)
    before = quoted(opened)
    added = pin_another(opened)
    assert [each for each in quoted(opened) if each in before] == before and added in quoted(opened)
    assert opened.session.summary.words > 100
    with_added = quoted(opened)
    delete(opened, with_added.index(before[1]))
    assert quoted(opened) == [each for each in with_added if each != before[1]]
    assert opened.session.summary.notices == []
    opened.menu("Undo")
    assert quoted(opened) == with_added
    opened.menu("Redo")

    summary = opened.menu("Choose again")
    assert summary.words <= 100 and added in quoted(opened) and before[1] not in quoted(opened)


def test_deleting_the_answer_brings_no_other(opened):
    opened.type(opened.window.bench.controls.query, QUESTION)
    first, *others = quoted(opened)
    delete(opened, 0)
    assert quoted(opened) == others and "6.4 million" in first
    assert "does not fit" not in opened.session.summary.caveat
    for _ in others:
        delete(opened, 0)
    assert b"No answer was found" in render(opened.session.brief, Format.TEXT)


def test_the_length_and_the_weights_let_the_search_back_in_unless_it_is_locked(opened):
    controls = opened.window.bench.controls
    delete(opened, 0)
    kept = quoted(opened)
    controls.max_words.setValue(150)
    assert opened.wait().words >= 120 and quoted(opened) != kept

    opened.click(opened.window.bench.summary.lock)
    locked = quoted(opened)
    move_a_weight(opened)
    opened.menu("Choose again")
    opened.session.edit("Query", opened.session.project.with_settings(query="Who pays?", words=20))
    assert opened.wait().settings.section.query == "" and quoted(opened) == locked
    assert not controls.query.isEnabled() and not controls.max_words.isEnabled()

    opened.click(opened.window.bench.summary.lock)
    assert quoted(opened) == locked
    opened.menu("Reset weights")
    assert not opened.session.project.settings.section.kept


def test_unticking_a_document_takes_out_its_quotes_alone(opened):
    delete(opened, 0)
    before = opened.session.summary.sentences
    gone = before[0].source
    opened.session.edit(
        "Exclude",
        edits.include_documents(opened.session.project, opened.session.analysis.finder, [gone], False),
    )
    opened.wait()
    assert quoted(opened) == [each.original for each in before if each.source != gone]
    assert gone.encode() not in render(opened.session.brief, Format.JSON)


@pytest.fixture
def saved(opened, tmp_path):
    """A general summary with a note, an answer, and a question that has none."""
    opened.click_row(opened.window.bench.summary.list, 0)
    opened.menu("Add a note", "Check this.")
    for question in (QUESTION, "Who won the chess tournament?"):
        opened.menu("Add a question")
        opened.type(opened.window.bench.controls.query, question)
    opened.menu("Save project", path := tmp_path / "work" / "bridge.mdsgui")
    assert not opened.window.bench.files.unsaved
    return path


def test_a_saved_brief_reopens_and_exports_as_it_was_without_a_model(
    opened, saved, sample, tmp_path, monkeypatch, request
):
    formats = [Format.TEXT, Format.HTML, Format.MARKDOWN, Format.CSV, Format.JSON]
    shown, exports = opened.shown, [render(opened.session.brief, each) for each in formats]
    (sample / "0-new.txt").write_text(
        "Fixing the Alder Bridge will cost 9 million, the mayor said on Friday."
    )
    request.getfixturevalue("without_models")
    monkeypatch.setattr(SectionRun, "summarize", None)
    assert [render(mdsgui.brief(saved), each) for each in formats] == exports

    opened.start()
    opened.window.bench.files.open_paths([saved])
    assert opened.shown == shown and not opened.session.analysis
    opened.menu("Text brief", tmp_path / "brief.txt")
    assert opened.shown == shown and (tmp_path / "brief.txt").read_bytes() == exports[0]
    assert not encoders._loaded and not opened.window.bench.files.unsaved
    assert any("new text since the last save" in each for each in opened.window.bench.banner.texts)


def test_choosing_again_is_the_analysts_act(opened, saved, sample):
    (sample / "0-new.txt").write_text("Mira Holt won the chess tournament on Friday, the club said.")
    assert b"Mira Holt" not in render(mdsgui.brief(saved), Format.TEXT)
    assert b"Mira Holt" in render(mdsgui.brief(saved, choose_again=True), Format.TEXT)
    opened.menu("Open project", saved)
    before = opened.shown
    summary = opened.click_row(opened.window.bench.summary.list, 1)
    assert opened.shown == before and "kept" in summary.explain(opened.session.quote).detail
    opened.remedy("Choose again")
    assert "Mira Holt" in " ".join(opened.shown)


def test_the_old_side_of_a_change_is_not_said_to_keep_words_that_were_not_sought(analyst, tmp_path):
    folder = shutil.copytree(resource("sample-editions"), tmp_path / "terms", copy_function=shutil.copyfile)
    analyst.open(folder)
    analyst.type(analyst.window.bench.controls.query, "What changed?")
    analyst.menu("Save project", path := tmp_path / "terms.mdsgui")
    min(folder.iterdir()).write_text("These terms were withdrawn in full last week.", "utf-8")
    sentences = json.loads(render(mdsgui.brief(path), Format.JSON))["sections"][0]["sentences"]
    warnings = {each["warning"] for each in sentences}
    assert checking.CHANGED_UNCHECKED in warnings and checking.CHANGED_ELSEWHERE not in warnings


def test_a_quote_says_when_its_source_has_changed_or_gone(opened, saved, sample):
    quotes = opened.session.brief.summaries[0].sentences
    edited, extended, removed, *_ = {each.source: each for each in quotes}.values()
    text = (sample / edited.source).read_text("utf-8")
    word = max(edited.original.split(), key=len)
    (sample / edited.source).write_text(text.replace(word, "other"), "utf-8")
    with (sample / extended.source).open("a") as file:
        file.write("\n\nThis was later withdrawn.\n")
    (sample / removed.source).unlink()
    expected = [
        (edited.original, checking.CHANGED),
        (extended.original, checking.CHANGED_ELSEWHERE),
        (removed.original, checking.GONE),
    ]

    def warnings(brief):
        sentences = json.loads(render(brief, Format.JSON))["sections"][0]["sentences"]
        return {(each["original"], each["warning"]) for each in sentences}

    assert warnings(mdsgui.brief(saved)).issuperset(expected)
    assert checking.GONE.encode() in render(mdsgui.brief(saved), Format.HTML)

    opened.menu("Open project", saved)
    before = quoted(opened)
    before.remove(extended.original)
    delete(
        opened,
        next(
            n
            for n, line in enumerate(opened.window.bench.summary.list.lines)
            if extended.original in line.text or (line.quote and line.quote.sentence == extended.key)
        ),
    )
    assert quoted(opened) == before
    opened.menu("Save project")
    assert warnings(mdsgui.brief(saved)).issuperset([expected[0], expected[2]])

    shutil.rmtree(sample)
    opened.menu("Refresh")
    assert quoted(opened) == before
    assert {warning for _, warning in warnings(mdsgui.brief(saved))} == {checking.GONE}


def test_a_renamed_or_resaved_source_has_not_changed(opened, saved, sample):
    first, second, *_ = opened.session.brief.sources
    (sample / first).rename(sample / "renamed.txt")
    (sample / second).write_bytes((sample / second).read_bytes().replace(b"\n", b"\r\n"))
    brief = mdsgui.brief(saved).to_dict()
    assert [each["source"] for each in brief["sources"][:2]] == ["renamed.txt", second]
    assert not any(each["warning"] for section in brief["sections"] for each in section["sentences"])


def test_the_export_is_for_someone_else(opened, saved):
    text = render(opened.session.brief, Format.TEXT).decode()
    assert "Closest passages" in " ".join(line.html for line in opened.window.bench.summary.list.lines)
    assert text.startswith("Bridge: ") and text.startswith(opened.window.bench.summary.title.text())
    assert "Who won the chess tournament?\nNo answer was found in the documents.\n\n\nSources" in text


def test_a_timeline_is_a_section_in_one_step(opened):
    summary = opened.menu("Add a timeline")
    labels = [summary.group_of(each) for each in summary.sentences]
    assert len(labels) > 1 and all(each[-4:].isdigit() for each in labels) and summary.words <= 100
    assert f"Timeline\n{labels[0]}\n" in render(opened.session.brief, Format.TEXT).decode()
    first, *others = (each.original for each in summary.sentences)
    opened.window.bench.sections.remove_quote(summary.sentences[0].key)
    assert [each.original for each in opened.wait().sentences] == others
    assert first not in [each.original for each in opened.menu("Choose again").sentences]


def test_the_candidates_have_a_roomy_layout_one_key_away(opened):
    bench = opened.window.bench
    view = bench.candidates.view
    assert bench.reader.heading.text() and opened.session.location is None
    sizes = bench.tabs.size(), bench.reader.size()
    one_line = view.rowHeight(0)
    opened.click(bench.candidates.features)
    opened.qtbot.waitUntil(lambda: view.height() > 500)
    assert max(map(view.rowHeight, range(5))) > one_line
    assert view.horizontalScrollBar().maximum() == 0 and view.rowAt(view.viewport().height() - 1) > 5
    opened.menu("Enlarge the candidates")
    opened.qtbot.waitUntil(lambda: (bench.tabs.size(), bench.reader.size()) == sizes)
    assert set(map(view.rowHeight, range(5))) == {one_line}


def test_an_added_quote_scrolls_into_view(opened):
    view = opened.window.bench.summary.list
    opened.window.bench.controls.max_words.setValue(500)
    opened.pick(opened.window.bench.summary.order, "By document")
    last = [each for each in opened.session.summary.candidates() if each.original not in quoted(opened)][-1]
    opened.session.edit("Pin", edits.pin_all(opened.session.kept_project, [last.key]))
    opened.wait()
    area = view.visualItemRect(view.item(quoted(opened).index(last.original)))
    assert view.verticalScrollBar().value() > 0 and view.viewport().rect().contains(area.center())


def test_an_export_that_needs_the_documents_waits_for_them(opened, saved, tmp_path):
    opened.start()
    opened.window.bench.files.open_paths([saved])
    opened.menu("All candidates as JSON", tmp_path / "all.json")
    assert all(each["candidates"] for each in json.loads((tmp_path / "all.json").read_bytes())["sections"])
