"""Words that link or stress, and claim nothing."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.language.english.vocabulary import CONNECTIVE, NEGATION, SPEECH, any_of
from mdsgui.trimming.grammar import AUXILIARIES, FINITE_TAGS, SUBJECTS, ends_subject
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import END, is_asserted, safe_rule, text_after

if TYPE_CHECKING:
    from spacy.tokens import Span

RULES: list[Rule] = []
_LONGEST_ATTRIBUTION = 6  # words; a longer stretch before the comma is a clause in its own right
# "Still", "well" and "oh" are not listed, since each can be an adjective or a name: "Still, dark water".
_OPENER = any_of("yet anyway honestly frankly that_said even_so")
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


def _is_not_interim(found: re.Match[str]) -> bool:
    """Before an instruction or a plan, "meanwhile" means "until then"."""
    if "eanwhile" not in found["cut"]:
        return True
    return not re.search(r"\b(?:must|should|will|shall|can|may|to be)\b", found.string)


@safe_rule(
    RULES,
    "opening connective",
    rf"^\s*(?P<cut>(?:{_CONJUNCTION},?\s)?(?i:{CONNECTIVE}|{_OPENER})(?=\s?,\s)"
    rf"|(?:Nevertheless|{_CONJUNCTION})(?!,?\s{_IDIOM}\b))",
    _is_not_interim,
)
def _opening_connective(span: Span) -> bool:
    rest = text_after(span).lstrip(", ")
    first, comma, _ = rest.partition(",")
    # "However, he said, it failed" needs its opener.
    is_short = len(first.split()) <= _LONGEST_ATTRIBUTION
    interrupted = comma and is_short and SPEECH.search(first.removeprefix("according"))
    modifies_noun = span.root.dep_ in ("amod", "nmod", "compound", *SUBJECTS)
    starts_list = span.text == "Indeed" and re.match(r"\w+\s(?:and|or)\s", rest)  # a company's name
    cannot_open = re.match(r"(?:and|but|or|though|however|which)\b|[^\w\"“‘'`$]", rest)
    return not (interrupted or starts_list or modifies_noun or cannot_open)


@safe_rule(
    RULES,
    "connective",
    rf",\s(?P<cut>{CONNECTIVE}|though)(?:(?=\s?,\s)|{END})",
    _is_not_interim,
)
def _inner_connective(span: Span) -> bool:
    doc = span.doc
    if span.start < 2:  # only its comma stands before it
        return False
    if span.end + 2 >= len(doc):  # it closes the sentence
        return True
    last = doc[span.start - 2]
    # After a whole clause the word is a conjunction, and its loss would splice two sentences.
    no_clause_yet = not any(token.tag_ in FINITE_TAGS for token in doc[: span.start])
    return no_clause_yet or last.dep_ in AUXILIARIES or bool(ends_subject(last, doc[span.end + 1]))


@safe_rule(RULES, "emphasis", rf"(?<=\w\s)(?P<cut>really|truly|absolutely|definitely)\s{_OPINION}\b")
def _emphasis(span: Span) -> bool:
    last = span.doc[span.start - 1]
    verb = span.root.head.head if span.root.head.dep_ == "acomp" else span.root.head
    follows_be = last == verb and last.lower_ in ("is", "are", "was", "were")
    plain = last.dep_ in (*SUBJECTS, *AUXILIARIES) or follows_be
    return plain and is_asserted(verb) and not NEGATION.search(span.doc[: span.end + 1].text)
