"""What has been made of a project so far. It may lag behind the project."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from mdsgui.briefs.brief import Brief, BriefSection
from mdsgui.project.state import Project
from mdsgui.summary.explain.rows import CandidateRows
from mdsgui.summary.result import Summary
from mdsgui.summary.run.analysis import AnalysedCollection


@dataclass
class Results:
    analysis: AnalysedCollection | None = None
    state_on_disk: Hashable = None  # of the files, when they were read
    locked_sources: set[str] = field(default_factory=set)  # every one that a password has opened
    sections: list[BriefSection] = field(default_factory=list)  # none, or one for each of the project's
    rows: CandidateRows | None = None  # the candidates of the section in hand
    why_no_sections: str = ""

    def brief(self, project: Project) -> Brief | None:
        return Brief(project.title, tuple(self.sections)) if self.sections else None

    def summary(self, project: Project) -> Summary | None:
        """The summary of the section in hand."""
        return self.sections[project.current].summary if self.sections else None

    def problem(self, project: Project) -> str:
        """Why the section in hand has no summary."""
        return self.sections[project.current].problem if self.sections else self.why_no_sections

    def replace_first_sections(self, made: Sequence[BriefSection], project: Project) -> None:
        shown = self.sections or [
            BriefSection(each.section, made[0].collection, None) for each in project.sections
        ]
        self.sections = [*made, *shown[len(made) :]]

    def realign(self, before: Project, now: Project) -> None:
        """When sections are added, moved or deleted, each keeps its summary until a new one is made."""
        if not self.sections:
            return
        collection = self.sections[0].collection
        aligned = []
        for number, scoped in enumerate(now.sections):
            is_in_place = number < len(before.sections) and before.sections[number] == scoped
            if not is_in_place and scoped in before.sections:
                aligned.append(self.sections[before.sections.index(scoped)])
            elif is_in_place or len(now.sections) == len(before.sections):
                aligned.append(self.sections[number])
            else:
                aligned.append(BriefSection(scoped.section, collection, None))
        self.sections = aligned

    def withdraw_sections(self, problem: str) -> None:
        self.sections = []
        self.rows = None
        self.why_no_sections = problem
