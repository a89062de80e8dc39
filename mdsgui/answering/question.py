"""A query taken apart: its parts, the words that say what it is about, and what must match exactly."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NamedTuple

from mdsgui.answering.rewording import in_documents_words
from mdsgui.answering.words import QUOTED
from mdsgui.corpus.index import Index
from mdsgui.documents.cleaning import word_set
from mdsgui.language.languages import ENGLISH, Language, is_stop, language, language_of_question
from mdsgui.language.quantities import NUMBER_WORD, in_one_spelling
from mdsgui.language.words import STOP_WORDS, count_words, terms_for, terms_of, tokens_of, unspaced_pairs

# These words say how a question is put, and not what it is about.
_INSTRUCTIONS = frozenset(
    terms_of("""
        describe discuss explain identify include provide give list note mention summarize summarise summary
        outline tell find know want please information detail specific relevant regarding concerning happen
        main kind type example throughout document article story text
    """)
)
# A request in these words alone asks for the whole. They are not stemmed, or "filed" would be "file".
_THE_WHOLE = word_set("""
    overview gist plot key main point points important significant event events whole entire everything brief
    briefly short folder file files report reports meeting meetings discussion topic topics theme themes say
    going idea ideas finding findings takeaways highlights top think thought discussed
""")
_ASKS = r"(?:what|who|whom|whose|when|where|why|how|which|whether|is|are|was|were|did|does|do|will|has|have)"
_WH = r"(?:what|who|when|where|why|how)"
_BETWEEN_PARTS = re.compile(
    rf"(?<=[?;])\s+|(?<=[a-z0-9]{{3}}[.!])\s+(?=[A-Z])|\s*\n\s*|(?i:,\s+and\s+(?={_ASKS}\b)|(?:\s+and|,)\s+(?={_WH}\s+\w+\s))"
)
_REQUEST = re.compile(
    r"(?i)\W*(?:please )?(?:describe|discuss|summari[sz]e|outline|trace|give an overview|tell me about)\b"
)
_ONE_FACT = re.compile(r"(?i)\W*(?:when|where|who|which|how (?:many|much|long|old|often|far))\b")
_YES_OR_NO = re.compile(
    r"(?i)\W*(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|may|must)\b"
)
_NO_AMOUNT = re.compile(r"(?i)\W*(?:when|why)\b")
_ON_A_TOPIC = re.compile(r"(?i)\W*what (?:.*\b(?:say|said) about|happened (?:to|with)) (.+)")
_HOW_MUCH = re.compile(r"(?i)\bhow (?:big|large|small|high|low)(?= (?:is|are|was|were)\b)")
_COUNTED_POINTS = re.compile(rf"(?i)\b(\d\d?|{NUMBER_WORD})(?= (?:\w+ ){{0,2}}\w+s\b)")
_POINTS_BACK = re.compile(r"(?i)\b(?:it|its|they|them|their|he|his|him|she|her|this|these|those)\b")
_LONGEST_NAME = 6  # words; a longer query with no word in lower case is a title, and not names
_MOST_PARTS = 6  # more make a description, and each costs a call of the reranker
_CODE = re.compile(r"(?<![\w-])(?=[\w./-]*\d)(?=[\w./-]*[A-Za-z/]|[\d.-]{6})\w+(?:[-/.]\w+)*")
_NO_CODE = re.compile(r"(?i)\d+(?:st|nd|rd|th|s)|\d+-[a-z-]+|\d{4}-\d{2,4}|\d+\.\d+|[a-z]+-\d{4}s")
_CAPITALISED = re.compile(r"(?<=[^.?!\s] )[A-Z]\w+(?:[ -][A-Z]\w+)*")


class Literal(NamedTuple):
    """Words that match only as they stand, up to case and punctuation."""

    text: str
    is_name: bool  # otherwise it is a code or a quoted phrase, which the analyst typed on purpose


@dataclass(frozen=True)
class Question:
    text: str
    language: Language
    parts: tuple[str, ...]
    words: dict[str, str]  # each term, with a spelling from the query
    literals: tuple[Literal, ...]
    is_request: bool  # it asks for an account of a subject, and not for one fact
    is_keywords: bool  # it is bare words, and not a question or a request
    asks_for_whole: bool
    asks_for_fact: bool  # some part asks for a figure, a date, a place or a name
    most_quotes: int | None = None  # as in "Give me ten key points"
    understood: tuple[str, ...] = ()  # what was read into it, as lines for the analyst

    @property
    def is_specific(self) -> bool:
        return bool(self.words or self.literals) and not self.asks_for_whole

    @property
    def length(self) -> int:
        """The number of its content words."""
        return count_words(" ".join(word for word in self.words.values() if not unspaced_pairs(word)))

    @classmethod
    def put_to(cls, index: Index, query: str, declined: Container[str] = ()) -> "Question":
        """The query as read for these documents. Names match exactly only if it and they are English."""
        own = language_of_question(query, index.words_by_language)
        understood: tuple[str, ...] = ()
        english = cls.of(query)
        if own.code == ENGLISH and english.is_specific:
            reworded, understood = in_documents_words(english.text, index, declined)
            # What was spelt out is no name, and need not stand in the documents as it was typed.
            kept = tuple(
                each for each in english.literals if not any(each.text in line for line in understood)
            )
            english = replace(cls.of(reworded), literals=kept, understood=understood)
        is_all_english = own.code == index.words_by_language.most_common(1)[0][0] == ENGLISH
        literals = tuple(each for each in english.literals if is_all_english or not each.is_name)
        if own.code == ENGLISH:
            return replace(english, literals=literals)
        text = english.text
        parts = tuple(part for part in re.split(r"(?<=[?？؟])\s*", text) if tokens_of(part))
        return replace(
            english,
            language=own,
            parts=parts if len(parts) <= _MOST_PARTS else (text,),
            words=content_words(text, own),
            literals=literals,
            is_request=False,
            is_keywords=not re.search("[?？؟]", text),
            asks_for_fact=False,
            asks_for_whole=False,
            most_quotes=None,
        )

    @classmethod
    def of(cls, query: str) -> "Question":
        """The query read as English, without regard to any documents."""
        text = query.strip()
        words = content_words(text)
        parts = _parts(text)
        is_whole = asks_for_whole(text)
        count = _COUNTED_POINTS.search(text) if is_whole else None
        # A description is a topic or an instruction, followed by more.
        pieces = _BETWEEN_PARTS.split(text)
        is_description = len(pieces) > 1 and not all(
            re.search(rf"(?i)\?|^{_ASKS}\b", each) for each in pieces
        )
        return cls(
            text=text,
            language=language(ENGLISH),
            parts=parts,
            words=words,
            literals=_literals(text),
            is_request=any(map(_REQUEST.match, pieces))
            or (is_description and not _ONE_FACT.match(pieces[-1])),
            is_keywords=not re.search(rf"(?i)\?|\b{_ASKS}\b", text),
            asks_for_fact=any(map(_ONE_FACT.match, parts)),
            asks_for_whole=is_whole,
            most_quotes=max(1, int(in_one_spelling(count[0]))) if count else None,
        )


def content_words(query: str, own: Language | None = None) -> dict[str, str]:
    """The terms that say what a query is about, each with a spelling from the query."""
    tokens = tokens_of(_HOW_MUCH.sub("how much", query))
    if own and own.code != ENGLISH:
        spelt = dict(zip(own.terms_for(tokens), tokens, strict=True))
        kept = {term: word for term, word in spelt.items() if not is_stop(term)}
        return (kept | {pair: pair for pair in unspaced_pairs(query)}) or spelt
    words = dict(zip(terms_for(tokens), tokens, strict=True))
    # Capitals tell "US", "WHO" and "IT" from stop words, but matching ignores case: a last resort.
    for ignored in (STOP_WORDS | _INSTRUCTIONS, STOP_WORDS):
        if kept := {term: word for term, word in words.items() if term not in ignored}:
            return kept
    return {term: word for term, word in words.items() if len(word) > 1 and word.isupper()}


def is_yes_or_no(text: str) -> bool:
    return bool(_YES_OR_NO.match(text))


def wants_no_amount(text: str) -> bool:
    """Whether it asks when or why, which a row of amounts cannot answer."""
    return bool(_NO_AMOUNT.match(text))


def topic_asked(text: str) -> str:
    """The topic, if the question wants whatever there is on it and no particular fact."""
    found = _ON_A_TOPIC.match(text)
    return found[1] if found and content_words(found[1]) else ""


def asks_for_whole(text: str) -> bool:
    """Whether it asks for a general summary, as "What are the main points?" does. "Meeting" is a keyword."""
    words = content_words(_COUNTED_POINTS.sub("", text))
    is_sentence = len(text.split()) > 1 or words.keys() <= _INSTRUCTIONS
    is_particular = QUOTED.search(text) or _ONE_FACT.match(text)  # "When do they meet?"
    is_general = all(term in _INSTRUCTIONS or word.lower() in _THE_WHOLE for term, word in words.items())
    return bool(words) and is_general and is_sentence and not is_particular


def _parts(text: str) -> tuple[str, ...]:
    parts = [part for part in _BETWEEN_PARTS.split(text) if content_words(part)]
    splits_quotation = any(len(re.findall('["“”]', part)) % 2 for part in parts)
    if splits_quotation or not 1 < len(parts) <= _MOST_PARTS:
        return (text,)
    subject = " ".join(content_words(parts[0]).values())
    later = (f"{part} ({subject})" if _POINTS_BACK.search(part) else part for part in parts[1:])
    return (parts[0], *later)


def _literals(text: str) -> tuple[Literal, ...]:
    rest = QUOTED.sub(" ", text)
    codes = [code for code in _CODE.findall(rest) if not _NO_CODE.fullmatch(code)]
    in_title_case = not any(word.islower() for word in content_words(rest).values())
    rest = _CODE.sub(lambda code: "" if code[0] in codes else code[0], rest)
    names = _CAPITALISED.findall(rest) if not in_title_case or len(rest.split()) <= _LONGEST_NAME else []
    literals = [Literal(words, False) for words in (*QUOTED.findall(text), *codes)]
    literals += [Literal(name, True) for name in names if content_words(name)]
    return tuple(dict.fromkeys(literal for literal in literals if tokens_of(literal.text)))
