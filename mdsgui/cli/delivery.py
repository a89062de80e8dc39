"""Where a summary, a brief or a grid goes, and what standard error says of it."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from mdsgui.briefs.export import Result, as_brief, export, render
from mdsgui.briefs.section import BriefSection
from mdsgui.cli import console
from mdsgui.documents.sources.overwriting import refuse_to_overwrite
from mdsgui.project.state import is_project, load_project
from mdsgui.summary.options import AnyFormat, Format, GridFormat, suffix_of
from mdsgui.support.errors import MdsguiError


class Delivery:
    def __init__(
        self,
        format: AnyFormat | None,
        output: Path | None,
        candidates: bool,
        paths: Sequence[str],
        settings: Sequence[str | None],
        formats: Iterable[AnyFormat] = Format,
    ) -> None:
        """A bad destination is refused now, before the work. `settings` are names that may be files."""
        by_suffix = (each for each in formats if output and suffix_of(each) == output.suffix.lower())
        self._format = format or next(by_suffix, Format.TEXT)
        self._output = output
        self._candidates = candidates
        if self._format in (Format.DOCX, Format.PDF, GridFormat.XLSX) and not output and sys.stdout.isatty():
            raise MdsguiError(f"A {self._format.upper()} file needs --output FILE.")
        self._inputs = [Path(name) for name in paths if name]
        self._inputs += [Path(name) for name in settings if name and os.path.isfile(name)]  # noqa: PTH113
        if output:
            projects = [load_project(path) for path in self._inputs[:1] if is_project(path)]
            self._inputs += [path for project in projects for path in project.paths]
            refuse_to_overwrite(output, self._inputs)

    def deliver(self, result: Result) -> None:
        brief = as_brief(result)
        brief.compare_sources(console.progress())
        notices = [
            f"Section {number}: {notice}" if len(brief.sections) > 1 else notice
            for number, section in enumerate(brief.sections, 1)
            for notice in _notices(section)
        ]
        notices += dict.fromkeys(filter(None, (summary.comparison_caveat for summary in brief.summaries)))
        if self._candidates and self._format not in (Format.JSON, Format.CSV):
            notices.append("Candidates are listed only with --format json or csv.")
        is_read_now = self._format is Format.TEXT and not self._output
        if is_read_now and sys.stdout.isatty():  # the text itself has the caveats
            caveats = tuple(summary.caveat for summary in brief.summaries if summary.caveat)
            notices = [notice for notice in notices if not notice.endswith(caveats)]
        console.tell_all(notices, brief.sections[0].collection.skipped)
        if self._output:
            export(result, self._output, self._format, self._candidates, self._inputs)
        else:
            sys.stdout.buffer.write(render(result, self._format, self._candidates, is_read_now))
            sys.stdout.flush()


def _notices(section: BriefSection) -> list[str]:
    summary = section.summary
    if section.grid:
        return section.grid.notices()
    warnings = list(
        dict.fromkeys(
            f"{line.cited[-1].source.name}: {line.warning}" for line in section.shown.lines if line.warning
        )
    )
    if not summary:
        return list(filter(None, [section.problem, *warnings]))
    understood = [f"Understood {'; '.join(summary.understood)}."] if summary.understood else []
    return [*understood, *summary.notices, *summary.lost_edits.values(), *warnings]
