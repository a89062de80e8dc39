"""The order in which the chosen sentences are read."""

import datetime
from collections.abc import Mapping, Sequence

import numpy as np

from mdsgui.features.candidates import CandidatePool
from mdsgui.features.query.guarantees import best_answers
from mdsgui.summary.options import Order
from mdsgui.summary.run.edits import find_sentence
from mdsgui.summary.settings import Section


def arrange(
    pool: CandidatePool, scores: Mapping[int, float], section: Section, answers_first: bool
) -> list[int]:
    """The keys of `scores` in reading order. Sentences that the analyst placed keep their own order."""
    ordered = sorted(scores, key=lambda candidate: pool.sentence[candidate])  # Zajic et al., section 3.4
    if section.order is Order.SCORE:
        ordered.sort(key=lambda candidate: -scores[candidate])
    elif section.order is Order.STORY:
        ordered = _as_story(pool, ordered, scores)
        if answers_first:
            ordered = _answers_first(pool, ordered)
    by_sentence = {int(pool.sentence[candidate]): candidate for candidate in ordered}
    found = dict.fromkeys(find_sentence(pool.index, key) for key in section.arrangement)
    placed = [by_sentence[sentence] for sentence in found if sentence in by_sentence]
    moving = iter(placed)
    return [next(moving) if candidate in placed else candidate for candidate in ordered]


def _as_story(pool: CandidatePool, by_document: Sequence[int], scores: Mapping[int, float]) -> list[int]:
    """Documents by date, then by how near their start they are quoted; each one's sentences stay together."""
    opening: dict[int, tuple[datetime.date, int, float]] = {}
    for candidate in by_document:
        document = pool.document[candidate]
        date = pool.index.documents[document].date or datetime.date.max
        opening.setdefault(
            document, (date, pool.index.position[pool.sentence[candidate]], -scores[candidate])
        )
    return sorted(
        by_document, key=lambda candidate: (opening[pool.document[candidate]], pool.document[candidate])
    )


def _answers_first(pool: CandidatePool, story: list[int]) -> list[int]:
    """The best answer to each part of a narrow question, and then the rest, the nearest document first."""
    candidates = {int(pool.sentence[candidate]): candidate for candidate in story}
    among = np.zeros(len(pool.index), bool)
    among[list(candidates)] = True
    opening: list[int] = []
    for answer in best_answers(pool.relevance, among):
        first = answer
        while pool.index.leans_back[first] and among[first - 1]:
            first -= 1
        opening += range(first, answer + 1)
    answers = [candidates[sentence] for sentence in dict.fromkeys(opening)]
    if not answers:
        return story
    nearest: dict[int, float] = {}
    for sentence in sorted(candidates, key=pool.relevance.shortfall.__getitem__):
        nearest.setdefault(pool.index.document_of[sentence], pool.relevance.shortfall[sentence])
    rest = [candidate for candidate in story if candidate not in answers]
    return answers + sorted(rest, key=lambda candidate: nearest[pool.document[candidate]])
