"""Which earlier sentence a sentence leans on. Only sentences that are asked about are examined."""

import re
from bisect import bisect_right
from typing import NamedTuple

from mdsgui.language.english.readability import Flaw
from mdsgui.language.english.references import (
    KINDS_OF_THING,
    Points,
    Reference,
    introduces,
    names_a_person,
    references_in,
)
from mdsgui.language.english.vocabulary import SPEECH
from mdsgui.language.index import Index

_PERSON_REACH = 8  # sentences back to the one that names "she"
_NAME_REACH = 80  # and to the one that introduces a thing or a surname
_QUOTATION_REACH = 3
_ALL_QUOTED = 0.95  # of its words, which leaves no room to name a speaker


class Need(NamedTuple):
    words: str  # those that point
    antecedent: int | None  # None if it could not be found
    shared: Reference | None = None  # if so, any quote that introduces this will do as well


class Antecedents:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._texts = index.sentences.texts
        self._known: dict[tuple[int, str], tuple[Need, ...]] = {}

    def needs(self, sentence: int, wording: str) -> tuple[Need, ...]:
        """A trim may remove the words that point, so each wording has its own."""
        if (sentence, wording) not in self._known:
            self._known[sentence, wording] = tuple(dict.fromkeys(self._find(sentence, wording)))
        return self._known[sentence, wording]

    def _find(self, sentence: int, wording: str) -> list[Need]:
        index = self._index
        item = index.list_item(sentence)
        if item and item.first != sentence:
            return [Need("its place in a list item", item.first)]
        if item:  # its own pronouns point to its lead-in, which is quoted with it
            return self._pointing(item.introduction, item.lead_in) if item.introduction is not None else []
        return [*self._speaker_of_quotation(sentence), *self._pointing(sentence, wording)]

    def _pointing(self, sentence: int, text: str) -> list[Need]:
        index = self._index
        if not (index.position[sentence] and index.is_english[sentence]):
            return []
        references = references_in(text, bool(index.is_spoken[sentence]))
        return [need for reference in references if (need := self._resolve(sentence, text, reference))]

    def _earlier(self, sentence: int, reach: int) -> range:
        return range(sentence - 1, sentence - 1 - min(reach, int(self._index.position[sentence])), -1)

    def _resolve(self, sentence: int, text: str, reference: Reference) -> Need | None:
        if reference.points in (Points.BACK, Points.PERSON) and self._follows_unseen_turn(sentence):
            return Need(reference.words, None)
        if reference.points is Points.BACK:
            return self._just_before(sentence, reference.words)
        if reference.points is Points.PERSON:
            named = (each for each in self._earlier(sentence, _PERSON_REACH) if self._names_someone(each))
            return Need(reference.words, next(named, sentence - 1))
        if introduces(text, reference):
            return None
        for earlier in self._earlier(sentence, _NAME_REACH):
            if _is_first_mention(self._texts[earlier], reference):
                return Need(reference.words, earlier, reference._replace(words=""))
        is_renamed = reference.noun in KINDS_OF_THING and reference.words.startswith("T")
        if is_renamed and reference.noun not in self._texts[sentence - 1]:
            return Need(reference.words, sentence - 1, reference._replace(words=""))
        return None

    def _follows_unseen_turn(self, sentence: int) -> bool:
        """As when the scope is one speaker's words, and this sentence answers someone else."""
        index = self._index
        turns = index.documents[index.document_of[sentence]].outline.speakers.starts
        before, own = (bisect_right(turns, index.spans[each].start) for each in (sentence - 1, sentence))
        return own - before > 1

    def _just_before(self, sentence: int, words: str) -> Need | None:
        """Under a heading, "It" is what the heading names, and a quote is shown with its heading."""
        index = self._index
        sections = index.documents[index.document_of[sentence]].outline.sections
        if sections.at(index.spans[sentence].start) != sections.at(index.spans[sentence - 1].start):
            return None
        earlier = self._earlier(sentence, _PERSON_REACH)
        return Need(words, next((each for each in earlier if not index.is_small_talk[each]), None))

    def _names_someone(self, sentence: int) -> bool:
        text = self._texts[sentence]
        leans_too = any(reference.points is Points.PERSON for reference in references_in(text))
        return names_a_person(text) and not leans_too and self._index.quoted_share[sentence] < _ALL_QUOTED

    def _speaker_of_quotation(self, sentence: int) -> list[Need]:
        """A quotation alone would pass for the document's own words, or for the last speaker's."""
        index = self._index
        is_bare = index.quoted_share[sentence] > _ALL_QUOTED
        if not (is_bare and index.position[sentence] and index.is_english[sentence]):
            return []
        goes_on = (
            index.sentences.flaws[sentence] & Flaw.BROKEN_QUOTE and not index.starts_inside_quote[sentence]
        )
        beside = list(self._earlier(sentence, _QUOTATION_REACH))
        if goes_on and sentence + 1 < len(index) and index.position[sentence + 1]:
            beside.insert(0, sentence + 1)
        attributed = (
            each
            for each in beside
            if index.quoted_share[each] < _ALL_QUOTED and SPEECH.search(self._texts[each])
        )
        return [Need("a quotation with no speaker", next(attributed, None))]


def _is_first_mention(text: str, reference: Reference) -> bool:
    """ "A pier" or "the Alder Bridge" tells which is meant. "The pier closed" only mentions one again."""
    if reference.points is Points.SURNAME:
        return introduces(text, reference)
    noun = reference.noun
    introduction = (
        rf"\b(?:[Aa]n?|\d+|[Tt]wo|[Tt]hree|[Ss]everal|(?<!^)[A-Z][\w'’]+)(?: [\w-]+){{0,2}} (?i:{noun})\b"
    )
    return noun in text.lower() and bool(re.search(introduction, text)) and introduces(text, reference)
