"""No search at all: the section's quotes stay as the analyst has them."""

import numpy as np

from mdsgui.features.matrix import FeatureMatrix
from mdsgui.search.problem import Outcome, Problem, Solution
from mdsgui.summary.explain.reasons import Reason, Reasons
from mdsgui.summary.explain.status import Status
from mdsgui.summary.run.selection import Selection
from mdsgui.summary.selectors.base import Selector
from mdsgui.summary.settings import Method
from mdsgui.support.progress import Progress


class KeptSelector(Selector):
    def solve(
        self,
        problem: Problem,
        matrix: FeatureMatrix,
        method: Method,
        n_best: int,
        budget: int,
        progress: Progress,
    ) -> Outcome:
        return Outcome([Solution(problem.pinned, None)], optimal=False, gap=None, nodes=0)

    def explain(self, selection: Selection) -> Reasons:
        return _KeptReasons(selection)


class _KeptReasons(Reasons):
    @property
    def search_result(self) -> str:
        return "main dated events" if self._selection.settings.section.is_timeline else "kept as it is"

    @property
    def why_short(self) -> str:
        return ""

    @property
    def _rest(self) -> str:
        return "The section's quotes stay as they are until you choose again."

    def _obstacles(self) -> dict[Status, np.ndarray | list[int]]:
        return {}

    def _explain_own(self, candidate: int, status: Status) -> Reason:
        return Reason(status, f"{self._rest} Pin this one to add it.")
