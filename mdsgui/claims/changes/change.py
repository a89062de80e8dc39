"""One change: a passage on either side or on both, with the words that differ."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from mdsgui.corpus.units import row_in_words
from mdsgui.documents.document import Document, Kind
from mdsgui.documents.table import Row, Table
from mdsgui.language.bare_wordings import bare_wordings

_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[^\s\p{Han}\p{Hiragana}\p{Katakana}]+")
_LONGEST_BRIDGE = 4  # letters; "the" between two changes only chops them up

Stretch = tuple[int, int]
Form = Callable[[str], str]


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    REWORDED = "reworded"

    @property
    def label(self) -> str:
        return f"{self.capitalize()}:"


class EditionPassage(NamedTuple):
    """A sentence, list item, row or heading."""

    document: Document
    start: int
    end: int
    kind: Kind
    numbering: int = 0  # the length of the number that it opens on, which is not compared

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end].replace("\n", " ")

    @property
    def first_line(self) -> str:
        """A passage has several lines if it joins blocks that the other edition has as one sentence."""
        return self.document.text[self.start : self.end].partition("\n")[0]

    @property
    def row(self) -> Row | None:
        row = self.document.row_at(self.start) if self.kind is Kind.TABLE else None
        return row if row and self.first_line == self.text else None

    @property
    def wording(self) -> str:
        """The text to compare. A row has its heads, since a new year moves figures along, but no unit."""
        row = self.row
        return row_in_words(row._replace(table=Table())) if row and row.is_paired else self.text

    @property
    def headings(self) -> tuple[str, ...]:
        return self.document.headings_at(self.start)


class Piece(NamedTuple):
    """A part of the two passages read as one. It was kept, or else added or removed."""

    text: str
    change: ChangeKind | None


class Redline(NamedTuple):
    """A change's words, without the documents that they come from."""

    kind: ChangeKind
    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        return f"{self.kind.label} {self.written()}"

    def written(
        self, plain: Form = str, removed: Form = "[-{}-]".format, added: Form = "{{+{}+}}".format
    ) -> str:
        """The pieces as one text, each passed through its form. The defaults mark them as wdiff does."""
        forms: dict[ChangeKind | None, Form] = {
            None: str,
            ChangeKind.REMOVED: removed,
            ChangeKind.ADDED: added,
        }
        return " ".join(forms[change](plain(text)) for text, change in self.pieces)


@dataclass(frozen=True, eq=False)
class Change:
    old: EditionPassage | None
    new: EditionPassage | None
    is_date_roll: bool = False  # it only moves dates on to the new edition's year

    @property
    def kind(self) -> ChangeKind:
        return ChangeKind.REMOVED if not self.new else ChangeKind.REWORDED if self.old else ChangeKind.ADDED

    @property
    def passage(self) -> EditionPassage:
        """The new passage, or the old one if it was removed."""
        passage = self.new or self.old
        assert passage
        return passage

    @property
    def differing(self) -> list[tuple[Stretch, Stretch]]:
        """The words that went and those that came in their place, within each passage's text."""
        return self._differing(*(side.text if side else "" for side in (self.old, self.new)))

    def _differing(self, old: str, new: str) -> list[tuple[Stretch, Stretch]]:
        if not (self.old and self.new):
            return [((0, len(old)), (0, len(new)))]
        (old_words, old_keys), (new_words, new_keys) = (
            _words(old, self.old.numbering),
            _words(new, self.new.numbering),
        )
        if not self.new.row:  # so that no full stop is left in the middle
            old_keys[-1] += b" "
            new_keys[-1] += b" "
        if old_keys == new_keys:  # only a comma tells them apart, or a unit's capital as in "5 MW"
            old_keys, new_keys = (
                [text[slice(*word)].encode() for word in words]
                for text, words in ((old, old_words), (new, new_words))
            )
        runs: list[list[int]] = []
        for step in Indel.opcodes(old_keys, new_keys):
            if step.tag == "equal":
                continue
            if runs and sum(map(len, old_keys[runs[-1][1] : step.src_start])) < _LONGEST_BRIDGE:
                runs[-1][1], runs[-1][3] = step.src_end, step.dest_end
            else:
                runs.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
        real = [
            run for run in runs if _joined(old_keys[run[0] : run[1]]) != _joined(new_keys[run[2] : run[3]])
        ]
        return [(_stretch(old_words, *run[:2]), _stretch(new_words, *run[2:])) for run in real or runs]

    def words(self, kind: ChangeKind) -> str:
        """The words that were added, or those that were removed."""
        return " ".join(piece.text for piece in self.pieces if piece.change is kind)

    @cached_property
    def pieces(self) -> list[Piece]:
        old, new = (side.wording if side else "" for side in (self.old, self.new))
        pieces = []
        done = 0
        for went, came in self._differing(old, new):
            pieces += [
                Piece(new[done : came[0]].strip(), None),
                Piece(old[slice(*went)], ChangeKind.REMOVED),
                Piece(new[slice(*came)], ChangeKind.ADDED),
            ]
            done = came[1]
        return [piece for piece in (*pieces, Piece(new[done:].strip(), None)) if piece.text]

    @property
    def redline(self) -> Redline:
        return Redline(self.kind, tuple(self.pieces))


def _words(text: str, numbering: int) -> tuple[list[Stretch], list[bytes]]:
    found = list(_WORD.finditer(text, pos=numbering))
    return [word.span() for word in found], bare_wordings([word[0] for word in found])


def _joined(keys: list[bytes]) -> bytes:
    return b"".join(keys).replace(b" ", b"")


def _stretch(words: list[Stretch], first: int, end: int) -> Stretch:
    if first < end:
        return words[first][0], words[end - 1][1]
    place = words[first][0] if first < len(words) else words[-1][1]
    return place, place
