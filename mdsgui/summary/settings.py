"""Everything but the documents that a summary depends on."""

import math

from pydantic import NonNegativeInt

from mdsgui.features.mode import Mode
from mdsgui.summary.models.model import Model
from mdsgui.summary.options import DEFAULT_WORDS, LONGEST_QUERY, MOST_WORDS, Order
from mdsgui.support.errors import MdsguiError
from mdsgui.support.stored import Value
from mdsgui.trimming.variant import Trim, Variant


def default_minimum(words: int) -> int:
    return math.ceil(words * 4 / 5)


class SentenceKey(Value):
    """A sentence by its words, so that an edit follows it when its file changes or moves."""

    source: str
    text: str


class DocumentKey(Value):
    source: str
    digest: str  # of its text, to know it again under another name
    cells_digest: str = ""  # for a table's row


class Edit(Value):
    sentence: SentenceKey
    pinned: bool = False
    excluded: bool = False
    wording: Variant | None = None  # None leaves the trim level to the search


class Settings(Value):
    model: Model
    query: str = ""
    words: int = DEFAULT_WORDS
    min_words: int | None = None
    mode: Mode = Mode.ASTAR
    trim: Trim = Trim.SAFE
    order: Order = Order.STORY
    cut_last: bool = False  # MDT only
    alternative: NonNegativeInt = 0  # which of A*'s best summaries
    edits: tuple[Edit, ...] = ()
    excluded_documents: tuple[DocumentKey, ...] = ()
    counted_separately: tuple[DocumentKey, ...] = ()  # though they are copies or versions
    counted_once: tuple[DocumentKey, ...] = ()  # rows, which are otherwise separate voices
    arrangement: tuple[SentenceKey, ...] = ()  # the analyst's own order

    @property
    def minimum(self) -> int:
        return default_minimum(self.words) if self.min_words is None else max(1, self.min_words)

    @property
    def active_mode(self) -> Mode:
        return self.model.mode_for(self.mode)

    @property
    def weights(self) -> dict[str, float]:
        return self.model.weights[self.active_mode]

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
