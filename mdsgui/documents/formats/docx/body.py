"""Word's markup to a tree of HTML-like elements. An unknown element is entered, so no text is lost."""

from collections.abc import Mapping
from zipfile import ZipFile

from mdsgui.documents.cleaning import visible
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.charts import add_chart
from mdsgui.documents.formats.common.elements import (
    KIND,
    LEVEL,
    LOOK,
    MERGED_UP,
    NUMBER,
    Element,
    add_child,
    attribute,
    name_of,
    new_tree,
)
from mdsgui.documents.formats.common.equations import linear
from mdsgui.documents.formats.common.markup import set_style
from mdsgui.documents.formats.common.notes import place_notes
from mdsgui.documents.formats.common.office_zip import parse_part
from mdsgui.documents.formats.common.pictures import Picture, picture_at
from mdsgui.documents.formats.common.runs import in_font
from mdsgui.documents.formats.docx.numbering import Numbering
from mdsgui.documents.formats.docx.styles import Properties, Styles, is_on, properties
from mdsgui.documents.structure.punctuation import UNTICKED

_UNSEEN = ("del", "moveFrom", "Fallback", "rt", "instrText", "fldData")
_UNSEEN_WHEN = ("vanish", "strike", "dstrike")
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_RISES = {"superscript": "raised", "subscript": "lowered"}
_LEAST_RISE = 4  # half points; Word nudges text by less to align it with an equation
_TWIPS_A_POINT = 20
_WHITE = "FFFFFF"
_BODY_OUTLINE_LEVEL = "9"


