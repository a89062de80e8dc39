"""Briefs as plain text, Markdown and HTML."""

import re
from html import escape

from mdsgui.summary.export.brief import Brief

_STYLE = (
    "body{font:17px/1.55 Georgia,serif;max-width:42em;margin:3em auto;padding:0 1em}"
    "h1{font-size:1.5em}h2{font-size:1.1em;margin-top:2em}a{text-decoration:none;white-space:nowrap}"
    "ol,.note{font-size:.9em}.note{opacity:.7}"
)


def as_text(brief: Brief) -> str:
    sentences = [f"{text} {citation}" for text, citation in brief.sentences]
    sources = [f"[{number}] {source}" for number, source in enumerate(brief.sources, 1)]
    return "\n".join([*sentences, "", "Sources", *sources, ""])


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>#|~&$]|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def as_markdown(brief: Brief) -> str:
    sentences = [_literal(f"{text} {citation}") for text, citation in brief.sentences]
    sources = "\n".join(f"{number}. {_literal(source)}" for number, source in enumerate(brief.sources, 1))
    return (
        "\n\n".join([f"# {_literal(brief.title)}", *sentences, "## Sources", sources, _literal(brief.note)])
        + "\n"
    )


def as_html(brief: Brief) -> str:
    sentences = [
        f'<p dir="auto">{escape(text)} '
        f'<a href="#source-{re.findall("[0-9]+", citation)[0]}">{citation}</a></p>'
        for text, citation in brief.sentences
    ]
    sources = [
        f'<li id="source-{number}">{escape(source)}</li>' for number, source in enumerate(brief.sources, 1)
    ]
    lines = [
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">',
        f"<title>{escape(brief.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{escape(brief.title)}</h1>",
        *sentences,
        "<h2>Sources</h2>\n<ol>",
        *sources,
        f'</ol>\n<p class="note">{escape(brief.note)}</p>\n</body>\n</html>\n',
    ]
    return "\n".join(lines)
