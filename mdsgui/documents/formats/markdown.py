"""Markdown: the words without the markup."""

import re

from mdsgui.documents.content import Content, RawFile
from mdsgui.documents.formats.common.elements import KIND
from mdsgui.documents.formats.common.markup import parse_html, tree_blocks
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.documents.structure.dates import find_date

NAME = "Markdown"
EXTENSIONS = (".md", ".markdown")
LIBRARIES = ("markdown-it-py", "lxml", "chardet")

_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n)(?:.*\n)*?)(?:---|\.\.\.)\n")
_FOOTNOTE = re.compile(r"(?m)^\[\^[^\]\s]+\]: *(.*(?:\n {2,}\S.*)*)")

_NOTE_MARK_OR_TICK = re.compile(r"(?m)\[\^[^\]\s]+\]|(?<=^[-*] )\[[xX]\] ")


def read(file: RawFile) -> Content:
    from markdown_it import MarkdownIt

    text = "\n".join(decode(file.data).splitlines())
    fields = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        fields = dict(re.findall(r"(?m)^(\w+): *[\"']?(.*?)[\"']? *$", front[1]))
    text = _FOOTNOTE.sub(rf'\n<div {KIND}="FOOTNOTE">\n\n\1\n\n</div>\n', text)
    text = _NOTE_MARK_OR_TICK.sub("", text)
    # With `breaks`, line ends are judged as in plain text, so "**Date:** …" lines stay apart.
    html = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render(text)
    return Content(tree_blocks(parse_html(html)), fields.get("title", ""), find_date(fields.get("date", "")))
