"""A brief as PDF."""

import json
import re
from dataclasses import asdict

from mdsgui.briefs.export.manuscript import NOTE_LABEL, UNREAD, Manuscript
from mdsgui.summary.quote import CUT_MARK
from mdsgui.support.errors import MdsguiError
from mdsgui.support.wording import character_name, lacks_font

# The brief reaches the template as data, so nothing in it is ever read as markup.
_TEMPLATE = b"""
#let brief = json(bytes(sys.inputs.brief))
#let navy = rgb("#1b365d")
#let aside(words) = text(fill: luma(95), size: 8.5pt, words)
#set document(title: brief.title, date: datetime.today())
#let folio = context aside(counter(page).display("1 / 1", both: true))
#set page(paper: "a4", margin: 2.5cm, footer: align(right, folio))
#set text(size: 11pt, ligatures: false, hyphenate: false)
#set par(leading: 0.6em)
#show heading: set text(fill: navy, size: 13.5pt)
#show heading: set block(above: 2em, below: 0.9em)
#block(below: 1em, text(fill: navy, size: 22pt, weight: "bold", brief.title))
#block(below: 0.9em, text(fill: luma(95), brief.date))
#line(length: 100%, stroke: 0.8pt + navy)
#for chapter in brief.chapters {
  if chapter.heading != "" { heading(chapter.heading) }
  if chapter.question != "" { block(sticky: true, emph(chapter.question)) }
  if chapter.caveat != "" { block(sticky: true, strong(chapter.caveat)) }
  for entry in chapter.entries {
    let (words, citation, lead-in, is-item, whereabouts, remarks, is-rtl, before, after, ..more) = entry
    let (pieces, is-closest, label) = more
    if label != "" { block(sticky: true, aside(emph(label))) }
    if citation == "" {
      block(fill: luma(242), inset: 9pt, width: 100%, [#strong(sys.inputs.note + ":") #words])
      continue
    }
    let is-long = (lead-in + words + remarks.sum(default: "")).len() > 1500
    let (opening, answer, ending) = pieces
    if answer != "" { words = [#opening#highlight(fill: rgb("#ffe98a"), answer)#ending] }
    if is-closest { words = text(fill: luma(95), size: 9.5pt, words) }
    let quoted = [#words #box(text(fill: rgb("#2563a8"), size: 0.85em, dir: ltr, citation))]
    let rule = if is-closest { none } else { 1.5pt + navy.lighten(70%) }
    block(stroke: (left: rule), inset: (left: 11pt, y: 2pt), breakable: is-long, {
      block(width: 100%, {
        set text(dir: if is-rtl { rtl } else { ltr })
        if lead-in != "" { par(lead-in) }
        if before { list(sys.inputs.omission) }
        if is-item { list(quoted) } else { par(quoted) }
        if after { list(sys.inputs.omission) }
      })
      if whereabouts != "" { block(above: 0.7em, aside(whereabouts)) }
      for remark in remarks { block(above: 0.8em, text(fill: rgb("#8f2d23"), size: 9.5pt, emph(remark))) }
    })
  }
}
#heading[Sources]
#set text(size: 9.5pt)
#enum(numbering: "[1]", ..brief.sources.map(text))
#if brief.unread != () {
  heading(sys.inputs.unread)
  list(..brief.unread.map(text))
}
#block(above: 2em, aside(brief.note))
"""


def as_pdf(brief: Manuscript) -> bytes:
    import typst

    words = json.dumps(asdict(brief), ensure_ascii=False)
    while True:
        inputs = {"brief": words, "unread": UNREAD, "note": NOTE_LABEL, "omission": CUT_MARK}
        try:
            # The archival standard refuses a character that no font has, where plain PDF would draw a box.
            return typst.compile(_TEMPLATE, sys_inputs=inputs, pdf_standards="a-2b")
        except typst.TypstError as error:
            missing = re.search(r'text `?"(.+?)"`? could not be displayed', str(error))
            if not (missing and missing[1] in words):
                return typst.compile(_TEMPLATE, sys_inputs=inputs)  # it broke another rule of that standard
            if missing[1][0].isalpha():
                raise MdsguiError(f"{lacks_font(missing[1])} Install one, or export for Word.") from error
            words = words.replace(missing[1], f"[{character_name(missing[1][0])}]")
