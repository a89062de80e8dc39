"""What a sentence claims, word by word. When in doubt, two do not claim the same.

Repeats and known documents ask whether the claim is the same, agreement whether it may be, and trims whether
words that would go qualify it. Copies and versions compare the bare wordings that a claim is built on.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from mdsgui.documents.cleaning import word_set
from mdsgui.language.bare_wordings import bare_wordings
from mdsgui.language.english.names import is_rare
from mdsgui.language.english.vocabulary import CONNECTIVE, NEGATION, QUALIFICATION, whole_words
from mdsgui.language.quantities import in_one_spelling
from mdsgui.language.words import STOP_WORDS, terms_of

_LINK = re.compile(
    rf"^(?:and yet|but|and|yet|still|though|even so|that said)\b|\b{CONNECTIVE}\b", re.IGNORECASE
)


def is_qualified(words: str) -> bool:
    """Whether the words hold a negation, hedge, condition, exception or dispute."""
    unlinked = _LINK.sub("", words)
    return bool(NEGATION.search(unlinked) or QUALIFICATION.search(unlinked))


_SPEAKER = r"(?P<speaker>[^,;:\"“”]{1,60}?)"
_ATTRIBUTIONS = [
    re.compile(rf"(?P<said>.+),[\"”’]? {_SPEAKER} (?P<verb>said|says|confirmed|reported|announced)\W*"),
    re.compile(rf"(?P<said>.+),[\"”’]? (?P<verb>said|according to) {_SPEAKER}\W*"),
    re.compile(rf"(?P<verb>According to) {_SPEAKER}, (?P<said>.+)"),
    re.compile(
        rf"{_SPEAKER} (?P<verb>said|(?:confirmed|reported|announced)(?= that ))(?: that)? (?P<said>.+)"
    ),
]
# Speakers who only pass a thing on. With anyone else, who said it is part of the claim.
_PLAIN_SPEAKERS = word_set("""
    a an the local regional official officials police authorities council company government ministry agency
    fire service spokesman spokeswoman spokesperson statement report reports
""")
_OPENING_PHRASE = re.compile(r"((?:In|On|At|After|Before|During) [^,]+), ([^,]+)")
_CONTRACTED_NOT = re.compile(r"\b(is|are|was|were|has|have|had|do|does|did)n['’]t\b")
_PERFECT = re.compile(r"\bha(?:s|ve) (?:(been) )?(?=\w+ed\b)")
_ARTICLE = re.compile(r"\b(?:an?|the|An|The|^A) (?!few\b|little\b)")
_PERSON = whole_words("i me my we us our you your he him his she her they them their")
_UNNAMED_SUBJECT = re.compile(r"\W*(?:S?[Hh]e|They|His|Her|Their)\b")
_LEAST_SHARED_WORDS = 2  # content words; fewer do not make two sentences near copies
_LEAST_SHARE = 1 / 3  # of the content words of both
_TYPO_LETTERS = 2
_REMEMBERED = 20_000  # claims: a slider asks about the same sentences again and again


class Claim(NamedTuple):
    """The words in order, so that figures, signs, units, names, roles, qualifiers and verbs all must match.

    Only an equal claim may take a sentence out of view.
    """

    words: tuple[str, ...]
    speaker: tuple[str, ...]  # empty where the document itself says it
    verb: str  # the verb of speaking, such as "said"
    is_question: bool

    @property
    def is_passed_on(self) -> bool:
        """Whether nobody in particular vouches for it."""
        is_personal = self.speaker and _PERSON.search(" ".join(self.words))
        return set(self.speaker) <= _PLAIN_SPEAKERS and not is_personal


@lru_cache(maxsize=_REMEMBERED)
def claim_of(sentence: str) -> Claim:
    said, speaker, verb = without_attribution(_LINK.sub("", sentence).lstrip(", "))
    if opening := _OPENING_PHRASE.fullmatch(said):
        phrase, clause = opening.groups()
        said = f"{clause} {phrase[0].lower()}{phrase[1:]}"
    return Claim(_plain_words(said), _plain_words(speaker), verb.lower(), "?" in sentence)


def has_unnamed_subject(sentence: str) -> bool:
    return bool(_UNNAMED_SUBJECT.match(sentence))


def says_the_same(first: str, second: str) -> bool:
    """Whether two sentences agree word for word. "Officials said" may stand in one and not in the other."""
    one, other = claim_of(first), claim_of(second)
    if one.words != other.words or one.is_question or other.is_question or has_unnamed_subject(first):
        return False
    is_one_unattributed = not (one.speaker and other.speaker)
    return one.speaker == other.speaker or (is_one_unattributed and one.is_passed_on and other.is_passed_on)


def is_changed_copy(first: str, second: str) -> bool:
    """Whether they differ in just one place, or by just one content word. Such a difference was meant."""
    one, other = _plain_words(first), _plain_words(second)
    ours, theirs = (
        [term for term in terms_of(" ".join(each)) if term not in STOP_WORDS] for each in (one, other)
    )
    shared = len(set(ours) & set(theirs))
    is_same = claim_of(first) == claim_of(second) or says_the_same(first, second)
    if is_same or shared < max(_LEAST_SHARED_WORDS, _LEAST_SHARE * len({*ours, *theirs})):
        return False
    return len(_changes(one, other)) == 1 or _changes(ours, theirs) == [1]


def mends_a_typo(old: str, new: str) -> bool:
    """Whether they differ only where a word that is none, or a doubled one, was put right."""
    from rapidfuzz.distance import OSA

    one, other = _plain_words(old), _plain_words(new)
    for kind, start, end, since, to in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        went, came = "".join(one[start:end]), "".join(other[since:to])
        is_doubled = kind == "delete" and went in (*one[max(0, start - 1) : start], *one[end : end + 1])
        is_misspelt = went.isalpha() and came.isalpha() and is_rare(went) and not is_rare(came)
        if not (went == came or is_doubled or (is_misspelt and OSA.distance(went, came) <= _TYPO_LETTERS)):
            return False
    return qualifiers_of(old) == qualifiers_of(new)


def _changes(one: Sequence[str], other: Sequence[str]) -> list[int]:
    """The length of each stretch in which they differ."""
    edits = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    return [max(end - start, to - since) for kind, start, end, since, to in edits if kind != "equal"]


def qualifiers_of(sentence: str) -> tuple[bool, frozenset[str]]:
    """Whether it is negated, and its modals, hedges, conditions and exceptions."""
    unlinked = _LINK.sub("", in_one_spelling(sentence))
    return bool(NEGATION.search(unlinked)), frozenset(terms_of(" ".join(QUALIFICATION.findall(unlinked))))


def without_attribution(sentence: str) -> tuple[str, str, str]:
    """What is said, who says it, and the verb."""
    for attribution in _ATTRIBUTIONS:
        if found := attribution.fullmatch(sentence):
            return found["said"], found["speaker"], found["verb"]
    return sentence, "", ""


@lru_cache(maxsize=_REMEMBERED)
def _plain_words(text: str) -> tuple[str, ...]:
    text = in_one_spelling(text)
    text = _CONTRACTED_NOT.sub(r"\1 not", text)
    text = _ARTICLE.sub("", text)
    text = _PERFECT.sub(lambda found: "was " if found[1] else "", text)
    return tuple("was" if word == "were" else word for word in bare_wordings([text])[0].decode().split())
