"""Briefs as plain text, Markdown and HTML."""

import re
from html import escape

from mdsgui.summary.export.brief import UNREAD, Brief

_STYLE = (
    "body{font:17px/1.55 Georgia,serif;max-width:42em;margin:3em auto;padding:0 1em}"
    "h1{font-size:1.5em}h2{font-size:1.1em;margin-top:2em}a{text-decoration:none;white-space:nowrap}"
    "ol,ul,.note{font-size:.9em}.note{opacity:.7}.item{display:list-item;margin-inline-start:1.5em}"
)


def as_text(brief: Brief) -> str:
    lines = [brief.title, brief.caveat, ""] if brief.caveat else []
    for entry in brief.entries:
        lines += filter(
            None, [entry.lead_in, f"{'- ' if entry.is_item else ''}{entry.text} {entry.citation}"]
        )
        if entry.whereabouts:
            lines.append(f"    — {entry.whereabouts}")
        lines += [f"    ({remark})" for remark in entry.remarks]
    if brief.ending:
        lines += ["", brief.ending]
    lines += ["", "Sources", *(f"[{number}] {source}" for number, source in enumerate(brief.sources, 1))]
    if brief.unread:
        lines += ["", UNREAD, *brief.unread]
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>#|~&$]|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def as_markdown(brief: Brief) -> str:
    blocks = [f"# {_literal(brief.title)}"]
    if brief.caveat:
        blocks.append(f"**{_literal(brief.caveat)}**")
    for entry in brief.entries:
        if entry.lead_in:
            blocks.append(_literal(entry.lead_in))
        quote = ("- " if entry.is_item else "") + _literal(f"{entry.text} {entry.citation}")
        blocks.append(f"{quote}  \n— {_literal(entry.whereabouts)}" if entry.whereabouts else quote)
        blocks += [f"*({_literal(remark)})*" for remark in entry.remarks]
    sources = (f"{number}. {_literal(source)}" for number, source in enumerate(brief.sources, 1))
    blocks += ["## Sources", "\n".join(sources)]
    if brief.unread:
        blocks += [f"## {UNREAD}", "\n".join(f"- {_literal(line)}" for line in brief.unread)]
    return "\n\n".join([*blocks, _literal(brief.note)]) + "\n"


def as_html(brief: Brief) -> str:
    lines = [
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">',
        f"<title>{escape(brief.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{escape(brief.title)}</h1>",
    ]
    if brief.caveat:
        lines.append(f"<p><strong>{escape(brief.caveat)}</strong></p>")
    for entry in brief.entries:
        if entry.lead_in:
            lines.append(f'<p dir="auto">{escape(entry.lead_in)}</p>')
        number = re.findall("[0-9]+", entry.citation)[0]
        link = f'<a href="#source-{number}">{escape(entry.citation)}</a>'
        where = f'<br><span class="note">{escape(entry.whereabouts)}</span>' if entry.whereabouts else ""
        item = ' class="item"' if entry.is_item else ""
        lines.append(f'<p dir="auto"{item}>{escape(entry.text)} {link}{where}</p>')
        lines += [f'<p class="note"><em>{escape(remark)}</em></p>' for remark in entry.remarks]
    sources = (f'<li id="source-{n}">{escape(source)}</li>' for n, source in enumerate(brief.sources, 1))
    lines += ["<h2>Sources</h2>\n<ol>", *sources, "</ol>"]
    if brief.unread:
        lines += [f"<h2>{UNREAD}</h2>\n<ul>", *(f"<li>{escape(line)}</li>" for line in brief.unread), "</ul>"]
    lines.append(f'<p class="note">{escape(brief.note)}</p>\n</body>\n</html>\n')
    return "\n".join(lines)
