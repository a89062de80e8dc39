"""The words in which two statements differ, as rich text."""

from collections.abc import Iterable
from html import escape

from mdsgui.claims.changes.change import Form
from mdsgui.gui.widgets.rich_text import highlighted
from mdsgui.gui.widgets.theme import colours
from mdsgui.summary.quote import Quote


def with_differences(quote: Quote, differing: Iterable[tuple[int, int]]) -> str:
    """The quote with its differing stretches marked. They may overlap."""
    html = escape(f"{quote.lead_in} ".lstrip())
    done = 0
    for start, end in sorted(differing):
        words = escape(quote.original[max(start, done) : end])
        html += escape(quote.original[done:start]) + highlighted(words)
        done = max(done, end)
    return html + escape(quote.original[done:])


def redline() -> tuple[Form, Form]:
    """The marks for removed and for added words, which do not rest on colour."""
    scheme = colours()
    return f"<s style='color:{scheme.bad}'>{{}}</s>".format, f"<u style='color:{scheme.good}'>{{}}</u>".format
