"""Each part of a question as it is put to the sentences: in which words, and to which of them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mdsgui.answering.focus.focus import Focus
from mdsgui.answering.focus.pick import Group
from mdsgui.answering.focus.subjects import Named, as_put_to
from mdsgui.answering.passages import passage_of
from mdsgui.answering.question import Question, asks_for_whole, content_words, topic_asked
from mdsgui.answering.rewording import in_a_notices_voice
from mdsgui.answering.speakers import asked_speakers
from mdsgui.answering.words import holding_exactly, phrase_is_nowhere
from mdsgui.corpus.index import Index
from mdsgui.language.english.vocabulary import MONTH, SPEECH, WEEKDAY
from mdsgui.language.words import terms_of


@dataclass(frozen=True, eq=False)
class Asked:
    """One part of a question, ready to be put. Each array has an entry for each sentence."""

    part: str  # as the analyst put it
    text: str  # as the models are given it
    words: dict[str, str]
    among: np.ndarray  # whether it belongs to the speaker, subject or group that is asked
    names: frozenset[str]  # the terms of the question's names, codes and quoted phrases
    has_typed: np.ndarray  # whether it has a code or a quoted phrase of the question, which the models blur
    has_keywords: np.ndarray  # whether the question is mere keywords or a topic, and it has all the words
    only_holders: dict[int, str]  # a sentence that alone has a code or a quoted phrase, with those words
    absent: tuple[str, ...]  # the codes and quoted phrases that no document has
    wants_all_said: bool  # as in "What did Ida Marsh say?"
    group: Group | None = None  # set when the question is put to each group in turn
    owners: tuple[str, ...] = ()  # names that it asks for the figure of, and that are no document's subject

    def is_anothers(self, index: Index, sentence: int) -> bool:
        """Whether the sentence's document has a subject, and nothing around it names the owners asked of."""
        if not (self.owners and index.document_at(sentence).subject):
            return False
        around = {
            *passage_of(index, sentence, self.words),
            *index.headings(sentence),
            index.sentences.texts[sentence],
        }
        terms = set(terms_of(" ".join(around)))
        return any(terms.isdisjoint(content_words(owner)) for owner in self.owners)

    def is_replied_to_by(self, index: Index, sentence: int) -> bool:
        """Whether this very question stands before the sentence, as a sentence, heading or row label."""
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


def ask(index: Index, question: Question, focus: Focus | None = None) -> list[Asked]:
    focus = focus or Focus(question.text)
    spoke, speakers = asked_speakers(index, question.text)
    parts = []
    for part, text, among, group in _addressed(index, question.parts, focus):
        put = text
        # Everything that a speaker said would match their name, so the name is taken out.
        for name in (name for name in speakers if name in text):
            put, among = _without_name(put, name), among & spoke
        is_of_speaker = put != text
        asked_documents = np.flatnonzero(np.bincount(index.document_of[among])).tolist()
        if all(index.documents[each].is_notice for each in asked_documents):
            put = in_a_notices_voice(put)
        asked = _asked(index, question, put, is_of_speaker)
        owners = tuple(_owners(index, question, put, focus.named))
        parts.append(replace(asked, part=part, among=among, group=group, owners=owners))
    return parts


def _addressed(
    index: Index, parts: Sequence[str], focus: Focus
) -> Iterator[tuple[str, str, np.ndarray, Group | None]]:
    """For each part and group: the part as typed, the part as put, the sentences to ask and the group."""
    for group in focus.groups or [None]:
        sources = group.sources if group else focus.sources
        among = np.ones(len(index), bool) if sources is None else _of(index, sources)
        for part in parts:
            named = [each for each in focus.named if each.typed in part] or focus.named
            own = [each for each in named if not group or each.group == group or group.sources[0] in each.own]
            if not named:
                yield part, part, among, group
            elif own:
                yield part, as_put_to(part, own[0], focus.named), among & _about(index, own[0]), group


def _of(index: Index, sources: Collection[str]) -> np.ndarray:
    numbers = [index.document_numbers[each] for each in sources if each in index.document_numbers]
    return np.isin(index.document_of, numbers)


def _about(index: Index, named: Named) -> np.ndarray:
    """Marks the subject's own documents and, in others, each sentence that names it and the next."""
    about = _of(index, named.own)
    if len(named.own) < len(named.group.sources):
        term = terms_of(named.typed)[0]
        names_it = index.table.contexts.holding(term)[index.context_of]
        names_it[index.holding(term)] = True
        about |= (names_it | (np.roll(names_it, 1) & (index.position > 0))) & _of(index, named.group.sources)
    return about


def _asked(index: Index, question: Question, text: str, is_of_speaker: bool) -> Asked:
    literals = [each for each in question.literals if each.text in text]
    typed = {each.text: holding_exactly(index, each.text) for each in literals if not each.is_name}
    has_typed = np.zeros(len(index), bool)
    has_typed[[sentence for holders in typed.values() for sentence in holders]] = True
    topic = topic_asked(text)
    words = content_words(topic or text, question.language)
    unnamed = text
    for each in literals:
        unnamed = _without_name(unnamed, each.text) if each.is_name else unnamed
    return Asked(
        part=text,
        text=text,
        words=words,
        among=np.ones(len(index), bool),
        names=frozenset(term for each in literals for term in content_words(each.text)),
        has_typed=has_typed,
        has_keywords=_having_all(index, words) & (question.is_keywords or bool(topic)),
        only_holders={
            holders[0]: words
            for words, holders in typed.items()
            if len({index.sentences.texts[each] for each in holders}) == 1
        },
        absent=tuple(
            each for each, holders in typed.items() if not holders and phrase_is_nowhere(index, each)
        ),
        wants_all_said=asks_for_whole(unnamed)
        and (is_of_speaker or (unnamed != text and any(_is_quoted(index, each.text) for each in literals))),
    )


def _is_quoted(index: Index, name: str) -> bool:
    return any(SPEECH.search(index.sentences.texts[each]) for each in holding_exactly(index, name))


def _owners(index: Index, question: Question, text: str, named: Sequence[Named]) -> Iterator[str]:
    """Names whose figure is asked for, as in "Orrin's sales" or "did Orrin sell", or that are nowhere."""
    if not any(each.subject for each in index.documents):
        return
    opener = re.match(r"[A-Z]\w+(?=['’]s \w)", text)
    names = [each.text for each in question.literals if each.is_name and each.text in text]
    for name in (*names, *([opener[0]] if opener and content_words(opener[0]) else [])):
        if re.match(rf"(?:{MONTH}|{WEEKDAY})\b|Company$", name) or any(each.typed in name for each in named):
            continue
        spelt = re.escape(name)
        is_owner = re.search(rf"{spelt}['’]|\b(?:do|does|did) (?:the )?{spelt}", text)
        is_plain = not name.isupper()  # an acronym is more often a measure than a firm
        if is_owner or (
            is_plain
            and (
                re.search(rf"\b(?:of|at|for) {spelt}(?! [a-z]{{4}})", text) or phrase_is_nowhere(index, name)
            )
        ):
            yield name


def _without_name(question: str, name: str) -> str:
    return re.sub(rf"(?:[Tt]he )?{re.escape(name)}", "they", question)


def _having_all(index: Index, words: dict[str, str]) -> np.ndarray:
    counts = np.zeros(len(index))
    for term in words:
        counts[index.holding(term)] += 1
    return counts == max(1, len(words))


def _key_words(question: str) -> list[str]:
    """The question's terms, without the "Q:" of an FAQ."""
    return terms_of(question.removeprefix("Q:").removeprefix("Q."))
