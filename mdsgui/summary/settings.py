"""Everything but the documents that a summary depends on."""

import base64
import datetime
import math
from fractions import Fraction
from typing import Self

from pydantic import NonNegativeInt, field_validator

from mdsgui.features.mode import Mode
from mdsgui.summary.models.model import Model
from mdsgui.summary.options import DEFAULT_WORDS, LONGEST_QUERY, MOST_WORDS, Order
from mdsgui.support.errors import MdsguiError
from mdsgui.support.stored import Fields, Value
from mdsgui.trimming.variant import Trim, Variant

ALL_LANGUAGES = "all"
DIGEST_BYTES = 6  # among a million known sentences, a new one passes for known once in 280 million
_USUAL_SHARE = Fraction(4, 5)  # leaves the search room to end on a whole sentence


def default_minimum(words: int) -> int:
    return math.ceil(words * _USUAL_SHARE)


class RowPlace(Value):
    """What tells equal rows apart."""

    under: tuple[str, ...] = ()  # its heading, caption, head lines and group
    start: int  # its offset, which decides between rows that are under the same


class SentenceKey(Value):
    """A sentence by its words, so that an edit follows it when its file changes or moves."""

    source: str
    text: str
    row: RowPlace | None = None  # if it is a table's row


class DocumentKey(Value):
    source: str
    digest: str  # a digest of its text, to know it again under another name
    cells_digest: str = ""  # for a table's row


class Correction(Value):
    """What the analyst says of a document. None leaves what was found."""

    document: DocumentKey
    title: str | None = None
    subject: str | None = None
    period: str | None = None


class Edit(Value):
    sentence: SentenceKey
    pinned: bool = False
    excluded: bool = False
    wording: Variant | None = None  # None leaves the trim level to the search


class KeptQuote(Value):
    sentence: SentenceKey
    start: int  # tells it from the same words elsewhere in its document
    wording: Variant
    label: str = ""  # the name that it stands under, if any
    is_closest: bool = False  # it was shown only for want of an answer
    is_likely: bool = False  # it is a closest passage that probably answers


class Kept(Value):
    """A section's quotes, in place of a search. Pins add to them, and exclusions take from them."""

    quotes: tuple[KeptQuote, ...]
    order: Order | None  # the setting under which they stand in this order


class Note(Value):
    """The analyst's own words."""

    after: SentenceKey | None = None  # None opens the section
    text: str


class DocumentPart(Value):
    source: str
    headings: tuple[str, ...]  # outermost first


class ThemeKey(Value):
    label: str
    sources: tuple[str, ...]


class Compared(Value):
    """The two editions that a section compares."""

    old: DocumentKey
    new: DocumentKey
    heading: str = ""  # if given, only the changes under this heading count


class Seen(Value):
    """The text that there was at a save, without any of its words."""

    sentences: str = ""  # their digests, joined, in base64
    locked: tuple[str, ...] = ()  # a digest of each locked document as a whole
    names: tuple[str, ...] = ()  # lasting names, which are all that a project of version 3 recorded

    def __bool__(self) -> bool:
        return bool(self.sentences or self.locked or self.names)

    @field_validator("sentences")
    @classmethod
    def _holds_whole_digests(cls, sentences: str) -> str:
        if len(base64.b64decode(sentences, validate=True)) % DIGEST_BYTES:
            raise ValueError("its digests are cut short")
        return sentences


class Scope(Value):
    """Which documents count, and how."""

    excluded_documents: tuple[DocumentKey, ...] = ()
    counted_separately: tuple[DocumentKey, ...] = ()  # these count apart, though they are copies or versions
    counted_once: tuple[DocumentKey, ...] = ()  # rows that count as copies, and not as separate voices
    part: DocumentPart | None = None  # if so, nothing else counts
    compared: Compared | None = None  # if so, only what changed between them does
    since: datetime.date | None = None
    until: datetime.date | None = None
    with_undated: bool = False  # matters only beside a date
    folder: str = ""  # the start of the sources that count
    theme: ThemeKey | None = None
    speaker: str = ""
    language: str = ""  # a code, or "all". With neither, a summary without a query keeps to the main one
    known: Seen = Seen()  # the text that is not to be repeated

    def widened(self) -> "Scope":
        """This scope with the analyst's ticks alone, and no other limit."""
        return Scope(
            excluded_documents=self.excluded_documents,
            counted_separately=self.counted_separately,
            counted_once=self.counted_once,
        )


