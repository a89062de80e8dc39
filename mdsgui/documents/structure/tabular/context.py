"""What the text above a table says of it, and the unit that is declared for a whole part of a document."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, takewhile

from mdsgui.documents.content import Block
from mdsgui.documents.document import PROSE, Kind
from mdsgui.documents.structure.tabular.figures import CURRENCIES, names_time
from mdsgui.documents.structure.tabular.units import declared_unit, is_unit, unit_in
from mdsgui.documents.table import RowForm, Table

_SENTENCE_BREAK = re.compile(
    r"(?<=[a-z\d)”\"%]{2}[.!?])(?<!\b(?:Inc|Ltd)\.)(?<!\b(?:No|Co|Mr|Dr|St)\.) (?=[A-Z])"
)
_INTRODUCES = re.compile(r"(?i):$|\b(?:tables?|as follows|the following|below)\b")
_CURRENCY = re.compile(f"[{CURRENCIES}]")
_REACH = 5  # blocks: a lead-in, then a title of a few lines and its unit


def declared_units(blocks: Sequence[Block], sections: Sequence[tuple[str, ...]]) -> Iterator[str]:
    """The unit declared for each block. A declaration holds for the rest of its section."""
    declared: dict[tuple[str, ...], str] = {}
    for number, (block, section) in enumerate(zip(blocks, sections, strict=True)):
        if block.kind is not Kind.TABLE and (unit := _declaration(blocks, number)):
            declared[section] = unit
        outwards = (section[:depth] for depth in range(len(section), -1, -1))
        yield next((declared[each] for each in outwards if each in declared), "") if declared else ""


def _declaration(blocks: Sequence[Block], number: int) -> str:
    text = blocks[number].text
    if blocks[number].kind in PROSE:
        return "" if _stands_over_table(blocks, number) else declared_unit(text)
    is_title = blocks[number].kind is Kind.HEADING or is_unit(text)
    return unit_in(text) if is_title and not _stands_over_table(blocks, number) else ""


def _stands_over_table(blocks: Sequence[Block], number: int) -> bool:
    """Whether a table comes next. A unit in such a block is for that table alone."""
    return any(block.kind is Kind.TABLE for block in blocks[number + 1 : number + 2])


def row_forms(blocks: Sequence[Block], declared: Sequence[str]) -> Iterator[RowForm | None]:
    """Each block's row form, if it has one, with its table's caption and unit filled in."""
    caption = unit = ""
    last: Table | None = None
    end = 0
    for _, run in groupby(blocks, lambda block: block.kind is Kind.TABLE):
        own = list(run)
        start, end = end, end + len(own)
        tables = [block.row.table for block in own if block.row]
        if not tables:
            yield from [None] * len(own)
            continue
        if not (tables[0] == last and tables[0].head_lines and _is_only_interrupted(blocks, start)):
            caption, unit = _introduction(blocks, start)
            caption = caption or _caption_below(blocks, end)
        yield from _completed(own, caption, unit, declared[start])
        last = tables[-1]


def _completed(blocks: Sequence[Block], caption: str, unit: str, declared: str) -> list[RowForm | None]:
    with_money = _groups_with_money(blocks) if declared and not unit else set()

    @cache
    def completed(form: RowForm) -> RowForm:
        inherited = declared if {(form.table, None), (form.table, form.group)} & with_money else ""
        return form._replace(
            table=Table(caption, form.table.unit or unit or inherited, form.table.head_lines)
        )

    return [completed(block.row) if block.row else None for block in blocks]


def _groups_with_money(blocks: Sequence[Block]) -> set[tuple[Table, str | None]]:
    """A unit that is declared for a whole part is not meant for counts and rates.

    Accounts put the currency in their first row, where it is for every group. That is given as None.
    """
    found = set[tuple[Table, str | None]]()
    seen = set[Table]()
    for block in blocks:
        if block.row:
            if any(_CURRENCY.search(cell.value) for cell in block.row.row(block.text, 0).cells):
                found.add((block.row.table, block.row.group if block.row.table in seen else None))
            seen.add(block.row.table)
    return found


def _is_only_interrupted(blocks: Sequence[Block], start: int) -> bool:
    """Whether only a cell of prose, or a page's furniture, parts these rows from those before."""
    before = (blocks[at] for at in range(start - 1, -1, -1))
    between = takewhile(lambda block: block.kind is not Kind.TABLE, before)
    return all(block.label or block.kind in (Kind.OTHER, Kind.FOOTNOTE) for block in between)


def _introduction(blocks: Sequence[Block], number: int) -> tuple[str, str]:
    """The caption and the unit that stand directly above a table."""
    caption = date = unit = ""
    for block in reversed(blocks[max(0, number - _REACH) : number]):
        if is_unit(block.text):
            unit = unit or unit_in(block.text)
        elif block.kind is not Kind.TABLE and names_time(block.text):
            date = date or block.text
        elif block.kind in (Kind.HEADING, Kind.CAPTION):
            caption = caption or block.text
            unit = unit or unit_in(block.text)
        elif block.kind is not Kind.OTHER:
            sentences = _SENTENCE_BREAK.split(block.text) if block.kind in PROSE else []
            leads = [at for at, sentence in enumerate(sentences) if _INTRODUCES.search(sentence)]
            if sentences and not (leads or caption) and sentences[-1][-1] not in ".!?":
                leads = [len(sentences) - 1]
            if leads and (not caption or block.text.endswith(":")):
                caption = caption or sentences[leads[-1]]
                unit = unit or unit_in(" ".join(sentences[leads[-1] :]))
            break
    return " ".join(filter(None, [caption, date])), unit


def _caption_below(blocks: Sequence[Block], end: int) -> str:
    is_caption = end < len(blocks) and blocks[end].kind is Kind.CAPTION and not is_unit(blocks[end].text)
    return blocks[end].text if is_caption and not _stands_over_table(blocks, end) else ""
