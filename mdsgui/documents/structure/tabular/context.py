"""What the text above a table says of it, and the unit that is declared for a whole part of a document."""

import re
from collections.abc import Iterator, Sequence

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
    """For each block. A declaration holds for the rest of the section in which it stands."""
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
    """Then its unit is that table's alone."""
    return any(block.kind is Kind.TABLE for block in blocks[number + 1 : number + 2])


def row_forms(blocks: Sequence[Block], declared: Sequence[str]) -> Iterator[RowForm | None]:
    """For each block, with its table's caption and unit filled in."""
    caption = unit = inherited = ""
    given: RowForm | None = None
    form = None
    for number, block in enumerate(blocks):
        if block.kind is not Kind.TABLE:
            yield None
            continue
        if not number or (blocks[number - 1].kind is not Kind.TABLE and not _goes_on(blocks, number, given)):
            caption, unit = _introduction(blocks, number)
            caption = caption or _caption_below(blocks, number)
            given = None
        if block.row and block.row != given:
            own = block.row.table
            if not given or own.head_lines != given.table.head_lines:
                inherited = declared[number] if declared[number] and _has_money(blocks, number, own) else ""
            given = block.row
            form = given._replace(table=Table(caption, own.unit or unit or inherited, own.head_lines))
        yield form if block.row else None


def _goes_on(blocks: Sequence[Block], number: int, before: RowForm | None) -> bool:
    """Whether only a cell of prose, or a page's furniture, parts this row from the last of its table."""
    row = blocks[number].row
    between = blocks[number - 1]
    is_aside = bool(between.label) or between.kind not in (*PROSE, Kind.HEADING)
    return bool(row and before and row.table.head_lines and row.table == before.table and is_aside)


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


def _rest_of_table(blocks: Sequence[Block], number: int) -> range:
    others = (at for at in range(number, len(blocks)) if blocks[at].kind is not Kind.TABLE)
    return range(number, next(others, len(blocks)))


def _caption_below(blocks: Sequence[Block], number: int) -> str:
    end = _rest_of_table(blocks, number).stop
    is_caption = end < len(blocks) and blocks[end].kind is Kind.CAPTION and not is_unit(blocks[end].text)
    return blocks[end].text if is_caption and not _stands_over_table(blocks, end) else ""


def _has_money(blocks: Sequence[Block], number: int, table: Table) -> bool:
    """A unit that is declared for a whole part is not meant for its tables of counts and rates."""
    rows = (blocks[at] for at in _rest_of_table(blocks, number))
    return any(_CURRENCY.search(block.text) for block in rows if block.row and block.row.table == table)
