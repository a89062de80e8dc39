"""What differs between languages. It all comes from libraries' data, so any language that they have works."""

import math
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module

import Stemmer

from mdsgui.documents.structure.language_id import guess_language
from mdsgui.language.words import STOP_WORDS, folded, terms_for, tokens_of

ENGLISH = "en"
STOP_MARK = "·"  # ends another language's stop word, so that German "die" and "war" are not English terms
_NAMES = {
    "ar": "Arabic", "de": "German", "en": "English", "es": "Spanish", "fr": "French", "he": "Hebrew",
    "it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ru": "Russian", "tr": "Turkish", "uk": "Ukrainian", "zh": "Chinese",
}  # fmt: skip
_DECIMAL_POINT = frozenset(("ar", "en", "he", "hi", "ja", "ko", "th", "zh"))
_UNKNOWN = 1e-8  # the frequency of a word that a language's list lacks
_COMMON = 1e-5
_ENGLISH_SHARE = 0.6  # if this share of a question's words are common in English, no other language is tried


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.name = _NAMES.get(code, code.upper())
        self.decimal_mark = "." if code in _DECIMAL_POINT else ","
        self._stemming = threading.Lock()

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return language, (self.code,)  # each process has its own, with its stemmer and lock

    @cached_property
    def frequencies(self) -> dict[str, float]:
        import wordfreq

        has_list = self.code in wordfreq.available_languages("small")
        return wordfreq.get_frequency_dict(self.code, "small") if has_list else {}

    @cached_property
    def stop_words(self) -> frozenset[str]:
        if self.code == ENGLISH:
            return STOP_WORDS
        with suppress(ImportError):
            return frozenset(import_module(f"spacy.lang.{self.code}.stop_words").STOP_WORDS)
        return frozenset()

    @cached_property
    def _stemmer(self) -> Stemmer.Stemmer | None:
        with suppress(KeyError):
            return Stemmer.Stemmer(self.code, 0)
        return None

    def terms_for(self, tokens: Sequence[str]) -> list[str]:
        if self.code == ENGLISH:
            return terms_for(tokens)
        lowered = [token.replace("İ", "i").lower() for token in tokens]
        with self._stemming:
            stems = self._stemmer.stemWords(lowered) if self._stemmer else lowered
        return [
            word + STOP_MARK if word in self.stop_words else folded(stem or word)
            for word, stem in zip(lowered, stems, strict=True)
        ]

    def terms_of(self, text: str) -> list[str]:
        return self.terms_for(tokens_of(text))


@cache
def language(code: str) -> Language:
    return Language(code)


def is_stop(term: str) -> bool:
    return term in STOP_WORDS or term.endswith(STOP_MARK)


def language_of_question(text: str, of_documents: Collection[str]) -> Language:
    """An identifier errs on so few words, so its guess must beat English and the documents' languages."""
    tokens = [token for token in tokens_of(text) if not token.isdigit()]
    unnamed = [token for place, token in enumerate(tokens) if not (place and token.istitle())]
    words = [token.lower() for token in (unnamed if len(unnamed) > 2 else tokens)]
    english = language(ENGLISH)
    codes = [ENGLISH, *sorted(of_documents)]
    if sum(english.frequencies.get(word, 0) > _COMMON for word in words) < _ENGLISH_SHARE * len(words):
        codes += _guessed(text, words)
    if set(codes) == {ENGLISH}:
        return english
    likelihoods = {
        code: sum(math.log(language(code).frequencies.get(word, _UNKNOWN)) for word in words)
        for code in codes
    }
    return language(max(likelihoods, key=likelihoods.__getitem__))


def _guessed(text: str, words: Sequence[str]) -> list[str]:
    """Names and jargon are not another language: it takes one's own small words, or another script."""
    is_other_script = sum(not folded(word).isascii() for word in words) > len(words) / 2
    if len(words) < 3 and not is_other_script:
        return []
    code = guess_language(text)
    has_small_words = code != ENGLISH and any(
        word in language(code).stop_words - STOP_WORDS for word in words
    )
    return [code] if is_other_script or has_small_words else []
