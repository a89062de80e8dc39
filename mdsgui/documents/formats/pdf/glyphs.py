"""A page's characters as arrays, with where and how each is drawn."""

import ctypes
import re
from typing import NamedTuple

import numpy as np

from mdsgui.documents.formats.common.runs import in_font
from mdsgui.documents.formats.pdf.calls import by_index, each, filled, function

_BOLD = re.compile(r"(?i)bold|black|heavy|cmbx|sfbx|-medi$")
_ITALIC = re.compile(r"(?i)ital|obli|cmti|sfti")
_SYMBOLS = re.compile(r"(?i)symbol|webdings|wingdings(?:[ -]?2|(?![ -]?\d))")
_SPACES = (9, 32, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000, 0xFEFF)
_LINE_ENDS = (10, 13)
# PDFium's two codes for a hyphen at a line's end. A soft hyphen that was drawn is a hyphen too.
_HYPHENS = (2, 0xFFFE, 0xAD)
_SAMPLE_STEP = 8
_SMALLEST_SIZE = 2  # points; bitmap fonts state a size that is not theirs
_INVISIBLE_MODE = 3
_LIGHT = 235  # of 255, in all three colours
BLACK = 48  # of 255, in all three colours: a printer's black is about 35
_FAINT = 20  # of 255, in opacity
_DIGIT_LIFT = 0.22  # ems; a figure whose ink begins this far above the baseline is a superior one


class Glyphs(NamedTuple):
    """One value for each character that leaves ink."""

    codes: np.ndarray
    boxes: np.ndarray  # left, bottom, right, top on the page
    origins: np.ndarray  # a point on the baseline
    angles: np.ndarray  # of the writing, anticlockwise
    sizes: np.ndarray
    owners: np.ndarray  # the text object that draws it
    after_space: np.ndarray
    after_line_end: np.ndarray  # PDFium gives no space where it saw a line end
    holes: np.ndarray  # the width of unseen text just before it
    is_bold: np.ndarray
    is_italic: np.ndarray
    is_superior: np.ndarray
    is_pale: np.ndarray
    is_black: np.ndarray
    is_overlay: np.ndarray  # it is not painted, as in a scan that another program has recognised
    is_unmapped: np.ndarray  # its font does not say which letter it is

    @property
    def text(self) -> str:
        return "".join(map(chr, self.codes.tolist()))

    def where(self, chosen: np.ndarray) -> "Glyphs":
        return Glyphs(*(field[chosen] for field in self))


def page_glyphs(text_page: int) -> Glyphs:
    all_codes = _codes(text_page)
    is_space = np.isin(all_codes, _SPACES)
    is_line_end = np.isin(all_codes, _LINE_ENDS)
    inked = np.flatnonzero(~(is_space | is_line_end))
    codes = all_codes[inked]
    codes[np.isin(codes, _HYPHENS)] = ord("-")

    def ask(name: str, indices: np.ndarray, width: int, kind: type, apart: bool) -> np.ndarray:
        return filled(name, by_index(text_page, indices.tolist()), (len(indices), width), kind, apart)

    boxes = ask("FPDFText_GetLooseCharBox", inked, 4, np.float32, apart=False)[:, [0, 3, 2, 1]].astype(float)
    owners = _owners(text_page, inked)
    is_first = np.append(True, owners[1:] != owners[:-1])[: len(owners)]
    run = np.cumsum(is_first) - 1
    firsts = inked[is_first]
    of_firsts = by_index(text_page, firsts.tolist())
    objects = owners[is_first].tolist()

    stated = np.array(each("FPDFText_GetFontSize", *of_firsts))[:, None]
    matrices = ask("FPDFText_GetMatrix", firsts, 6, np.float32, apart=False) * stated
    sizes = np.hypot(matrices[:, 2], matrices[:, 3])
    sizes = (
        np.where(sizes < _SMALLEST_SIZE, (boxes[:, 3] - boxes[:, 1])[is_first], sizes).round(1).clip(0.1)[run]
    )
    origins = ask("FPDFText_GetCharOrigin", firsts, 2, np.float64, apart=True)[run]
    colours = ask("FPDFText_GetFillColor", firsts, 4, np.uint32, apart=True)
    modes = np.array(each("FPDFTextObj_GetTextRenderMode", objects))
    fonts = each("FPDFTextObj_GetFont", objects)
    names = {font: _font_name(font) for font in set(fonts)}

    def in_fonts(pattern: re.Pattern[str]) -> np.ndarray:
        matching = {font for font, name in names.items() if pattern.search(name)}
        return np.array([font in matching for font in fonts], bool)[run]

    for place in np.flatnonzero(in_fonts(_SYMBOLS)).tolist():
        family = _SYMBOLS.findall(names[fonts[run[place]]])[0].lower()
        codes[place] = ord(in_font(chr(codes[place]), family, private_only=family == "symbol"))

    angles = np.arctan2(matrices[:, 1], matrices[:, 0])[run]
    digits = np.flatnonzero((codes >= ord("0")) & (codes <= ord("9")) & (angles == 0))
    ink_bottoms = ask("FPDFText_GetCharBox", inked[digits], 4, np.float64, apart=True)[:, 2]
    is_superior = np.zeros(len(codes), bool)
    is_superior[digits] = ink_bottoms - origins[digits, 1] > _DIGIT_LIFT * sizes[digits]
    return Glyphs(
        codes=codes,
        boxes=boxes,
        origins=origins,
        angles=angles,
        sizes=sizes,
        owners=owners,
        after_space=np.diff(np.cumsum(is_space)[inked], prepend=0) > 0,
        after_line_end=np.diff(np.cumsum(is_line_end)[inked], prepend=0) > 0,
        holes=np.zeros(len(codes)),
        is_bold=in_fonts(_BOLD),
        is_italic=in_fonts(_ITALIC),
        is_superior=is_superior,
        is_pale=((colours[:, :3].min(axis=1) > _LIGHT) | (colours[:, 3] < _FAINT))[run],
        is_black=(colours[:, :3].max(axis=1) < BLACK)[run],
        is_overlay=(modes == _INVISIBLE_MODE)[run],
        is_unmapped=np.array(each("FPDFText_HasUnicodeMapError", *of_firsts), bool)[run],
    )


def _owners(text_page: int, indices: np.ndarray) -> np.ndarray:
    """The text object of each character.

    An object's characters stand together, so PDFium is asked about a sample, and in full only where two
    samples differ.
    """

    def ask(places: np.ndarray) -> np.ndarray:
        handles = each("FPDFText_GetTextObject", *by_index(text_page, indices[places].tolist()))
        return np.array([handle or 0 for handle in handles], np.uint64)

    places = np.arange(len(indices))
    samples = ask(np.append(places[::_SAMPLE_STEP], places[-1:]))
    owners = samples[places // _SAMPLE_STEP]
    unsure = np.flatnonzero(owners != samples[places // _SAMPLE_STEP + 1])
    owners[unsure] = ask(unsure)
    return owners


def _codes(text_page: int) -> np.ndarray:
    count = max(0, function("FPDFText_CountChars")(text_page))
    units = np.zeros(count + 1, np.uint16)
    if function("FPDFText_GetText")(text_page, 0, count, units.ctypes.data) == len(units):
        return units[:count].astype(np.int64)
    # FPDFText_GetText leaves out control characters, which would put the rest out of step.
    return np.array(each("FPDFText_GetUnicode", *by_index(text_page, range(count))), np.int64)


def _font_name(font: int | None) -> str:
    name = ctypes.create_string_buffer(256)
    function("FPDFFont_GetBaseFontName")(font, name, len(name))
    return name.value.decode("latin_1")
