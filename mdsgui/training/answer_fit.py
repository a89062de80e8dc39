"""Fitting the chance that a sentence answers a question, at each depth."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mdsgui.answering import rows, standing
from mdsgui.answering.asking import Asked, ask
from mdsgui.answering.fit import FITS, SAME_ANSWER, Depth, Fit, Fits, Signals, support_for, with_gaps
from mdsgui.answering.focus.focus import Focus, focus_of
from mdsgui.answering.meaning import Meaning
from mdsgui.answering.question import Question
from mdsgui.answering.reading import read
from mdsgui.answering.retrieval import Shortlist, retrieve
from mdsgui.corpus.embeddings import coverages_for
from mdsgui.corpus.index import Index
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.atomic import write_atomically
from mdsgui.support.logistic import chance_of
from mdsgui.support.progress import Progress
from mdsgui.training import question_sets
from mdsgui.training.logistic_fit import fit_logistic
from mdsgui.training.question_sets import LabelledQuestion

_OF_ROWS = (*rows.SIGNALS, "row_cosine")
# How high the reranker and the cosines go depends on how many words a question shares with its answer, so
# where the readers have a say, only their gaps count.
COLUMNS = {
    Depth.WORDS: ("words", "words_gap", "neighbours_words_gap", *rows.SIGNALS),
    Depth.FOREIGN: (
        *("cosine", "cosine_gap", "words", "words_gap", "neighbours", "neighbours_words_gap", "nearness_gap"),
    ),
    Depth.RANKED: ("reranker", "reranker_gap", "nearness", "nearness_gap", "names_lacking", *_OF_ROWS),
    Depth.READ: (
        *("reranker_gap", "nearness_gap", "judge", "judge_gap", "reader", "reader_gap"),
        *("reader_over_none", "reader_over_none_gap", "names_lacking", *_OF_ROWS),
    ),
}
# A finding needs this share of the best one's odds. Lower shares find a few more answers, but pad the rest.
_SHARES = {Depth.WORDS: 0.25, Depth.FOREIGN: 0.06, Depth.RANKED: 0.33, Depth.READ: 0.33}
_MOST_QUESTIONS = 100  # of each set; more move no coefficient by much
_REMOVED_WEIGHT = 0.2  # a shortlist without its answer often holds another that nobody labelled
_PULL = 1e-4
_STANDING_PULL = 1e-3  # stronger, since one small set decides
_FOUND_PRECISION = 0.91  # measured with the near misses, and with labels that miss some answers
_LIKELY_PRECISION = 0.6
_ANSWERS_CALLED_NONE = 0.01


class Case(NamedTuple):
    """One shortlist, with whether each of its sentences answers."""

    signals: Signals
    labels: np.ndarray
    is_near_miss: bool = False
    had_answer_removed: bool = False


Cases = Mapping[str, Sequence[Case]]  # by the name of their set


def rebuild_fits(root: Path, folder: Path, progress: Progress) -> None:
    general = {depth: fit_to(cases, depth) for depth, cases in gather(root, progress).items()}
    final = _fitted_to_reports(general, root, progress)
    fits = {depth.value: fit._asdict() for depth, fit in final.items()}
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / FITS, json.dumps(fits, indent=1).encode() + b"\n")


def gather(root: Path, progress: Progress) -> dict[Depth, Cases]:
    """The cases for each depth. The reranker's fit picks what the readers see, so it is made on the way."""
    english = (*question_sets.ENGLISH_SETS, *question_sets.OWN_WORDS_SETS, *question_sets.FIGURE_SETS)
    cases: dict[Depth, dict[str, list[Case]]] = {depth: defaultdict(list) for depth in Depth}
    to_read = []
    for name in (*english, *question_sets.FOREIGN_SETS):
        questions = question_sets.half_of(root, name, fitting=True)[:_MOST_QUESTIONS]
        for done, (labelled, is_near_miss) in enumerate(_with_near_misses(questions, name in english)):
            progress.report(f"Asking the questions of {name}", done)
            index, question, focus, meaning = _put(labelled)
            for is_elsewhere, asked in _whole_and_elsewhere(
                index, question, focus, labelled, name in english
            ):
                retrievals = [retrieve(index, asked, each, progress.muted()) for each in (meaning, None)]
                is_miss = is_near_miss or is_elsewhere
                for shortlist in (each for found in retrievals for each in found.shortlists):
                    if (shortlist.depth is Depth.FOREIGN) != (name in english):
                        cases[shortlist.depth][name] += _cases(index, shortlist, labelled, is_miss)
                to_read += [(name, index, retrievals[0], labelled, is_miss)] * (name in english)
    fits: Fits = {Depth.RANKED: fit_to(cases[Depth.RANKED], Depth.RANKED)}
    for done, (name, index, retrieval, labelled, is_miss) in enumerate(to_read):
        progress.report("Reading the best passages", done, len(to_read))
        for shortlist in read(index, retrieval, fits, progress.muted()).shortlists:
            if shortlist.depth is Depth.READ:
                cases[Depth.READ][name] += _cases(index, shortlist, labelled, is_miss)
    return dict(cases)


