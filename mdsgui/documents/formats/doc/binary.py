"""The structures of a Word 97-2003 file, under their names in [MS-DOC]."""

import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from mdsgui.documents.formats.common.office_zip import LOCKED
from mdsgui.documents.sources import limits
from mdsgui.support.errors import MdsguiError

Properties = dict[int, bytes]  # each Sprm's operand
STYLE = 0  # stands for a paragraph's istd among its properties

_MAGIC = 0xA5EC
_ENCRYPTED, _SECOND_TABLE = 0x0100, 0x0200
_STORY_LENGTHS, _PLACES = 0x4C, 0x9A  # offsets in the Fib
_STSH, _CHPX, _PAPX, _FONTS, _CLX = 1, 12, 13, 15, 33  # indices among the Fib's pairs of a place and a length
_PAGE = 512
_COMPRESSED = 1 << 30
_FONT_NAME_AT = 40
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, 0, 3)  # by a Sprm's top three bits; 0 where it states its own length
_TABLE_DEFINITION = 0xD608  # the only Sprm whose length takes two bytes
_PARAGRAPH_STYLE, _CHARACTER_STYLE = 1, 2
_NO_BASE = 0xFFF


class Stretch(NamedTuple):
    """Characters that share their formatting. A paragraph's properties are those at its closing mark."""

    start: int  # counted in characters, through all the stories
    text: str
    letters: Properties
    paragraph: Properties


class Style(NamedTuple):
    base: int
    letters: Properties
    paragraph: Properties


def _properties(grpprl: bytes) -> Properties:
    found = {}
    at = 0
    while at + 2 < len(grpprl):
        sprm = int.from_bytes(grpprl[at : at + 2], "little")
        at += 2
        size = _OPERAND_BYTES[sprm >> 13]
        if sprm == _TABLE_DEFINITION:
            at, size = at + 2, max(0, int.from_bytes(grpprl[at : at + 2], "little") - 1)
        elif not size:
            at, size = at + 1, grpprl[at]
        found[sprm] = grpprl[at : at + size]
        at += size
    return found


def _plc(data: bytes, size: int) -> Iterator[tuple[int, int, bytes]]:
    """Read a Plc: a run of positions, then a record of `size` bytes for each stretch between two."""
    count = (len(data) - 4) // (4 + size)
    edges = struct.unpack_from(f"<{count + 1}I", data)
    for number, (start, end) in enumerate(pairwise(edges)):
        at = 4 * (count + 1) + number * size
        yield start, end, data[at : at + size]


class _Runs:
    """Properties by their place in the file."""

    def __init__(self, runs: Iterator[tuple[int, Properties]]) -> None:
        found = sorted(runs, key=lambda run: run[0])
        self._ends = [end for end, _ in found]
        self._properties = [properties for _, properties in found]

    def at(self, place: int, limit: int) -> tuple[int, Properties]:
        """The end and the properties of the run at `place`. Past the last run, the end is `limit`."""
        number = bisect_right(self._ends, place)
        return (self._ends[number], self._properties[number]) if number < len(self._ends) else (limit, {})


