"""The day and the occasion of a past event, where they are not the point."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import FINITE_TAGS, MONTH, NAME_TAGS, SUBJECTS, WEEKDAY, children
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import (
    RELAYS,
    any_of,
    is_past_event,
    safe_rule,
    text_after,
    text_before,
    whole_words,
)

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

RULES: list[Rule] = []
_PART = any_of("morning afternoon evening night")
_DAY = rf"(?:{WEEKDAY}(?:\s{_PART})?|(?i:yesterday|today)(?:\s{_PART})?|(?i:this\s{_PART}|last\snight))"
_TIME = rf"(?:(?i:early|late|earlier|later)\s)?(?:[Oo]n\s)?{_DAY}"
# After these the day is an object, a limit or part of a name: "until Monday", "only on Monday", "as late as".
_GOVERNS_DAY = whole_words(
    """until till since by before after from to through for of than as between and or but only just even not
    last next this that the an? every each about around very early late earlier later until both"""
)
# Beside one of these, the day is compared, relied on, or likely to be the news.
_OTHER_TIME = re.compile(
    rf"\b(?:{_DAY}|tomorrow|tonight|midnight|noon|overnight|\d\d?:\d\d|[ap]\.?m|o['’]clock|deadline|Sabbath|alibi"
    r"|(?:that|same|next|previous|following|single|one|the)[\s-](?:day|morning|night|evening)|daily|weekend)\b"
)
_OCCASION = any_of("statement interview email tweet release conference briefing post")
_OCCASION_KIND = any_of(
    "written brief short prepared emailed news press phone telephone blog Facebook Twitter"
)


@safe_rule(RULES, "weekday", rf"\b[Oo]n\s(?P<cut>{WEEKDAY},?)\s(?:{MONTH}\s\d|\d\d?\s{MONTH})")
def _weekday_beside_date(span: Span) -> bool:
    return len(re.findall(WEEKDAY, span.doc.text)) == 1


@safe_rule(
    RULES,
    "time expression",
    rf"(?<![\w-])(?P<cut>{_TIME})(?![\w'’/-]|,?\s(?:{MONTH}|the\s\d|\d\d?(?:th)?\s{MONTH}))",
)
def _day(span: Span) -> bool:
    doc = span.doc
    if _OTHER_TIME.search(f"{text_before(span)} … {text_after(span)}") or span.root.dep_ not in (
        "prep",
        "npadvmod",
    ):
        return False
    if span.start and _GOVERNS_DAY.fullmatch(doc[span.start - 1].text):
        return False
    verb = _dated_verb(span)
    return (
        verb is not None and is_past_event(verb) and not _counts_something(verb) and _stands_alone(span, verb)
    )


def _dated_verb(span: Span) -> Token | None:
    """The verb that the day belongs to, if position and parse agree on it."""
    doc, head = span.doc, span.root.head
    if head.i >= span.end:
        opens = span.start == 0 or doc[span.start - 1].dep_ in ("cc", "punct") and span.start <= 2
        return (
            head
            if opens or all(token.dep_ in ("advmod", "aux", "auxpass") for token in doc[span.end : head.i])
            else None
        )
    verb = next((token for token in (head, *head.ancestors) if token.tag_.startswith("V")), None)
    if verb is None or verb.i > span.start:
        return None
    between = doc[verb.i + 1 : span.start]
    if any(token.tag_[0] in "VW" or token.tag_ in ("CC", "TO", ",", ":") for token in between):
        return None
    if (
        not between
        or RELAYS.fullmatch(verb.text)
        and (verb.lower_ == "told" or between[0].dep_ in ("prep", "nsubj"))
    ):
        return verb
    # After a bare noun the day may restrict it: "approved alcohol sales on Sunday".
    last = between[-1]
    particular = last.tag_ in (*NAME_TAGS, "PRP", "RP") or (
        last.dep_ == "dobj" and last.tag_ == "NN" and children(last, "det", "poss")
    )
    return verb if particular and head == verb else None


def _counts_something(verb: Token) -> bool:
    """Without its day, a day's count would read as a total."""
    counted = children(verb, *SUBJECTS, "dobj", "npadvmod")
    return not (RELAYS.fullmatch(verb.text) and children(verb, "ccomp")) and any(
        word.tag_ == "CD" or word.lower_ in ("dozens", "hundreds", "thousands", "record")
        for noun in counted
        for word in noun.subtree
    )


def _stands_alone(span: Span, verb: Token) -> bool:
    """Not the start of a longer phrase or a clause: "Sunday school", "said Monday was the deadline"."""
    if span.end == len(span.doc):
        return True
    following, bare = span.doc[span.end], "on" not in (token.lower_ for token in span)
    if following.lower_ in ("of", "and", "or", "alone", "only", "morning", "night", "week") or re.match(
        r",?\s?(?:when|which|the (?:\w+ )?(?:day|eve|anniversary))\b", text_after(span)
    ):
        return False
    if verb.i >= span.end:
        return not (bare and span.start and span.doc[span.start - 1].tag_ == "IN")
    if following.tag_ in FINITE_TAGS or following.text == "(":
        return False
    return (
        not bare
        or bool(RELAYS.fullmatch(verb.text))
        and following.tag_ not in ("NN", "NNS")
        or following.tag_ in (".", ",", "IN", "TO", "VBG")
        and following.lower_ != "as"
    )


@safe_rule(
    RULES,
    "where it was said",
    rf"\b(?:said|says|wrote|announced|told\sreporters)\s(?:{_TIME}\s)?"
    rf"(?P<cut>(?:in|at|during)\san?\s(?:{_OCCASION_KIND}\s)?{_OCCASION})"
    rf"(?=\s?[.,:]|\s(?:that\s(?:the|he|she|it|they|[A-Z]\w*)|{_TIME})\b)",
)
def _occasion(span: Span) -> bool:
    verb = span.root.head
    return (
        is_past_event(verb)
        and not re.match(
            r",?\s(?:which|where)|,\s\w+ed\b", span.doc[span.end - 1].whitespace_ + text_after(span)
        )
        and not re.search(rf"\b{_OCCASION}\b|\bbut\b|\bprivate", text_after(span))
    )
