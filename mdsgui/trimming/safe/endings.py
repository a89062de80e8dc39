"""Elaborations that follow a complete statement and run to the end of the sentence."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import children, is_clause, root_of, tensed_word
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import (
    END,
    NEGATION,
    STRETCH,
    any_of,
    is_asserted,
    is_constituent,
    is_past_event,
    safe_rule,
    text_before,
    whole_words,
)

if TYPE_CHECKING:
    from spacy.tokens import Span

RULES: list[Rule] = []
_RESULT = any_of(
    """prompting sparking triggering marking drawing highlighting underscoring fuell?ing capping paving_the_way
    clearing_the_way setting_(?:up|off|the_stage) raising_(?:fears|concerns) making_(?:it|him|her)_the becoming_the
    dealing_an? handing escalating intensifying deepening reigniting renewing ending killing injuring wounding"""
)
_INTERVAL = r"(?:(?:an?|one|two|three|four|five|six|\d+)\s)?(?:hour|day|week|month)s?"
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
    RULES, "consequence", rf"\w(?:,\s|\s?(?:—|–|--)\s?)(?P<cut>{_RESULT}\s{STRETCH}){END}", open_ended=True
)
def _consequence(span: Span) -> bool:
    participle = span[0]
    listed = any(
        token.tag_ == "VBG" and token.dep_ != "amod" for token in span.doc[: span.start]
    )  # "of rioting, killing and…"
    past = tensed_word(root_of(span.doc)).tag_ == "VBD" or root_of(span.doc).tag_ == "VBN"
    return (
        participle.dep_ == "advcl"
        and past
        and not listed
        and is_constituent(span)
        and _completes_statement(span)
    )


@safe_rule(
    RULES,
    "circumstances",
    rf"\w(?:,?\s(?=amid|after)|,\s)(?P<cut>(?:amid|after|as|{_INTERVAL}\safter)\s{STRETCH}){END}",
    open_ended=True,
)
def _circumstances(span: Span) -> bool:
    verb, last = span.root.head, span.doc[span.start - 1]
    # "After" needs a clause, since "after tax" and "after adjusting" qualify a figure. "As" needs one too.
    opener = next(token for token in span if token.lower_ in ("amid", "after", "as"))
    clause = (
        opener.dep_ == "mark"
        and opener.head == span.root
        and is_clause(span.root)
        and span.root.right_edge.i > span.root.i + 1
    )
    measured = last.tag_ in ("RB", "RBR", "CC") or re.search(
        r"\b(?:second|minute|hour|day|week|month|year|decade|moment)s?$", last.text
    )
    says_enough = len(span.doc[verb.i : span.start]) > 3 and verb.lower_ not in (
        "came",
        "began",
        "started",
        "ended",
    )
    return (
        (clause or opener.lower_ == "amid")
        and not measured
        and says_enough
        and is_past_event(verb)
        and is_constituent(span)
        and _completes_statement(span)
    )


@safe_rule(
    RULES,
    "second statement",
    rf"\w\s?,?\s(?P<cut>and\s(?=(?:the|I|we|it|he|she|they|there|my|our|their|its|his|her)\b){STRETCH}){END}",
    open_ended=True,
)
def _second_statement(span: Span) -> bool:
    root = root_of(span.doc)
    second = span[1:].root
    if second.dep_ != "conj" or second.head != root or not is_clause(second) or not is_constituent(span[1:]):
        return False
    # "You press it and it breaks" is a condition, and "I thought it was fine and it broke" a retraction.
    narrates = tensed_word(root).tag_ == "VBD" or root.lower_ in ("is", "are")
    simple = not children(root, "ccomp", "xcomp", "advcl", "preconj") and len(children(root, "conj")) == 1
    return narrates and simple and span.start > root.i + 1 and _completes_statement(span)
