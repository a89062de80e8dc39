import itertools
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from mdsgui.search import astar
from mdsgui.search.astar import search
from mdsgui.search.companions import with_companions
from mdsgui.search.overlap import Overlap
from mdsgui.search.problem import Problem
from mdsgui.support.ragged import Ragged, offsets_of


def ragged(rows):
    values = [value for row in rows for value in sorted(row)]
    return Ragged(offsets_of(np.array([len(row) for row in rows])), np.array(values, np.int32))


def overlap_of(texts, vocabulary=100):
    bigrams = [{a * vocabulary + b for a, b in itertools.pairwise(text)} for text in texts]
    return Overlap(ragged([set(text) for text in texts]), ragged(bigrams))


def random_problem(rng, sentences, vocabulary=9, max_words=None):
    texts, owners = [], []
    for sentence in range(sentences):
        text = [rng.randrange(vocabulary) for _ in range(rng.randint(1, 7))]
        for _ in range(rng.randint(1, 3)):
            texts.append(text)
            owners.append(sentence)
            text = text[: rng.randint(1, len(text))]
    max_words = max_words or rng.randint(3, 22)
    low = rng.choice([-4, -1, 0])
    score = rng.choice([lambda: rng.uniform(low, low + 4), lambda: float(rng.randint(low, low + 2))])
    return texts, Problem(
        scores=np.array([score() for _ in texts]),
        words=np.array([len(text) for text in texts]),
        sentence=np.array(owners),
        allowed=np.array([rng.random() < 0.9 for _ in texts]),
        overlap=overlap_of(texts),
        max_words=max_words,
        min_words=rng.randint(1, max_words),
        threshold=rng.choice([0, 0.25, 0.5, 1, round(rng.random(), 2)]),
        pinned=(0,) if rng.random() < 0.3 and len(texts[0]) <= max_words else (),
    )


def with_rivals(rng, problem):
    count = problem.sentence.max() + 1
    pairs = {pair for pair in itertools.combinations(range(count), 2) if rng.random() < 0.25}
    rows = [{other for other in range(count) if tuple(sorted((one, other))) in pairs} for one in range(count)]
    return replace(problem, rivals=ragged(rows))


def equation_5(summary, text):
    shares = []
    for grams in (set, lambda words: set(itertools.pairwise(words))):
        if own := grams(text):
            shares.append(Fraction(len(own & set().union(*map(grams, summary))), len(own)))
    return sum(shares) / len(shares)


def brute_force(texts, problem):
    """Every valid summary with its score, worked out from the definitions alone."""
    room = problem.max_words - sum(len(texts[pin]) for pin in problem.pinned)
    groups = {}
    for candidate, owner in enumerate(problem.sentence):
        free = owner not in problem.sentence[list(problem.pinned)]
        if problem.allowed[candidate] and free and len(texts[candidate]) <= room:
            groups.setdefault(owner, []).append(candidate)
    ordered = sorted(
        groups.values(), key=lambda group: -max(problem.scores[c] / len(texts[c]) for c in group)
    )
    valid = {}
    for picks in itertools.product(*([None, *group] for group in ordered)):
        chosen = (*problem.pinned, *(pick for pick in picks if pick is not None))
        if set(problem.rivals_of(chosen)) & set(problem.sentence[list(chosen)]):
            continue
        if 1 <= sum(len(texts[c]) for c in chosen) <= problem.max_words and all(
            equation_5([texts[c] for c in chosen[:step]], texts[chosen[step]])
            <= Fraction(str(problem.threshold))
            for step in range(len(problem.pinned), len(chosen))
        ):
            valid[chosen] = sum(problem.scores[c] for c in chosen)
    long_enough = {k: v for k, v in valid.items() if sum(len(texts[c]) for c in k) >= problem.min_words}
    return long_enough or valid


@pytest.mark.parametrize("rivals", [False, True])
@pytest.mark.parametrize("table_rows", [1000, 2])
@pytest.mark.parametrize("n_best", [1, 6])
def test_search_equals_brute_force(n_best, table_rows, rivals, monkeypatch):
    monkeypatch.setattr(astar, "_TABLE_ROWS", table_rows)
    rng = random.Random(n_best + table_rows)
    for _ in range(150):
        texts, problem = random_problem(rng, rng.randint(1, 6))
        problem = with_rivals(rng, problem) if rivals else problem
        valid = brute_force(texts, problem)
        outcome = search(problem, n_best)
        assert outcome.optimal and outcome.gap == 0
        expected = sorted(valid.values(), reverse=True)[:n_best]
        assert [found.score for found in outcome.best] == pytest.approx(expected)
        assert len({found.chosen for found in outcome.best}) == len(expected)
        assert all(valid[found.chosen] == pytest.approx(found.score) for found in outcome.best)


def test_with_companions_it_equals_brute_force_over_the_sentences():
    rng = random.Random(2)
    brought = 0
    for _ in range(200):
        count = rng.randint(2, 8)
        texts = [[number] * rng.randint(1, 6) for number in range(count)]
        scores = np.array([rng.uniform(-1, 3) for _ in texts])
        words = np.array([len(text) for text in texts])
        needs = {}
        for sentence in range(1, count):
            if rng.random() < 0.5:
                needs[sentence] = (*needs.get(sentence - 1, ()), sentence - 1)
        limit = rng.randint(6, 16)
        alone = Problem(scores, words, np.arange(count), np.ones(count, bool), overlap_of(texts), limit)
        problem = with_companions(alone, needs, per_word=False)
        subsets = (
            list(each) for size in range(1, count + 1) for each in itertools.combinations(range(count), size)
        )
        whole = [
            each
            for each in subsets
            if words[each].sum() <= limit and all(set(needs.get(one, ())) <= set(each) for one in each)
        ]
        best = search(problem).best[0]
        chosen = sorted(problem.with_all(best.chosen))
        assert chosen in whole
        assert best.score == pytest.approx(max(scores[each].sum() for each in whole))
        brought += len(chosen) > len(best.chosen)
    assert brought > 50


def test_a_search_cut_short_reports_a_gap_that_covers_the_optimum():
    rng, cut_short = random.Random(5), 0
    for _ in range(60):
        _, problem = random_problem(rng, 20, vocabulary=25, max_words=25)
        problem = replace(problem, scores=np.abs(problem.scores) + 0.1, min_words=1, threshold=0.4)
        optimum, rushed = search(problem).best[0].score, search(problem, budget=rng.choice([5, 300, 3000]))
        assert rushed.best[0].score / (1 - rushed.gap) >= optimum - 1e-6
        assert not rushed.optimal or rushed.best[0].score == pytest.approx(optimum)
        cut_short += not rushed.optimal
    assert cut_short > 10


def test_similarity_is_equation_5():
    # Of the third text, 3 of 4 words and 1 of 3 bigrams are in the first two; none spans two sentences.
    overlap = overlap_of([[1, 2], [3, 9], [1, 2, 3, 4], [9]])
    assert overlap.similarity([0, 1]).tolist() == pytest.approx([1, 1, (3 / 4 + 1 / 3) / 2, 1])
    assert overlap.similarity([]).tolist() == [0, 0, 0, 0]
