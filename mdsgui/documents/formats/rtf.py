"""Rich Text Format. Its formatting is switched on and off in mid-text, so it is followed as a state."""

import re
from dataclasses import dataclass, replace

from mdsgui.documents.cleaning import visible, word_set
from mdsgui.documents.content import Content, RawFile
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.elements import (
    KIND,
    LEVEL,
    LOOK,
    MERGED_UP,
    Element,
    add_child,
    new_tree,
)
from mdsgui.documents.formats.common.markup import tree_blocks
from mdsgui.documents.formats.common.runs import in_font
from mdsgui.support.errors import MdsguiError

NAME = "Rich Text Format"
EXTENSIONS = (".rtf",)
LIBRARIES = ("lxml",)
LIST_ITEM = "mdsguiitem"  # a control word of our own, for .doc list items, which have no bullet text

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.S)
_FONT = re.compile(
    rb"\\f(\d+)((?:\s*+(?:\\[a-z]++-?\d*+|\{\\\*[^{}]*+\}))*+)\s*+([^\\{};]++)(?:\{[^{}]*+\})?;"
)
_CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gb18030", 136: "cp950", 161: "cp1253", 162: "cp1254",
    163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250",
    2: "latin_1",
}  # fmt: skip
_CHARACTERS = {
    "tab": " ", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“",
    "rdblquote": "”", "emspace": " ", "enspace": " ", "~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_UNSEEN_GROUPS = word_set(
    "* fonttbl colortbl stylesheet info pict objdata fldinst header headerl headerr headerf footer footerl "
    "footerr footerf annotation sp shprslt nonshppict xe tc nonesttables"
)
# These are read even when they are starred as optional.
_SEEN_GROUPS = word_set("shpinst footnote do moMath mmath")
_UNSEEN_WHEN = ("v", "deleted", "strike", "striked")
_RISES = {"super": "raised", "up": "raised", "sub": "lowered", "dn": "lowered", "nosupersub": ""}
_EDGE = "data-edge"
_HEADER_REACH = 20  # bytes, which allow for a byte-order mark or blank lines before the header


