"""How long two editions take to compare, once they are read, and a sample of changes to read."""

import random
from dataclasses import replace

from mdsgui.claims.changes.comparison import compare
from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import Marks, Span
from mdsgui.summary.run.analysis import AnalysedCollection

from .common import seconds, table

_TIMES = 10
_SAMPLE = 50


def lengthened(document, spans):
    """Each copy has its letters shifted by another step, so that no two share a word."""
    size = len(document.text) + 1
    letters = "abcdefghijklmnopqrstuvwxyz"
    copies = (
        document.text.translate(str.maketrans(letters, letters[step:] + letters[:step]))
        for step in range(_TIMES)
    )
    sections = document.outline.sections
    starts = tuple(start + step * size for step in range(_TIMES) for start in sections.starts)
    paths = tuple(
        tuple(f"{each} {step}" for each in path) for step in range(_TIMES) for path in sections.values
    )
    outline = replace(document.outline, sections=Marks(starts, paths))
    moved = [
        Span(start + step * size, end + step * size, kind)
        for step in range(_TIMES)
        for start, end, kind in spans
    ]
    return replace(document, text="\n".join(copies), outline=outline), moved


def run(corpora):
    first, old, new = AnalysedCollection(read_collection([corpora.parent / "filings/years"])).split.values()
    rows = []
    for pair in ((first, old), (old, new)):
        comparison = compare(*pair)
        taken = min(seconds(compare, *pair) for _ in range(3))
        longer = seconds(compare, *(lengthened(*each) for each in pair))
        rolls = sum(change.is_date_roll for change in comparison.changes)
        rows.append([comparison.label, len(comparison.changes), rolls, taken, longer / taken])
    table(
        "Comparing annual reports",
        ["Editions", "Changes", "Rolled dates", "Seconds", "Ten times the length"],
        rows,
    )
    print()
    for change in random.Random(0).sample(comparison.changes, _SAMPLE):
        pages = [side and side.document.place_at(side.start) for side in (change.old, change.new)]
        print(pages, change.redline.written())
