"""A tree of HTML-like elements to blocks. Every format with styles is first made into such a tree."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.css import apply_styles
from mdsgui.documents.formats.common.elements import KIND, LEVEL, LOOK, MERGED_UP, NUMBER, Element
from mdsgui.documents.formats.common.equations import linear
from mdsgui.documents.formats.common.runs import Run, join_runs
from mdsgui.documents.structure.furniture import recognise
from mdsgui.documents.structure.grids import Cell, table_blocks
from mdsgui.documents.structure.headings import with_bold_opening
from mdsgui.documents.structure.numerals import numeral
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.documents.structure.punctuation import BULLET, UNTICKED, ends_sentence
from mdsgui.documents.structure.transcripts import timed_turns

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_KINDS = {
    **dict.fromkeys((*_HEADINGS, "dt", "summary", "legend"), Kind.HEADING),
    **dict.fromkeys(("figcaption", "caption"), Kind.CAPTION),
    "li": Kind.LIST_ITEM,
    "address": Kind.BYLINE,
}
_BLOCK_TAGS = _KINDS.keys() | word_set(
    "p div section article main header footer aside nav blockquote center ul ol dl dd figure form fieldset "
    "hr pre table tr td th details hgroup"
)
# Not "head": where a page leaves out its <body> tag, the parser puts the article there.
_UNSEEN_TAGS = word_set("title script style template svg del s strike button select iframe rt rp")
_LOOKS = {"b": "bold", "strong": "bold", "sup": "raised", "sub": "lowered"}
_INDENT = re.compile(r"(?:(?:padding|margin)-left|text-indent): *(-?\d*\.?\d+)(em|pt|px|in)")
_EMS = {"em": 1, "pt": 0.1, "px": 0.075, "in": 7.2}
_OWN_ROWS = "tr | */tr"
_WIDEST_SPAN = 50  # columns; mail programs write 1000 for "all"
_STYLES = {
    Kind.HEADING: r"(?:sub)?title|heading.*",
    Kind.CAPTION: r".*caption|illustration|figure|table",
    Kind.BYLINE: r"author|byline",
    Kind.FOOTNOTE: r"(?:foot|end)note(?: text)?",
    Kind.REFERENCE: r"bibliography(?: \d)?",
    Kind.OTHER: r"(?:toc|contents) .*|source code|signature",
    Kind.LIST_ITEM: r"list (?:bullet|number).*",
}


def set_style(paragraph: Element, name: str) -> None:
    """Note what a word processor's paragraph style says of its text."""
    for kind, pattern in _STYLES.items():
        if re.fullmatch(pattern, name.lower()):
            paragraph.set(KIND, kind.name)
            number = re.search(r"\d$", name)
            paragraph.set(LEVEL, number[0] if number else "1")
            return


def parse_html(html: str, linked_styles: str = "") -> Element:
    import lxml.html

    # As bytes, since lxml refuses a string that declares an encoding.
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    tree = lxml.html.document_fromstring(html.encode(errors="replace").strip() or b"<p></p>", parser)
    apply_styles(tree, linked_styles)
    _number_lists(tree)
    return tree


def _number_lists(tree: Element) -> None:
    for ordered in tree.xpath("//ol[not(@reversed)]"):
        count = 0
        for place, item in enumerate(ordered.iterfind("li")):
            stated = item.get("value") or ("" if place else ordered.get("start", ""))
            count = int(stated) if re.fullmatch(r"\d{1,9}", stated) else count + 1
            item.set(NUMBER, f"{numeral(count, ordered.get('type', '1')[:1])}.")


def written_blocks(root: Element) -> list[Block]:
    """The blocks as they are marked up, with their line breaks."""
    return list(_walk(root, Block(""), Run("")))


def tree_blocks(root: Element) -> list[Block]:
    written = written_blocks(root)
    if turns := timed_turns("\n\n".join(block.text for block in written if block.kind is not Kind.TABLE)):
        return [*turns, *(block for block in written if block.kind is Kind.TABLE)]
    blocks = []
    for is_plain, run in groupby(written, key=lambda block: block.kind is Kind.BODY and not block.label):
        if is_plain:  # pasted text keeps its wrapping, as line breaks or as a paragraph a line
            blocks += split_paragraphs("\n\n".join(unbroken(block.text) for block in run))
        else:
            blocks += run
    return blocks


def unbroken(paragraph: str) -> str:
    """The paragraph without the line breaks that plainly fall within a sentence."""
    if "\n" not in paragraph or not ends_sentence(paragraph):
        return paragraph
    text, *lines = paragraph.split("\n")
    for line in lines:
        runs_on = (
            re.match(r"[a-zà-ÿ$£€]|\d", line)
            and not BULLET.match(line)
            and recognise(line) is not Kind.DATELINE
        )
        is_open = text[-1:].isalnum() or text.endswith(",")
        text += f" {line}" if runs_on and is_open else f"\n{line}"
    return text


