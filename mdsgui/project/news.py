"""What a project remembers of its documents, and which save its sections count "new" from."""

from mdsgui.project.state import Project, ScopedSection
from mdsgui.summary.run.analysis import AnalysedCollection


def having_seen(project: Project, analysis: AnalysedCollection) -> Project:
    """Record the present text as seen. Sections keep the save they go by, or saving would empty them."""
    now = analysis.recogniser.seen
    # A locked file that was not opened this time is no less known for that.
    return project.changed(seen=now.changed(locked=tuple(sorted({*now.locked, *project.seen.locked}))))


def since_last_save(project: Project, analysis: AnalysedCollection) -> Project:
    """Once there is text that the last save had not seen, sections limited to what is new go by that save."""

    def is_behind(each: Project) -> bool:
        known = each.settings.scope.known
        return bool(known and each.seen and known != each.seen and analysis.recogniser.with_news(each.seen))

    def caught_up(scoped: ScopedSection) -> ScopedSection:
        """Kept quotes stay, since only the analyst chooses again."""
        section = scoped.section.changed(alternative=0)
        return scoped.changed(scope=scoped.scope.changed(known=project.seen), section=section)

    return project.in_every_section(lambda each: each.with_section(caught_up) if is_behind(each) else each)
