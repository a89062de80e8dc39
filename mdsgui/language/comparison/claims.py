"""What a sentence claims, word by word. When in doubt, two do not claim the same.

Copies ask whether the wording is the same, agreement whether the claim is, and trims whether words that
would go qualify the claim.
"""

import re
import string
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mdsgui.documents.cleaning import word_set
from mdsgui.language.english.vocabulary import (
    CONNECTIVE,
    MONTH,
    NEGATION,
    QUALIFICATION,
    RELAYS,
    WEEKDAY,
    whole_words,
)

_TYPOGRAPHY = re.compile("[\u2016-\u2027«»。、，！？：；（）「」¿¡]")
_DASH = re.compile("[\u2010-\u2015−]")
# Punctuation that is part of a figure: 1.5, 3-5, 1/2, -3, .5 and the accountant's (5).
_IN_FIGURE = re.compile(rb"[-.,:/(](?=\d)(?:(?<=\d.)|(?<![^\s(][-.])(?<=[-.])|(?<=\()(?=[\d.,]+\)))")
_FIGURE_MARKS = {b"-": b"\x01", b".": b"\x02", b",": b"\x03", b":": b"\x04", b"/": b"\x05", b"(": b"\x06"}
_SIGNS = "$%&+<=>~"  # these are read aloud, so they are words
_PUNCTUATION = "".join(mark for mark in string.punctuation if mark not in _SIGNS).encode()
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_SPACES = re.compile(rb"  +")


def wordings(sentences: Sequence[str]) -> list[bytes]:
    """Each sentence without its case and punctuation. Many at once, since that is ten times as fast."""
    text = "\n".join(sentences)
    if not text.isascii():
        text = _TYPOGRAPHY.sub(" ", _DASH.sub("-", text))
    folded = text.casefold().encode(errors="replace")
    marked = _IN_FIGURE.sub(lambda mark: _FIGURE_MARKS[mark[0]], folded)
    spaced = _SPACES.sub(b" ", marked.replace(b"%", b" % ").translate(_TO_SPACES))
    return [line.strip() for line in spaced.split(b"\n")]


_LINK = re.compile(
    rf"^(?:and yet|but|and|yet|still|though|even so|that said)\b|\b{CONNECTIVE}\b", re.IGNORECASE
)


def is_qualified(words: str) -> bool:
    """Whether they hold a negation, hedge, condition, exception or dispute."""
    unlinked = _LINK.sub("", words)
    return bool(NEGATION.search(unlinked) or QUALIFICATION.search(unlinked))


_SPEAKER = r"(?P<speaker>[^,;:\"“”]{1,60}?)"
_ATTRIBUTIONS = [
    re.compile(rf"(?P<said>.+),[\"”’]? {_SPEAKER} (?:said|says|confirmed|reported|announced)\W*"),
    re.compile(rf"(?P<said>.+),[\"”’]? (?:said|according to) {_SPEAKER}\W*"),
    re.compile(rf"According to {_SPEAKER}, (?P<said>.+)"),
    re.compile(rf"{_SPEAKER} (?:said(?: that)?|(?:confirmed|reported|announced) that) (?P<said>.+)"),
]
# Speakers who only pass a thing on. With anyone else, who said it is part of the claim.
_PLAIN_SPEAKERS = word_set("""
    a an the local regional official officials police authorities council company government ministry agency
    fire service spokesman spokeswoman spokesperson statement report reports
""")
_OPENING_PHRASE = re.compile(r"((?:In|On|At|After|Before|During) [^,]+), ([^,]+)")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SAME_WORDS = {
    **{word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())},
    "percent": "%",
    "were": "was",
}
_CONTRACTED_NOT = re.compile(r"\b(is|are|was|were|has|have|had|do|does|did)n['’]t\b")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_PERFECT = re.compile(r"\bha(?:s|ve) (?:(been) )?(?=\w+ed\b)")
_ARTICLE = re.compile(r"\b(?:an?|the|An|The|^A) (?!few\b|little\b)")
# What follows these adds to a past event, and leaves the event standing.
_ADDITION = word_set("and after because causing leaving following")
_LEAST_SHARED_WORDS = 4  # fewer do not tell one event from another
_MOST_ADDED_SHARE = 0.5  # of the shared words; a longer addition is a claim of its own
_FACT = whole_words(rf"\d+ {_NUMBER_WORDS} dozens? hundreds? thousands? millions? {WEEKDAY} {MONTH}")
_PERSON = whole_words("i me my we us our you your he him his she her they them their")
_UNNAMED_SUBJECT = re.compile(r"\W*(?:S?[Hh]e|They|His|Her|Their)\b")


