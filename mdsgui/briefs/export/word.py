"""A brief as a Word document. Its looks are in named styles, which a firm's template can replace."""

import datetime
import io
from typing import TYPE_CHECKING, NamedTuple

from mdsgui.briefs.export.manuscript import NOTE_LABEL, UNREAD, Manuscript
from mdsgui.briefs.export.word_tables import add_grid, add_table, add_table_style
from mdsgui.briefs.shown.entry import Entry, with_tables_whole
from mdsgui.briefs.shown.plain import one_line

if TYPE_CHECKING:
    from docx.document import Document
    from docx.text.paragraph import Paragraph

_NAVY = "1B365D"
_GREY = "5F5F5F"
_LONGEST_TITLE = 255  # characters, in a file's properties


class _Look(NamedTuple):
    """A paragraph style. Sizes and distances are in points."""

    size: float
    colour: str = "000000"
    before: int = 0
    after: int = 6
    indent: int = 0
    italic: bool = False
    bold: bool = False
    keeps_with_next: bool = False


_STYLES = {
    "Normal": _Look(11),
    "Title": _Look(22, _NAVY, after=4, bold=True),
    "Subtitle": _Look(11, _GREY, after=10),
    "Heading 1": _Look(13.5, _NAVY, before=18, after=4, bold=True, keeps_with_next=True),
    "Heading 2": _Look(11, _NAVY, before=10, after=0, bold=True, keeps_with_next=True),
    "Question": _Look(11, italic=True, keeps_with_next=True),
    "Caveat": _Look(11, bold=True, keeps_with_next=True),
    "Quote": _Look(11, before=6, after=1, indent=14),
    "List Bullet": _Look(11, before=3, after=1, indent=32),
    "Table Caption": _Look(9.5, before=8, after=2, indent=14, keeps_with_next=True),
    "Table Head": _Look(9.5, before=2, after=2, bold=True, keeps_with_next=True),
    "Table Text": _Look(9.5, before=2, after=2, keeps_with_next=True),
    "Grid Label": _Look(9, _NAVY, before=2, after=2, bold=True),
    "Grid Text": _Look(9, before=2, after=2),
    "Grid Note": _Look(8.5, _GREY, before=2, after=2, italic=True),
    "Quote Source": _Look(8.5, _GREY, before=3, after=2, indent=14),
    "Remark": _Look(9.5, "8F2D23", after=2, indent=14, italic=True),
    "Analyst Note": _Look(10.5, before=8),
    "Source": _Look(9.5, after=3, indent=26),
    "Small Print": _Look(8.5, _GREY, before=8),
}


def as_docx(manuscript: Manuscript) -> bytes:
    document = _blank(manuscript.title, manuscript.is_landscape)
    document.add_paragraph(manuscript.title, "Title")
    document.add_paragraph(manuscript.date, "Subtitle")
    for chapter in manuscript.chapters:
        for text, style in (
            (chapter.heading, "Heading 1"),
            (chapter.question, "Question"),
            (chapter.caveat, "Caveat"),
        ):
            if text:
                document.add_paragraph(text, style)
        for entry in with_tables_whole(chapter.entries):
            _add_entry(document, entry)
        for band in manuscript.paged(chapter.grid):
            add_grid(document, band)
            document.add_paragraph(style="Quote Source")  # keeps two tables from merging
    if manuscript.sources:
        document.add_heading("Sources")
    for number, source in enumerate(manuscript.sources, 1):
        document.add_paragraph(f"[{number}]\t{source}", "Source")
    if manuscript.unread:
        document.add_heading(UNREAD)
        for line in manuscript.unread:
            document.add_paragraph(f"•\t{line}", "Source")
    document.add_paragraph(manuscript.note, "Small Print")
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _add_entry(document: "Document", entry: Entry) -> None:
    if not entry.citation:
        note = document.add_paragraph(style="Analyst Note")
        note.add_run(f"{NOTE_LABEL}: ", "Strong")
        note.add_run(entry.text)
        return
    if entry.name:
        document.add_paragraph(entry.name, "Heading 2")
    if entry.table:
        add_table(document, entry.table, entry.is_right_to_left)
        document.add_paragraph(entry.whereabouts, "Quote Source")  # even an empty one keeps two tables apart
    else:
        _add_quote(document, entry)
    for remark in entry.remarks:
        document.add_paragraph(remark, "Remark")


