"""What the window and every export print for one quote or note."""

from collections.abc import Callable, Iterable, Sequence

from mdsgui.briefs.shown.plain import one_line, with_answer_marked
from mdsgui.briefs.shown.quoted_tables import QuotedTable
from mdsgui.claims.changes.change import Form, Redline
from mdsgui.support.stored import Value


class Entry(Value):
    text: str
    citation: str = ""  # the analyst's note has none
    lead_in: str = ""  # to stand above it, if it is the first of some list items
    is_item: bool = False
    whereabouts: str = ""  # left out where the next quote goes on from it
    remarks: tuple[str, ...] = ()  # not quotes: the brief's own words about it
    is_right_to_left: bool = False
    omitted_before: str = ""  # the mark for the items of its list that are left out there
    omitted_after: str = ""
    pieces: tuple[str, str, str] = ("", "", "")  # `text` before, of and after the words that answer
    is_only_closest: bool = False
    label: str = ""  # to stand above it
    unit: str = ""  # of a sentence's figures, in brackets
    table: QuotedTable | None = None  # a row's, with its own line alone
    continues_table: bool = False  # that of the entry before
    name: str = ""  # to stand above it, where a question was put to each in turn
    change: Redline | None = None  # if so, its words are those of the change

    def written(
        self, plain: Callable[[str], str], answering: Callable[[str], str], redline: Sequence[Form] = ()
    ) -> str:
        """`redline` has the format's marks for removed words and for added ones."""
        if self.change:
            words = self.change.written(lambda text: plain(one_line(text)), *redline)
            return f"{self.change.kind.label} {words}"
        return with_answer_marked(self.pieces, plain, answering)

    def among_omissions(self, quote: str, omission: Callable[[str], str]) -> list[str]:
        """Its line, with a line for the items that are left out on either side."""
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
