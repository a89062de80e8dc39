"""A sentence part-way through trimming: removes words with their commas, and repairs the seams."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import ends_subject, is_word
from mdsgui.trimming.quotations import splits_quotation
from mdsgui.trimming.variant import Cut, Variant

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

MIN_WORDS = 4  # fewer seldom make a sentence that says anything
_SEPARATORS = frozenset({",", ";", ":", "—", "–", "--", "-"})
_CLOSERS = frozenset(".!?)]…")
_ENDS_SENTENCE = re.compile(r"[.!?…][\"”’')\]]*$")


class Draft:
    def __init__(self, text: str, doc: Doc) -> None:
        self._text = text
        self._kept = [token for token in doc if not token.is_space]
        self._cuts: list[Cut] = []
        self._trims = 0

    def remove(self, span: Span, rule: str) -> Variant | None:
        """The next stage, or None, with nothing changed, if the span is gone already or cannot go."""
        before = [token for token in self._kept if token.i < span.start]
        after = [token for token in self._kept if token.i >= span.end]
        if not any(map(is_word, self._between(before, after))):
            return None
        _drop_separators(before, after)
        if before and before[-1].tag_ == "CC" and not (after and is_word(after[0])):
            return None  # "and" would be left with nothing to join
        removed = self._between(before, after)
        start = removed[0].idx
        end = removed[-1].idx + len(removed[-1])
        if splits_quotation(self._text, start, end) or not _brackets_match(self._text[start:end]):
            return None
        cuts = sorted([*self._cuts, *self._around_earlier_cuts(start, end, rule)])
        text = render(self._text, cuts)
        if not is_long_enough(text):
            return None
        self._kept = before + after
        self._cuts = cuts
        self._trims += 1
        return Variant(text, tuple(cuts), self._trims, rule)

    def _between(self, before: list[Token], after: list[Token]) -> list[Token]:
        return self._kept[len(before) : len(self._kept) - len(after)]

    def _around_earlier_cuts(self, start: int, end: int, rule: str) -> list[Cut]:
        earlier = [cut for cut in self._cuts if start < cut.start < end]
        return [Cut(*gap, rule) for gap in _gaps(earlier, start, end) if self._text[slice(*gap)].strip()]


def is_long_enough(text: str) -> bool:
    return sum(any(map(str.isalnum, word)) for word in text.split()) >= MIN_WORDS


def _gaps(cuts: list[Cut], start: int, end: int) -> list[tuple[int, int]]:
    starts = [start, *(cut.end for cut in cuts)]
    ends = [*(cut.start for cut in cuts), end]
    return list(zip(starts, ends, strict=True))


def _drop_separators(before: list[Token], after: list[Token]) -> None:
    """Take away the commas and dashes that only set off the words removed from between these two."""
    opened = bool(before) and before[-1].text in _SEPARATORS
    closed = bool(after) and after[0].text in _SEPARATORS
    if not before or before[-1].text in ("(", "["):
        if closed:
            del after[0]
    elif not after or after[0].text[0] in _CLOSERS:
        if opened:
            before.pop()
    elif opened and closed:
        paired = before[-1].text == after[0].text
        if before[-1].text != "," and after[0].text == ",":
            del after[0]
            return
        before.pop()
        if paired and before and len(after) > 1 and _run_together(before, after[1]):
            del after[0]


def _run_together(before: list[Token], following: Token) -> bool:
    """Whether no comma belongs between the last kept word and the following one."""
    last = before[-1]
    if subject := ends_subject(last, following):
        inside = [token for token in before if token.i >= subject.left_edge.i and token.text == ","]
        return not inside or last.dep_ == "conj"  # else the comma also closes an earlier aside
    if following.dep_ == "cc":
        return following.head == last and last.tag_.startswith("NN")
    governs = last == following.head and last.tag_.startswith("V")
    return governs or last.dep_ in ("aux", "auxpass", "mark", "cc") or following.tag_ == "TO"


def _brackets_match(text: str) -> bool:
    return text.count("(") == text.count(")") and text.count("[") == text.count("]")


def render(original: str, cuts: list[Cut]) -> str:
    text = ""
    for start, end in _gaps(cuts, 0, len(original)):
        piece = original[start:end]
        if words := piece.strip():
            apart = piece[0].isspace() or piece[0].isalnum()
            hugs = words[0] in _CLOSERS or words[0] in ",;:" or text.endswith(("(", "["))
            if text and apart and not hugs:
                text += " "
            text += words
    lost_opening = not original[: cuts[0].start].strip()
    if lost_opening and not original.lstrip()[0].islower():
        text = _capitalised(text)
    lost_ending = not any(map(str.isalnum, original[cuts[-1].end :]))
    if lost_ending and _ENDS_SENTENCE.search(original.rstrip()):
        text = _with_one_stop(text)
    return text


def _capitalised(text: str) -> str:
    """Capitalises the first letter, except in a word such as "iPhone"."""
    return re.sub(r"^(\W*)([^\W\d_])(?![A-Z])", lambda first: first[1] + first[2].upper(), text)


def _with_one_stop(text: str) -> str:
    text = re.sub(r",([\"”’']+)\.?$", r".\1", text)  # a quotation's closing comma
    text = re.sub(r"(?<=[^.][.!?])([\"”’']*)\.$", r"\1", text)  # a second stop, as after "U.S."
    return text if _ENDS_SENTENCE.search(text) else text + "."
