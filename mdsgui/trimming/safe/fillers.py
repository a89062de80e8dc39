"""Words that link or stress, and claim nothing."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import AUXILIARIES, FINITE_TAGS, SUBJECTS, ends_subject
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import END, is_asserted, safe_rule, text_after, text_before
from mdsgui.trimming.vocabulary import NEGATION, SPEECH, any_of, whole_words

if TYPE_CHECKING:
    from spacy.tokens import Span

RULES: list[Rule] = []
# Not "so", "then", "instead", "otherwise", "separately" or "for example": those limit what follows.
_CONNECTIVE = any_of(
    """however meanwhile moreover furthermore additionally in_addition nevertheless nonetheless indeed in_fact
    of_course on_the_other_hand by_contrast in_contrast incidentally by_the_way needless_to_say"""
)
_OPENER = any_of("also still yet besides plus anyway well oh honestly frankly that_said even_so")
_CONJUNCTION = r"(?:And\syet|But|And|Yet)(?=,?\s)"
# "But for the rain", "Yet another", "And so did she": here the conjunction is part of an idiom.
_IDIOM = any_of(
    "for a_(?:few|handful) another more again to so then yet still also neither nor not_only because that_is"
)
# Before other words, stress may be a term of art or a contrast: "absolutely liable", "really believed".
_OPINION = any_of(
    """good great nice helpful friendly clean comfortable easy happy pleased beautiful lovely wonderful
    amazing fantastic excellent perfect delicious cute bad awful terrible horrible
    loved? liked? enjoy(?:ed)? recommend"""
)
_AMOUNT = whole_words(
    r"(?!(?:19|20)\d\d\b)\d+ two three four five six seven eight nine ten twelve dozens? hundreds? thousands?"
)


def _is_not_a_sum(found: re.Match[str]) -> bool:
    """Without its "also", a further amount would read as the total."""
    adds = re.search("also|addition|plus|besides|moreover|furthermore", found["cut"].lower())
    return not (adds and _AMOUNT.search(found.string, found.end("cut")))


def _is_not_interim(found: re.Match[str]) -> bool:
    """Before an instruction or a plan, "meanwhile" means "until then"."""
    return "eanwhile" not in found["cut"] or not re.search(
        r"\b(?:must|should|will|shall|can|may|to be)\b", found.string
    )


@safe_rule(
    RULES,
    "opening connective",
    rf"^\s*(?P<cut>(?:{_CONJUNCTION},?\s)?(?i:{_CONNECTIVE}|{_OPENER})(?=\s?,\s)"
    rf"|(?:Meanwhile|Moreover|Furthermore|Nevertheless|{_CONJUNCTION})(?!,?\s{_IDIOM}\b))",
    _is_not_interim,
    _is_not_a_sum,
)
def _opening_connective(span: Span) -> bool:
    rest = text_after(span).lstrip(", ")
    first, comma, _ = rest.partition(",")
    # "However, he said, it failed" needs its opener, and in "Still, dark water" the word is an adjective.
    interrupted = comma and len(first.split()) <= 6 and SPEECH.search(first.removeprefix("according"))
    modifies_noun = span.root.dep_ in ("amod", "nmod", "compound", *SUBJECTS)
    names_a_thing = span.text in ("Plus", "Well", "Still", "Oh", "Indeed")
    starts_list = names_a_thing and re.match(r"\w+\s(?:and|or)\s", rest)
    return not (
        interrupted
        or starts_list
        or modifies_noun
        or re.match(r"(?:and|but|or|though|however|which)\b|[^\w\"“‘'`$]", rest)
    )


@safe_rule(
    RULES,
    "connective",
    rf",\s(?P<cut>{_CONNECTIVE}|though)(?:(?=\s?,\s)|{END})",
    _is_not_interim,
    _is_not_a_sum,
)
def _inner_connective(span: Span) -> bool:
    doc = span.doc
    if span.end + 2 >= len(doc) or span.start < 2:
        return span.start >= 2
    last = doc[span.start - 2]
    # After a whole clause the word is a conjunction, and its loss would splice two sentences.
    no_clause_yet = not any(token.tag_ in FINITE_TAGS for token in doc[: span.start])
    return no_clause_yet or last.dep_ in AUXILIARIES or bool(ends_subject(last, doc[span.end + 1]))


@safe_rule(
    RULES,
    "connective",
    r"(?<=\w\s)(?P<cut>also)\s(?!known|called|named|referred|spelled|believed|thought)\w",
    _is_not_a_sum,
)
def _also(span: Span) -> bool:
    first_clause = span.root.head.dep_ == "ROOT" and not re.search(
        r"[,;:]|\b(?:but|and)\b", text_before(span)
    )
    return first_clause and not NEGATION.search(text_before(span))


@safe_rule(RULES, "emphasis", rf"(?<=\w\s)(?P<cut>really|truly|absolutely|definitely)\s{_OPINION}\b")
def _emphasis(span: Span) -> bool:
    last = span.doc[span.start - 1]
    verb = span.root.head.head if span.root.head.dep_ == "acomp" else span.root.head
    plain = last.dep_ in (*SUBJECTS, *AUXILIARIES) or (
        last == verb and last.lower_ in ("is", "are", "was", "were")
    )
    return plain and is_asserted(verb) and not NEGATION.search(span.doc[: span.end + 1].text)
