"""Briefs as plain text, Markdown and HTML."""

import re
from html import escape

from mdsgui.summary.export.brief import UNREAD, Brief

_STYLE = (
    "body{font:17px/1.55 Georgia,serif;max-width:42em;margin:3em auto;padding:0 1em}"
    "h1{font-size:1.5em}h2{font-size:1.1em;margin-top:2em}a{text-decoration:none;white-space:nowrap}"
    "ol,ul,.note{font-size:.9em}.note{opacity:.7}"
)


def as_text(brief: Brief) -> str:
    lines = [brief.title, brief.caveat, ""] if brief.caveat else []
    for text, citation, remark in brief.entries:
        lines.append(f"{text} {citation}")
        if remark:
            lines.append(f"    ({remark})")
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
    for text, citation, remark in brief.entries:
        blocks.append(_literal(f"{text} {citation}"))
        if remark:
            blocks.append(f"*({_literal(remark)})*")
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
    for text, citation, remark in brief.entries:
        number = re.findall("[0-9]+", citation)[0]
        lines.append(f'<p dir="auto">{escape(text)} <a href="#source-{number}">{citation}</a></p>')
        if remark:
            lines.append(f'<p class="note"><em>{escape(remark)}</em></p>')
    sources = (f'<li id="source-{n}">{escape(source)}</li>' for n, source in enumerate(brief.sources, 1))
    lines += ["<h2>Sources</h2>\n<ol>", *sources, "</ol>"]
    if brief.unread:
        lines += [f"<h2>{UNREAD}</h2>\n<ul>", *(f"<li>{escape(line)}</li>" for line in brief.unread), "</ul>"]
    lines.append(f'<p class="note">{escape(brief.note)}</p>\n</body>\n</html>\n')
    return "\n".join(lines)