def _walk(element: Element, outer: Block, look: Run) -> Iterator[Block]:
    """The blocks within an element. `outer` and `look` have no text, and carry what it inherits."""
    own = _own_block(element, outer)
    if number := element.get(NUMBER):
        own = own._replace(number=number)
    look = _own_look(element, look)
    if element.tag == "table":
        yield from _table(element, own, look)
    elif element.tag == "pre":
        is_code = element.find("code") is not None
        yield Block("".join(element.itertext()), Kind.OTHER if is_code else own.kind)
    else:
        runs: list[Run] = []
        for run, child in _inline(element, look):
            if child is None:
                runs.append(run)
            else:
                yield from _blocks(runs, own)
                yield from _walk(child, own, run)
                runs = []
        yield from _blocks(runs, own)


def _own_block(element: Element, outer: Block) -> Block:
    if named := Kind.__members__.get(element.get(KIND, "")):
        level = element.get(LEVEL, "")
        return Block("", named, int(level) if level.isdecimal() else 0)
    kind = _KINDS.get(element.tag)
    if not kind or outer.kind not in (Kind.BODY, Kind.LIST_ITEM):
        return outer
    return Block("", kind, outer.level + 1 if kind is Kind.LIST_ITEM else _HEADINGS.get(element.tag, 0))


def _own_look(element: Element, outer: Run) -> Run:
    words = f"{_LOOKS.get(element.tag, '')} {element.get(LOOK, '')}".split()
    if not words:
        return outer
    rise = -1 if "lowered" in words else int("raised" in words) or outer.rise
    return Run("", rise, "plain" not in words and (outer.is_bold or "bold" in words))


def _inline(element: Element, look: Run) -> Iterator[tuple[Run, Element | None]]:
    """Runs of text, and the blocks that interrupt them, each with the look that it inherits."""

    def run(text: str) -> tuple[Run, None]:
        return Run(text, look.rise, look.is_bold), None

    if element.text:
        yield run(_squeeze(element.text))
    for child in element:
        if child.tag == "br":
            yield Run("\n", 0, look.is_bold), None
        elif child.tag == "math":
            yield run(_squeeze(linear(child)))
        elif child.tag == "input" and child.get("type") == "checkbox":
            yield run("" if "checked" in child.attrib else f"{UNTICKED[0]} ")
        elif child.tag in _BLOCK_TAGS:
            yield look, child
        elif child.tag not in _UNSEEN_TAGS:
            yield from _inline(child, _own_look(child, look))
        if child.tail:
            yield run(_squeeze(child.tail))


def _squeeze(text: str) -> str:
    return re.sub(r"[ \r\n\t]+", " ", text)


def _tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))


def _blocks(runs: list[Run], own: Block) -> list[Block]:
    if not (text := _tidy(join_runs(runs))):
        return []
    block = own._replace(text=text)
    if own.kind is not Kind.BODY:
        return [block]
    return with_bold_opening(block, _tidy(join_runs(takewhile(_is_bold_or_blank, runs))))


def _is_bold_or_blank(run: Run) -> bool:
    return run.is_bold or not run.text.strip()


def _table(table: Element, own: Block, look: Run) -> Iterator[Block]:
    for caption in table.iterfind("caption"):
        yield from _walk(caption, own, look)
    # Each cell above and the last row that it spans, by its first column.
    reaching: dict[int, tuple[Cell, int]] = {}
    rows: list[list[Cell]] = []
    for number, row in enumerate(table.xpath(_OWN_ROWS)):
        above = {cell.left: cell for cell in rows[-1]} if rows else {}
        covering = {left: cell for left, (cell, last) in reaching.items() if last >= number}
        cells: list[Cell] = []
        for element in (*row, None):
            while (column := cells[-1].right if cells else 0) in covering:
                cells.append(covering[column]._replace(is_repeat=True))
            if element is None:
                break
            if element.get(MERGED_UP) and column in above:
                cells.append(above[column]._replace(is_repeat=True))
            else:
                cells.append(_cell(element, column, own, look))
                reaching[column] = cells[-1], number + _span(element, "rowspan") - 1
        rows.append(cells)
    yield from table_blocks(rows, is_layout=table.get("role") == "presentation")


def _cell(element: Element, column: int, own: Block, look: Run) -> Cell:
    blocks = list(_walk(element, own, look))
    is_bold = bool(blocks) and all(block.kind is Kind.HEADING for block in blocks)
    is_head = element.tag == "th" or element.getparent().getparent().tag == "thead" or is_bold
    end = column + min(_span(element, "colspan"), _WIDEST_SPAN)
    return Cell(blocks, column, end, is_head, indent=0 if column else _indent(element))


def _indent(cell: Element) -> float:
    """A cell's indent in ems, whether a style or fixed spaces make it."""
    styles = ";".join(each.get("style", "") for each in cell.iter())
    styled = sum(float(length) * _EMS[unit] for length, unit in _INDENT.findall(styles))
    text = "".join(cell.itertext()).lstrip(" \r\n\t")
    return styled + (len(text) - len(text.lstrip())) / 2


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return max(1, int(value)) if value.isdecimal() else 1
