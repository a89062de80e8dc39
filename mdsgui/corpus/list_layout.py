"""How quoted list items stand together: where a lead-in is shown, and where items are left out."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.document import PROSE, Document, Span


class ListPlace(NamedTuple):
    """What is shown around one quote."""

    opens: bool = False  # its lead-in stands above it
    omits_before: int = 0  # how many items are left out before it
    omits_after: int = 0


class _Paragraph(NamedTuple):
    """The block that holds a quote, with the blocks that introduce it, innermost first."""

    document: Document
    number: int
    lead_ins: tuple[int, ...]

    @classmethod
    def at(cls, document: Document, offset: int) -> "_Paragraph":
        def number_at(offset: int) -> int:
            return bisect_right(document.blocks, offset, key=lambda block: block.start) - 1

        lead_ins: list[Span] = []
        while lead_in := document.outline.lead_ins.at(lead_ins[-1].start if lead_ins else offset):
            lead_ins.append(lead_in)
        return cls(document, number_at(offset), tuple(number_at(each.end - 1) for each in lead_ins))

    def is_listed_with(self, other: "_Paragraph") -> bool:
        is_item = bool(self.lead_ins) and self.document is other.document
        return is_item and self.lead_ins[-1:] == other.lead_ins[-1:]

    def omitted(self, step: int, shown: Container[int]) -> set[int]:
        """The items from here to a shown one, in the outermost list with the lists within it."""
        blocks = self.document.blocks
        items = set()
        for number in range(self.number + step, len(blocks) if step > 0 else -1, step):
            if blocks[number].kind in PROSE and number not in self.lead_ins[:-1]:
                if number in shown or not self.is_listed_with(self.at(self.document, blocks[number].start)):
                    break
                items.add(number)
        return items


class Quoted(NamedTuple):
    document: Document
    end: int
    starts_item: bool


def lay_out(quotes: Sequence[Quoted]) -> list[ListPlace]:
    """A place for each quote, in the order in which they are shown."""
    paragraphs = [_Paragraph.at(quote.document, quote.end - 1) for quote in quotes]
    places = [ListPlace()] * len(quotes)
    for run in _runs(quotes, paragraphs):
        shown = {each for at in run for each in (paragraphs[at].number, *paragraphs[at].lead_ins)}
        later_gap: set[int] = set()
        for at in reversed(run):
            own = paragraphs[at]
            is_item_end = at == run[-1] or paragraphs[at + 1].number != own.number
            after = own.omitted(1, shown) if is_item_end else set()
            if later_gap:  # one mark serves for both
                places[at + 1] = places[at + 1]._replace(omits_before=len(later_gap | after))
                after = set()
            later_gap = own.omitted(-1, shown) if quotes[at].starts_item else set()
            follows_sibling = at != run[0] and paragraphs[at - 1].lead_ins == own.lead_ins
            is_introduced = follows_sibling or (at > 0 and _introduces(quotes[at - 1], own))
            places[at] = ListPlace(quotes[at].starts_item and not is_introduced, len(later_gap), len(after))
    return places


def _introduces(quote: Quoted, item: _Paragraph) -> bool:
    """Whether the quote is the item's whole lead-in."""
    is_lead_in = quote.document is item.document and quote.end == item.document.blocks[item.lead_ins[0]].end
    return is_lead_in and len(item.lead_ins) == 1


def _runs(quotes: Sequence[Quoted], paragraphs: Sequence[_Paragraph]) -> Iterator[list[int]]:
    """Quotes in a row that read as one list. A later sentence of an item belongs only after its item."""
    run: list[int] = []
    for at, (quote, own) in enumerate(zip(quotes, paragraphs, strict=True)):
        before = paragraphs[at - 1]
        if run and own.is_listed_with(before) and (quote.starts_item or own.number == before.number):
            run.append(at)
            continue
        if run:
            yield run
        run = [at] if quote.starts_item else []
    if run:
        yield run
