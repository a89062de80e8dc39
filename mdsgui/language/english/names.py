"""Telling a name from an ordinary word, where capitals do not."""

from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.words import STOP_WORDS

_RARE = 2e-6  # a word's frequency in English at large
_UNCOMMON = 1e-5
_ENDINGS = ("s", "ly", "ed", "d", "ing")
_SHORTEST = 3


def is_rare(word: str) -> bool:
    return language(ENGLISH).frequencies.get(word.lower(), 0) <= _RARE


def is_uncommon(word: str) -> bool:
    return language(ENGLISH).frequencies.get(word.lower(), 0) <= _UNCOMMON and looks_like_a_name(word)


def looks_like_a_name(word: str) -> bool:
    """An ordinary word has other forms, as "draft" and "weekly" do, and "Bristol" does not."""
    word = word.lower()
    if len(word) < _SHORTEST or not word.isalpha() or word in STOP_WORDS:
        return False
    longer = (word + ending for ending in _ENDINGS)
    shorter = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return is_rare(word) or all(map(is_rare, (*longer, *shorter)))
