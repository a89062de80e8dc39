"""How often a question is answered, beside three peers, and how honest the verdict is.

Each set is reported on the first half of its questions. The chances were fitted to the second halves.
"""

from functools import cache

import numpy as np

from mdsgui.answering import fit
from mdsgui.answering.question import content_words
from mdsgui.answering.words import bm25
from mdsgui.corpus.vectors import vectors_of
from mdsgui.documents.collection import read_collection
from mdsgui.features.mode import Mode
from mdsgui.models.encoders import load_embedder, load_reranker
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.settings import Settings
from mdsgui.support.progress import SILENT
from mdsgui.training import answer_fit
from mdsgui.training.question_sets import ENGLISH_SETS, OWN_WORDS_SETS, half_of, has_figure

from .common import table

WORDS = 100
MOST_QUESTIONS = 100  # of each set
RETRIEVED = 48  # by the cross-encoder peer, as by mdsgui


@cache
def opened(path):
    return SectionRun(AnalysedCollection(read_collection([path])))


@cache
def titled(path):
    index = opened(path).analysis.index()
    titles = (index.documents[number].title for number in index.document_of)
    texts = [f"{title}. {text}" for title, text in zip(titles, index.sentences.texts, strict=True)]
    return texts, vectors_of(texts)


def summary_of(path, question, words=WORDS, mode=Mode.ASTAR):
    settings = Settings.of(model=load_model("general"), query=question, words=words, mode=mode)
    return opened(path).summarize(settings)


def quotes_of(summary):
    return [(quote.document, quote.start, quote.text) for quote in summary.sentences]


def top_sentences(scores_of):
    """The best whole sentences that fit."""

    def system(path, question, words=WORDS):
        index, taken = opened(path).analysis.index(), []
        for sentence in np.argsort(-scores_of(path, index, question), kind="stable")[:RETRIEVED]:
            if index.sentences.words[sentence] <= words:
                words -= index.sentences.words[sentence]
                document = index.documents[index.document_of[sentence]]
                taken.append((document, index.spans[sentence].start, index.sentences.texts[sentence]))
        return taken

    return system


def cosines(path, index, question):
    return titled(path)[1] @ load_embedder().embed([question])[0]


def cross_encoded(path, index, question):
    scores = np.full(len(index), -np.inf)
    nearest = np.argsort(-cosines(path, index, question))[:RETRIEVED]
    scores[nearest] = load_reranker().rerank(question, [titled(path)[0][each] for each in nearest])
    return scores


PEERS = {
    "BM25": top_sentences(lambda path, index, question: bm25(index, content_words(question))),
    "Embeddings": top_sentences(cosines),
    "Embeddings, then a cross-encoder": top_sentences(cross_encoded),
}


def has_answer(quotes, question):
    return any(question.is_answered_by(document.source, text) for document, _, text in quotes)


def is_answered(summary, question):
    return any(question.is_answered_by(each.source, each.original) for each in summary.sentences)


def share(values):
    return f"{np.mean(values):.0%}" if len(values) else "–"


def use_fits_without(name, cases):
    """In place, since every part of the product holds the same mapping."""
    for depth, sets in cases.items():
        others = {each: found for each, found in sets.items() if each != name}
        general = answer_fit.fit_to(others, depth)
        shipped = fit.shipped_fits()[depth].coefficients
        fit.shipped_fits()[depth] = general._replace(coefficients={**shipped, **general.coefficients})


def answers(root, cases, fitting=False):
    ours, peers = [], []
    for name in (*ENGLISH_SETS, "policies", *OWN_WORDS_SETS, "figures-six-reports"):
        use_fits_without(name, cases)
        questions = half_of(root, name, fitting)[:MOST_QUESTIONS]
        outcomes = []
        for each in questions:
            summary, greedy = (summary_of(each.path, each.text, mode=mode) for mode in Mode)
            right = [is_answered(one, each) for one in (summary, greedy)]
            outcomes.append((each.is_answerable, summary.answer == "found", *right, len(summary.sentences)))
        answerable, found, right, greedily, quotes = np.array(outcomes).T
        answerable, found = answerable > 0, found > 0
        measures = [right[answerable], greedily[answerable], right[found], (right * found)[answerable]]
        ours.append(
            [name, len(questions), *map(share, [*measures, found[~answerable]]), float(quotes.mean())]
        )
        asked = [each for each in questions if each.is_answerable]
        given = [[system(each.path, each.text) for each in asked] for system in PEERS.values()]
        held = [share(list(map(has_answer, each, asked))) for each in given]
        peers.append([name, *held, float(np.mean(list(map(len, given[-1]))))])
    header = ["Set", "Questions", "Answer quoted", "By MDT", "`found` is right", "Right and `found`"]
    table("Answers", [*header, "Unanswerable and `found`", "Quotes"], ours)
    table("Peers, which fill the length", ["Set", *PEERS, "The last one's quotes"], peers)


def tables(root, cases, fitting=False):
    use_fits_without("tables", cases)
    outcomes = []
    for each in half_of(root, "tables", fitting)[:MOST_QUESTIONS]:
        summary = summary_of(each.path, each.text, 60)
        quoted = [has_figure(summary.text, figure) for figure in each.fields["figures"]]
        outcomes.append((all(quoted), any(quoted), summary.answer == "found"))
    header = ["Questions", "Every needed cell", "At least one", "Called `found`"]
    table("Tables, at 60 words", header, [[len(outcomes), *map(share, np.array(outcomes).T)]])


def inside_turns(quotes, question):
    turns = [document.text.count("\n\n", 0, start) for document, start, _ in quotes]
    inside = [any(first <= turn <= last for first, last in question.fields["turns"]) for turn in turns]
    return np.average(inside, weights=[len(text.split()) for _, _, text in quotes]) if quotes else 0


def meetings(root, fitting=False):
    systems = {"mdsgui": lambda *asked: quotes_of(summary_of(*asked)), **PEERS}
    questions = half_of(root, "meetings", fitting)
    shares = [
        share([inside_turns(system(each.path, each.text, 250), each) for each in questions])
        for system in systems.values()
    ]
    table("Meetings: words in the relevant turns", ["Questions", *systems], [[len(questions), *shares]])


def run(corpora):
    meetings(corpora.parent)
    cases = answer_fit.gather(corpora.parent, SILENT)
    answers(corpora.parent, cases)
    tables(corpora.parent, cases)
