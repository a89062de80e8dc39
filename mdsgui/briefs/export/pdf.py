"""A brief as PDF."""

import json
import re

import regex

from mdsgui.briefs.export.manuscript import NOTE_LABEL, UNREAD, Manuscript
from mdsgui.briefs.shown.entry import Entry, with_tables_whole
from mdsgui.briefs.shown.plain import one_line
from mdsgui.support.errors import MdsguiError
from mdsgui.support.wording import character_name, lacks_font

# The brief reaches the template as data, so nothing in it is ever read as markup.
_TEMPLATE = b"""
#let brief = json(bytes(sys.inputs.brief))
#let navy = rgb("#1b365d")
#let aside(words) = text(fill: luma(95), size: 8.5pt, words)
#let marked(words) = highlight(fill: rgb("#ffe98a"), words)
#let cited(citation) = box(text(fill: rgb("#2563a8"), size: 0.85em, dir: ltr, citation))
#let redline((label, pieces)) = strong(label) + for (words, change) in pieces {
  [ ]
  if change == "added" { underline(text(fill: rgb("#14663a"), words)) }
  else if change == "removed" { strike(text(fill: rgb("#a3271b"), words)) } else { words }
}
#let quoted-table((caption, printed-heads, heads, are-figures, lines)) = {
  let width = are-figures.len() + 1
  set text(size: if width > 7 { 8pt } else { 9.5pt })
  if caption != "" { block(below: 0.6em, sticky: true, caption) }
  table(
    columns: width,
    align: (..are-figures, false).map(is-figure => bottom + if is-figure { end } else { start }),
    stroke: (x: none, top: none, bottom: 0.4pt + luma(190)),
    inset: (x: 5pt, y: 4pt),
    ..printed-heads.map(line => table.cell(colspan: width, align: start, line)),
    ..if heads != () { (table.header(..heads.map(strong), []),) },
    ..for (cells, answering, citation) in lines {
      cells.enumerate().map(((column, cell)) => if column == answering { marked(cell) } else { cell })
      (cited(citation),)
    },
  )
}
#let quoted-grid((heads, rows)) = {
  set text(size: 9pt)
  table(
    columns: (0.55fr, ..(1fr,) * (heads.len() - 1)),
    stroke: 0.4pt + luma(190),
    inset: 5pt,
    fill: (x, y) => if x == 0 or y == 0 { luma(244) },
    table.header(..heads.map(head => text(fill: navy, strong(head)))),
    ..for (label, cells) in rows {
      (strong(label),)
      cells.map(((quotes, note, _)) => table.cell(breakable: quotes.flatten().sum(default: "").len() > 1200, {
        for ((opening, answer, ending), citation, _) in quotes {
          par[#opening#marked(answer)#ending #text(fill: rgb("#2563a8"), size: 0.85em, citation)]
        }
        if note != "" { par(aside(emph(note))) }
      }))
    },
  )
}
#set document(title: brief.title, date: datetime.today())
#let folio = context aside(counter(page).display("1 / 1", both: true))
#let margin = if brief.is_landscape { 1.8cm } else { 2.5cm }
#set page(paper: "a4", flipped: brief.is_landscape, margin: margin, footer: align(right, folio))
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
    let (citation, whereabouts, remarks, pieces, unit, name, change) = entry
    let (text: words, table: rows, lead_in: lead-in, is_item: is-item, is_right_to_left: is-rtl) = entry
    let (omitted_before: before, omitted_after: after) = entry
    if name != "" { block(sticky: true, below: 0.7em, text(fill: navy, strong(name))) }
    if citation == "" {
      block(fill: luma(242), inset: 9pt, width: 100%, [#strong(sys.inputs.note + ":") #words])
      continue
    }
    let is-long = (lead-in + words + remarks.sum(default: "")).len() > 1500
    if rows != none { is-long = rows.last().len() > 8 or rows.last().map(repr).join().len() > 1500 }
    let (opening, answer, ending) = pieces
    if answer != "" { words = [#opening#marked(answer)#ending] }
    if change != none { words = redline(change) }
    if unit != "" { words = [#words #text(fill: luma(95), size: 0.85em, unit)] }
    let quoted = [#words #cited(citation)]
    block(stroke: (left: 1.5pt + navy.lighten(70%)), inset: (left: 11pt, y: 2pt), breakable: is-long, {
      block(width: 100%, {
        set text(dir: if is-rtl { rtl } else { ltr })
        if lead-in != "" { par(lead-in) }
        if before != "" { list(before) }
        if rows != none {
          quoted-table(rows)
        } else if is-item { list(quoted) } else { par(quoted) }
        if after != "" { list(after) }
      })
      if whereabouts != "" { block(above: 0.7em, aside(whereabouts)) }
      for remark in remarks { block(above: 0.8em, text(fill: rgb("#8f2d23"), size: 9.5pt, emph(remark))) }
    })
  }
  for band in chapter.bands { quoted-grid(band) }
}
#if brief.sources != () { heading[Sources] }
#set text(size: 9.5pt)
#enum(numbering: "[1]", ..brief.sources.map(text))
#if brief.unread != () {
  heading(sys.inputs.unread)
  list(..brief.unread.map(text))
}
#block(above: 2em, aside(brief.note))
"""


def _as_data(entry: Entry) -> dict[str, object]:
    change = entry.change
    pieces = change and [(one_line(words), kind) for words, kind in change.pieces]
    return {**vars(entry), "change": change and (change.kind.label, pieces)}


def as_pdf(brief: Manuscript) -> bytes:
    import typst

    chapters = [
        {
            **vars(each),
            "entries": list(map(_as_data, with_tables_whole(each.entries))),
            "grid": None,
            "bands": brief.paged(each.grid),
        }
        for each in brief.chapters
    ]
    fields = {**vars(brief), "chapters": chapters, "is_landscape": brief.is_landscape}
    words = json.dumps(fields, ensure_ascii=False)
    while True:
        inputs = {"brief": words, "unread": UNREAD, "note": NOTE_LABEL}
        try:
            # The archival standard refuses a character that no font has, where plain PDF would draw a box.
            return typst.compile(_TEMPLATE, sys_inputs=inputs, pdf_standards="a-2b")
        except typst.TypstError as error:
            missing = re.search(r'text `?"(.+?)"`? could not be displayed', str(error))
            if missing and missing[1][0].isalpha():
                raise MdsguiError(f"{lacks_font(missing[1])} Install one, or export for Word.") from error
            spelt = _spelt_out(words, missing[1]) if missing else words
            if spelt == words:
                return typst.compile(_TEMPLATE, sys_inputs=inputs)  # it broke another rule of that standard
            words = spelt


def _spelt_out(words: str, missing: str) -> str:
    """A keycap is reported by its digit, which any font has: it is the marks after it that are missing."""
    if missing.isascii():
        return str(regex.sub(rf"(?<={regex.escape(missing)})\p{{M}}+", "", words))
    return words.replace(missing, f"[{character_name(missing[0])}]")
