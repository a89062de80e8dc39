"""ROUGE-2 recall of the default model and its peers, what each part contributes, and query steering."""

from itertools import combinations

import numpy as np

from mdsgui.documents.collection import read_collection
from mdsgui.features.catalogue import FEATURES
from mdsgui.features.mode import Mode
from mdsgui.summary.models.library import load_model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.section import SectionRun
from mdsgui.support.progress import SILENT
from mdsgui.training.corpus import DOCS
from mdsgui.training.shipped import fit_shipped_salience
from mdsgui.trimming.variant import Trim

from . import peers
from .common import LIMITS, kind, prepare_topics, table, topics_of
from .queries import QUERIES

FOLDS = 5


def cross_validated(corpora):
    """The dev topics and all of MultiLing, each of the latter with salience fitted without it."""
    news = prepare_topics(
        [topic for split in ("train", "dev") for topic in topics_of(corpora, split, ["multiling"])]
    )
    others = [name for name in LIMITS if name != "multiling"]
    training = prepare_topics(topics_of(corpora, "train", others), trim=Trim.NONE)
    for fold in range(FOLDS):
        held_out = news[fold::FOLDS]
        salience = fit_shipped_salience([*training, *(n for n in news if n not in held_out)], SILENT)
        for prepared in held_out:
            prepared.settings = prepared.settings.with_fields(
                model=prepared.settings.method.model.changed(salience=salience)
            )
    return news + prepare_topics(topics_of(corpora, "dev", others))


def recall(prepared, text):
    return 100 * prepared.scorer.score(text, "rouge-2").recall


def by_corpus(prepared_topics, system):
    return np.array(
        [np.mean([recall(t, system(t)) for t in prepared_topics if kind(t) == name]) for name in LIMITS]
    )


def ours(model=None, **changes):
    def system(prepared):
        before = prepared.settings
        prepared.settings = before.with_fields(**changes)
        text = prepared.summary(
            (model or load_model("general")).changed(salience=before.method.model.salience)
        )
        prepared.settings = before
        return text

    return system


def against_peers(prepared_topics):
    systems = {
        "**A\\* JRT**": ours(),
        "MDT greedy": ours(mode=Mode.MDT),
        "MDT, last sentence cut": ours(mode=Mode.MDT, cut_last=True),
        "`aker-jrt`": ours(load_model("aker-jrt")),
        "`mdt-duc2005`": ours(load_model("mdt-duc2005")),
        "Lead": lambda t: peers.lead(t.run.analysis.index()),
        "Lead, whole sentences": lambda t: peers.lead(t.run.analysis.index(), t.topic.words),
        **{
            name: lambda t, name=name: peers.sumy_on_sentences(name, t.run.analysis.index())
            for name in ("LexRank", "TextRank", "SumBasic")
        },
        **{
            f"{name}, whole sentences": lambda t, name=name: peers.sumy_on_sentences(
                name, t.run.analysis.index(), t.topic.words
            )
            for name in ("LexRank", "TextRank")
        },
        "Bigram integer program": lambda t: peers.bigram_program(t.run.analysis.index(), t.topic.words),
    }
    scores = {name: by_corpus(prepared_topics, system) for name, system in systems.items()}
    rows = [[name, *row.tolist(), float(np.mean(row / scores["LexRank"]))] for name, row in scores.items()]
    table("Against the peers", ["System", *LIMITS, "Mean ratio to LexRank"], rows)


def contributions(prepared_topics):
    general = load_model("general")
    for mode in Mode:
        full = by_corpus(prepared_topics, ours(mode=mode))
        without = {
            FEATURES[name].label: ours(general.with_weights(mode, {name: 0.0}), mode=mode)
            for name, weight in general.weights[mode].items()
            if weight and name not in ("lm_prob", "dep_sim")
        }
        without["Safe trimming"] = ours(mode=mode, trim=Trim.NONE)
        if mode is Mode.ASTAR:
            without["The jump"] = ours(general.changed(threshold=1.0))
        gains = {name: full - by_corpus(prepared_topics, system) for name, system in without.items()}
        gains["(Full trimming, over safe)"] = (
            by_corpus(prepared_topics, ours(mode=mode, trim=Trim.FULL)) - full
        )
        table(
            f"What each part adds, {mode.label}",
            ["Part", *LIMITS],
            [[name, *(f"{g:+.2f}" for g in gain)] for name, gain in gains.items()],
        )


def steering(prepared_topics):
    news = [prepared for prepared in prepared_topics if kind(prepared) == "multiling"]
    mixed = SectionRun(
        AnalysedCollection(read_collection([prepared.topic.folder / DOCS for prepared in news]))
    )
    rows = []
    for mode in Mode:

        def ask(prepared, section_run, query, words, mode=mode):
            return section_run.summarize(prepared.settings.with_fields(query=query, words=words, mode=mode))

        def share(summary, wanted):
            return sum(len(q.text.split()) for q in summary.sentences if wanted(q.document)) / summary.words

        found = {
            name: [] for name in ("plain", "narrative", "mixed", "on topic", "asked", "unasked", "shared")
        }
        for prepared in news:
            narrative, questions = QUERIES[prepared.topic.name]
            among_all = ask(prepared, mixed, narrative, 250)
            found["plain"].append(recall(prepared, ask(prepared, prepared.run, "", 250).text))
            found["narrative"].append(recall(prepared, ask(prepared, prepared.run, narrative, 250).text))
            found["mixed"].append(recall(prepared, among_all.text))
            found["on topic"].append(share(among_all, lambda d, t=prepared.topic: t.folder in d.path.parents))
            answers = [ask(prepared, prepared.run, question, 100) for question in questions]
            for answer, word in zip(answers, questions.values(), strict=True):
                for name, summary in (
                    ("asked", answer),
                    ("unasked", ask(prepared, prepared.run, "", 100)),
                ):
                    found[name].append(share(summary, lambda d, word=word: word in d.title.lower()))
            sets = [{quote.original for quote in answer.sentences} for answer in answers]
            found["shared"] += [len(a & b) / len(a | b) for a, b in combinations(sets, 2)]
        means = [float(np.mean(values)) for values in found.values()]
        rows.append([mode.label, *means[:3], *(f"{mean:.0%}" for mean in means[3:])])
    header = ["No query", "Narrative query", "The same, in all 100 articles", "Its words on topic"]
    header += [
        "Narrow question: words from the right articles",
        "The same, unasked",
        "Sentences shared by two questions",
    ]
    table("Steering", ["Mode", *header], rows)


def run(corpora):
    prepared_topics = cross_validated(corpora)
    against_peers(prepared_topics)
    contributions(prepared_topics)
    steering(prepared_topics)
