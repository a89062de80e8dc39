"""Briefs as plain text, Markdown and HTML."""

import re
from collections.abc import Iterator
from html import escape

from mdsgui.briefs.export.grids import GridTable, WrittenCell
from mdsgui.briefs.export.manuscript import NOTE_LABEL, UNREAD, Manuscript
from mdsgui.briefs.shown.entry import Entry, with_tables_whole
from mdsgui.briefs.shown.quoted_tables import QuotedTable

_WITHIN_PUNCTUATION = re.compile(r"[^\W_](?:.*[^\W_])?")
_REDLINE = "<del>{}</del>".format, "<ins>{}</ins>".format  # Markdown has no mark of its own for both
_STYLE = (
    "body{font:17px/1.55 Georgia,serif;max-width:42em;margin:3em auto;padding:0 1em}"
    "h1{font-size:1.5em}h2{font-size:1.1em;margin-top:2em}a{text-decoration:none;white-space:nowrap}"
    "h3{font-size:1em;margin-bottom:-.7em}"
    "ol,ul,.note{font-size:.9em}.note{opacity:.7}.item{display:list-item;margin-inline-start:1.5em}"
    "mark{background:#ffe98a;color:#000}"
    ".own{font:.9em/1.5 sans-serif;background:#8882;padding:.6em .9em}"
    "table{border-collapse:collapse;font-size:.9em;margin:1em 0 .3em}caption{text-align:start}"
    "th,td{padding:.25em .7em;text-align:start;vertical-align:bottom;border-bottom:1px solid #8886}"
    ".figure{text-align:end}td.figure{white-space:nowrap}.rows{overflow-x:auto}.rows+p{margin-top:0}"
    "del{color:#a3271b}ins{color:#14663a}summary h2{display:inline}details{margin-top:2em}"
    "body:has(.grid){max-width:90em}body:has(.grid)>p{max-width:42em}.grid p{margin:.2em 0}"
    ".grid td{min-width:13em}.grid th,.grid td{vertical-align:top}.grid a{white-space:normal}"
    ".grid thead th{position:sticky;top:0;background:Canvas}"
)


def as_text(manuscript: Manuscript) -> str:
    first = manuscript.chapters[0]
    lines = [manuscript.title] if first.heading or first.question or first.caveat else []
    for chapter in manuscript.chapters:
        if chapter.heading:
            lines += ["", chapter.heading]
        if preface := list(filter(None, [chapter.question, chapter.caveat])):
            lines += [*preface, ""]
        for entry in chapter.entries:
            lines += _text_entry(entry)
        lines += _text_grid(chapter.grid) if chapter.grid else []
    if manuscript.sources:
        lines += ["", "Sources", *(f"[{number}] {each}" for number, each in enumerate(manuscript.sources, 1))]
    if manuscript.unread:
        lines += ["", UNREAD, *manuscript.unread]
    return "\n".join(lines) + "\n"


def _text_entry(entry: Entry) -> Iterator[str]:
    if not entry.citation:
        yield f"{NOTE_LABEL}: {entry.text}"
        return
    yield from filter(None, [entry.label, entry.name, entry.lead_in])
    quote = " ".join(filter(None, ["-" * entry.is_item, entry.written(str, str), entry.unit, entry.citation]))
    yield from entry.among_omissions(quote, "- {}".format)
    if entry.whereabouts:
        yield f"    — {entry.whereabouts}"
    yield from (f"    ({remark})" for remark in entry.remarks)


def _text_grid(table: GridTable) -> Iterator[str]:
    for number, (label, cells) in enumerate(table.rows):
        yield from ["", label] if number else [label]
        for question, cell in zip(table.heads[1:], cells, strict=True):
            yield f"  {question}"
            yield from (f"    {''.join(quote.pieces)} {quote.citation}" for quote in cell.quotes)
            yield from [f"    {cell.note}"] if cell.note else []


