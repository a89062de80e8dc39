"""How often a question is answered, beside BM25 and plain embedding search, and how honest the verdict is.

Each set is reported on the first half of its questions. The defaults were tuned on the second half.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from mdsgui.answering.question import content_words
from mdsgui.answering.words import bm25
from mdsgui.corpus.vectors import vectors_of
from mdsgui.documents.collection import read_collection
from mdsgui.features.mode import Mode
from mdsgui.models.encoders import load_embedder
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Settings

from .common import table

ANNUAL_REPORT = Path(__file__).with_name("annual_report")


@cache
def opened(path):
    """Two runs: one with the models, and one that is never embedded and so goes by words."""
    collection = read_collection([path])
    return SectionRun(AnalysedCollection(collection)), SectionRun(AnalysedCollection(collection))


@cache
def titled_vectors(path):
    index = opened(path)[0].analysis.index()
    titles = (index.documents[number].title for number in index.document_of)
    return vectors_of([f"{title}. {text}" for title, text in zip(titles, index.sentences.texts, strict=True)])


def summary_of(path, question, words, mode=Mode.ASTAR, models=True):
    settings = Settings.of(model=load_model("general"), query=question, words=words, mode=mode)
    return opened(path)[0 if models else 1].summarize(settings, wait=models)


def ours(**options):
    def system(path, question, words):
        summary = summary_of(path, question, words, **options)
        return [(quote.document, quote.start, quote.text) for quote in summary.sentences]

    return system


def top_sentences(scores_of):
    """The best whole sentences that fit."""

    def system(path, question, words):
        index, taken = opened(path)[0].analysis.index(), []
        for sentence in np.argsort(-scores_of(path, index, question), kind="stable")[:50]:
            if index.sentences.words[sentence] <= words:
                words -= index.sentences.words[sentence]
                document = index.documents[index.document_of[sentence]]
                taken.append((document, index.spans[sentence].start, index.sentences.texts[sentence]))
        return taken

    return system


SYSTEMS = {
    "**A\\* JRT**": ours(),
    "MDT greedy": ours(mode=Mode.MDT),
    "A\\* JRT without the models": ours(models=False),
    "BM25": top_sentences(lambda path, index, question: bm25(index, content_words(question))),
    "Embeddings": top_sentences(
        lambda path, index, question: titled_vectors(path) @ load_embedder().embed([question])[0]
    ),
}


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def half_of(folder, tuning):
    lines = lines_of(folder / "questions.jsonl")
    return lines[len(lines) // 2 :] if tuning else lines[: len(lines) // 2]


def has_answer(quotes, line):
    return any(document.source == line["source"] and line["answer"] in text for document, _, text in quotes)


def from_other_documents(quotes, line):
    return np.mean([document.source != line["source"] for document, _, _ in quotes])


def has_any_answer(quotes, line):
    return any(answer in text for _, _, text in quotes for answer in line["answers"])


def inside_turns(quotes, line):
    turns = [document.text.count("\n\n", 0, start) for document, start, _ in quotes]
    inside = [any(first <= turn <= last for first, last in line["turns"]) for turn in turns]
    return np.average(inside, weights=[len(text.split()) for _, _, text in quotes])


def tasks(shared, tuning):
    """Each as its name, its questions with their folders, a word limit and a measure."""
    wikipedia, xquad, meetings = (
        shared / "questions" / name for name in ("wikipedia", "xquad-en", "meetings")
    )
    searches = [(wikipedia / "docs", line) for line in half_of(wikipedia, tuning) if line["answer"]]
    report = shared / "documents/annual-report-10k.pdf"
    asked = lines_of(ANNUAL_REPORT / ("tuning.jsonl" if tuning else "test.jsonl"))
    return [
        ("Wikipedia: answer in 50 words", searches, 50, has_answer),
        ("Wikipedia, 250 words: from other documents", searches, 250, from_other_documents),
        (
            "XQuAD: answer in 50 words",
            [(xquad / "docs", line) for line in half_of(xquad, tuning)],
            50,
            has_answer,
        ),
        ("Annual report: answer in 250 words", [(report, line) for line in asked], 250, has_any_answer),
        (
            "Meetings, 250 words: in the relevant turns",
            [(meetings / "docs" / line["source"], line) for line in half_of(meetings, tuning)],
            250,
            inside_turns,
        ),
    ]


def answers(shared, tuning):
    rows = []
    for name, questions, words, measure in tasks(shared, tuning):
        found = [
            [measure(system(path, line["question"], words), line) for system in SYSTEMS.values()]
            for path, line in questions
        ]
        rows.append([name, len(questions), *(f"{mean:.0%}" for mean in np.mean(found, axis=0))])
    table("Answers", ["Work", "Questions", *SYSTEMS], rows)


def news_questions(shared, tuning, label):
    topics = shared / "corpora" / ("train" if tuning else "dev") / "multiling"
    lines = (
        line.split(" ", 2)
        for line in Path(__file__).with_name("news_questions.txt").read_text("utf-8").splitlines()
    )
    return [
        (topics / topic / "docs", text)
        for topic, given, text in lines
        if given == label and (topics / topic).is_dir()
    ]


def verdicts(shared, tuning):
    wikipedia, report = shared / "questions/wikipedia", shared / "documents/annual-report-10k.pdf"
    searches = half_of(wikipedia, tuning)
    groups = {
        "Wikipedia, answered": (wikipedia / "docs", [line for line in searches if line["answer"]]),
        "Wikipedia, not answered": (wikipedia / "docs", [line for line in searches if not line["answer"]]),
        "Annual report, answered in other words": (
            report,
            lines_of(ANNUAL_REPORT / ("tuning.jsonl" if tuning else "test.jsonl")),
        ),
        "Annual report, not answered": (
            report,
            lines_of(ANNUAL_REPORT / "unanswered.jsonl")[slice(10) if tuning else slice(10, None)],
        ),
    }
    kinds, rows = ["found", "doubtful", "none"], []
    asked = {name: [(path, line["question"]) for line in lines] for name, (path, lines) in groups.items()}
    asked["News, answered in other words"] = news_questions(shared, tuning, "1")
    asked["News, not answered"] = news_questions(shared, tuning, "0")
    for name, questions in asked.items():
        given = [summary_of(path, question, 250).answer for path, question in questions]
        rows.append([name, len(questions), *(f"{given.count(kind) / len(given):.0%}" for kind in kinds)])
    table("Verdicts", ["Questions", "Number", *kinds], rows)


def run(corpora, tuning=False):
    answers(corpora.parent, tuning)
    verdicts(corpora.parent, tuning)
