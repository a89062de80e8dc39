"""Each reason, checked against the numbers that it shows and the summary that it explains."""

import random
import re
from collections import Counter

import pytest

from mdsgui.features.mode import Mode
from mdsgui.summary.explain.status import Status
from mdsgui.trimming.variant import Trim


def numbers_in(text):
    return [float(number.replace("−", "-")) for number in re.findall(r"−?\d+(?:\.\d+)?", text)]


def shown_as(number):
    return pytest.approx(number, abs=0.0051)


def words_of(summary, candidates):
    return int(summary._selection.problem.words[list(candidates)].sum())


def score_of(summary, candidate):
    """With what it brings in."""
    return summary._selection.problem.scores[candidate]


def check_jump(summary, candidate, found, allowed):
    assert found > allowed == pytest.approx(100 * summary.settings.method.model.threshold, abs=0.051)


def check_lower_density(summary, candidate, own, lowest):
    searched = summary._selection.taken[len(summary._selection.problem.pinned) :]
    densities = [score_of(summary, each) / words_of(summary, [each]) for each in searched]
    assert own < lowest == shown_as(min(densities))


def check_pushing_out(summary, candidate, own, count=1):
    problem = summary._selection.problem
    pins = len(problem.pinned)
    searched = [*summary._selection.taken[pins:], candidate]
    ranked = [*problem.pinned, *sorted(searched, key=lambda each: problem.rank[problem.sentence[each]])]
    similarities = [problem.overlap.similarity(ranked[:place])[each] for place, each in enumerate(ranked)]
    assert sum(similarity > problem.threshold + 1e-9 for similarity in similarities[pins:]) == count


def check_no_room(summary, candidate, own, words, free):
    assert words == words_of(summary, [candidate]) > free == summary.settings.section.words - summary.words


def check_no_gain(summary, candidate, own):
    assert own <= 0


def check_filler(summary, candidate):
    assert score_of(summary, candidate) < 0
    assert summary.words - words_of(summary, [candidate]) < summary.settings.section.minimum


def check_too_long(summary, candidate, words, room):
    assert words == words_of(summary, [candidate]) > room
    assert room == summary.settings.section.words - words_of(summary, summary._selection.problem.pinned)


def check_lost_pick(summary, candidate, pick, own, winner):
    scores = summary._selection.scores_at(int(pick) - 1)
    assert (
        shown_as(scores[candidate])
        == own
        < winner
        == shown_as(scores[summary._selection.taken[int(pick) - 1]])
    )


def check_too_long_at_pick(summary, candidate, pick, words, left):
    used = words_of(summary, summary._selection.taken[: int(pick) - 1])
    assert words == words_of(summary, [candidate]) > left == summary.settings.section.words - used


def check_best_that_fitted(summary, candidate):
    problem, step = summary._selection.problem, summary._selection.taken.index(candidate)
    taken, scores = summary._selection.taken[:step], summary._selection.scores_at(step)
    left = summary.settings.section.words - words_of(summary, taken)
    barred = {*problem.sentence[list(taken)], *problem.rivals_of(taken)}
    rivals = [
        other
        for other in problem.open_candidates
        if problem.words[other] <= left and problem.sentence[other] not in barred
    ]
    assert scores[candidate] == pytest.approx(scores[rivals].max())


def check_chance(summary, candidate, own, best):
    assert own == pytest.approx(100 * summary.quote(candidate).chance, abs=0.51) and own <= best


def check_shared_companion(summary, candidate):
    companions = summary._selection.problem.companions[candidate]
    assert {summary.quote(each).sentence for each in companions} & {
        quote.sentence for quote in summary.sentences
    }


CHECKS = {
    "on other terms": check_shared_companion,
    "Its chance of answering": check_chance,
    "the threshold R allows": check_jump,
    "every chosen sentence scores": check_lower_density,
    "would be jumped for repetition": check_pushing_out,
    "are free": check_no_room,
    "adding it gains nothing": check_no_gain,
    "Its score is below zero": check_filler,
    "there is room for": check_too_long,
    "It came closest": check_lost_pick,
    "were left": check_too_long_at_pick,
    "fitted when it was picked": check_best_that_fitted,
}


def test_every_reason_agrees_with_its_numbers(section_run, settings):
    rng, checked = random.Random(7), Counter()
    for _ in range(60):
        mode = rng.choice(list(Mode))
        model = settings.method.model.changed(threshold=rng.uniform(0.1, 0.6))
        weights = {name: rng.gauss(0, 1) for name in model.weights[mode] if rng.random() < 0.3}
        summary = section_run.summarize(
            settings.with_fields(
                model=model.with_weights(mode, weights),
                mode=mode,
                words=rng.choice([20, 60, 150]),
                min_words=rng.choice([None, None, 1]),
                query=rng.choice(["", "", "cost of repairs", "Describe the repairs"]),
                trim=rng.choice(list(Trim)),
            )
        )
        for candidate in range(len(summary._pool)):
            reason = summary._reasons.explain(candidate)
            checks = [check for phrase, check in CHECKS.items() if phrase in reason.detail]
            numbers = numbers_in(reason.detail)
            for check in checks:
                check(summary, candidate, *numbers)
            checked.update(checks)
            if (
                reason.status is Status.OUTSCORED
                and mode is Mode.ASTAR
                and summary._selection.outcome.optimal
                and check_shared_companion not in checks
            ):
                assert checks, reason.detail
                assert numbers[0] == shown_as(score_of(summary, candidate) / words_of(summary, [candidate]))
    assert set(checked) == set(CHECKS.values())