def _add_quote(document: "Document", entry: Entry) -> None:
    if entry.lead_in:
        document.add_paragraph(entry.lead_in, "Quote").paragraph_format.keep_with_next = True
    if entry.omitted_before:
        document.add_paragraph(entry.omitted_before, "List Bullet").paragraph_format.keep_with_next = True
    quote = document.add_paragraph(style="List Bullet" if entry.is_item else "Quote")
    for words, run_style in (*_runs(entry), (entry.unit and f" {entry.unit}", "Unit")):
        if words:
            quote.add_run(words, run_style)
    quote.add_run(f" {entry.citation}".replace(" ", "\N{NO-BREAK SPACE}"), "Citation")
    last = document.add_paragraph(entry.omitted_after, "List Bullet") if entry.omitted_after else quote
    if entry.whereabouts:
        quote.paragraph_format.keep_with_next = last.paragraph_format.keep_with_next = True
        document.add_paragraph(entry.whereabouts, "Quote Source")
    if entry.is_right_to_left:  # last, since the schema wants it after the other properties
        _turn_right_to_left(quote)


def _runs(entry: Entry) -> list[tuple[str, str | None]]:
    """The entry's words, each with its character style."""
    if not entry.change:
        before, answering, after = entry.pieces
        return [(before if answering else entry.text, None), (answering, "Answer"), (after, None)]
    runs: list[tuple[str, str | None]] = [(entry.change.kind.label, "Strong")]
    for words, change in entry.change.pieces:
        runs += [(" ", None), (one_line(words), change and f"{change.capitalize()} Text")]
    return runs


def _turn_right_to_left(paragraph: "Paragraph") -> None:
    from docx.oxml import OxmlElement

    for run in paragraph.runs[:-1]:
        run.font.rtl = True
    paragraph.paragraph_format.element.get_or_add_pPr().append(OxmlElement("w:bidi"))


def _blank(title: str, is_landscape: bool) -> "Document":
    import docx
    from docx.enum.section import WD_ORIENTATION
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Cm

    document = docx.Document()
    properties = document.core_properties
    properties.title = title[:_LONGEST_TITLE]
    properties.author = properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.datetime.now(datetime.UTC)
    page = document.sections[0]
    page.page_width, page.page_height = sorted([Cm(21), Cm(29.7)], reverse=is_landscape)
    page.orientation = WD_ORIENTATION.LANDSCAPE if is_landscape else WD_ORIENTATION.PORTRAIT
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.5)
    _set_styles(document)
    footer = page.footer.paragraphs[0]
    footer.style = "Small Print"
    footer.text = "Page "
    # python-docx has no API for a field such as the page number.
    page.footer.part.element[0].append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"/>'))
    return document


def _set_styles(document: "Document") -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Pt, RGBColor

    styles = document.styles
    for name, look in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        if name == "Analyst Note":  # first, since the schema wants it before the spacing
            style.element.get_or_add_pPr().append(
                parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="F0F0F0"/>')
            )
        font = style.font
        font.name = "Calibri"
        font.size = Pt(look.size)
        font.color.rgb = RGBColor.from_string(look.colour)
        font.italic = font.cs_italic = look.italic
        font.bold = font.cs_bold = look.bold
        layout = style.paragraph_format
        layout.line_spacing = 1.05
        layout.space_before = Pt(look.before)
        layout.space_after = Pt(look.after)
        layout.left_indent = Pt(look.indent)
        layout.keep_with_next = look.keeps_with_next
    styles["Source"].paragraph_format.first_line_indent = Pt(-_STYLES["Source"].indent)
    styles.add_style("Citation", WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor.from_string("2563A8")
    styles.add_style("Answer", WD_STYLE_TYPE.CHARACTER).font.bold = True
    styles.add_style("Unit", WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor.from_string(_GREY)
    added, removed = (
        styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font for name in ("Added Text", "Removed Text")
    )
    added.underline = removed.strike = True
    added.color.rgb, removed.color.rgb = RGBColor.from_string("14663A"), RGBColor.from_string("A3271B")
    add_table_style(document)
