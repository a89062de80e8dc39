"""Sentences that follow one from another in time, and so do not conflict: amendments and running counts."""

import re
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mdsgui.claims.differences import differences, particulars_of
from mdsgui.claims.judge import CASUALTIES, overlap
from mdsgui.claims.neighbours import nearest_by_words
from mdsgui.corpus.index import Index
from mdsgui.language.english.vocabulary import any_of, whole_words
from mdsgui.language.quantities import Figure
from mdsgui.language.words import terms_of

_COMPARED = 12
_AMENDING = re.compile(r"(?i)(?<![a-z])(?:amendments?|addend(?:um|a)|variation|rider|errat(?:um|a))(?![a-z])")
_CHANGED = any_of(
    "amended replaced deleted varied revised changed extended increased reduced superseded revoked"
)
_CHANGES = whole_words(
    rf"(?:is|are|shall_be)_(?:hereby_|now_)?{_CHANGED} substitut\w+ instead_of in_place_of"
)
_CITED = re.compile(r"(?i)\b(?:clause|section|rule|article|paragraph) (\d+(?:\.\d+)*(?:\(\w+\))*)")
_RUNNING = whole_words(
    r"""toll total so_far to_date now
    (?:risen|rose|rises|climb\w+|grown|grew|increased|revised|brings?)_(?:\w+_){0,3}to"""
)
_OF_A_PART = whole_words(r"alone among of_(?:them|those|these|the_(?:dead|victims|injured|deaths|cases))")
_OF_THE_WHOLE = whole_words("across nationwide worldwide overall altogether in_all in_total")
_WHERE = re.compile(r"\b(?:in|at|near) (?:the )?(?:\w+ of )?$")
_SAME_WORDS = 0.6  # of the shorter sentence's content words
_SOME_WORDS = 0.3
_SAME_STORY = 0.12  # the cosine of two documents


class Turn(StrEnum):
    """What the other sentence is to this one."""

    AMENDMENT = "amendment"
    AMENDED = "amended"
    LATER = "later"
    EARLIER = "earlier"


class Sequel(NamedTuple):
    sentence: int
    turn: Turn


class Sequels:
    """Finds a sentence's amendments and running counts. It uses no model, so that it can steer a search."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._has_dates = len({each.date for each in index.documents} - {None}) > 1
        self._amendments: dict[int, list[Sequel]] = {}
        self._counts: dict[int, list[Sequel]] = {}

    @cached_property
    def _is_amending(self) -> np.ndarray:
        names = (f"{each.title} {each.source.rpartition('/')[2]}" for each in self._index.documents)
        return np.array([bool(_AMENDING.search(name)) for name in names], bool)

    def of(self, sentence: int) -> list[Sequel]:
        """Amendments, and then one count for each other day, the latest first."""
        if sentence not in self._counts:
            self._counts[sentence] = self._find_counts(sentence)
        return [*self.amendments(sentence), *self._counts[sentence]]

    def amendments(self, sentence: int) -> list[Sequel]:
        if sentence not in self._amendments:
            self._amendments[sentence] = self._find_amendments(sentence)
        return self._amendments[sentence]

    def are_joined(self, one: int, other: int) -> bool:
        return self._amends(one, other) or self._amends(other, one) or bool(self._count_turn(one, other))

    def _find_amendments(self, sentence: int) -> list[Sequel]:
        index = self._index
        if not self._is_amending.any():
            return []
        is_amending = self._is_amending[index.document_of]
        among = None if is_amending[sentence] else is_amending
        near = dict.fromkeys(
            [*self._by_clause(sentence), *nearest_by_words(index, sentence, _COMPARED, among)]
        )
        amended = [Sequel(each, Turn.AMENDED) for each in near if self._amends(sentence, each)]
        return [
            *(Sequel(each, Turn.AMENDMENT) for each in near if self._amends(each, sentence)),
            *amended[:1],
        ]

    def _by_clause(self, sentence: int) -> list[int]:
        """The sentences that cite this one's clause, or whose clause it cites."""
        index = self._index
        cited = _CITED.findall(index.sentences.texts[sentence])
        if self._is_amending[index.document_of[sentence]]:
            numbered = [
                at for at, each in enumerate(index.documents) if set(cited) & set(each.outline.clauses.values)
            ]
            others = np.isin(index.document_of, numbered)
        else:
            others = self._is_amending[index.document_of] & bool(self._clause(sentence))
        found = np.flatnonzero(others & index.comparable_with(sentence)).tolist()
        return [each for each in found if self._cites(sentence, each) or self._cites(each, sentence)]

    def _clause(self, sentence: int) -> str:
        index = self._index
        return index.document_at(sentence).clause_at(index.spans[sentence].start)

    def _cites(self, one: int, other: int) -> bool:
        return self._clause(other) in _CITED.findall(self._index.sentences.texts[one])

    def _amends(self, later: int, earlier: int) -> bool:
        index = self._index
        new, old = index.document_of[[later, earlier]].tolist()
        if not self._is_amending[new] or new == old:
            return False
        if self._is_amending[old]:
            days = [(index.documents[each].stated_date, each) for each in (new, old)]
            if days[0] < days[1]:
                return False
        change, rule = (index.sentences.texts[each] for each in (later, earlier))
        if _CHANGES.search(change):
            return self._cites(later, earlier) or overlap(change, rule) >= _SOME_WORDS
        return overlap(change, rule) >= _SAME_WORDS and bool(differences(change, rule))

    def _find_counts(self, sentence: int) -> list[Sequel]:
        index = self._index
        if not (
            self._has_dates and index.is_english[sentence] and _counts_in(index.sentences.texts[sentence])
        ):
            return []
        by_day = {}
        for other in reversed(nearest_by_words(index, sentence, _COMPARED)):
            if turn := self._count_turn(sentence, other):
                by_day[index.document_at(other).stated_date] = Sequel(other, turn)
        return [by_day[day] for day in sorted(by_day, reverse=True)]

    def _count_turn(self, sentence: int, other: int) -> Turn | None:
        index = self._index
        numbers = index.document_of[[sentence, other]].tolist()
        own_day, other_day = (index.documents[each].date for each in numbers)
        if not (own_day and other_day) or own_day == other_day:
            return None
        in_order = (other, sentence) if own_day > other_day else (sentence, other)
        old, new = (index.sentences.texts[each] for each in in_order)
        pair = _differing_counts(old, new)
        if not pair or is_part_and_whole(index, sentence, other) or _have_other_places(old, new):
            return None
        is_toll = pair[0].unit in CASUALTIES
        shared = overlap(old, new)
        if _RUNNING.search(new):
            is_one = is_toll or (shared >= _SOME_WORDS and pair[1].value > pair[0].value)
        else:
            is_one = is_toll and shared >= _SAME_WORDS
        if not (is_one and (shared >= _SAME_WORDS or index.document_cosines(numbers)[0, 1] >= _SAME_STORY)):
            return None
        return Turn.LATER if other_day > own_day else Turn.EARLIER


