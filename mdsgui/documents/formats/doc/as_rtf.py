"""A Word 97-2003 file's text as RTF, with the formatting that bears on what it says."""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from mdsgui.documents.formats.common.runs import in_font
from mdsgui.documents.formats.doc.binary import STYLE, Properties, Stretch, WordFile
from mdsgui.documents.formats.rtf import LIST_ITEM

# The codes (Sprms) of character properties, and then of paragraph properties.
_TOGGLES = {0x0800: "deleted", 0x0835: "b", 0x0837: "strike", 0x083C: "v", 0x2A53: "striked"}
_RISE, _FONT, _SYMBOL, _LETTER_STYLE = 0x2A48, 0x4A4F, 0x6A09, 0x4A30
_IN_TABLE, _ENDS_ROW, _ENDS_INNER_ROW, _CELLS = 0x2416, 0x2417, 0x244C, 0xD608
_OUTLINE, _LIST, _LIST_LEVEL = 0x2640, 0x460B, 0x260A
_RISES = {b"\x01": r"\super", b"\x02": r"\sub"}
_AS_THE_STYLE, _AGAINST_THE_STYLE = 0x80, 0x81
_HEADING_STYLES = range(1, 10)
_STORIES = {0: "{", 1: r"{\footnote", 5: r"{\footnote", 6: r"{\shptxt"}  # headers and comments are left out
_FIELD_OPENS, _FIELD_SHOWS, _FIELD_CLOSES = "\x13", "\x14", "\x15"
_MARKS = re.compile("([\r\x07\x0c\x13\x14\x15])")
_SPECIAL = {"\t": " ", "\x0b": r"\line ", "\x0e": r"\line ", "\x1e": "-"}
_CELL_BYTES = 20
_MERGED_UP = 0b01  # the value of a cell's two bits for vertical merging


def as_rtf(word: WordFile) -> bytes:
    style = cache(word.style)
    written = [r"{\rtf1\uc0"]
    for paragraph in _paragraphs(word):
        last = paragraph[-1]
        if not (opening := _STORIES.get(bisect_right(word.story_ends, last.start))):
            continue
        number = _number(last.paragraph, STYLE)
        layout = style(number).paragraph | last.paragraph
        runs = []
        for each in paragraph[:-1]:
            has_style = _LETTER_STYLE in each.letters
            own = style(_number(each.letters, _LETTER_STYLE)).letters if has_style else {}
            runs.append(_run(each, style(number).letters | own, word.fonts))
        written += [opening, r"\pard", _layout(layout, number), *runs, _ending(layout, last.text), "}"]
    return "".join([*written, "}"]).encode("ascii")


def _paragraphs(word: WordFile) -> Iterator[list[Stretch]]:
    """Each paragraph's stretches, ending with its closing mark. A field keeps only its shown result."""
    paragraph: list[Stretch] = []
    fields: list[bool] = []  # for each open field, whether its result has begun
    for stretch in word.stretches():
        start = stretch.start
        for text in filter(None, _MARKS.split(stretch.text)):
            piece = stretch._replace(start=start, text=text)
            start += len(text)
            if text == _FIELD_OPENS:
                fields.append(False)
            elif text in (_FIELD_SHOWS, _FIELD_CLOSES):
                fields[-1:] = [True] if text == _FIELD_SHOWS and fields else []
            elif _MARKS.fullmatch(text):
                yield [*paragraph, piece]
                paragraph = []
            elif all(fields):
                paragraph.append(piece)
            elif text.lstrip().startswith("EMBED"):
                # Leaving out an object, such as an equation, without a trace would change the sense.
                paragraph.append(piece._replace(text="[object]"))


def _number(properties: Properties, sprm: int) -> int:
    return int.from_bytes(properties.get(sprm, b""), "little")


def _run(stretch: Stretch, inherited: Properties, fonts: Sequence[str]) -> str:
    def is_on(sprm: int) -> bool:
        value, by_style = stretch.letters.get(sprm), bool(_number(inherited, sprm) & 1)
        if not value or value[0] == _AS_THE_STYLE:
            return by_style
        return not by_style if value[0] == _AGAINST_THE_STYLE else bool(value[0])

    letters = inherited | stretch.letters
    font, text = _number(letters, _FONT), stretch.text
    if symbol := letters.get(_SYMBOL):  # an inserted symbol, for which the text has only a bracket
        font, code = struct.unpack("<HH", symbol)
        text = chr(code) * len(text)
    is_known = font < len(fonts) and (symbol or _FONT in letters)
    shown = in_font(text, fonts[font]) if is_known else text
    looks = "".join(f"\\{name}" for sprm, name in _TOGGLES.items() if is_on(sprm))
    return f"{{{looks}{_RISES.get(letters.get(_RISE, b''), '')}{{}}{_escaped(shown)}}}"


def _escaped(text: str) -> str:
    def code(found: re.Match[str]) -> str:
        return _SPECIAL.get(found[0], "" if found[0] < " " else f"\\u{ord(found[0])} ")

    pairs = text.encode("utf-16-le", "surrogatepass")
    units = "".join(chr(unit) for (unit,) in struct.iter_unpack("<H", pairs))
    return re.sub(r"[^ -~]|[\\{}]", code, units)


def _layout(layout: Properties, style: int) -> str:
    if _number(layout, _IN_TABLE):
        return r"\intbl "
    level = style - 1 if style in _HEADING_STYLES else layout.get(_OUTLINE, b"\x09")[0]
    is_item = _number(layout, _LIST) and level not in range(len(_HEADING_STYLES))
    return rf"\{LIST_ITEM}{_number(layout, _LIST_LEVEL)} " if is_item else rf"\outlinelevel{level} "


def _ending(layout: Properties, mark: str) -> str:
    if _number(layout, _ENDS_ROW):
        return "".join([r"\trowd", *_cells(layout.get(_CELLS, b"")), r"\row"])
    if _number(layout, _ENDS_INNER_ROW):
        return ""
    return r"\cell" if mark == "\x07" else r"\par"


def _cells(definition: bytes) -> Iterator[str]:
    count = definition[0] if definition else 0
    for number in range(count):
        [right] = struct.unpack_from("<h", definition, 3 + 2 * number)
        at = 3 + 2 * count + _CELL_BYTES * number
        flags = int.from_bytes(definition[at : at + 2], "little")
        yield (r"\clvmrg" if flags >> 5 & 0b11 == _MERGED_UP else "") + rf"\cellx{right}"
