"""Answers in other languages, on the first half of each XQuAD set. The defaults were tuned on the second."""

import numpy as np

from mdsgui.answering.question import Question
from mdsgui.answering.words import bm25

from .answers import half_of, has_answer, opened, ours, summary_of, top_sentences
from .common import table

WORDS = 100
by_words = top_sentences(lambda path, index, question: bm25(index, Question.put_to(index, question).words))


def share_answered(system, folder, lines, key):
    return np.mean([has_answer(system(folder / "docs", line[key], WORDS), line) for line in lines])


def share_found(folder, lines, others):
    """Of questions that the folder answers, and of questions on other subjects."""
    asked = ([line["question"] for line in lines], others)
    return [
        np.mean([summary_of(folder / "docs", each, WORDS).answer == "found" for each in some])
        for some in asked
    ]


def run(corpora, tuning=False, count=150):
    rows = []
    others = [line["question"] for line in half_of(corpora.parent / "questions/wikipedia", tuning)[:50]]
    for folder in sorted(corpora.parent.glob("questions/xquad-*")):
        if folder.name != "xquad-en":
            lines = half_of(folder, tuning)[:count]
            systems = ((ours(), "question"), (by_words, "question"), (ours(), "english"))
            shares = [share_answered(system, folder, lines, key) for system, key in systems]
            rows.append(
                [
                    folder.name[-2:],
                    *(f"{each:.0%}" for each in [*shares, *share_found(folder, lines[:50], others)]),
                ]
            )
            opened.cache_clear()
    header = [
        "Language",
        "Answered",
        "BM25",
        "Asked in English",
        "Called found",
        "Other subjects called found",
    ]
    table("Other languages", header, rows)
