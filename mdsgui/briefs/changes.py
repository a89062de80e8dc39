"""What changed between two editions: every change, and a summary of those that matter most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mdsgui.claims.changes.change import Change, ChangeKind
from mdsgui.claims.changes.comparison import Comparison
from mdsgui.summary.as_json import change_dict, unmade_dict
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.comparing import compared_editions
from mdsgui.summary.run.section import SectionRun
from mdsgui.summary.selectors.base import NothingFits
from mdsgui.summary.settings import Settings
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.wording import counted


@dataclass(frozen=True, eq=False)
class Changes:
    analysis: AnalysedCollection
    settings: Settings
    comparison: Comparison
    heading: str  # the heading that the changes were narrowed to, as the documents spell it
    changes: Sequence[Change]  # in the new edition's order
    summary: Summary | None
    verdict: str  # what a reader must know first

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.verdict, self.summary.text if self.summary else ""]))

    @property
    def title(self) -> str:
        subject = (
            self.comparison.new.subject if self.comparison.old.subject == self.comparison.new.subject else ""
        )
        what = ": ".join(filter(None, [subject, self.heading]))
        return f"Changes {f'in {what}, ' if what else 'from '}{self.comparison.label}"

    @property
    def summarized(self) -> list[Change]:
        summary = self.summary
        return list(filter(None, map(summary.change_of, summary.sentences))) if summary else []

    @property
    def main(self) -> list[Change]:
        return [change for change in self.changes if not change.is_date_roll]

    @property
    def date_rolls(self) -> list[Change]:
        return [change for change in self.changes if change.is_date_roll]

    @property
    def tally(self) -> str:
        kinds = [change.kind for change in self.changes]
        counts = ", ".join(f"{kinds.count(kind):,} {kind}" for kind in ChangeKind if kind in kinds)
        return f"{counted(len(kinds), 'change')}: {counts}." if kinds else "No changes."

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        query = self.settings.section.query
        return {
            "old": self.comparison.old.source,
            "new": self.comparison.new.source,
            "relation": self.comparison.relation.value,
            "section": self.heading or None,
            "query": query,
            "notices": list(filter(None, [self.verdict])),
            "changes": list(map(change_dict, self.changes)),
            "summary": self.summary.to_dict(candidates) if self.summary else unmade_dict(query, self.verdict),
        }


class ChangesRun:
    """Compares two editions, and redoes only the stages whose settings have changed."""

    def __init__(self, analysis: AnalysedCollection) -> None:
        self.analysis = analysis
        self._run = SectionRun(analysis)

    def changes(self, settings: Settings, progress: Progress = SILENT) -> Changes:
        """Compare the two editions that `settings.scope.compared` names."""
        section = settings.section
        found = compared_editions(self.analysis, settings.scope, section.query, section.declined, progress)
        assert found
        [comparison] = found.comparisons
        changes, summary, verdict = comparison.changes, None, found.verdict
        try:
            summary = self._run.summarize(settings, progress) if changes else None
        except NothingFits as error:
            verdict = f"{verdict} {error}".strip()
        if changes and found.topic:
            wanted = self._run.changes_on_subject(settings, progress)
            changes = [change for change in changes if change in wanted]
        return Changes(
            self.analysis,
            settings,
            comparison,
            found.heading,
            changes,
            summary,
            summary.caveat if summary else verdict,
        )
