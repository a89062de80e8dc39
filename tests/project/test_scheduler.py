"""The scheduler with the real engine, and a runner that does one task at a time when it is told to."""

import pytest

from mdsgui.features.mode import Mode
from mdsgui.models.catalogue import EMBEDDER
from mdsgui.models.encoders import PairClassifier
from mdsgui.models.installing import store
from mdsgui.models.readers import Judge, Reader
from mdsgui.project import edits, sections
from mdsgui.project.results import Results
from mdsgui.project.scheduler import COMPARE, EMBED, READ, SUMMARIZE, Scheduler, Update
from mdsgui.project.state import Project
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT

QUESTION = "What did the observatory find?"


class SteppedTasks:
    def __init__(self):
        self.waiting = {}

    def start(self, name, queue, work, done, failed=None, let_finish=False):
        self.cancel(name)
        self.waiting[name] = (work, done, failed or self.refuse)

    def busy(self, *names):
        return any(name in self.waiting for name in names)

    def cancel(self, *names, drop=False):
        for name in names:
            self.waiting.pop(name, None)

    def refuse(self, problem):
        pytest.fail(problem)

    def run(self, name):
        work, done, failed = self.waiting.pop(name)
        try:
            result = work(SILENT)
        except MdsguiError as error:
            failed(str(error))
        else:
            done(result)

    def run_all(self):
        """Returns the tasks' names, in the order in which they ran."""
        names = []
        while self.waiting:
            names.append(next(iter(self.waiting)))
            self.run(names[-1])
        return names


class Desk:
    def __init__(self, folder):
        self.project = Project.new()
        self.tasks = SteppedTasks()
        self.results = Results()
        self.updates = []
        self.announce = self.updates.append
        self.scheduler = Scheduler(self, self.tasks, self.results)
        self.change(self.project.with_paths([folder]))

    def edit(self, label, project):
        self.change(project)

    def change(self, project):
        before, self.project = self.project, project
        self.results.realign(before, project)
        self.scheduler.follow(before, project)

    @property
    def summary(self):
        return self.results.summary(self.project)


@pytest.fixture
def desk(folder_of):
    return Desk(
        folder_of(
            "Astronomers at the Kestrel observatory found a comet. The comet has a long tail of dust.",
            "Beekeepers in Lenholt lost half of their hives to mites. Honey is now scarce at markets.",
        )
    )


def test_the_section_in_hand_comes_first_then_the_later_ones_then_the_comparison(desk):
    desk.change(edits.set_most_words(desk.project, 12))
    desk.change(sections.duplicate(desk.project).at(0))
    desk.updates.clear()
    assert desk.tasks.run_all() == [READ, SUMMARIZE, SUMMARIZE, COMPARE]
    assert desk.updates == [Update.DOCUMENTS, Update.SECTION_IN_HAND, Update.LATER_SECTION, Update.COMPARISON]


def test_only_the_section_in_hand_follows_a_slider_until_it_is_let_go(desk):
    desk.change(edits.set_most_words(desk.project, 12))
    desk.change(sections.duplicate(desk.project).at(0))
    desk.tasks.run_all()
    desk.scheduler.begin_drag()
    desk.change(edits.set_most_words(desk.project, 20))
    assert desk.tasks.run_all() == [SUMMARIZE]
    desk.scheduler.end_drag()
    assert desk.tasks.run_all() == [SUMMARIZE, SUMMARIZE, COMPARE]


def test_a_question_is_answered_by_words_until_the_embedding_is_done(desk):
    desk.change(desk.project.with_settings(query=QUESTION))
    desk.tasks.run(READ)
    desk.tasks.run(SUMMARIZE)
    assert desk.summary.is_provisional
    assert desk.tasks.run_all()[0] == EMBED and not desk.summary.is_provisional


def test_a_further_question_is_ranked_first_and_then_read_and_a_slider_runs_no_model(desk, monkeypatch):
    desk.change(desk.project.with_settings(query="Who pays?"))
    desk.tasks.run_all()
    desk.change(desk.project.with_settings(query=QUESTION))
    desk.tasks.run(SUMMARIZE)
    assert desk.summary.is_provisional and desk.summary.sentences
    assert desk.tasks.run_all()[0] == SUMMARIZE and not desk.summary.is_provisional
    for model, method in ((Reader, "spans"), (Judge, "log_odds"), (PairClassifier, "rerank")):
        monkeypatch.delattr(model, method)
    moved = desk.project.method.model.with_weights(Mode.ASTAR, {"salience": 3.0})
    desk.change(desk.project.with_settings(model=moved, words=60))
    desk.tasks.run(SUMMARIZE)
    assert desk.summary.settings.section.words == 60 and not desk.summary.is_provisional


def test_a_cancelled_embedding_waits_to_be_resumed(desk):
    desk.change(desk.project.with_settings(query=QUESTION))
    desk.tasks.run(READ)
    desk.tasks.run(SUMMARIZE)
    desk.tasks.cancel(EMBED)
    desk.scheduler.note_cancelled(EMBED)
    desk.change(edits.set_most_words(desk.project, 20))
    assert desk.tasks.run_all() == [SUMMARIZE]
    desk.scheduler.embed()
    assert EMBED in desk.tasks.run_all() and not desk.scheduler.is_paused


def test_a_failed_embedding_is_not_started_again_by_an_edit(desk, without_models):
    desk.change(desk.project.with_settings(query=QUESTION))
    assert desk.tasks.run_all().count(EMBED) == 1
    desk.change(edits.set_most_words(desk.project, 20))
    assert EMBED not in desk.tasks.run_all()
    assert "comet" in desk.summary.text


def test_only_a_refresh_gives_a_failed_download_another_try(desk, monkeypatch):
    monkeypatch.setattr(store, "_fetch_failures", {EMBEDDER: "the hub did not answer"})
    desk.scheduler.reload()
    assert store._fetch_failures
    desk.scheduler.refresh()
    assert not store._fetch_failures


def test_an_export_gets_the_brief_of_the_latest_edit(desk):
    desk.tasks.run_all()
    desk.change(edits.set_most_words(desk.project, 12))
    handed = []
    desk.scheduler.with_summary("export", handed.append)
    desk.tasks.run("export")
    assert handed[0].settings == desk.project.settings != desk.summary.settings
