"""One version of a disputed statement, as rich text."""

from collections.abc import Iterable
from html import escape

from mdsgui.gui.widgets.theme import colours
from mdsgui.summary.quote import Quote


def with_differences(quote: Quote, differing: Iterable[tuple[int, int]]) -> str:
    """The stretches may overlap."""
    html = escape(f"{quote.lead_in} ".lstrip())
    done = 0
    for start, end in sorted(differing):
        words = escape(quote.original[max(start, done) : end])
        html += f"{escape(quote.original[done:start])}<b style='background:{colours().mark_wash}'>{words}</b>"
        done = max(done, end)
    return html + escape(quote.original[done:])
