"""Each list item's lead-in, without which "Store fuel on the pier" may say the opposite of its source."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.document import Document, Span


class ListItem(NamedTuple):
    """The list item that a sentence stands in. Sentences are given by number."""

    lead_in: str  # both lead-ins, if the list is within another
    first: int  # the item's first sentence
    introduction: int | None  # the outer lead-in's sentence, unless that is a heading

    def moved(self, by: int) -> "ListItem":
        return ListItem(
            self.lead_in, self.first + by, None if self.introduction is None else self.introduction + by
        )


def list_items(document: Document, sentences: Sequence[Span]) -> Iterator[tuple[int, ListItem]]:
    lead_ins = document.outline.lead_ins
    known: dict[Span, tuple[str, int | None]] = {}

    def lead_in(block: Span) -> tuple[str, int | None]:
        """The block's last sentence, after its own lead-in if the block is an item too."""
        if block not in known:
            last = bisect_left(sentences, (block.end,)) - 1
            is_sentence = last >= 0 and sentences[last].start >= block.start
            own = document.text[sentences[last].start if is_sentence else block.start : block.end]
            known[block] = own, last if is_sentence else None
            if outer := lead_ins.at(block.start):
                text, introduction = lead_in(outer)
                known[block] = f"{text} {own}", introduction
        return known[block]

    first = 0
    for number, span in enumerate(sentences if lead_ins.starts else ()):
        if not number or "\n" in document.text[sentences[number - 1].end : span.start]:
            first = number
        if block := lead_ins.at(span.start):
            text, introduction = lead_in(block)
            yield number, ListItem(text, first, introduction)