class _Story:
    """The main text, a note or a text box."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.paragraph = root.makeelement("p")
        self.cell = root.makeelement("td")
        self.row = root.makeelement("tr")
        # The right edge of each cell of the row, and how that cell is merged.
        self.edges: list[tuple[int, str]] = []
        self.merging = ""

    def end_paragraph(self, in_table: bool = False) -> None:
        (self.cell if in_table else self.root).append(self.paragraph)
        self.paragraph = self.root.makeelement("p")

    def end_cell(self) -> None:
        self.end_paragraph(in_table=True)
        self.row.append(self.cell)
        self.cell = self.root.makeelement("td")

    def end_row(self) -> None:
        for cell, (edge, merging) in zip(list(self.row), self.edges, strict=False):
            if merging == "clmrg" and cell.getprevious() is not None:
                cell.getprevious().set(_EDGE, str(edge))
                self.row.remove(cell)
            cell.set(_EDGE, str(edge))
            cell.set(MERGED_UP, "1" if merging == "clvmrg" else "")
        goes_on = len(self.root) and self.root[-1].tag == "table"
        (self.root[-1] if goes_on else add_child(self.root, "table")).append(self.row)
        self.row = self.root.makeelement("tr")

    def close(self) -> None:
        self.root.extend([self.row, self.cell, self.paragraph])


@dataclass
class _Group:
    story: _Story
    font: int = 0
    rise: str = ""
    is_bold: bool = False
    unseen_by: frozenset[str] = frozenset()
    is_skipped: bool = False
    in_table: bool = False
    fallback_length: int = 1  # how many bytes follow a Unicode character, for readers without Unicode


def read(file: RawFile) -> Content:
    if b"{\\rtf" not in file.data[:_HEADER_REACH]:
        raise MdsguiError(f"damaged, or not really {NAME} (no header)")
    tree = _Reader(file.data).tree()
    for table in tree.iter("table"):
        _set_spans(table)
    return Content(tree_blocks(tree))


def _set_spans(table: Element) -> None:
    """Set each cell's colspan. A cell spans columns by being as wide as several of another row's."""
    edges = sorted({int(cell.get(_EDGE)) for cell in table.iter("td") if cell.get(_EDGE)})
    if len({len(row) for row in table}) == 1:  # then rows differ only in their widths
        return
    for row in table:
        done = 0
        for cell in row:
            end = edges.index(int(cell.get(_EDGE))) + 1 if cell.get(_EDGE) else done + 1
            cell.set("colspan", str(end - done))
            done = end


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._root = new_tree()
        self._groups = [_Group(_Story(add_child(self._root, "div")))]
        self._fonts: dict[int, tuple[str, str | None]] = {}
        self._code_page = "cp1252"
        self._default_font = 0
        self._bytes = b""  # not decoded yet, since a character may take two
        self._half = ""  # the first half of a surrogate pair
        self._to_pass = 0
        for number, words, name in _FONT.findall(data.partition(b"\\fonttbl")[2].partition(b"\\par")[0]):
            charset = re.search(rb"\\fcharset(\d+)", words)
            code_page = _CODE_PAGES.get(int(charset[1])) if charset else None
            self._fonts.setdefault(int(number), (name.decode("latin_1"), code_page))

    def tree(self) -> Element:
        at = self._data.index(b"{")
        was_starred = False
        while token := _TOKEN.search(self._data, at):
            at = token.end()
            word, number, code, symbol, brace, text = token.groups()
            if code or text:
                new = text or bytes.fromhex(code.decode())
                self._bytes += new[self._to_pass :]
                self._to_pass = max(0, self._to_pass - len(new))
                continue
            self._flush()
            name = (word or symbol or b"").decode("latin_1")
            if brace == b"{":
                self._groups.append(replace(self._groups[-1]))
            elif brace:
                if (story := self._groups.pop().story) is not self._groups[-1].story:
                    story.close()
                if len(self._groups) == 1:
                    self._groups[0].story.close()
                    return self._root
            elif name == "bin":
                at += max(0, int(number or 0))
            else:
                if was_starred and name in _SEEN_GROUPS:
                    self._groups[-1].is_skipped = self._groups[-2].is_skipped
                self._obey(name, int(number) if number else None)
            was_starred = name == "*"
        raise MdsguiError(f"damaged, or not really {NAME} (cut short)")

    def _flush(self) -> None:
        if self._bytes and not self._groups[-1].is_skipped:
            _, code_page = self._fonts.get(self._groups[-1].font, ("", None))
            self._write(self._bytes.decode(code_page or self._code_page, "replace"))
        self._bytes = b""
        self._to_pass = 0

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if not (group.is_skipped or group.unseen_by):
            font, _ = self._fonts.get(group.font, ("", None))
            span = add_child(group.story.paragraph, "span", visible(in_font(text, font)))
            span.set(LOOK, f"{group.rise} bold" if group.is_bold else group.rise)

    def _obey(self, name: str, number: int | None) -> None:
        group = self._groups[-1]
        if group.is_skipped or name in _UNSEEN_GROUPS:
            group.is_skipped = True
        elif name in _CHARACTERS:
            self._write(_CHARACTERS[name])
        elif name == "u" and number is not None:
            self._unicode(chr(number % 0x10000))
        elif name in ("footnote", "shptxt", "dptxbxtext"):
            group.story = _Story(add_child(self._root, "div"))
            group.story.root.set(KIND, Kind.FOOTNOTE.name if name == "footnote" else "")
            group.in_table = False
        elif not self._obey_structure(name, number):
            self._obey_format(name, number)

    def _unicode(self, character: str) -> None:
        if "\ud800" <= character < "\udc00":
            self._half = character
        else:
            self._write(
                (self._half + character).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            )
            self._half = ""
        self._to_pass = self._groups[-1].fallback_length

    def _obey_structure(self, name: str, number: int | None) -> bool:
        group = self._groups[-1]
        story = group.story
        if name in ("par", "sect", "\n", "\r", "nestcell"):
            story.end_paragraph(group.in_table)
        elif name in ("line", "page", "column"):
            add_child(story.paragraph, "br")
        elif name == "cell":
            story.end_cell()
        elif name == "trowd":
            story.edges = []
        elif name in ("clmrg", "clvmrg"):
            story.merging = name
        elif name == "cellx":
            story.edges.append((number or 0, story.merging))
            story.merging = ""
        elif name == "row":
            story.end_row()
        elif name == "outlinelevel" and (number or 0) < 9:
            story.paragraph.set(KIND, Kind.HEADING.name)
            story.paragraph.set(LEVEL, str((number or 0) + 1))
        elif name == LIST_ITEM:
            story.paragraph.set(KIND, Kind.LIST_ITEM.name)
            story.paragraph.set(LEVEL, str((number or 0) + 1))
        else:
            return False
        return True

    def _obey_format(self, name: str, number: int | None) -> None:
        group = self._groups[-1]
        is_on = number != 0
        if name in _UNSEEN_WHEN:
            group.unseen_by = group.unseen_by | {name} if is_on else group.unseen_by - {name}
        elif name in _RISES:
            group.rise = _RISES[name] if is_on else ""
        elif name == "b":
            group.is_bold = is_on
        elif name == "f":
            group.font = number or 0
        elif name == "deff":
            group.font = self._default_font = number or 0
        elif name == "plain":
            self._groups[-1] = replace(
                group, font=self._default_font, rise="", is_bold=False, unseen_by=frozenset()
            )
        elif name in ("pard", "intbl"):
            group.in_table = name == "intbl"
        elif name == "uc":
            group.fallback_length = number or 0
        elif name == "ansicpg" and number:
            self._code_page = "mac_roman" if number == 10000 else f"cp{number}"