def _fitted_to_reports(general: Fits, root: Path, progress: Progress) -> Fits:
    """Only reports have segments and periods, so those signals are fitted to reports alone."""
    ranked, by_words, to_read = [], [], []
    for done, labelled in enumerate(question_sets.half_of(root, question_sets.STANDING_SET, fitting=True)):
        progress.report(f"Asking the questions of {question_sets.STANDING_SET}", done)
        index, question, focus, meaning = _put(labelled)
        for asked in ask(index, question, focus)[:1]:
            found, unaided = (retrieve(index, asked, each, progress.muted()) for each in (meaning, None))
            ranked += [_cases(index, each, labelled, False)[0] for each in found.shortlists]
            by_words += [_cases(index, each, labelled, False)[0] for each in unaided.shortlists]
            to_read.append((index, found, labelled))
    fits = dict(general)
    fits[Depth.WORDS] = _with_standing_signals(general[Depth.WORDS], by_words)
    fits[Depth.RANKED] = _with_standing_signals(general[Depth.RANKED], ranked)
    closely = []
    for done, (index, found, labelled) in enumerate(to_read):
        progress.report("Reading the best passages", done, len(to_read))
        shortlists = read(index, found, fits, progress.muted()).shortlists
        closely += [_cases(index, each, labelled, False)[0] for each in shortlists]
    return {**fits, Depth.READ: _with_standing_signals(general[Depth.READ], closely)}


def _with_standing_signals(fit: Fit, cases: Sequence[Case]) -> Fit:
    table = np.vstack([np.column_stack([case.signals[name] for name in standing.SIGNALS]) for case in cases])
    labels = np.concatenate([case.labels for case in cases])
    held = np.concatenate([fit.log_odds(case.signals) for case in cases])
    weights = np.full(len(labels), 1 / len(labels))
    found = fit_logistic(table, labels, weights, np.zeros(table.shape[1]), _STANDING_PULL, held=held)
    own = dict(zip(standing.SIGNALS, found.round(4).tolist(), strict=True))
    return fit._replace(coefficients={**fit.coefficients, **own})


def _put(labelled: LabelledQuestion) -> tuple[Index, Question, Focus, Meaning]:
    """Prepares a question. It picks no documents of a folder, so that all questions share one index."""
    analysis = _opened(labelled.path)
    index = analysis.index()
    focus = focus_of(labelled.text, index.documents if labelled.path.is_file() else ())
    question = Question.put_to(index, focus.text)
    embeddings = analysis.embeddings(coverages_for(question.language.code, index.words_by_language))
    return index, question, focus, Meaning(index, embeddings)


@lru_cache(maxsize=64)
def _opened(path: Path) -> AnalysedCollection:
    return AnalysedCollection(read_collection([path])).with_units()


def _with_near_misses(
    questions: Sequence[LabelledQuestion], is_english: bool
) -> Iterator[tuple[LabelledQuestion, bool]]:
    """Each question, and some again with another name, so that their answer becomes another's figure."""
    chance = random.Random(0)
    names = [[each.text for each in Question.of(one.text).literals if each.is_name] for one in questions]
    for number, (question, own) in enumerate(zip(questions, names, strict=True)):
        if not is_english:
            yield replace(question, fields={**question.fields, "question": question.fields["english"]}), False
        yield question, False
        others = [name for each in names for name in each if name not in question.text]
        if is_english and own and others and number % 2 and question.path.is_dir():
            renamed = question.text.replace(own[0], chance.choice(others))
            yield LabelledQuestion(question.path, {"question": renamed, "source": None}), True


