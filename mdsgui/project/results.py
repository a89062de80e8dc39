"""What has been made of a project so far. It may lag behind the project."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.checking import SourceCheck
from mdsgui.project.keeping import unmade_sections
from mdsgui.project.state import Project
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection


@dataclass
class Results:
    analysis: AnalysedCollection | None = None
    state_on_disk: Hashable = None  # the state of the files when they were read
    locked_sources: set[str] = field(default_factory=set)  # every source that a password has opened
    sections: list[BriefSection] = field(default_factory=list)  # none, or one for each of the project's
    rows: CandidateRows | None = None  # the candidates of the section in hand
    why_no_sections: str = ""
    check: SourceCheck | None = None  # None until the sources of the stored quotes have been checked

    def brief(self, project: Project) -> Brief | None:
        return Brief(project.title, tuple(self.sections)) if self.sections else None

    def summary(self, project: Project) -> Summary | None:
        """The summary of the section in hand."""
        return self.sections[project.current].summary if self.sections else None

    def problem(self, project: Project) -> str:
        """Why the section in hand has no summary."""
        return self.sections[project.current].problem if self.sections else self.why_no_sections

    def replace_first_sections(self, made: Sequence[BriefSection], project: Project) -> None:
        shown = self.sections or unmade_sections(project, self.check)
        self.sections = [*made, *shown[len(made) :]]

    def realign(self, before: Project, now: Project) -> None:
        """When sections are added, moved or deleted, each keeps its summary until a new one is made."""
        if not self.sections:
            return
        aligned = []
        for number, scoped in enumerate(now.sections):
            is_in_place = number < len(before.sections) and before.sections[number] == scoped
            is_summarized = len(now.sections) == len(before.sections) and self.sections[number].summary
            if not is_in_place and scoped in before.sections:
                aligned.append(self.sections[before.sections.index(scoped)])
            elif is_in_place or is_summarized:
                aligned.append(self.sections[number])
            else:
                aligned.append(unmade_sections(now, self.check)[number])
        self.sections = aligned

    def withdraw_sections(self, problem: str, project: Project) -> None:
        """Drop the summaries. What was stored stays on show."""
        has_stored = any(each.shown for each in project.sections)
        self.sections = unmade_sections(project, self.check, problem) if has_stored else []
        self.rows = None
        self.why_no_sections = problem