class WordFile:
    def __init__(self, compound: Any) -> None:
        self._main: bytes = compound.openstream("WordDocument").read()
        magic, flags = struct.unpack_from("<H8xH", self._main)
        if magic != _MAGIC:
            raise MdsguiError("in the format of Word 95 or earlier: save it anew")
        if flags & _ENCRYPTED:
            raise MdsguiError(LOCKED)
        self._table: bytes = compound.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
        # The body, footnotes, headers, macros, comments, endnotes and text boxes follow one another.
        self.story_ends = list(accumulate(struct.unpack_from("<7I", self._main, _STORY_LENGTHS)))
        limits.check_characters(self.story_ends[-1])
        self.fonts = list(self._fonts())
        self._styles = list(self._read_styles())

    def _part(self, number: int) -> bytes:
        start, length = struct.unpack_from("<II", self._main, _PLACES + 8 * number)
        return self._table[start : start + length]

    def _fonts(self) -> Iterator[str]:
        table = self._part(_FONTS)
        at = 4
        while at < len(table):
            end = at + 1 + table[at]
            yield table[at + _FONT_NAME_AT : end].decode("utf-16-le", "replace").partition("\0")[0]
            at = end

    def _read_styles(self) -> Iterator[Style]:
        sheet = self._part(_STSH)
        header, count, base_size = struct.unpack_from("<3H", sheet)
        at = 2 + header
        for _ in range(count):
            [size] = struct.unpack_from("<H", sheet, at)
            yield _style(sheet[at + 2 : at + 2 + size], base_size)
            at += 2 + size

    def style(self, number: int) -> Style:
        """A style with all the properties that it inherits."""
        lineage: dict[int, Style] = {}
        while number < len(self._styles) and number not in lineage:
            lineage[number] = self._styles[number]
            number = lineage[number].base
        merged = Style(_NO_BASE, {}, {})
        for each in reversed(lineage.values()):
            merged.letters.update(each.letters)
            merged.paragraph.update(each.paragraph)
        return merged

    def _pages(self, part: int, size: int) -> Iterator[tuple[bytes, int, int]]:
        """For each run of each Fkp: the page, where the run ends, and where its properties stand."""
        for *_, record in _plc(self._part(part), 4):
            start = (int.from_bytes(record, "little") & 0x3FFFFF) * _PAGE
            page = self._main[start : start + _PAGE]
            for _, end, pointer in _plc(page[: 4 + page[-1] * (4 + size)], size):
                yield page, end, 2 * pointer[0]

    def _letter_runs(self) -> Iterator[tuple[int, Properties]]:
        for page, end, at in self._pages(_CHPX, 1):
            yield end, _properties(page[at + 1 : at + 1 + page[at]]) if at else {}

    def _paragraph_runs(self) -> Iterator[tuple[int, Properties]]:
        for page, end, at in self._pages(_PAPX, 13):
            start, size = (at + 1, 2 * page[at] - 1) if page[at] else (at + 2, 2 * page[at + 1])
            papx = page[start : start + size]
            yield end, {STYLE: papx[:2], **_properties(papx[2:])} if at else {}

    def stretches(self) -> Iterator[Stretch]:
        clx = self._part(_CLX)
        at = 0
        while clx[at] == 1:  # a Prc
            at += 3 + int.from_bytes(clx[at + 1 : at + 3], "little")
        letters, paragraphs = _Runs(self._letter_runs()), _Runs(self._paragraph_runs())
        for start, end, piece in _plc(clx[at + 5 :], 8):
            [place] = struct.unpack_from("<I", piece, 2)
            width, place = (1, (place - _COMPRESSED) // 2) if place & _COMPRESSED else (2, place)
            limit = min(len(self._main), place + width * (min(end, self.story_ends[-1]) - start))
            while place < limit:
                run_end, own = letters.at(place, limit)
                paragraph_end, shared = paragraphs.at(place, limit)
                data = self._main[place : min(run_end, paragraph_end, limit)]
                yield Stretch(
                    start, data.decode("cp1252" if width == 1 else "utf-16-le", "replace"), own, shared
                )
                start += len(data) // width
                place += len(data)


def _style(std: bytes, base_size: int) -> Style:
    if not std:
        return Style(_NO_BASE, {}, {})
    [kind_and_base] = struct.unpack_from("<H", std, 2)
    [name_length] = struct.unpack_from("<H", std, base_size)
    at = base_size + 4 + 2 * name_length
    parts = []
    while at + 2 <= len(std):
        [size] = struct.unpack_from("<H", std, at)
        parts.append(std[at + 2 : at + 2 + size])
        at += 2 + size + size % 2
    first, second, *_ = *parts, b"", b""
    kind, base = kind_and_base & 0xF, kind_and_base >> 4
    if kind == _PARAGRAPH_STYLE:
        return Style(base, _properties(second), _properties(first[2:]))
    return Style(base, _properties(first) if kind == _CHARACTER_STYLE else {}, {})
