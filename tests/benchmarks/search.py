"""How often A* proves its answer, its hard cases, and its heuristic against two others."""

import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path
from statistics import median
from types import SimpleNamespace

import numpy as np

from mdsgui.documents.collection import read_collection
from mdsgui.features.mode import Mode
from mdsgui.search import compiled
from mdsgui.search.astar import search, search_with
from mdsgui.search.problem import NODE_BUDGET
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Settings

from . import inputs, peers
from .common import prepare_topics, table, topics_of


def problem_of(section_run, settings):
    return section_run.prepare(settings).pose(settings).problem


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), 1000 * (time.perf_counter() - start)


def fractional_table(table, queue, slack):
    """The earlier paper's kind of bound: fill the words left at the best densities, cutting the last."""
    firsts = np.flatnonzero(np.diff(queue.sentence_end, prepend=0))
    longest = np.maximum.reduceat(queue.words, firsts)
    words, worth = (np.append(0, np.cumsum(a)) for a in (longest, longest * queue.density[firsts].clip(0)))
    for row in range(len(table)):
        table[row] = np.interp(words[row] + np.arange(table.shape[1]), words, worth) - worth[row]


def by_highs(problem):
    open_ = problem.open_candidates
    limits = problem.min_words - problem.pinned_words, problem.max_words - problem.pinned_words
    rows = [(*limits, range(len(open_)), problem.words[open_])]
    for pair in zip(problem.rivals.rows, problem.rivals.values, strict=True) if problem.rivals else ():
        either = np.flatnonzero(np.isin(problem.sentence[open_], pair))
        rows.append((0, 1, either, np.ones(len(either))))
    for sentence in np.flatnonzero(np.bincount(problem.sentence[open_]) > 1):
        variants = np.flatnonzero(problem.sentence[open_] == sentence)
        rows.append((0, 1, variants, np.ones(len(variants))))
    chosen = open_[peers.solve_binary(problem.scores[open_], rows)]
    return problem.scores[[*problem.pinned, *chosen]].sum()


def proofs(groups):
    rows = []
    for name, cases in groups.items():
        for words in (100, 250):
            runs = [
                timed(search, problem_of(section_run, settings.with_fields(words=words)))
                for section_run, settings in cases
            ]
            proved, gap = np.mean([run.optimal for run, _ in runs]), max(run.gap for run, _ in runs)
            rows.append(
                [
                    name,
                    len(cases),
                    words,
                    f"{proved:.1%}",
                    f"{gap:.1%}",
                    median(ms for _, ms in runs),
                    max(ms for _, ms in runs),
                ]
            )
    table("Proofs", ["Problems", "Number", "Words", "Proved", "Worst gap", "Median ms", "Worst ms"], rows)


def rivals(cases):
    problems = [problem_of(section_run, settings.with_fields(words=250)) for section_run, settings in cases]
    fractional = SimpleNamespace(fill_table=fractional_table, greedy=compiled.greedy, deepen=compiled.deepen)
    rows = []
    for name, loops in (("A*, exact knapsack table", compiled), ("A*, fractional knapsack", fractional)):
        runs = [timed(search_with, loops, problem, 1, NODE_BUDGET) for problem in problems]
        rows.append(
            [
                name,
                "default",
                f"{median(run.nodes for run, _ in runs):,.0f}",
                median(ms for _, ms in runs),
                sum(ms for _, ms in runs),
            ]
        )
    unjumped = [replace(problem, threshold=1.0) for problem in problems]
    ours, theirs = [timed(search, p) for p in unjumped], [timed(by_highs, p) for p in unjumped]
    assert np.allclose([run.best[0].score for run, _ in ours], [score for score, _ in theirs])
    for name, runs in (("A*, exact knapsack table", ours), ("HiGHS, reaching the same scores", theirs)):
        rows.append([name, 1, "", median(ms for _, ms in runs), sum(ms for _, ms in runs)])
    table(
        f"The same {len(problems)} problems at 250 words",
        ["Search", "R", "Median nodes", "Median ms", "Total ms"],
        rows,
    )


def hard_cases(corpora, scratch, settings):
    def section_run(folder):
        return SectionRun(AnalysedCollection(read_collection([folder])))

    news, model = section_run(inputs.articles(corpora, scratch / "news", 25)), settings.method.model
    names = model.weights[Mode.ASTAR]
    cases = {
        "200 rewordings of one article": (
            section_run(inputs.rewordings(corpora, scratch / "same", 200)),
            settings,
        ),
        "R = 0.1": (news, settings.with_fields(model=model.changed(threshold=0.1))),
        "All weights 0": (
            news,
            settings.with_fields(model=model.with_weights(Mode.ASTAR, dict.fromkeys(names, 0.0))),
        ),
        "All weights −1": (
            news,
            settings.with_fields(model=model.with_weights(Mode.ASTAR, dict.fromkeys(names, -1.0))),
        ),
        "2,000 words": (news, settings.with_fields(words=2000)),
        "One 300-page document": (section_run(inputs.book(corpora, scratch / "book", 300)), settings),
        "1,000 documents": (section_run(inputs.articles(corpora, scratch / "many", 1000)), settings),
    }
    rows = []
    for name, case in cases.items():
        problem = problem_of(*case)
        tracemalloc.start()
        run, ms = timed(search, problem)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        words = int(problem.words[list(run.best[0].chosen)].sum())
        rows.append(
            [
                name,
                words,
                f"{run.nodes:,}",
                round(ms),
                round(peak),
                "proved" if run.optimal else f"{run.gap:.1%}",
            ]
        )
    table("Hard cases", ["Case", "Words", "Nodes", "ms", "Peak MB", "Gap"], rows)


def run(corpora):
    settings = Settings.of(model=load_model("general"))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        dev = [(prepared.run, prepared.settings) for prepared in prepare_topics(topics_of(corpora, "dev"))]
        folders = [
            inputs.articles(corpora, scratch / str(seed), 25, seed)
            for seed in (*range(10), *range(10, 400, 13))
        ]
        news = [(SectionRun(AnalysedCollection(read_collection([folder]))), settings) for folder in folders]
        search(problem_of(*news[0]))
        proofs({"`dev/` topics": dev, "25 articles": news})
        rivals(news)
        hard_cases(corpora, scratch, settings)
