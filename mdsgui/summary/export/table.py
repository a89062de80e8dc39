"""The summary's sentences, or all candidates, as CSV."""

import csv
import io

from mdsgui.summary.result import Summary

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def as_csv(summary: Summary, candidates: bool) -> str:
    table = io.StringIO()
    writer = csv.writer(table)
    features = [name for name in summary.matrix.names if name != "trims"]
    writer.writerow(["text", "original", "source", "page", "status", "trims", "score", *features])
    for quote in summary.candidates() if candidates else summary.sentences:
        status = summary.reasons.status(quote.candidate).value
        numbers = [round(number, 6) for number in (quote.score, *(quote.features[name] for name in features))]
        writer.writerow(
            map(
                _as_text,
                [quote.text, quote.original, quote.source, quote.page, status, quote.trims, *numbers],
            )
        )
    return table.getvalue()
