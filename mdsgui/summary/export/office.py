"""Briefs as DOCX and PDF."""

import io
import json
from dataclasses import asdict

from mdsgui.summary.export.brief import UNREAD, Brief

# The brief reaches the template as data, so nothing in it is ever read as markup.
_TEMPLATE = b"""
#let brief = json(bytes(sys.inputs.brief))
#set document(title: brief.title)
#set page(paper: "a4", margin: 2.5cm, numbering: "1")
#set text(size: 11.5pt, ligatures: false)
#show heading: set block(above: 1.8em, below: 1em)
#heading(level: 1, brief.title)
#if brief.caveat != "" { par(strong(brief.caveat)) }
#for (sentence, citation, lead-in, is-item, whereabouts, remarks) in brief.entries {
  if lead-in != "" { block(sticky: true, par(lead-in)) }
  let words = [#sentence #box(text(fill: rgb("#2563a8"), size: 0.9em, citation))]
  if whereabouts != "" { words += linebreak() + text(fill: luma(100), size: 0.8em, whereabouts) }
  if is-item { list(words) } else { par(words) }
  for remark in remarks { pad(left: 1.5em, text(fill: luma(70), size: 0.9em, emph(remark))) }
}
#heading(level: 2)[Sources]
#set text(size: 10pt)
#enum(numbering: "[1]", ..brief.sources.map(text))
#if brief.unread != () {
  heading(level: 2, text(size: 13.8pt, sys.inputs.unread))
  list(..brief.unread.map(text))
}
#text(fill: luma(100), brief.note)
"""


def as_pdf(brief: Brief) -> bytes:
    import typst

    return typst.compile(_TEMPLATE, sys_inputs={"brief": json.dumps(asdict(brief)), "unread": UNREAD})


def as_docx(brief: Brief) -> bytes:
    import datetime

    import docx
    from docx.shared import Cm, Pt, RGBColor

    document = docx.Document()
    properties = document.core_properties
    properties.title = brief.title[:255]
    properties.author = ""
    properties.comments = ""
    properties.created = properties.modified = datetime.datetime.now(datetime.UTC)
    # The same page as the PDF's, on which a brief of the usual length fits with its sources.
    page = document.sections[0]
    normal = document.styles["Normal"]
    page.page_width = Cm(21)
    page.page_height = Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.5)
    normal.font.name = "Calibri"
    normal.paragraph_format.line_spacing = 1.05
    normal.paragraph_format.space_after = Pt(7)
    document.add_heading(brief.title, 1).paragraph_format.space_after = Pt(10)
    if brief.caveat:
        document.add_paragraph().add_run(brief.caveat).bold = True
    for entry in brief.entries:
        if entry.lead_in:
            document.add_paragraph(entry.lead_in).paragraph_format.keep_with_next = True
        quote = document.add_paragraph(entry.text, "List Bullet" if entry.is_item else None)
        run = quote.add_run(f" {entry.citation}".replace(" ", "\N{NO-BREAK SPACE}"))
        run.font.color.rgb = RGBColor(0x25, 0x63, 0xA8)
        if entry.whereabouts:
            font = quote.add_run(f"\n{entry.whereabouts}").font
            font.size = Pt(9)
            font.color.rgb = RGBColor(0x66, 0x66, 0x66)
        for remark in entry.remarks:
            aside = document.add_paragraph()
            aside.paragraph_format.left_indent = Pt(18)
            aside.add_run(remark).italic = True
    document.add_heading("Sources", 2)
    for number, source in enumerate(brief.sources, 1):
        layout = document.add_paragraph(f"[{number}]\t{source}").paragraph_format
        layout.left_indent = Pt(26)
        layout.first_line_indent = Pt(-26)
        layout.space_after = Pt(3)
    if brief.unread:
        document.add_heading(UNREAD, 2)
        for line in brief.unread:
            document.add_paragraph(line, "List Bullet")
    note = document.add_paragraph()
    note.paragraph_format.space_before = Pt(12)
    note.add_run(brief.note).font.color.rgb = RGBColor(0x66, 0x66, 0x66)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()
