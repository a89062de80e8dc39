"""A* with jumps over redundant sentences (Aker, Cohn and Gaizauskas, equations 1, 2 and 5)."""

from dataclasses import replace
from typing import Any

import numpy as np

from mdsgui.search import kernels
from mdsgui.search.kernels import TIE, Best, Held, Queue, Trail
from mdsgui.search.problem import NODE_BUDGET, Outcome, Problem, Solution
from mdsgui.support.arrays import run_starts
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import Ragged

_TABLE_ROWS = 1000  # sentences ranked lower seldom enter, and share one last row
_TABLE_CELLS = 4_000_000  # 32 MB, whatever the word limit
_TYPICAL_WORDS = 10  # of a short sentence, to guess how many will fit
# Each pass proves the gap to be within its tolerance, so a search that runs out still knows its gap.
_TOLERANCES = (0.5, 0.25, 0.12, 0.07, 0.04, 0.02, 0.009, 0.0)

# Within these limits, the interpreted search ends sooner than numba loads.
_INTERPRETED_NODES = 60_000
_INTERPRETED_CANDIDATES = 5000
_one_search = False


def expect_one_search() -> None:
    """Say that this process searches once, so that a small search is tried before numba is loaded."""
    global _one_search
    _one_search = True


def search(
    problem: Problem, n_best: int = 1, budget: int = NODE_BUDGET, progress: Progress = SILENT
) -> Outcome:
    """The best summaries within the limits or, if none reaches the minimum, the best shorter ones."""
    if _one_search and len(problem.scores) <= _INTERPRETED_CANDIDATES:
        outcome = search_with(kernels, problem, n_best, min(budget, _INTERPRETED_NODES), progress)
        if outcome.nodes < min(budget, _INTERPRETED_NODES):
            return outcome
    from mdsgui.search import compiled

    return search_with(compiled, problem, n_best, budget, progress)


def search_with(
    loops: Any, problem: Problem, n_best: int, budget: int, progress: Progress = SILENT
) -> Outcome:
    """`loops` has the functions of `kernels`, compiled or not."""
    outcome = _search(loops, problem, n_best, budget, progress)
    if outcome.best or problem.min_words <= 1:
        return outcome
    shorter = _search(loops, replace(problem, min_words=1), n_best, budget, progress)
    return replace(shorter, optimal=shorter.optimal and outcome.optimal, nodes=shorter.nodes + outcome.nodes)


def _search(loops: Any, problem: Problem, n_best: int, budget: int, progress: Progress) -> Outcome:
    pinned = list(problem.pinned)
    base = float(np.nan_to_num(problem.scores[pinned], neginf=0).sum())  # a pin overrules a weight of −∞
    available = int(problem.words[problem.open_candidates].sum())
    left = min(problem.max_words - problem.pinned_words, available)
    slack = left - max(0, problem.min_words - problem.pinned_words)
    if slack < 0:
        return Outcome([], True, 0.0, 0)

    rows = min(_TABLE_ROWS, _TABLE_CELLS // (left + 1), int(np.isfinite(problem.density).sum()))
    queue = _queue(problem, left, rows)
    held = Held(*(np.zeros(limit, np.int32) for limit in (*problem.overlap.id_limits, len(problem.rank))))
    for candidate in pinned:
        held.terms[problem.overlap.terms[candidate]] = 1
        held.bigrams[problem.overlap.bigrams[candidate]] = 1
    longest = min(left, len(queue.score)) + 1
    best = Best(np.full(n_best, -np.inf), np.zeros(n_best, np.int64), np.zeros((n_best, longest), np.int64))
    if pinned and left <= slack:
        best.scores[0] = 0.0  # the pins alone are a summary
    loops.greedy(queue, held, best, np.zeros(longest, np.int64), left, slack, 0 if pinned else 1)
    table = np.empty((rows + 1, left + 1))
    loops.fill_table(table, queue, slack)

    ceiling = float(table[0, left])
    nodes = 0
    for tolerance in _TOLERANCES:
        progress.check()
        trail = Trail.empty(longest, len(queue.score))
        used, unexplored = loops.deepen(
            queue, held, best, trail, table, slack, base, tolerance, budget - nodes
        )
        nodes = nodes + used
        ceiling = min(ceiling, float(unexplored))
        if nodes >= budget or ceiling <= best.scores.min() + TIE:
            break

    found = [
        Solution((*pinned, *queue.candidate[places[:size]].tolist()), base + float(score))
        for score, size, places in zip(*best, strict=True)
        if score > -np.inf
    ]
    found.sort(key=lambda summary: (-(summary.score or 0), summary.chosen))
    top = float(best.scores.max())
    optimal = ceiling <= top + TIE
    gap = 0.0 if optimal or not found else (ceiling - top) / max(abs(ceiling + base), abs(top + base))
    return Outcome(found, optimal, gap, nodes)


def _queue(problem: Problem, left: int, rows: int) -> Queue:
    candidates = problem.open_candidates
    overlap = problem.overlap
    rank = problem.rank[problem.sentence[candidates]]
    scores = problem.scores[candidates]
    words = problem.words[candidates]
    # Trying a sentence's variants by their worth at the going price of a word finds good summaries early.
    densities = np.sort(problem.density[np.isfinite(problem.density)])
    price = densities[-min(len(densities), 1 + left // _TYPICAL_WORDS)] if len(densities) else 0.0
    order = _sorted_by(rank, price * words - scores)
    candidates = candidates[order]
    rank = rank[order]
    ends = np.append(np.flatnonzero(run_starts(rank))[1:], len(rank))
    rivals = problem.rivals or Ragged(np.zeros(len(problem.rank) + 1, np.int64), np.zeros(0, np.int32))
    return Queue(
        candidate=candidates,
        score=scores[order],
        words=words[order],
        density=problem.density[problem.sentence[candidates]],
        sentence_end=ends[rank],
        row=np.minimum(rank, rows),
        allowance=overlap.allowance(problem.threshold)[candidates],
        term_cost=overlap.term_cost[candidates],
        bigram_cost=overlap.terms.sizes[candidates],
        term_offsets=overlap.terms.offsets,
        terms=overlap.terms.values,
        bigram_offsets=overlap.bigrams.offsets,
        bigrams=overlap.bigrams.values,
        sentence=problem.sentence,
        rival_offsets=rivals.offsets,
        rivals=rivals.values,
    )


def _sorted_by(rank: np.ndarray, then: np.ndarray) -> np.ndarray:
    """The order of `np.lexsort`, several times as fast because few candidates share a rank."""
    tied = np.flatnonzero(np.bincount(rank)[rank] > 1)
    keys = rank * (len(tied) + 1)
    keys[tied[np.argsort(then[tied], kind="stable")]] += np.arange(len(tied))
    return np.argsort(keys)
