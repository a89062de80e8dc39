"""All that a section shows. Nothing here needs a document or a model, so it reopens as it was approved."""

import json
from collections.abc import Mapping
from typing import Self

from mdsgui.briefs.shown.entry import Entry
from mdsgui.briefs.shown.named_sources import sources_in_sentence
from mdsgui.briefs.shown.plain import one_line
from mdsgui.briefs.shown.wording import about, place_of
from mdsgui.documents.document import Document
from mdsgui.summary.explain.status import Status
from mdsgui.summary.settings import Kept, KeptQuote, Note, Section
from mdsgui.support.stored import Value

UNSURE = "This is the closest passage, and may not answer the question."


class Source(Value):
    """A document as it is cited."""

    name: str
    about: str = ""  # for the list of sources
    title: str = ""
    subject: str = ""
    period: str = ""
    date: str = ""

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(
            name=document.source,
            about=about(document),
            title=document.title,
            subject=document.subject,
            period=document.period,
            date=document.stated_date,
        )

    @property
    def description(self) -> str:
        return one_line(f"{self.name} ({self.about})" if self.about else self.name)


class Seal(Value):
    """Tells whether a source is still what it was."""

    file: str  # the name of the file that holds it
    file_size: int
    file_digest: str  # empty if the file had already changed
    text_digest: str


class Cited(Value):
    source: Source
    start: int
    place: str = ""
    page: str = ""  # as printed, if it has pages
    seal: Seal | None = None  # once it is stored

    @classmethod
    def at(cls, document: Document, start: int, end: int) -> Self:
        page = document.place_at(start).removeprefix("p. ") if document.pages else ""
        return cls(source=Source.of(document), start=start, place=place_of(document, start, end), page=page)

    def numbered(self, numbers: Mapping[str, int]) -> str:
        return f"[{', '.join(filter(None, [str(numbers[self.source.name]), self.place]))}]"


class Conflict(Value):
    remark: str
    quoted: Cited | None = None  # if the other side is a quote of the same section


class Line(Value):
    """A quote, or else a note."""

    entry: Entry  # has no citation yet, since the number depends on the sections before
    note: Note | None = None
    quote: KeptQuote | None = None
    cited: tuple[Cited, ...] = ()  # a change cites both its sides
    text: str = ""  # in one line, for a spreadsheet or a screen reader
    whereabouts: str = ""  # always set, even if the entry leaves it to the next quote
    lead_in: str = ""  # always set, even if an earlier entry prints it
    status: Status = Status.CHOSEN
    agreeing: int = 0
    conflicts: tuple[Conflict, ...] = ()
    hint: str = ""  # for the analyst alone
    warning: str = ""  # says that the source has changed or gone
    as_json: str = ""  # once it is stored

    @classmethod
    def of_note(cls, note: Note) -> Self:
        return cls(entry=Entry(text=one_line(note.text)), note=note)

    @property
    def named_sources(self) -> set[str]:
        """The sources that it cites and, once it is stored, every other one that its JSON names."""
        cited = {each.source.name for each in self.cited}
        return cited | sources_in_sentence(json.loads(self.as_json)) if self.as_json else cited

    @property
    def standalone(self) -> Self:
        """The line with its own lead-in, name and whereabouts, for when its neighbours have changed."""
        label = self.quote.label if self.quote else ""
        entry = self.entry.changed(
            whereabouts=self.whereabouts, lead_in=self.lead_in, continues_table=False, name=one_line(label)
        )
        return self.changed(entry=entry)

    def for_window(self, numbers: Mapping[str, int]) -> Entry:
        """The entry without remarks on disputes, which the window shows as a flag."""
        return self._numbered(numbers, self.hint)

    def for_analyst(self, numbers: Mapping[str, int]) -> Entry:
        return self._numbered(numbers, self.hint, *self._disputes(numbers))

    def for_reader(self, numbers: Mapping[str, int]) -> Entry:
        """The entry for an export. An unsure passage of several quotes has its warning after the last."""
        is_unsure = self.quote and self.quote.is_likely and (self.entry.whereabouts or not self.whereabouts)
        return self._numbered(numbers, *self._disputes(numbers), UNSURE if is_unsure else "").changed(
            label=""
        )

    def _disputes(self, numbers: Mapping[str, int]) -> list[str]:
        return [
            f"Disputed by the quote from {each.quoted.numbered(numbers)}."
            if each.quoted and each.quoted.source.name in numbers
            else each.remark
            for each in self.conflicts
        ]

    def _numbered(self, numbers: Mapping[str, int], *remarks: str) -> Entry:
        entry = self.entry.citing(" → ".join(each.numbered(numbers) for each in self.cited))
        return entry.changed(remarks=tuple(filter(None, [self.warning, *entry.remarks, *remarks])))


class Unread(Value):
    source: str
    reason: str


class Shown(Value):
    heading: str
    scope_note: str = ""
    caveat: str = ""  # for the analyst
    preface: str = ""  # for the reader
    is_unanswered: bool = False
    lines: tuple[Line, ...] = ()
    unread: tuple[Unread, ...] = ()
    as_json: str = ""  # the section's JSON once it is stored, without the sentences, which the lines have
    named: tuple[str, ...] = ()  # every source that it holds any words of, once it is stored
    is_edited: bool = False  # if so, the record serves only for quotes that the documents no longer have

    @property
    def quotes(self) -> list[KeptQuote]:
        return [line.quote for line in self.lines if line.quote]

    def as_kept(self, section: Section) -> Kept:
        return Kept(quotes=tuple(self.quotes), order=None if section.arrangement else section.order)
