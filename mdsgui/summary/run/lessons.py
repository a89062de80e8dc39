"""What a search's choice shows to be missing from its problem, which is then posed again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mdsgui.language.quantities import figures_in
from mdsgui.search.problem import Outcome
from mdsgui.summary.run.posing import Lessons, Posed, Preparation

_FEWEST_SPARE_WORDS = 4  # no statement is shorter


def learn(
    preparation: Preparation, posed: Posed, outcome: Outcome, before: Lessons, keeps_context: bool
) -> Lessons:
    """The lessons with what this outcome adds. One kind is added at a time, since each changes the choice."""
    lessons = before
    for found in outcome.best if keeps_context else ():
        lessons = _note_lacking(posed, found.chosen, lessons)
    steps = [_limit_quotes, _amend]
    if not (before.settled or before.most_words):
        steps.append(_settle)
    if keeps_context:
        steps.append(_pair)
    for step in steps:
        if outcome.best and lessons == before:
            lessons = step(preparation, posed, outcome.best[0].chosen, before)
    return lessons


def _note_lacking(posed: Posed, chosen: Sequence[int], before: Lessons) -> Lessons:
    """Add the chosen sentences that lack what they lean on."""
    sentence = posed.problem.sentence
    quoted = posed.problem.with_all(chosen)
    _, lacking = posed.context.links_among(quoted)
    lacking = [each for each in lacking if each not in posed.problem.pinned]
    owners = {each: owner for owner in chosen for each in posed.problem.with_all([owner])}
    return replace(before, lacking=before.lacking | {int(sentence[owners[each]]) for each in lacking})


def _limit_quotes(preparation: Preparation, posed: Posed, chosen: Sequence[int], before: Lessons) -> Lessons:
    """Lower the word limit, if the question asks for fewer quotes than were chosen."""
    problem = posed.problem
    most = preparation.matrix.pool.relevance.question.most_quotes
    quoted = len(problem.with_all(chosen))
    if most is None or quoted <= most or len(chosen) <= max(1, len(problem.pinned)):
        return before
    words = int(problem.words[list(chosen)].sum())
    return replace(before, most_words=max(words * most // quoted, problem.pinned_words), settled=frozenset())


def _amend(preparation: Preparation, posed: Posed, chosen: Sequence[int], before: Lessons) -> Lessons:
    """Add each chosen rule's amendments, and each chosen amendment's rule."""
    problem = posed.problem
    quoted = problem.sentence[list(problem.with_all(chosen))].tolist()
    amended = list(before.amended)
    for sentence in quoted:
        for other, _ in preparation.sequels.amendments(sentence):
            if other not in quoted and other not in amended:
                amended += [sentence, other]
    return replace(before, amended=tuple(amended))


def _pair(preparation: Preparation, posed: Posed, chosen: Sequence[int], before: Lessons) -> Lessons:
    """Add the chosen sentences' counterparts, as far as there are words to spare."""
    problem = posed.problem
    quoted = problem.sentence[list(problem.with_all(chosen))].tolist()
    spare = problem.max_words - problem.words[list(chosen)].sum()
    paired = list(before.paired)
    for sentence in quoted if spare >= _FEWEST_SPARE_WORDS else ():
        for other in (*preparation.counterparts.of(sentence), *_other_figures(preparation, sentence)):
            is_new = other not in quoted and other not in paired
            if is_new and problem.is_free[other] and problem.words[other] <= spare:
                paired += [sentence, other]
                spare -= problem.words[other]
    return replace(before, paired=tuple(paired))


def _other_figures(preparation: Preparation, sentence: int) -> list[int]:
    """If the sentence answers with a figure, the findings that answer with another."""
    pool = preparation.matrix.pool
    figures = {
        each.sentence: list(figures_in(pool.answering_words(each.sentence)))
        for each in preparation.reply.answer.findings
    }
    own = figures.get(sentence)
    return [other for other, theirs in figures.items() if own and theirs and not theirs[0].allows(own[0])]


def _settle(preparation: Preparation, posed: Posed, chosen: Sequence[int], before: Lessons) -> Lessons:
    """Settle the chosen sentences that a promising candidate leans on, so that it need not bring them."""
    problem = posed.problem
    pool = preparation.matrix.pool
    searched = list(chosen[len(problem.pinned) :])
    quoted = set(pool.sentence[list(problem.with_all(chosen))].tolist())
    free_words = problem.max_words - problem.words[list(chosen)].sum()
    is_short = problem.max_words - free_words < problem.min_words
    merits = posed.own_merits
    weakest = merits[searched].min(initial=np.inf)
    settled = set(before.settled)
    for candidate, companions in problem.companions.items():
        needed = set(pool.sentence[list(companions)].tolist())
        fits = pool.words[candidate] <= free_words and (merits[candidate] > 0 or is_short)
        if (
            needed <= quoted
            and pool.sentence[candidate] not in quoted
            and (fits or merits[candidate] > weakest)
        ):
            settled |= needed
    return replace(before, settled=frozenset(settled))