def _literal(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>#|~&$]|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _strong(words: str) -> str:
    """Make words bold. Punctuation at their ends stays outside, or Markdown would print the asterisks."""
    return _WITHIN_PUNCTUATION.sub(r"**\g<0>**", words)


def as_markdown(manuscript: Manuscript) -> str:
    blocks = [f"# {_literal(manuscript.title)}"]
    for chapter in manuscript.chapters:
        preface = (("## {}", chapter.heading), ("*{}*", chapter.question), ("**{}**", chapter.caveat))
        blocks += [form.format(_literal(text)) for form, text in preface if text]
        for entry in with_tables_whole(chapter.entries):
            blocks += _markdown_entry(entry)
        blocks += [_markdown_grid(chapter.grid)] if chapter.grid else []
    sources = (f"{number}. {_literal(source)}" for number, source in enumerate(manuscript.sources, 1))
    blocks += ["## Sources", "\n".join(sources)] if manuscript.sources else []
    if manuscript.unread:
        blocks += [f"## {UNREAD}", "\n".join(f"- {_literal(line)}" for line in manuscript.unread)]
    return "\n\n".join([*blocks, _literal(manuscript.note)]) + "\n"


def _markdown_entry(entry: Entry) -> Iterator[str]:
    if not entry.citation:
        yield f"**{NOTE_LABEL}:** {_literal(entry.text)}"
        return
    if entry.name:
        yield f"### {_literal(entry.name)}"
    if entry.lead_in:
        yield _literal(entry.lead_in)
    if entry.table:
        yield from _markdown_table(entry.table)
        yield from [f"— {_literal(entry.whereabouts)}"] if entry.whereabouts else []
    else:
        text = " ".join(filter(None, [entry.written(_literal, _strong, _REDLINE), _literal(entry.unit)]))
        quote = f"{'- ' * entry.is_item}{text} {_literal(entry.citation)}"
        lines = "\n\n".join(entry.among_omissions(quote, lambda mark: f"- {_literal(mark)}"))
        yield f"{lines}  \n— {_literal(entry.whereabouts)}" if entry.whereabouts else lines
    yield from (f"*({_literal(remark)})*" for remark in entry.remarks)


def _markdown_table(table: QuotedTable) -> Iterator[str]:
    """Markdown has no cell that spans, so heads that are not certain stand above the table."""
    yield from (_literal(line) for line in (table.caption, *table.printed_heads) if line)
    heads = [*map(_literal, table.heads or [""] * len(table.are_figures)), ""]
    rows = [heads, [*("--:" if is_figure else "---" for is_figure in table.are_figures), "---"]]
    for cells, answering, citation in table.lines:
        written = enumerate(map(_literal, (*cells, citation)))
        rows.append([_strong(cell) if column == answering else cell for column, cell in written])
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _markdown_grid(table: GridTable) -> str:
    def written(cell: WrittenCell) -> str:
        quotes = (f"{each.written(_literal, _strong)} {_literal(each.citation)}" for each in cell.quotes)
        return " ".join([*quotes, *([f"*{_literal(cell.note)}*"] if cell.note else [])])

    rows = [list(map(_literal, table.heads)), ["---"] * len(table.heads)]
    rows += [[_literal(label), *map(written, cells)] for label, cells in table.rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_html(manuscript: Manuscript) -> str:
    lines = [
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">',
        f"<title>{escape(manuscript.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{escape(manuscript.title)}</h1>",
    ]
    for chapter in manuscript.chapters:
        preface = (
            (
                "<details><summary><h2>{}</h2></summary>" if chapter.is_folded else "<h2>{}</h2>",
                chapter.heading,
            ),
            ("<p><em>{}</em></p>", chapter.question),
            ("<p><strong>{}</strong></p>", chapter.caveat),
        )
        lines += [form.format(escape(text)) for form, text in preface if text]
        for entry in with_tables_whole(chapter.entries):
            lines += _html_entry(entry)
        lines += _html_grid(chapter.grid) if chapter.grid else []
        lines += ["</details>"] if chapter.is_folded else []
    sources = (f'<li id="source-{n}">{escape(source)}</li>' for n, source in enumerate(manuscript.sources, 1))
    lines += ["<h2>Sources</h2>\n<ol>", *sources, "</ol>"] if manuscript.sources else []
    if manuscript.unread:
        lines += [
            f"<h2>{UNREAD}</h2>\n<ul>",
            *(f"<li>{escape(line)}</li>" for line in manuscript.unread),
            "</ul>",
        ]
    lines.append(f'<p class="note">{escape(manuscript.note)}</p>\n</body>\n</html>\n')
    return "\n".join(lines)


def _html_entry(entry: Entry) -> Iterator[str]:
    if not entry.citation:
        yield f'<p class="own"><b>{NOTE_LABEL}:</b> {escape(entry.text)}</p>'
        return
    if entry.name:
        yield f'<h3 dir="auto">{escape(entry.name)}</h3>'
    if entry.lead_in:
        yield f'<p dir="auto">{escape(entry.lead_in)}</p>'
    if entry.table:
        yield _html_table(entry, entry.table)
        yield from [f'<p class="note">{escape(entry.whereabouts)}</p>'] if entry.whereabouts else []
    else:
        yield _html_quote(entry)
    yield from (f'<p class="note"><em>{escape(remark)}</em></p>' for remark in entry.remarks)


def _html_link(citation: str) -> str:
    number = re.findall("[0-9]+", citation)[0]
    return f'<a dir="ltr" href="#source-{number}">{escape(citation)}</a>'


def _html_quote(entry: Entry) -> str:
    where = f'<br><span class="note">{escape(entry.whereabouts)}</span>' if entry.whereabouts else ""
    item = ' class="item"' * entry.is_item
    text = entry.written(escape, "<mark>{}</mark>".format, _REDLINE)
    unit = f' <span class="note">{escape(entry.unit)}</span>' if entry.unit else ""
    direction = "rtl" if entry.is_right_to_left else "auto"
    links = " → ".join(map(_html_link, entry.citation.split(" → ")))
    quote = f'<p dir="{direction}"{item}>{text}{unit} {links}'
    lines = entry.among_omissions(quote, lambda mark: f'<p dir="{direction}" class="item">{mark}')
    return "</p>\n".join(lines) + f"{where}</p>"


def _html_table(entry: Entry, table: QuotedTable) -> str:
    def row(tag: str, cells: list[str], last: str) -> str:
        classes = (' class="figure"' * is_figure for is_figure in table.are_figures)
        written = (f"<{tag}{look}>{cell}</{tag}>" for look, cell in zip(classes, cells, strict=True))
        return f"<tr>{''.join(written)}<td>{last}</td></tr>"

    width = len(table.are_figures) + 1
    lines = [f"<caption>{escape(table.caption)}</caption>"] if table.caption else []
    lines += [f'<tr><td colspan="{width}">{escape(line)}</td></tr>' for line in table.printed_heads]
    lines += [row("th", list(map(escape, table.heads)), "")] if table.heads else []
    for cells, answering, citation in table.lines:
        written = enumerate(map(escape, cells))
        marked = [f"<mark>{cell}</mark>" if column == answering else cell for column, cell in written]
        lines.append(row("td", marked, _html_link(citation)))
    direction = "rtl" if entry.is_right_to_left else "ltr"
    opening = f'<div dir="{direction}" class="rows"><table>'
    return "\n".join([opening, *lines, "</table></div>"])


def _html_grid(table: GridTable) -> Iterator[str]:
    def written(cell: WrittenCell) -> str:
        quotes = (
            f'<p dir="auto">{each.written(escape, "<mark>{}</mark>".format)} {_html_link(each.citation)}</p>'
            for each in cell.quotes
        )
        note = f'<p class="note"><em>{escape(cell.note)}</em></p>' if cell.note else ""
        return f"<td>{''.join(quotes)}{note}</td>"

    yield '<table class="grid">'
    yield f"<thead><tr>{''.join(f'<th>{escape(head)}</th>' for head in table.heads)}</tr></thead>"
    for label, cells in table.rows:
        yield f'<tr><th scope="row">{escape(label)}</th>{"".join(map(written, cells))}</tr>'
    yield "</table>"
