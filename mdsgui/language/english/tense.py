"""The verb that a phrase of time belongs to in a parse, and whether it looks back or ahead."""

from enum import IntEnum
from typing import TYPE_CHECKING

from mdsgui.documents.cleaning import word_set

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_WILL = word_set("will shall 'll ’ll wo")
_PAST_AUXILIARIES = word_set("was were did")
_PRESENT_BE = word_set("is are am")
# What "was due" on a day may be still to come, and what "is due to" happen is.
_PLANNED = word_set("due set expected scheduled planned slated going")
_PARTS_OF_DAY = word_set("morning afternoon evening night")


class Tense(IntEnum):
    """A tense, whose value is its direction in time."""

    PAST = -1
    FUTURE = 1


def verb_of(phrase: "Span") -> "Token | None":
    """The verb that a phrase dates. None if it is an object or describes a noun: "the strike on Monday"."""
    token = phrase.root
    if token.head.lower_ in _PARTS_OF_DAY:
        token = token.head
    if token.dep_ == "pobj" and token.head.lower_ in ("on", "in"):
        token = token.head
    return token.head if token.dep_ in ("prep", "npadvmod") and _is_verb(token.head) else None


def tense_at(phrase: "Span") -> Tense | None:
    """The tense of the phrase's verb, where that is plainly past or future."""
    verb = verb_of(phrase)
    if verb is None:
        return None
    # The parser often gives a phrase to the wrong one of two verbs before it, so they must agree.
    nearer = (token for token in phrase.doc[verb.i + 1 : phrase.start] if _is_verb(token))
    tenses = {_tense(each) for each in (verb, *nearer) if not each.dep_.startswith(("aux", "amod"))}
    return tenses.pop() if len(tenses) == 1 else None


def _is_verb(token: "Token") -> bool:
    return bool(token.tag_.startswith("VB"))


def _tense(verb: "Token") -> Tense | None:
    """The present tense tells of habits, plans and headlines alike, so it settles nothing."""
    words = {verb.lower_, *(child.lower_ for child in verb.children if child.dep_ in ("mark", "acomp"))}
    if words & {"if", "unless", *_PLANNED}:
        return None
    auxiliary = _first_auxiliary(verb)
    if auxiliary == "to":
        return Tense.FUTURE if _is_planned_now(verb.head) else None
    if auxiliary:
        return Tense.FUTURE if auxiliary in _WILL else Tense.PAST if auxiliary in _PAST_AUXILIARIES else None
    if verb.tag_ == "VBD":
        return Tense.PAST
    shares_auxiliary = verb.dep_ == "conj" and verb.tag_ == verb.head.tag_
    return _tense(verb.head) if shares_auxiliary else None


def _first_auxiliary(verb: "Token") -> str:
    return next((child.lower_ for child in verb.lefts if child.dep_.startswith("aux")), "")


def _is_planned_now(head: "Token") -> bool:
    """Whether an infinitive follows "is", "is due" or "is expected"."""
    if head.lower_ in _PLANNED:
        return (_first_auxiliary(head) or head.head.lower_) in _PRESENT_BE
    return head.lower_ in _PRESENT_BE and head.nbor().lower_ in {"to", *_PLANNED}
