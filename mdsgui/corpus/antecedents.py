"""Which earlier sentence a sentence leans on. Only sentences that are asked about are examined."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mdsgui.corpus.index import ALL_QUOTED, Index
from mdsgui.language.english.readability import Flaw
from mdsgui.language.english.references import (
    KINDS_OF_THING,
    Points,
    Reference,
    full_name,
    introduces,
    is_first_mention,
    names_a_person,
    names_in,
    references_in,
    takes_back,
)
from mdsgui.language.english.vocabulary import SPEECH
from mdsgui.language.words import terms_of

_PERSON_REACH = 8  # sentences back to the one that names "she"
_NAME_REACH = 80  # sentences back to the one that introduces a thing or a surname
_QUOTATION_REACH = 3


class Need(NamedTuple):
    words: str  # the words that point outside the sentence
    antecedent: int | None  # None if it could not be found
    full_name: str = ""  # what a bare surname stands for; any quote that has this name will do as well
    is_in_passing: bool = False  # a surname or a thing that is not what the sentence is about
    is_remote: bool = False  # it is in passing, and was introduced in another paragraph


class Antecedents:
    def __init__(self, index: Index, has_gaps: bool = False) -> None:
        """With `has_gaps`, a sentence's neighbours in the index are not those that it leans on."""
        self._has_gaps = has_gaps
        self._index = index
        self._texts = index.sentences.texts
        self._known: dict[tuple[int, str], tuple[Need, ...]] = {}

    def needs(self, sentence: int, wording: str) -> tuple[Need, ...]:
        """What one wording of a sentence leans on. A trim may remove the words that point."""
        if (sentence, wording) not in self._known:
            self._known[sentence, wording] = tuple(dict.fromkeys(self._find(sentence, wording)))
        return self._known[sentence, wording]

    def _find(self, sentence: int, wording: str) -> list[Need]:
        index = self._index
        if self._has_gaps or not index.is_prose[sentence]:
            return []
        if reply := index.reply_to(sentence):
            return [Need("its question mark", reply[0]), *self._pointing(sentence, wording)]
        question = index.question_before(sentence)
        if question is not None and index.reply_to(question)[0] == sentence:
            return [Need("what it replies to", question)]
        item = index.list_item(sentence)
        if item and item.first != sentence:
            return [Need("its place in a list item", item.first)]
        if item:  # its own pronouns point to its lead-in, which is quoted with it
            return self._pointing(item.introduction, item.lead_in) if item.introduction is not None else []
        return [
            *self._speaker_of_quotation(sentence),
            *self._pointing(sentence, wording),
            *self._withdrawal(sentence),
        ]

    def _pointing(self, sentence: int, text: str) -> list[Need]:
        index = self._index
        if not (index.position[sentence] and index.is_english[sentence]):
            return []
        references = references_in(text, bool(index.is_spoken[sentence]))
        return [need for reference in references for need in self._resolve(sentence, text, reference)]

    def _earlier(self, sentence: int, reach: int) -> range:
        return range(sentence - 1, sentence - 1 - min(reach, int(self._index.position[sentence])), -1)

    def _resolve(self, sentence: int, text: str, reference: Reference) -> list[Need]:
        if reference.points is Points.SURNAME:
            return self._full_name(sentence, text, reference)
        if reference.points is Points.THING:
            return self._thing(sentence, text, reference)
        if self._follows_unseen_turn(sentence):
            return [Need(reference.words, None)]
        if reference.points is Points.BACK:
            return self._just_before(sentence, reference.words)
        named = (each for each in self._earlier(sentence, _PERSON_REACH) if self._names_someone(each))
        return [Need(reference.words, next(named, sentence - 1))]

    def _full_name(self, sentence: int, text: str, reference: Reference) -> list[Need]:
        surname = reference.noun
        for earlier in () if full_name(text, surname) else self._earlier(sentence, _NAME_REACH):
            if surname in self._texts[earlier] and (name := full_name(self._texts[earlier], surname)):
                is_short_for_it = self._is_first_named_in_full(sentence, surname)
                in_passing = not text.startswith(reference.words)
                return [Need(reference.words, earlier, name, in_passing)] if is_short_for_it else []
        return []

    def _is_first_named_in_full(self, sentence: int, name: str) -> bool:
        """A name that the document's prose uses alone from the start needs no other."""
        earlier = reversed(self._earlier(sentence, len(self._index)))
        first = next(each for each in earlier if name in self._texts[each])
        return bool(full_name(self._texts[first], name))

    def _thing(self, sentence: int, text: str, reference: Reference) -> list[Need]:
        """ "The firm" is one that was introduced as a firm, or one that has just been named."""
        noun = reference.noun
        if introduces(text, noun):
            return []
        earlier = self._earlier(sentence, _NAME_REACH)
        introduction = next((each for each in earlier if is_first_mention(self._texts[each], noun)), None)
        found = [] if introduction is None else [introduction]
        in_passing = not reference.words.startswith("T")  # "The" opens the sentence, and "the" does not
        if not in_passing and (named := self._just_named(sentence, reference, introduction)) is not None:
            # Where both stand in its paragraph, either may be meant, and the reader gets both.
            found = [*(each for each in found if self._share_a_paragraph(each, sentence)), named]
        return [
            Need(
                reference.words,
                each,
                is_in_passing=in_passing,
                is_remote=in_passing and not self._share_a_paragraph(each, sentence),
            )
            for each in found
        ]

    def _just_named(self, sentence: int, reference: Reference, introduction: int | None) -> int | None:
        """The sentence, since the noun was last used, that names something new which the noun may mean."""
        noun = reference.noun
        is_a_kind = noun in KINDS_OF_THING
        is_familiar = is_a_kind or any(
            noun in self._texts[each] for each in self._earlier(sentence, _PERSON_REACH)
        )
        for each in self._earlier(sentence, _QUOTATION_REACH if is_familiar else 1):
            is_near = self._share_a_paragraph(each, sentence) and reference.words == f"The {noun}"
            if noun in self._texts[each] or not (is_near or (is_a_kind and each == sentence - 1)):
                break
            if self._names_something_new(each, places=is_a_kind):
                return each
        is_renamed = is_a_kind and introduction is None and noun not in self._texts[sentence - 1]
        return sentence - 1 if is_renamed else None

    def _withdrawal(self, sentence: int) -> list[Need]:
        """The next sentence if it points back to take this one back, and its document's corrections of it."""
        index = self._index
        following = sentence + 1
        if following < len(index) and index.leans_back[following] and takes_back(self._texts[following]):
            return [Need("its claim", following)]
        corrections = self._corrections.get(int(index.document_of[sentence]), ())
        return [
            Need("its claim", each)
            for each in corrections
            if each > sentence and self._is_about(each, sentence)
        ]

    @cached_property
    def _corrections(self) -> dict[int, list[int]]:
        """The sentences that open on "Correction", by their document's number."""
        index = self._index
        found = defaultdict(list)
        for sentence in index.holding(*terms_of("correction")).tolist():
            if self._texts[sentence].lower().startswith("correction"):
                found[int(index.document_of[sentence])].append(sentence)
        return found

    def _is_about(self, correction: int, sentence: int) -> bool:
        index = self._index
        own = index.sentences.terms[sentence]
        content = own[~index.lexicon.is_stop[own]]
        return bool(2 * np.isin(content, index.sentences.terms[correction]).sum() > len(content))

    def _share_a_paragraph(self, earlier: int, later: int) -> bool:
        index = self._index
        text = index.document_at(later).text
        return "\n" not in text[index.spans[earlier].end : index.spans[later].start]

    def _names_something_new(self, sentence: int, places: bool) -> bool:
        index = self._index
        text = index.document_at(sentence).text
        start = index.spans[sentence].start
        return any(text.find(name, 0, start) < 0 for name in names_in(self._texts[sentence], places))

    def _follows_unseen_turn(self, sentence: int) -> bool:
        """Whether a turn that is out of scope comes before it, as when only one speaker's words count."""
        index = self._index
        turns = index.document_at(sentence).outline.speakers.starts
        before, own = (bisect_right(turns, index.spans[each].start) for each in (sentence - 1, sentence))
        return own - before > 1

    def _just_before(self, sentence: int, words: str) -> list[Need]:
        """Under a heading, "It" is what the heading names, and a quote is shown with its heading."""
        index = self._index
        if index.headings(sentence) != index.headings(sentence - 1):
            return []
        earlier = self._earlier(sentence, _PERSON_REACH)
        return [Need(words, next((each for each in earlier if not index.is_small_talk[each]), None))]

    def _names_someone(self, sentence: int) -> bool:
        text = self._texts[sentence]
        leans_too = any(reference.points is Points.PERSON for reference in references_in(text))
        is_named = bool(names_in(text, places=False)) if leans_too else names_a_person(text)
        return is_named and self._index.quoted_share[sentence] < ALL_QUOTED

    def _speaker_of_quotation(self, sentence: int) -> list[Need]:
        """A quotation alone would pass for the document's own words, or for the last speaker's."""
        index = self._index
        is_bare = index.quoted_share[sentence] > ALL_QUOTED
        if not (is_bare and index.position[sentence] and index.is_english[sentence]):
            return []
        goes_on = (
            index.sentences.flaws[sentence] & Flaw.BROKEN_QUOTE and not index.starts_inside_quote[sentence]
        )
        beside = list(self._earlier(sentence, _QUOTATION_REACH))
        if (
            goes_on
            and sentence + 1 < len(index)
            and index.position[sentence + 1]
            and index.is_prose[sentence + 1]
        ):
            beside.insert(0, sentence + 1)
        attributed = (
            each
            for each in beside
            if index.quoted_share[each] < ALL_QUOTED and SPEECH.search(self._texts[each])
        )
        return [Need("a quotation with no speaker", next(attributed, None))]