class Converter:
    def __init__(self, package: ZipFile, related: Mapping[str, tuple[str, str]]) -> None:
        self._package = package
        self._related = related
        self._styles = Styles(self._part("styles"))
        self._numbering = Numbering(self._part("numbering"), self._styles)
        # Each paragraph that cites a note, with that note's kind and id.
        self._note_marks: list[tuple[Element, tuple[str, str]]] = []
        self.pictures: list[Picture] = []
        self._root = new_tree()
        self._fields: list[bool] = []  # for each open field, whether its result has begun
        self._unfinished: Element | None = None  # a paragraph whose end was deleted

    def convert(self, body: Element) -> Element:
        self._enter(body, self._root, {"on paper": "1"})
        notes = {}
        for source in (*self._part("footnotes"), *self._part("endnotes")):
            note = notes[name_of(source), attribute(source, "id")] = add_child(self._root, "div")
            note.set(KIND, Kind.FOOTNOTE.name)
            self._enter(source, note, {})
        place_notes([(mark, notes[key]) for mark, key in self._note_marks if key in notes])
        return self._root

    def _part(self, kind: str) -> Element:
        return parse_part(self._package, dict(self._related.values()).get(kind, f"word/{kind}.xml"))

    def _enter(self, element: Element, into: Element, look: Properties) -> None:
        for child in element:
            name = name_of(child)
            if name.endswith("Pr") or name in _UNSEEN:
                continue
            if name == "p":
                self._paragraph(child, into, look)
            elif name == "r":
                self._run(child, into, look)
            elif name == "oMath":
                add_child(into, "span", visible(linear(child)))
            elif name in ("tbl", "tr", "tc"):
                self._table_part(child, into)
            elif name == "txbxContent":  # it is anchored in mid-sentence, so it goes after the paragraph
                self._enter(child, self._root, {})
            elif name in ("blip", "imagedata"):
                self.pictures += picture_at(child, self._related)
            elif name == "chart":
                _, part = self._related.get(attribute(child, "id"), ("", ""))
                add_chart(parse_part(self._package, part), self._root)
            elif name == "relIds":
                self._diagram(attribute(child, "dm"))
            elif name != "sdt" or not is_on(properties(child.find("{*}sdtPr")), "showingPlcHdr"):
                self._enter(child, into, look)

    def _table_part(self, element: Element, into: Element) -> None:
        name = name_of(element)
        own = properties(element.find(f"{{*}}{name}Pr"))
        if "del" not in own:
            part = add_child(into, {"tbl": "table", "tr": "tr", "tc": "td"}[name])
            part.set("colspan", own.get("gridSpan", "1"))
            if "vMerge" in own and own["vMerge"] != "restart":
                part.set(MERGED_UP, "1")
            if own.get("gridBefore", "0") != "0":
                add_child(part, "td").set("colspan", own["gridBefore"])
            self._enter(element, part, {})

    def _diagram(self, relation: str) -> None:
        _, name = self._related.get(relation, ("", ""))
        for paragraph in parse_part(self._package, name).iter("{*}p"):
            add_child(self._root, "li", visible("".join(paragraph.itertext())))

    def _paragraph(self, element: Element, into: Element, look: Properties) -> None:
        direct = properties(element.find("{*}pPr"))
        style = direct.get("pStyle", "")
        own = self._styles.properties(style, "pPr") | direct
        joins = self._unfinished is not None and self._unfinished.getparent() is into
        paragraph = self._unfinished if joins else add_child(into, "p")
        assert paragraph is not None
        self._unfinished = paragraph if element.find("{*}pPr/{*}rPr/{*}del") is not None else None
        for name in self._styles.names(style):
            if not paragraph.get(KIND):
                set_style(paragraph, name)
        outline = own.get("outlineLvl", _BODY_OUTLINE_LEVEL)
        if not paragraph.get(KIND) and (outline != _BODY_OUTLINE_LEVEL or is_on(own, "numId")):
            is_heading = outline != _BODY_OUTLINE_LEVEL
            paragraph.set(KIND, (Kind.HEADING if is_heading else Kind.LIST_ITEM).name)
            paragraph.set(LEVEL, str(int(outline if is_heading else own.get("ilvl", "0")) + 1))
        indent = element.find("{*}pPr/{*}ind")
        twips = attribute(indent, "left") or attribute(indent, "start")
        if twips.isdecimal():
            paragraph.set("style", f"margin-left: {int(twips) / _TWIPS_A_POINT}pt")
        if self._unfinished is None:  # a paragraph whose end was deleted takes no number
            paragraph.set(NUMBER, self._numbering.count(direct))
        shading = {"shd": own["shd"]} if "shd" in own else {}
        self._enter(element, paragraph, look | shading | self._styles.properties(style, "rPr"))

    def _run(self, element: Element, into: Element, look: Properties) -> None:
        direct = properties(element.find("{*}rPr"))
        own = look | self._styles.properties(direct.get("rStyle", ""), "rPr") | direct
        is_seen = not _is_unseen(own) and direct.get("rStyle") != "PlaceholderText"
        for child in element:
            name = name_of(child)
            if name == "fldChar":
                self._field(child, into)
            elif not is_seen or not all(self._fields) or name == "rPr" or name in _UNSEEN:
                continue
            elif name in ("footnoteReference", "endnoteReference"):
                self._note_marks.append((into, (name.removesuffix("Reference"), attribute(child, "id"))))
            elif name in ("br", "cr"):
                add_child(into, "br")
            elif text := _text(child, own):
                add_child(into, "span", text).set(LOOK, _look(own))
            else:
                self._enter(child, into, look)

    def _field(self, mark: Element, into: Element) -> None:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._fields.append(False)
            if (box := mark.find("*/{*}checkBox")) is not None:
                state = properties(box)
                is_ticked = is_on(state, "checked" if "checked" in state else "default")
                add_child(into, "span", "☒ " if is_ticked else f"{UNTICKED[0]} ")
        elif self._fields:
            self._fields[-1:] = [True] if kind == "separate" else []


def _is_unseen(run: Properties) -> bool:
    is_shaded = run.get("shd", _WHITE) not in (_WHITE, "auto") or is_on(run, "highlight")
    is_white_on_white = run.get("color", "").upper() == _WHITE and "on paper" in run and not is_shaded
    return is_white_on_white or any(is_on(run, name) for name in _UNSEEN_WHEN)


def _text(element: Element, run: Properties) -> str:
    name = name_of(element)
    if name == "t":
        return visible(in_font(element.text or "", run.get("font", "")))
    if name == "sym":
        return visible(in_font(chr(int(attribute(element, "char"), 16)), attribute(element, "font")))
    return _CHARACTERS.get(name, "")


def _look(run: Properties) -> str:
    position = run.get("position", "")
    is_lifted = position.isdecimal() and int(position) >= _LEAST_RISE and "sz" in run
    rise = _RISES.get(run.get("vertAlign", ""), "raised" if is_lifted else "")
    return f"{rise} bold" if is_on(run, "b") else rise
