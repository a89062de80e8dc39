"""A finished training run, before and after, as HTML."""

from html import escape

from mdsgui.features.catalogue import FEATURES
from mdsgui.training.trainer import Trained


def report_html(result: Trained) -> str:
    before = result.rounds[0]
    after = result.best
    metric = result.metric.upper()
    numbers = [
        (f"{metric}, held-out topics", before.held_out, after.held_out),
        (f"{metric}, training topics", before.training, after.training),
    ]
    if result.mode.has_threshold:
        numbers.append(("Repetition allowed (R)", before.model.threshold, after.model.threshold))
    learned = after.model.weights[result.mode]
    numbers += [
        (FEATURES[name].label, old, learned[name])
        for name, old in before.model.weights[result.mode].items()
        if old != learned[name]
    ]
    topic, was, now = result.example
    rows = [(name, f"{old:.4g}", f"{new:.4g}") for name, old, new in numbers if old is not None]
    rows.append((f"Summary of {topic}", was, now))
    cells = "".join(
        "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in cells) + "</tr>" for cells in rows
    )
    titles = "".join(f"<th align=left width='37%'>{title}</th>" for title in ("Before", "After"))
    table = f"<table width='100%' cellpadding=2><tr><th width='26%'></th>{titles}</tr>{cells}</table>"
    notices = "".join(f"<p>{escape(notice)}</p>" for notice in result.notices)
    return f"<p><b>{escape(result.verdict)}</b></p>{notices}{table}"