def is_part_and_whole(index: Index, one: int, other: int) -> bool:
    """Whether one count is part of the other. One city's toll does not dispute the country's."""
    texts = index.sentences.texts
    if not (pair := _differing_counts(texts[one], texts[other])):
        return False
    part, whole = (one, other) if pair[0].value < pair[1].value else (other, one)
    if _OF_A_PART.search(texts[part]) and not _OF_A_PART.search(texts[whole]):
        return True
    ours, theirs = _places(texts[part]), _places(texts[whole])
    if not ours or _OF_THE_WHOLE.search(texts[part]):
        return False
    if _OF_THE_WHOLE.search(texts[whole]) and not ours & theirs:
        return True
    # A place that the other's headline or lead has is the place of the whole story.
    document = index.document_at(whole)
    story = f"{document.title} {texts[whole - int(index.position[whole])]} {texts[whole]}"
    return ours < theirs or not ours.intersection(terms_of(story))


def _counts_in(text: str) -> list[Figure]:
    return [each for each in particulars_of(text).figures if each.unit and not each.is_measure]


def _differing_counts(first: str, second: str) -> tuple[Figure, Figure] | None:
    """Two unequal counts of one thing. "At least 12" allows 19, but is still another figure."""
    ours, theirs = _counts_in(first), _counts_in(second)
    shared = {(each.unit, each.value) for each in ours} & {(each.unit, each.value) for each in theirs}
    pairs = ((one, other) for one in ours for other in theirs if one.unit == other.unit)
    return next((pair for pair in pairs if not any(unit == pair[0].unit for unit, _ in shared)), None)


def _places(text: str) -> set[str]:
    """The terms of the names that say where, and of those that are joined to them."""
    places = set[str]()
    end = -1
    for name, (start, stop) in particulars_of(text).names.items():
        if _WHERE.search(text[:start]) or (end > 0 and text[end:start] in (" and ", ", ")):
            places.update(terms_of(name))
            end = stop
    return places


def _have_other_places(first: str, second: str) -> bool:
    ours, theirs = _places(first), _places(second)
    return bool(ours and theirs) and ours.isdisjoint(theirs)
