"""Answers in other languages, on the first half of each XQuAD set. The chance was fitted to the second."""

from mdsgui.answering.question import Question
from mdsgui.answering.words import bm25
from mdsgui.training.question_sets import FOREIGN_SETS, half_of

from .answers import has_answer, is_answered, opened, share, summary_of, top_sentences
from .common import table

by_words = top_sentences(lambda path, index, question: bm25(index, Question.put_to(index, question).words))


def run(corpora, fitting=False):
    rows = []
    others = half_of(corpora.parent, "wikipedia", fitting)[:50]
    for name in FOREIGN_SETS:
        questions = half_of(corpora.parent, name, fitting)[:150]
        own = [summary_of(each.path, each.text) for each in questions]
        measures = [
            list(map(is_answered, own, questions)),
            [has_answer(by_words(each.path, each.text), each) for each in questions],
            [is_answered(summary_of(each.path, each.fields["english"]), each) for each in questions],
            [each.answer == "found" for each in own],
            [summary_of(questions[0].path, each.text).answer == "found" for each in others],
        ]
        quotes = sum(len(each.sentences) for each in own) / len(own)
        rows.append([name[-2:], *map(share, measures), quotes])
        opened.cache_clear()
    header = [
        "Language",
        "Answered",
        "BM25",
        "Asked in English",
        "Called found",
        "Other subjects called found",
    ]
    table("Other languages", [*header, "Quotes"], rows)
