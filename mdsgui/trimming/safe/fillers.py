"""Words that link or stress, and claim nothing."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import AUXILIARIES, FINITE_TAGS, SUBJECTS, ends_subject
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import END, is_asserted, safe_rule, text_after, text_before
from mdsgui.trimming.vocabulary import NEGATION, SPEECH, any_of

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
_IDIOM = any_of("for another more again to so then yet still also neither nor not_only because that_is")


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
)
def _opening_connective(span: Span) -> bool:
    rest = text_after(span).lstrip(", ")
    first, comma, _ = rest.partition(",")
    # "However, he said, it failed" needs its opener, and in "Still, dark water" the word is an adjective.
    interrupted = comma and len(first.split()) <= 6 and SPEECH.search(first.removeprefix("according"))
    modifies_noun = span.root.dep_ in ("amod", "nmod", "compound", *SUBJECTS)
    return not (
        interrupted or modifies_noun or re.match(r"(?:and|but|or|though|however|which)\b|[^\w\"“‘'`$]", rest)
    )


@safe_rule(RULES, "connective", rf",\s(?P<cut>{_CONNECTIVE}|though)(?:(?=\s?,\s)|{END})", _is_not_interim)
def _inner_connective(span: Span) -> bool:
    doc = span.doc
    if span.end + 2 >= len(doc) or span.start < 2:
        return span.start >= 2
    last = doc[span.start - 2]
    # After a whole clause the word is a conjunction, and its loss would splice two sentences.
    no_clause_yet = not any(token.tag_ in FINITE_TAGS for token in doc[: span.start])
    return no_clause_yet or last.dep_ in AUXILIARIES or bool(ends_subject(last, doc[span.end + 1]))


@safe_rule(
    RULES, "connective", r"(?<=\w\s)(?P<cut>also)\s(?!known|called|named|referred|spelled|believed|thought)\w"
)
def _also(span: Span) -> bool:
    first_clause = span.root.head.dep_ == "ROOT" and not re.search(
        r"[,;:]|\b(?:but|and)\b", text_before(span)
    )
    return first_clause and not NEGATION.search(text_before(span))


@safe_rule(RULES, "emphasis", r"(?<=\w\s)(?P<cut>really|truly|absolutely|actually|definitely)\s[a-z]")
def _emphasis(span: Span) -> bool:
    last, following = span.doc[span.start - 1], span.doc[span.end]
    verb = span.root.head.head if span.root.head.dep_ == "acomp" else span.root.head
    plain = last.dep_ in (*SUBJECTS, *AUXILIARIES) or (
        last == verb and last.lower_ in ("is", "are", "was", "were")
    )
    stressed = following.lower_ in ("do", "does", "did", "is", "are", "was", "were", "really")
    return plain and not stressed and is_asserted(verb) and not NEGATION.search(span.doc[: span.end + 1].text)
