"""Words to terms, and the small closed classes of English that the features refer to."""

import math
import threading
import unicodedata
from collections.abc import Sequence

import regex
import Stemmer

from mdsgui.documents.cleaning import word_set

# Scripts written without spaces give a token a character.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
TOKEN = regex.compile(rf"[{_UNSPACED}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+", regex.V1)
_WITHOUT_SPACES = regex.compile(rf"([{_UNSPACED}ー]+)|([\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]+)")
_PAIR = regex.compile(rf"[{_UNSPACED}]{{2}}")
_DENSE_CHARACTERS = 1.6  # characters to a word, in Chinese and Japanese
_SPELT_CHARACTERS = 5
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_LONGEST_UNSTEMMED = 3  # as in ROUGE
_per_thread = threading.local()


def count_words(text: str) -> int:
    """Runs of non-space, except in scripts without spaces, where so many characters make a word."""
    if text.isascii() or not (stretches := _WITHOUT_SPACES.findall(text)):
        return len(text.split())
    others = sum(bool(TOKEN.search(run)) for run in _WITHOUT_SPACES.sub(" ", text).split())
    words = sum(len(dense) / _DENSE_CHARACTERS + len(spelt) / _SPELT_CHARACTERS for dense, spelt in stretches)
    return others + math.ceil(round(words, 6))


def unspaced_pairs(text: str) -> list[str]:
    """Each two characters in a row, which stand in for words."""
    pairs: list[str] = _PAIR.findall(text, overlapped=True)
    return pairs


def tokens_of(text: str) -> list[str]:
    tokens: list[str] = TOKEN.findall(text)
    return tokens


def stems_of(tokens: Sequence[str]) -> list[str]:
    """Porter stems of lower-case tokens. A short token stays whole."""
    if not hasattr(_per_thread, "stemmer"):
        _per_thread.stemmer = Stemmer.Stemmer("porter", 0)
    stems = _per_thread.stemmer.stemWords(tokens)
    return [
        stem if len(token) > _LONGEST_UNSTEMMED else token for token, stem in zip(tokens, stems, strict=True)
    ]


def folded(token: str) -> str:
    """Lower case without accents, so that a query for "zurich" finds "Zürich"."""
    if token.isascii():
        return token.lower()
    return unicodedata.normalize("NFKD", token).lower().translate(_ACCENTS)


def terms_for(tokens: Sequence[str]) -> list[str]:
    """Stop words stay as they are, so that "use" and "us" or "willing" and "will" are not confused."""
    lowered = [folded(token) for token in tokens]
    return [
        token if token in STOP_WORDS or stem in STOP_WORDS else stem
        for token, stem in zip(lowered, stems_of(lowered), strict=True)
    ]


def terms_of(text: str) -> list[str]:
    return terms_for(tokens_of(text))


def content_terms(text: str) -> set[str]:
    return set(terms_of(text)) - STOP_WORDS


PERSONAL = word_set("i me my mine myself we our ours ourselves you your yours yourself")
REPORTING = word_set("said says told asked added")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow")
ARTICLES = word_set("a an the")
LINKING = word_set("is are was were be been being has have had")
STOP_WORDS = (
    PERSONAL
    | REPORTING
    | ARTICLES
    | LINKING
    | word_set("""
        about above after again against all also am among and another any as at because before below between
        both but by can could d did didn do does doesn doing don down during each either even ever few for
        from further having he her here hers herself him himself his how however if in into isn it its
        itself just ll m many may might more most much must neither no nor not now of off on once only onto
        or other out over own re s same shall she should since so some still such t than that their theirs
        them themselves then there these they this those though through to too under until up upon us ve
        very wasn what when where whether which while who whom whose why will with within without would yet
    """)
)
