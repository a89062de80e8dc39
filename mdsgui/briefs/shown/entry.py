"""What the window and every export print for one quote or note."""

from collections.abc import Callable, Iterable, Sequence

from mdsgui.briefs.shown.plain import one_line, with_answer_marked
from mdsgui.briefs.shown.quoted_tables import QuotedTable
from mdsgui.claims.changes.change import Form, Redline
from mdsgui.support.stored import Value


class Entry(Value):
    text: str
    citation: str = ""  # the analyst's note has none
    lead_in: str = ""  # printed above the first of a run of list items
    is_item: bool = False
    whereabouts: str = ""  # empty if the next quote goes on from this one
    remarks: tuple[str, ...] = ()  # the brief's own words about the quote
    is_right_to_left: bool = False
    omitted_before: str = ""  # the mark for the items of its list that are left out there
    omitted_after: str = ""
    pieces: tuple[str, str, str] = ("", "", "")  # `text` before, of and after the words that answer
    is_only_closest: bool = False
    label: str = ""  # printed above the first of the closest passages
    unit: str = ""  # the unit of a sentence's figures, in brackets
    table: QuotedTable | None = None  # for a table's row, a table with only that row
    continues_table: bool = False  # the row belongs to the table of the entry before
    name: str = ""  # whom a question that was put to each in turn is answered for, printed above
    change: Redline | None = None  # if set, it is printed in place of `text`

    def written(
        self, plain: Callable[[str], str], answering: Callable[[str], str], redline: Sequence[Form] = ()
    ) -> str:
        """The text in some format. `redline` has that format's marks for removed and for added words."""
        if self.change:
            words = self.change.written(lambda text: plain(one_line(text)), *redline)
            return f"{self.change.kind.label} {words}"
        return with_answer_marked(self.pieces, plain, answering)

    def among_omissions(self, quote: str, omission: Callable[[str], str]) -> list[str]:
        """The quote's line, with a line for the list items that are left out on either side."""
        before, after = (
            [omission(mark)] if mark else [] for mark in (self.omitted_before, self.omitted_after)
        )
        return [*before, quote, *after]

    def citing(self, citation: str) -> "Entry":
        table = self.table and self.table._replace(lines=(self.table.lines[0]._replace(citation=citation),))
        return self.changed(citation=citation, table=table)


def with_tables_whole(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each table, with all its lines."""
    whole: list[Entry] = []
    for entry in entries:
        if entry.continues_table and entry.table and (begun := whole[-1].table):
            table = begun._replace(lines=begun.lines + entry.table.lines)
            whole[-1] = whole[-1].changed(table=table, whereabouts=entry.whereabouts)
        else:
            whole.append(entry)
    return whole
