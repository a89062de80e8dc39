"""Wrapped lines back into one, with "op-/posite" rejoined and "well-/known" left its hyphen."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.structure.language_id import identify_language

_HEAD = re.compile(r"([\w-]*-)?([^\W\d_]+)[-‐]$")
_TAIL = re.compile(r"([^\W\d_]+)(-?)")
_WRAP = re.compile(r"\b([^\W\d_]++)[-‐]\s++([^\W\d_]+)")
_SUSPENDED = {"and", "or", "und", "oder"}  # "pre- and post-war"
_PREFIXES = {"so", "self", "non", "anti"}
_LONGEST_HEAD = 60  # characters, which bounds the search in a line with no spaces
_ENOUGH_TO_TELL = 3000  # characters, in which a document that hyphenates has done so
_SHORTEST_PART = 3  # letters; any two pass for a word

# Zipf frequencies: 3 is once in a million words, and each step of 1 is ten times as often.
_KNOWN = 1.5  # rarer than this, the joined form is no word
_COMMON = 3.3  # commoner than this, the joined form is a word
# How common both halves must be to count as words. A chain or a prefix is itself a sign of a compound.
_PART = 2.8
_CHAINED_PART = 2.5
_SHORT_PART = 4.8
# Lists of words hold misspellings such as "longterm", but this far below their parts.
_MISSPELLING_DROP = 2
_CHAINED_MISSPELLING_DROP = 3.5


class LineJoiner:
    """Mends hyphens by the spelling that the document uses elsewhere, or else by English frequencies."""

    def __init__(self, whole_text: str) -> None:
        self._whole_text = whole_text

    def join(self, lines: Sequence[str]) -> str:
        return "".join(self.pieces(lines))

    def pieces(self, lines: Sequence[str]) -> list[str]:
        """Each line as it stands in the joined text."""
        parts = []
        for line, following in pairwise(lines):
            last = line[-1]
            if last in "-‐" and line[-2:-1].isalnum():
                parts.append(self._mend(line, following))
            elif last == "/" and "://" in line.rpartition(" ")[2] and following.partition(" ")[0].isalpha():
                parts.append(line + " ")  # the address was whole
            elif last == "\xad" or (last in "—–/@" and line[-2:-1] != " ") or _is_spaceless(last):
                parts.append(line)
            else:
                parts.append(line + " ")
        return [*parts, lines[-1]]

    def _mend(self, line: str, following: str) -> str:
        head = _HEAD.search(line.rpartition(" ")[2][-_LONGEST_HEAD:])
        tail = _TAIL.match(following)
        if not (head and tail) or (tail[1][0].isupper() != head[2][-1].isupper()):
            return line
        left = head[2].lower()
        right = tail[1].lower()
        if not self._is_compound(left, right, in_chain=bool(head[1] or tail[2])):
            return line[:-1]
        return line + " " if right in _SUSPENDED and not tail[2] else line

    def _is_compound(self, left: str, right: str, in_chain: bool) -> bool:
        if f"{left}-{right}" in self._words:
            return True
        if left + right in self._words:
            return False
        if not self._is_english:
            return in_chain or right in _SUSPENDED
        is_two_words = _rarer_part(left, right) > _PART
        return (is_two_words and self._never_breaks_words) or _is_usually_compound(left, right, in_chain)

    @cached_property
    def _never_breaks_words(self) -> bool:
        """In a document that is seen not to hyphenate, the hyphen of "re-/sign" is the author's own."""
        wraps = (found.groups() for found in _WRAP.finditer(self._whole_text))
        has_break = any(_rarer_part(left, right) <= _PART < _zipf(left + right) for left, right in wraps)
        return not has_break and len(self._whole_text) >= _ENOUGH_TO_TELL

    @cached_property
    def _is_english(self) -> bool:
        return identify_language(self._whole_text) == "en"

    @cached_property
    def _words(self) -> frozenset[str]:
        text = self._whole_text.lower()
        for mark in '.,;:!?()"“”':  # many times faster than stripping each word
            text = text.replace(mark, " ")
        return word_set(text)


def _zipf(word: str) -> float:
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")


def _rarer_part(left: str, right: str) -> float:
    return min(_zipf(left), _zipf(right))


def _is_usually_compound(left: str, right: str, in_chain: bool) -> bool:
    whole = _zipf(left + right)
    rarer_part = _rarer_part(left, right)
    if in_chain or left in _PREFIXES:
        return rarer_part > _CHAINED_PART and whole < max(_COMMON, rarer_part - _CHAINED_MISSPELLING_DROP)
    if len(left) > 1 and min(len(left), len(right)) < _SHORTEST_PART:
        return rarer_part > _SHORT_PART and whole < _KNOWN
    return rarer_part > _PART and whole < max(_KNOWN, min(_COMMON, rarer_part - _MISSPELLING_DROP))


def _is_spaceless(character: str) -> bool:
    """Chinese and Japanese put no space where a line wraps."""
    return "\u3000" <= character <= "\u9fff" or "\uff00" <= character <= "\uff65"
