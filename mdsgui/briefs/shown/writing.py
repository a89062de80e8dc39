"""A summary's quotes and the analyst's notes as lines."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from mdsgui.briefs.shown.entry import Entry
from mdsgui.briefs.shown.plain import one_line
from mdsgui.briefs.shown.quoted_tables import can_share_table, quoted_table
from mdsgui.briefs.shown.record import Cited, Conflict, Line
from mdsgui.briefs.shown.wording import (
    CLOSEST,
    disputed_by,
    is_right_to_left,
    marked,
    remarks,
    unsaid_clause,
    whereabouts,
)
from mdsgui.claims.changes.change import Change
from mdsgui.summary.quote import Quote, omission_mark, quote_of
from mdsgui.summary.result import Summary
from mdsgui.summary.settings import KeptQuote, Note
from mdsgui.trimming.variant import Variant


def lines_of(summary: Summary, notes: Sequence[Note]) -> Iterator[Line]:
    items = _with_notes(summary, notes)
    rows: list[tuple[Quote, Line]] = []
    for item, line in zip(items, _lone_lines(summary, items), strict=True):
        row = item if isinstance(item, Quote) and item.row and not (item.cuts or line.entry.change) else None
        if rows and not (row and _joins(rows, row, line)):
            yield from _as_table(rows)
            rows = []
        if row:
            rows.append((row, line))
        else:
            yield line
    if rows:
        yield from _as_table(rows)


def change_line(change: Change) -> Line:
    """The line for a change, which cites both editions' pages."""
    passage = change.passage
    unit = quote_of(passage).unit
    entry = Entry(
        text=one_line(passage.wording),
        is_right_to_left=is_right_to_left(passage.text),
        unit=f"({one_line(unit)})" if unit and unit not in passage.wording else "",
        change=change.redline,
    )
    cited = tuple(Cited.at(*side[:3]) for side in (change.old, change.new) if side)
    return Line(entry=entry, cited=cited, text=str(change.redline))


def _with_notes(summary: Summary, notes: Sequence[Note]) -> list[Quote | Note]:
    """A note whose quote has left the summary stands at the end."""

    def place_after(note: Note) -> int:
        place = summary.place_of(note.after) if note.after else -1
        return len(summary.sentences) if place is None else place

    placed: list[tuple[int, Quote | Note]] = [*enumerate(summary.sentences)]
    placed += [(place_after(note), note) for note in notes]
    return [item for _, item in sorted(placed, key=lambda pair: pair[0])]


def _joins(rows: list[tuple[Quote, Line]], row: Quote, line: Line) -> bool:
    """Whether a row joins the table before it. One with a remark stands alone, to show which is meant."""
    last = rows[-1][1]
    has_remark = any(each.entry.remarks or each.conflicts or each.hint for each in (last, line))
    is_alike = last.entry.is_only_closest == line.entry.is_only_closest and not has_remark
    is_alike = is_alike and not any(each.quote and each.quote.is_likely for each in (last, line))
    return is_alike and can_share_table([*(quote for quote, _ in rows), row])


def _as_table(rows: list[tuple[Quote, Line]]) -> Iterator[Line]:
    table = quoted_table([quote for quote, _ in rows])
    for place, ((_, line), own) in enumerate(zip(rows, table.lines, strict=True)):
        entry = line.entry.changed(
            table=table._replace(lines=(own,)),
            continues_table=place > 0,
            whereabouts=line.entry.whereabouts if place == len(rows) - 1 else "",
        )
        yield line.changed(entry=entry)


def _lone_lines(summary: Summary, items: Sequence[Quote | Note]) -> Iterator[Line]:
    was_closest = False
    name = ""
    clauses: list[str] = []  # the clause numbers of the quotes that will share one line of whereabouts
    for item, following in zip_longest(items, items[1:]):
        if not isinstance(item, Quote):
            yield Line.of_note(item)
            continue
        change = summary.change_of(item)
        line = change_line(change) if change else _quoted(summary, item)
        clauses.append(unsaid_clause(item))
        goes_on = not change and _stand_together(summary, item, following)
        is_closest = summary.is_only_closest(item)
        entry = line.entry.changed(
            is_only_closest=is_closest,
            name="" if summary.group_of(item) == name else one_line(summary.group_of(item)),
            label=CLOSEST if is_closest and not was_closest else "",
            lead_in=one_line(item.lead_in) if change or summary.list_place(item).opens else "",
            is_item=bool(item.lead_in),
            whereabouts="" if goes_on else whereabouts(item.document, item.start, clauses),
        )
        yield line.changed(
            entry=entry,
            quote=as_kept(item, summary.group_of(item)).changed(
                is_closest=summary.is_for_want_of_an_answer(item), is_likely=summary.is_likely(item)
            ),
            whereabouts=whereabouts(item.document, item.start, clauses[-1:]),
            lead_in=one_line(item.lead_in),
            status=summary.status(item),
        )
        was_closest = is_closest
        name = summary.group_of(item)
        clauses = clauses if goes_on else []


def as_kept(quote: Quote, label: str) -> KeptQuote:
    is_cut_at_limit = quote.cuts != quote.variant.cuts
    wording = Variant(quote.wording, quote.cuts, quote.trims, "") if is_cut_at_limit else quote.variant
    return KeptQuote(sentence=quote.key, start=quote.start, wording=wording, label=label)


def _quoted(summary: Summary, quote: Quote) -> Line:
    place = summary.list_place(quote)
    text = one_line(marked(quote))
    start, end = quote.answer_span(text) or (len(text), len(text))
    resembled = summary.resembled(quote)
    entry = Entry(
        text=text,
        pieces=(text[:start], text[start:end], text[end:]),
        remarks=tuple(remarks(summary, quote)),
        is_right_to_left=is_right_to_left(quote.text),
        omitted_before=omission_mark(place.omits_before),
        omitted_after=omission_mark(place.omits_after),
        unit=f"({one_line(quote.unit)})" if quote.unit and not quote.row else "",
    )
    return Line(
        entry=entry,
        cited=(Cited.at(quote.document, quote.start, quote.end),),
        text=summary.with_omissions(quote, lead_in=True),
        agreeing=len(summary.agreeing(quote)),
        conflicts=tuple(_conflict(summary, each.other) for each in summary.disputes(quote)),
        hint=one_line(f"It resembles what was said before: “{resembled}”") if resembled else "",
    )


def _conflict(summary: Summary, other: Quote) -> Conflict:
    is_quoted = any(each.sentence == other.sentence for each in summary.sentences)
    quoted = Cited.at(other.document, other.start, other.end) if is_quoted else None
    return Conflict(remark=disputed_by(other), quoted=quoted)


def _stand_together(summary: Summary, quote: Quote, following: object) -> bool:
    if not isinstance(following, Quote):
        return False
    if summary.is_likely(quote) != summary.is_likely(following):  # an export may have one alone
        return False
    shares_lead_in = bool(quote.lead_in and following.lead_in) and not summary.list_place(following).opens
    return shares_lead_in or following.runs_on_from(quote)
