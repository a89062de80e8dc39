"""Each part of a question as it is put to the sentences: in which words, and to which of them."""

from dataclasses import dataclass

import numpy as np

from mdsgui.answering.authors import author_named, without_name
from mdsgui.answering.question import Question, asks_for_whole, content_words
from mdsgui.answering.speakers import asked_speakers
from mdsgui.answering.words import holding_exactly, phrase_is_nowhere
from mdsgui.corpus.index import Index
from mdsgui.language.english.vocabulary import SPEECH
from mdsgui.language.words import terms_of


@dataclass(frozen=True, eq=False)
class Asked:
    """Arrays have an entry for each sentence."""

    part: str  # as the analyst put it
    text: str  # as the models are given it
    words: dict[str, str]
    among: np.ndarray  # the sentences of the speaker or the author that it names, or else all
    names: frozenset[str]  # their terms
    has_typed: np.ndarray  # whether it has a code or a quoted phrase of the question, which the models blur
    has_keywords: np.ndarray  # whether the question is mere keywords, and it has them all
    only_holders: dict[int, str]  # the sentences that alone have such words
    absent: tuple[str, ...]  # such words that no document has
    wants_all_said: bool  # "What did Ida Marsh say?"

    def is_replied_to_by(self, index: Index, sentence: int) -> bool:
        """Whether its document asks this very question, as a sentence, a heading or a row's first cell."""
        question = index.question_before(sentence)
        if question is not None:
            own = index.sentences.texts[question]
        elif row := index.row(sentence):
            own = row.label
        else:
            own = (index.headings(sentence) or [""])[-1]
        return own.endswith("?") and _key_words(own) == _key_words(self.part)

    def names_lacking(self, index: Index, sentences: np.ndarray) -> np.ndarray:
        """The share of the question's names that are neither above each sentence nor in its document.

        The models take one depot's figure for another's, as long as the rest of the question fits.
        """
        lacking = np.zeros(len(sentences))
        for term in self.names:
            is_above = index.table.contexts.holding(term)[index.context_of[sentences]]
            is_above |= index.in_other_cells(term)[sentences]
            lacking += ~(
                is_above | np.isin(index.document_of[sentences], index.document_of[index.holding(term)])
            )
        return lacking / (len(self.names) or 1)


def ask(index: Index, question: Question) -> list[Asked]:
    spoke, speakers = asked_speakers(index, question.text)
    author = author_named(index, [each.text for each in question.literals if each.is_name])
    parts = []
    for part in question.parts:
        text = part
        among = np.ones(len(index), bool)
        # All that they said would match their name, whatever it was about.
        for name in (name for name in speakers if name in part):
            text, among = without_name(text, name, "they"), spoke
        if author and author.name in text:
            text, among = without_name(text, author.name, "the company"), among & author.wrote
        literals = [each for each in question.literals if each.text in text]
        typed = {each.text: holding_exactly(index, each.text) for each in literals if not each.is_name}
        has_typed = np.zeros(len(index), bool)
        has_typed[[sentence for holders in typed.values() for sentence in holders]] = True
        holders = (sentence for each in literals for sentence in holding_exactly(index, each.text))
        is_quoted = any(SPEECH.search(index.sentences.texts[each]) for each in holders)
        words = content_words(text, question.language)
        unnamed = text
        for each in literals:
            unnamed = without_name(unnamed, each.text, "they") if each.is_name else unnamed
        parts.append(
            Asked(
                part=part,
                text=text,
                words=words,
                among=among,
                names=frozenset(term for each in literals for term in content_words(each.text)),
                has_typed=has_typed,
                has_keywords=_having_all(index, words) & question.is_keywords,
                only_holders={
                    holders[0]: words
                    for words, holders in typed.items()
                    if len({index.sentences.texts[each] for each in holders}) == 1
                },
                absent=tuple(
                    each for each, holders in typed.items() if not holders and phrase_is_nowhere(index, each)
                ),
                wants_all_said=unnamed != part and asks_for_whole(unnamed) and (text != part or is_quoted),
            )
        )
    return parts


def _having_all(index: Index, words: dict[str, str]) -> np.ndarray:
    counts = np.zeros(len(index))
    for term in words:
        counts[index.holding(term)] += 1
    return counts == max(1, len(words))


def _key_words(question: str) -> list[str]:
    """Without an FAQ's "Q:"."""
    return terms_of(question.removeprefix("Q:").removeprefix("Q."))
