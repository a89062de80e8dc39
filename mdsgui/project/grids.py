"""A project's grids, one after another. What one has filled, the next keeps."""

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.grid.result import Grid
from mdsgui.briefs.grid.rows import rows_of
from mdsgui.briefs.section import BriefSection
from mdsgui.project.state import Project
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.stages import Stages


class Grids:
    def __init__(self, opened: Project) -> None:
        self._filled = opened.cells.filled(opened.grid, opened.method)
        self._stages = Stages()

    def of(self, project: Project, analysis: AnalysedCollection) -> Grid:
        """The grid over the scope of the section in hand. Raises MdsguiError if it has too many cells."""
        scope, plan, method = project.settings.scope, project.grid, project.method
        rows = self._stages.get("rows", (analysis, scope, plan.by), lambda: rows_of(analysis, scope, plan.by))
        return self._stages.get(
            "grid",
            (analysis, scope, plan, method),
            lambda: Grid(analysis, scope, plan, method, self._filled, rows),
        )

    def placed_in(self, brief: Brief, project: Project, analysis: AnalysedCollection) -> Brief:
        sections = [
            BriefSection.of_grid(self.of(project.at(number), analysis), each.section)
            if each.section.is_grid and project.grid.questions
            else each
            for number, each in enumerate(brief.sections)
        ]
        return Brief(brief.title, sections)
