"""The summary's sentences, or all candidates, as CSV."""

import csv
import io
import math
import re

from mdsgui.summary.result import Summary

# A spreadsheet that splits at semicolons or tabs ignores our quoting, so a cell can also start after
# one of those, or after a line break.
_BEFORE_FORMULA = re.compile(r"""(?:^\s*|[;\t\r\n][\s"]*)(?=[-=+@＝＋－＠])""")
_WHERE = ("title", "date", "section", "speaker", "place", "ocr")


def as_text_cell(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    if isinstance(cell, float) and not math.isfinite(cell):
        cell = str(cell)  # "-inf" is no number to a spreadsheet
    return _BEFORE_FORMULA.sub(r"\g<0>'", cell) if isinstance(cell, str) else cell


def as_csv(summary: Summary, candidates: bool) -> str:
    summary.compare_sources()
    table = io.StringIO()
    writer = csv.writer(table)
    features = [name for name in summary.feature_names if name != "trims"]
    writer.writerow(
        [
            "text",
            "original",
            "source",
            "page",
            "status",
            "trims",
            "score",
            *features,
            "caveat",
            *_WHERE,
            "disputed_by",
        ]
    )
    for quote in summary.candidates() if candidates else summary.sentences:
        status = summary.status(quote).value
        numbers = [round(number, 6) for number in (quote.score, *(quote.features[name] for name in features))]
        cells = [
            quote.text,
            quote.original,
            quote.source,
            quote.page,
            status,
            quote.trims,
            *numbers,
            summary.caveat,
            *map(quote.to_dict().get, _WHERE),
            ", ".join(dispute.other.source for dispute in summary.disputes(quote)),
        ]
        writer.writerow(map(as_text_cell, cells))
    return table.getvalue()
