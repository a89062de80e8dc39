"""Elaborations that follow a complete statement and run to the end of the sentence."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import children, is_clause, root_of, tensed_word
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import (
    END,
    STRETCH,
    is_asserted,
    is_constituent,
    qualifies_nothing,
    safe_rule,
    text_before,
)
from mdsgui.trimming.vocabulary import NEGATION, any_of, whole_words

if TYPE_CHECKING:
    from spacy.tokens import Span

RULES: list[Rule] = []
_RESULT = any_of(
    """prompting sparking triggering marking drawing highlighting underscoring fuell?ing capping
    paving_the_way clearing_the_way setting_(?:up|off|the_stage) raising_(?:fears|concerns)
    making_(?:it|him|her)_the becoming_the dealing_an? handing escalating intensifying deepening reigniting
    renewing ending_(?:an?|weeks|months|years) killing injuring wounding"""
)
_NEEDS_THE_REST = whole_words(
    "both either between respectively so such too enough more less only first sooner"
)


def _completes_statement(span: Span) -> bool:
    """What comes before is an affirmative statement that does not wait for these words."""
    root, before = root_of(span.doc), text_before(span)
    unclosed = before.count("(") != before.count(")")
    return (
        root.i < span.start
        and is_asserted(root)
        and not (unclosed or NEGATION.search(before) or _NEEDS_THE_REST.search(before))
    )


@safe_rule(
    RULES,
    "consequence",
    rf"[\w.](?:,\s|\s?(?:—|–|--)\s?)(?P<cut>{_RESULT}\s{STRETCH}){END}",
    qualifies_nothing,
)
def _consequence(span: Span) -> bool:
    root = root_of(span.doc)
    past = tensed_word(root).tag_ == "VBD" or tensed_word(root).lower_ in ("has", "have")
    # In "accused of rioting, killing and looting" the word belongs to a list.
    listed = any(word.tag_ == "VBG" and word.dep_ != "amod" for word in span.doc[: span.start])
    return (
        span[0].dep_ == "advcl"
        and past
        and not listed
        and is_constituent(span)
        and _completes_statement(span)
    )


@safe_rule(
    RULES,
    "second statement",
    rf"\w\s?,?\s(?P<cut>and\s(?=(?:the|I|we|it|he|she|they|there|my|our|their|its|his|her)\b){STRETCH}){END}",
    qualifies_nothing,
)
def _second_statement(span: Span) -> bool:
    root = root_of(span.doc)
    second = span[1:].root
    if second.dep_ != "conj" or second.head != root or not is_clause(second) or not is_constituent(span[1:]):
        return False
    # Only after a description. After an event, the second clause may be its condition or its undoing:
    # "you press it and it breaks", "he was charged and the case was dropped".
    describes = (
        root.lower_ in ("is", "are", "was", "were")
        and bool(children(root, "acomp"))
        and not children(second, "auxpass")
    )
    simple = not children(root, "ccomp", "xcomp", "advcl", "preconj") and len(children(root, "conj")) == 1
    ends_list = re.search(r",\s\w+$", span.doc[root.i : span.start].text)  # "cute, clean and…"
    return describes and simple and not ends_list and _completes_statement(span)
