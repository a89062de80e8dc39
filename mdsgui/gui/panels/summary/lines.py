"""The brief as lines of rich text: headings, quotes, table rows and notes."""

from collections.abc import Iterator, Mapping
from functools import partial
from html import escape
from typing import NamedTuple

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.export.manuscript import NOTE_LABEL
from mdsgui.briefs.section import BriefSection
from mdsgui.briefs.shown.entry import Entry
from mdsgui.briefs.shown.record import Line
from mdsgui.gui.panels.summary.tables import row_html
from mdsgui.gui.widgets.differences import redline
from mdsgui.gui.widgets.rich_text import coloured, highlighted, link
from mdsgui.gui.widgets.theme import colours
from mdsgui.summary.explain.status import Status
from mdsgui.summary.quote import CUT_MARK
from mdsgui.summary.settings import KeptQuote, Note
from mdsgui.support.stages import Stages

AGREEMENT = "agreement"
DISPUTE = "dispute"
_AS_IN_ITS_TAB = "Exports have the grid here, as it stands in the Grid tab."


class BriefLine(NamedTuple):
    section: int
    item: Line | None  # None is the section's heading
    html: str
    text: str  # for screen readers

    @property
    def quote(self) -> KeptQuote | None:
        return self.item.quote if self.item else None

    @property
    def note(self) -> Note | None:
        return self.item.note if self.item else None


class BriefLines:
    """A section is written again only when it has changed, so that ten follow a slider as quickly as one."""

    def __init__(self) -> None:
        self._written = Stages()

    def of(self, brief: Brief) -> list[BriefLine]:
        is_headed = has_headings(brief)
        lines = []
        for number, section in enumerate(brief.sections):
            citations = [
                brief.sources[each.source.name] for line in section.shown.lines for each in line.cited
            ]
            state = section, section.shown, citations, is_headed, colours()
            write = partial(_lines, number, section, brief.sources, is_headed)
            lines += self._written.get(str(number), state, write)
        return lines


def has_headings(brief: Brief) -> bool:
    first, *others = brief.sections
    return bool(
        others
        or first.section.heading
        or first.section.is_grid
        or first.section.is_timeline
        or first.shown.scope_note
    )


def _lines(
    number: int, section: BriefSection, sources: Mapping[str, int], is_headed: bool
) -> list[BriefLine]:
    lines = [BriefLine(number, None, _heading(section), section.shown.heading)] if is_headed else []
    for line in section.shown.lines:
        entry = line.for_window(sources)
        if line.note:
            html = coloured(colours().text, f"<i><b>{NOTE_LABEL}:</b> {escape(entry.text)}</i>")
            lines.append(BriefLine(number, line, html, f"{NOTE_LABEL}: {entry.text}"))
        else:
            spoken = " ".join(filter(None, [line.text, entry.unit, entry.citation, line.warning]))
            lines.append(BriefLine(number, line, _quoted(entry, " ".join(_marks(line))), spoken))
    return lines


def _heading(section: BriefSection) -> str:
    scheme = colours()
    shown = section.shown
    is_made = section.summary or section.problem or section.stored
    asides = [
        section.section.query if section.section.heading else "",
        shown.scope_note,
        _AS_IN_ITS_TAB if section.section.is_grid else "" if is_made else "Choosing sentences…",
    ]
    html = coloured(scheme.accent, f"<big><b>{escape(shown.heading)}</b></big>")
    html += f" <small>{coloured(scheme.muted, 'locked')}</small>" * section.section.is_locked
    html += "".join(f"<br><small>{coloured(scheme.muted, escape(each))}</small>" for each in asides if each)
    if caveat := shown.caveat:
        style = f"background:{scheme.mark_wash};color:{scheme.text}"
        html += f"<br><small style='{style}'>{escape(caveat)}</small>"
    return html


def _marks(line: Line) -> Iterator[str]:
    scheme = colours()
    if line.agreeing:
        yield link(AGREEMENT, scheme.muted, f"+{line.agreeing}")
    if line.conflicts:
        yield link(DISPUTE, scheme.bad, "<b>⚑ disputed</b>")
    if line.warning:
        yield coloured(scheme.bad, "<b>⚑ check its source</b>")
    if line.status is Status.PINNED:
        yield coloured(scheme.accent, "<b>pinned</b>")


def _quoted(entry: Entry, marks: str) -> str:
    scheme = colours()
    ink = scheme.muted if entry.is_only_closest else scheme.text
    citation = coloured(scheme.accent, escape(entry.citation))
    label = [f"<small>{coloured(scheme.muted, f'<i>{entry.label}</i>')}</small>"] if entry.label else []
    label += [coloured(scheme.accent, f"<b>{escape(entry.name)}</b>")] if entry.name else []
    below = [escape(entry.whereabouts), *(f"<i>{escape(remark)}</i>" for remark in entry.remarks)]
    aside = "<br>".join(f"<small style='color:{scheme.muted}'>{line}</small>" for line in below if line)
    if entry.table:
        table = row_html(entry.table, entry.continues_table, ink, f"<small>{citation} {marks}</small>")
        return "".join([*label, table, aside])
    text = entry.written(escape, highlighted, redline())
    text = text.replace(CUT_MARK, coloured(scheme.muted, CUT_MARK))
    bullet = "• " if entry.is_item else ""
    unit = f"{coloured(scheme.muted, escape(entry.unit))} " if entry.unit else ""
    quote = f"{coloured(ink, bullet + text)} <small>{unit}<nobr>{citation} {marks}</nobr></small>"
    lead_in = [coloured(ink, escape(entry.lead_in))] if entry.lead_in else []
    lines = entry.among_omissions(quote, lambda mark: coloured(scheme.muted, f"• {mark}"))
    html = "<br>".join([*label, *lead_in, *lines])
    if entry.is_right_to_left:
        return f"<p dir='rtl' style='margin:0'>{html}</p>{aside}"
    return f"{html}<br>{aside}" if aside else html
