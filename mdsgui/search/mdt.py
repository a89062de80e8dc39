"""The Multi-Document Trimmer's greedy selection (Zajic et al., section 3.4)."""

from collections.abc import Callable, Sequence

import numpy as np

from mdsgui.search.problem import Problem
from mdsgui.support.progress import SILENT, Progress

_SHORTEST_CUT = 4  # fewer words than this before an ellipsis say nothing


def select(
    problem: Problem,
    rescore: Callable[[Sequence[int]], np.ndarray],
    overrun: bool = False,
    progress: Progress = SILENT,
) -> tuple[int, ...]:
    """Take the best candidate that fits, drop its other variants, rescore, and repeat.

    With `overrun`, as in the paper, the last one taken need not fit; the caller cuts it.
    """
    chosen = list(problem.pinned)
    words = problem.words
    left = problem.max_words - problem.pinned_words
    slack = problem.max_words - problem.min_words
    open_ = np.flatnonzero(problem.is_free)
    while True:
        progress.check()
        if not overrun or left < (_SHORTEST_CUT if chosen else 1):
            open_ = open_[words[open_] <= left]
        elif problem.companions:  # only one sentence can be cut, so one that brings others must fit
            open_ = open_[(words[open_] <= left) | ~np.isin(open_, list(problem.companions))]
        scores = rescore(chosen) if chosen and len(open_) else problem.scores
        open_ = open_[np.isfinite(scores[open_])]
        if not len(open_):
            return tuple(chosen)
        # Pass over a candidate that would leave the summary too short, and too full for any other.
        after = left - words[open_]
        finishing = open_[(after <= slack) | (after >= words[open_].min())]
        choices = finishing if len(finishing) and not overrun else open_
        best = int(choices[scores[choices].argmax()])
        chosen.append(best)
        left -= int(words[best])
        open_ = open_[~problem.barred_by(best)[open_]]