_REMEMBERED = 20_000  # claims: a slider asks about the same sentences again and again


class Claim(NamedTuple):
    """The words in order, so that figures, dates, names, roles, polarity and verbs all have to match."""

    words: tuple[str, ...]
    speaker: tuple[str, ...]  # empty where the document itself says it, or only passes it on
    names: frozenset[str]


@lru_cache(maxsize=_REMEMBERED)
def claim_of(sentence: str) -> Claim:
    said, speaker = without_attribution(_LINK.sub("", sentence).lstrip(", "))
    if opening := _OPENING_PHRASE.fullmatch(said):
        phrase, clause = opening.groups()
        said = f"{clause} {phrase[0].lower()}{phrase[1:]}"
    names = frozenset(name.casefold() for name in re.findall(r" ([A-Z]\w+)", said))
    return Claim(_plain_words(said), _plain_words(speaker), names)


def has_unnamed_subject(sentence: str) -> bool:
    return bool(_UNNAMED_SUBJECT.match(sentence))


def says_the_same(first: str, second: str) -> bool:
    if any(has_unnamed_subject(sentence) or "?" in sentence for sentence in (first, second)):
        return False
    shorter, longer = sorted(map(claim_of, (first, second)), key=lambda claim: len(claim.words))
    shared = longer.words[: len(shorter.words)]
    if shorter.speaker != longer.speaker or shorter.words != shared:
        return False
    return shared == longer.words or _only_adds(longer, len(shared))


def without_attribution(sentence: str) -> tuple[str, str]:
    for attribution in _ATTRIBUTIONS:
        if found := attribution.fullmatch(sentence):
            said = found["said"]
            speaker = found["speaker"]
            passes_on = set(speaker.lower().split()) <= _PLAIN_SPEAKERS and not _PERSON.search(said)
            return said, "" if passes_on else speaker
    return sentence, ""


def _plain_words(text: str) -> tuple[str, ...]:
    text = _THOUSANDS.sub("", text)
    text = _CONTRACTED_NOT.sub(r"\1 not", text)
    text = _ARTICLE.sub("", text)
    text = text.replace("per cent", "percent")
    text = _PERFECT.sub(lambda found: "was " if found[1] else "", text)
    return tuple(_SAME_WORDS.get(word, word) for word in wordings([text])[0].decode().split())


def _only_adds(claim: Claim, shared_count: int) -> bool:
    """Whether the words past the shared ones add a circumstance to a past event, and no fact or doubt."""
    shared = claim.words[:shared_count]
    added = claim.words[shared_count:]
    return (
        added[0] in _ADDITION
        and shared_count >= _LEAST_SHARED_WORDS
        and len(added) <= _MOST_ADDED_SHARE * shared_count
        and any(word.endswith("ed") for word in shared)
        and not is_qualified(" ".join(claim.words))
        and not _FACT.search(" ".join(added))
        and not RELAYS.search(" ".join(added))
        and claim.names.isdisjoint(added)
    )


class Facts(NamedTuple):
    """What a paraphrase cannot change."""

    figures: frozenset[str]
    names: frozenset[str]
    is_negated: bool

    def may_restate(self, other: "Facts") -> bool:
        """One may leave out what the other has, but not put something else in its place."""
        return (
            self.is_negated == other.is_negated
            and (self.figures <= other.figures or other.figures <= self.figures)
            and (self.names <= other.names or other.names <= self.names)
        )


def facts_of(sentence: str) -> Facts:
    claim = claim_of(sentence)
    figures = frozenset(word for word in claim.words if _FACT.search(word))
    return Facts(figures, claim.names - figures, bool(NEGATION.search(sentence)))
