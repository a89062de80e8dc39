"""A finished training run, before and after, as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from mdsgui.gui.widgets.theme import colours
from mdsgui.training.outcome import THRESHOLD_LABEL, Trained, weight_paths


def report_html(result: Trained) -> str:
    notices = "".join(f"<p>{escape(notice)}</p>" for notice in result.notices)
    return f"<p><b>{escape(result.verdict)}</b></p>{notices}{_example(result)}{_numbers(result)}"


def _example(result: Trained) -> str:
    topic, before, after = result.example
    how = "by a run that was not trained on it" if result.is_cross_validated else "which was trained on"
    sides = _marked(before, after, "−", colours().bad_wash), _marked(after, before, "+", colours().good_wash)
    return f"<p>A typical example, “{escape(topic)}”, {how}:</p>{_table(['Before', 'After'], [sides])}"


def _marked(own: Sequence[str], others: Sequence[str], sign: str, wash: str) -> str:
    def shown(quote: str) -> str:
        if quote in others:
            return escape(quote)
        return f"<span style='background:{wash}'><b>{sign}</b> {escape(quote)}</span>"

    return "<br>".join(map(shown, own))


def _numbers(result: Trained) -> str:
    ends = result.rounds[0], result.best
    metric = result.metric.upper()
    numbers: dict[str, Sequence[float | None]] = {
        f"{metric}, held out": [done.held_out for done in ends] if result.is_cross_validated else [],
        f"{metric}, training topics": [done.training for done in ends],
        f"{THRESHOLD_LABEL} (R)": [done.model.threshold for done in ends] * result.mode.has_threshold,
        **weight_paths(ends, result.mode),
    }
    rows = ([name, *(f"{value:.4g}" for value in values)] for name, values in numbers.items() if values)
    return _table(["", "Before", "After"], rows)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    top = "".join(f"<th align=left width='{100 // len(heads)}%'>{head}</th>" for head in heads)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>" for cells in rows)
    return f"<table width='100%' cellpadding=3><tr>{top}</tr>{body}</table>"