class Method(Value):
    """How sentences are scored and chosen."""

    model: Model
    mode: Mode = Mode.ASTAR
    trim: Trim = Trim.SAFE
    cut_last: bool = False  # MDT only

    @property
    def active_mode(self) -> Mode:
        return self.model.mode_for(self.mode)

    @property
    def weights(self) -> dict[str, float]:
        return self.model.weights[self.active_mode]

    @property
    def keeps_context(self) -> bool:
        """Whether a sentence is quoted only with the one that it leans on. The papers do not ask it."""
        return self.weights.get("dangling", 0) < 0

    @property
    def answers_questions(self) -> bool:
        """Whether the summary is held to the question. The papers' presets only lean towards it."""
        return self.weights.get(self.active_mode.answer_feature, 0) > 0


class Section(Value):
    """One question, its length, and what the analyst did to its answer."""

    heading: str = ""
    is_heading_quoted: bool = False  # it was taken from the documents, and not typed
    query: str = ""
    declined: tuple[str, ...] = ()  # what was understood of the query, and the analyst removed
    words: int = DEFAULT_WORDS
    min_words: int | None = None
    order: Order = Order.STORY
    is_grid: bool = False  # it shows the project's grid, and no summary
    is_timeline: bool = False  # its quotes are the main dated events
    kept: Kept | None = None
    is_locked: bool = False  # nothing lets the search replace what is kept
    alternative: NonNegativeInt = 0  # which of A*'s best summaries
    edits: tuple[Edit, ...] = ()
    arrangement: tuple[SentenceKey, ...] = ()  # the analyst's own order
    dismissed: tuple[tuple[SentenceKey, SentenceKey], ...] = ()  # pairs that the analyst says do not conflict
    insertions: tuple[Note, ...] = ()  # notes do not count towards the word limit

    @property
    def title(self) -> str:
        kind = "Grid" if self.is_grid else "Timeline" if self.is_timeline else "Summary"
        return self.heading.strip() or self.query.strip() or kind

    @property
    def kept_quotes(self) -> tuple[KeptQuote, ...]:
        return self.kept.quotes if self.kept else ()

    @property
    def wanted(self) -> list[SentenceKey]:
        """What is to be quoted whatever the search finds."""
        excluded = {edit.sentence for edit in self.edits if edit.excluded}
        kept = (each.sentence for each in self.kept_quotes)
        return [
            *(key for key in kept if key not in excluded),
            *(edit.sentence for edit in self.edits if edit.pinned),
        ]

    @property
    def minimum(self) -> int:
        """An answer may be short, so only a summary without a query has a minimum by default."""
        if self.min_words is None and not self.query.strip():
            return default_minimum(self.words)
        return max(1, self.min_words or 0)

    def check(self) -> None:
        if not 1 <= self.words <= MOST_WORDS:
            raise MdsguiError(f"The word limit must be from 1 to {MOST_WORDS:,}, not {self.words:,}.")
        if self.min_words is not None and self.min_words < 0:
            raise MdsguiError(f"The minimum length cannot be negative ({self.min_words} words).")
        if self.minimum > self.words:
            raise MdsguiError(
                f"The minimum ({self.minimum} words) is above the maximum ({self.words} words)."
            )
        if len(self.query) > LONGEST_QUERY:
            raise MdsguiError(f"The query is longer than the limit of {LONGEST_QUERY:,} characters.")


class Settings(Value):
    """All of a section's settings, in three parts because they change at different times."""

    scope: Scope = Scope()
    method: Method
    section: Section = Section()

    @classmethod
    def of(cls, **fields: object) -> Self:
        parts = by_part(fields)
        return cls(
            scope=Scope(**parts["scope"]),
            method=Method(**parts["method"]),
            section=Section(**parts["section"]),
        )

    def with_fields(self, **fields: object) -> Self:
        changes = by_part(fields)
        return self.changed(**{name: part.changed(**changes[name]) for name, part in self if changes[name]})


def by_part(fields: Fields) -> dict[str, Fields]:
    """Each field under the part that declares it. An unknown one is left for the section to refuse."""
    scope = {name: value for name, value in fields.items() if name in Scope.model_fields}
    method = {name: value for name, value in fields.items() if name in Method.model_fields}
    section = {name: value for name, value in fields.items() if name not in scope and name not in method}
    return {"scope": scope, "method": method, "section": section}