def _whole_and_elsewhere(
    index: Index, question: Question, focus: Focus, labelled: LabelledQuestion, is_english: bool
) -> Iterator[tuple[bool, Asked]]:
    """The foreign sets have no unanswered questions, so each is also put to the other articles alone."""
    for asked in ask(index, question, focus)[:1] if question.is_specific else ():
        yield False, asked
        if not is_english:
            yield (
                True,
                replace(asked, among=index.document_of != index.document_numbers[labelled.fields["source"]]),
            )


def _cases(index: Index, shortlist: Shortlist, labelled: LabelledQuestion, is_near_miss: bool) -> list[Case]:
    """The shortlist as a case, and as a second case with its answer removed."""
    labels = np.array(
        [
            labelled.is_answered_by(index.document_at(each).source, index.sentences.texts[each])
            for each in shortlist.sentences.tolist()
        ]
    )
    cases = [Case(shortlist.signals, labels, is_near_miss)]
    if labels.any() and not labels.all():
        cases.append(Case(shortlist.only(~labels).signals, labels[~labels], True, True))
    return cases


def fit_to(sets: Cases, depth: Depth) -> Fit:
    """Fits one depth. Each set counts equally, however many questions it has."""
    names = ("bias", *COLUMNS[depth])
    cases = [case for each in sets.values() for case in each]
    weights = np.array(
        [
            (_REMOVED_WEIGHT if case.had_answer_removed else 1)
            / sum(not other.is_near_miss for other in each)
            for each in sets.values()
            for case in each
        ]
    )
    table = np.vstack([np.column_stack([with_gaps(case.signals)[name] for name in names]) for case in cases])
    by_row = np.repeat(weights, [len(case.labels) for case in cases])
    labels = np.concatenate([case.labels for case in cases])
    found = fit_logistic(table, labels, by_row / by_row.sum(), np.zeros(len(names)), _PULL)
    fit = Fit(dict(zip(names, found.round(4).tolist(), strict=True)), 0, 0, _SHARES[depth])
    if depth is Depth.READ:
        return _with_limits(_with_support(fit, cases), cases, weights)
    # Only a close reading may call an answer likely.
    return _with_limits(fit, cases, weights)._replace(likely=1)


def _with_support(fit: Fit, cases: Sequence[Case]) -> Fit:
    """Adds the weight of support. That depends on the other units' chances, so it is fitted after them."""
    whole = [case for case in cases if not case.had_answer_removed]
    held = [fit.log_odds_alone(case.signals) for case in whole]
    support = np.concatenate(
        [support_for(each, case.signals[SAME_ANSWER]) for each, case in zip(held, whole, strict=True)]
    )
    labels = np.concatenate([case.labels for case in whole])
    table = np.column_stack([np.ones(len(labels)), support])
    weights = np.full(len(labels), 1 / len(labels))
    bias, weight = fit_logistic(table, labels, weights, np.zeros(2), _PULL, held=np.concatenate(held))
    return fit._replace(support=(round(float(bias), 4), round(float(weight), 4)))


def _with_limits(fit: Fit, cases: Sequence[Case], weights: np.ndarray) -> Fit:
    """Set `found` and `likely` to the lowest chances from which answers are right often enough for each."""
    chances = [chance_of(fit.log_odds(case.signals)) for case in cases]
    best = np.array([each.max() for each in chances])
    is_right = np.array(
        [case.labels[fit.is_near(each, each.max())].any() for case, each in zip(cases, chances, strict=True)]
    )
    surest_first = np.argsort(-best).tolist()

    def lowest_chance(among: list[int], least_precision: float, highest: float) -> float:
        precision = np.cumsum((weights * is_right)[among]) / np.cumsum(weights[among])
        return round(float(best[among][precision >= least_precision].min(initial=highest)), 3)

    whole = [each for each in surest_first if not cases[each].had_answer_removed]
    found = lowest_chance(whole, _FOUND_PRECISION, 1)
    # The cases that lost their answer count here, since an unclear question is often one that has none.
    unclear = [each for each in surest_first if best[each] < found]
    likely = lowest_chance(unclear, _LIKELY_PRECISION, found)
    none = round(float(np.quantile(best[is_right], _ANSWERS_CALLED_NONE)), 3)
    return fit._replace(found=found, none=min(none, found), likely=likely)
