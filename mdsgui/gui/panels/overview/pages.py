"""The overview's three lists as rich text. Each link runs a function that was registered for it."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from mdsgui.briefs.overview.disagreements import Disagreement, Version
from mdsgui.briefs.overview.result import NO_EVENTS, source_of
from mdsgui.briefs.overview.themes import Theme
from mdsgui.briefs.overview.timeline import Event
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.differences import with_differences
from mdsgui.gui.widgets.rich_text import link
from mdsgui.gui.widgets.theme import colours
from mdsgui.project import edits, sections
from mdsgui.summary.quote import Quote

_MOST_SIDE_BY_SIDE = 3
_MOST_DISAGREEMENTS = 200


class Page:
    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        self._session = session
        self._say = say
        self.calls: list[Callable[[], object]] = []

    def themes(self, themes: Sequence[Theme]) -> str:
        scope = self._session.project.settings.scope
        html = "" if len(themes) > 1 else "<p>The documents are about one thing.</p>"
        for theme in themes:
            is_chosen = scope.part == theme.part and scope.theme == theme.key
            title = self._link(f"<b>{escape(theme.label)}</b>", partial(self._narrow, theme, not is_chosen))
            about = " · ".join(
                filter(None, [theme.size, "in scope now" if is_chosen else "", ", ".join(theme.names)])
            )
            add = self._link("Add as a section", partial(self._add_section, theme))
            html += f"<p><big>{title}</big><br>{_muted(about)}<br>{escape(theme.quote.text)}<br>"
            html += f"<small>{self._source(theme.quote)} · {add}</small></p>"
        return html

    def timeline(self, events: Sequence[Event]) -> str:
        rows = (
            f"<tr><td><nobr><b>{event.date}</b></nobr></td><td>{escape(event.quote.text)}<br>"
            f"<small>{self._source(event.quote)} · {self._adding([event.quote])}</small></td></tr>"
            for event in events
        )
        return f"<table cellpadding=4>{''.join(rows)}</table>" if events else f"<p>{NO_EVENTS}</p>"

    def disagreements(self, found: Sequence[Disagreement]) -> str:
        html = ""
        for kind, versions, _ in found[:_MOST_DISAGREEMENTS]:
            add = self._adding([each.quote for each in versions])
            starts = range(0, len(versions), _MOST_SIDE_BY_SIDE)
            rows = "".join(self._row(versions[start : start + _MOST_SIDE_BY_SIDE]) for start in starts)
            html += f"<p><b>{kind.capitalize()}</b> <small>{add}</small></p>"
            html += f"<table width='100%' cellpadding=4>{rows}</table>"
        more = len(found) - _MOST_DISAGREEMENTS
        return f"{html}<p>{more:,} less important ones are not shown.</p>" if more > 0 else html

    def _row(self, versions: Sequence[Version]) -> str:
        cells = (
            f"{with_differences(each.quote, each.differing)}<br><small>{self._source(each.quote)}</small>"
            for each in versions
        )
        width = 100 // len(versions)
        return "<tr>" + "".join(f"<td width='{width}%'>{cell}</td>" for cell in cells) + "</tr>"

    def _link(self, html: str, call: Callable[[], object]) -> str:
        self.calls.append(call)
        return link(len(self.calls) - 1, colours().accent, html)

    def _source(self, quote: Quote) -> str:
        return self._link(escape(source_of(quote)), partial(self._session.select, quote.location))

    def _adding(self, quotes: Sequence[Quote]) -> str:
        def add() -> None:
            self._session.edit(
                "Pin", edits.pin_all(self._session.kept_project, [quote.key for quote in quotes])
            )
            self._say("Pinned in the brief.")

        return self._link("Add to brief", add)

    def _add_section(self, theme: Theme) -> None:
        self._session.edit("Add section", sections.add_themes(self._session.project, [theme]))
        self._say("Added to the brief.")

    def _narrow(self, theme: Theme, wanted: bool) -> None:
        key, part = (theme.key, theme.part) if wanted else (None, None)
        self._session.edit("Theme", self._session.project.with_settings(theme=key, part=part))


def _muted(text: str) -> str:
    return f"<small style='color:{colours().muted}'>{escape(text)}</small>"
