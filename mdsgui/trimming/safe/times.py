"""The day and the occasion of a past event, where they are not the point."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.language.english.vocabulary import MONTH, RELAYS, WEEKDAY, any_of, whole_words
from mdsgui.trimming.grammar import FINITE_TAGS, NAME_TAGS, SUBJECTS, children
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.events import DEEDS, REMARKS
from mdsgui.trimming.safe.guards import (
    is_asserted,
    is_constituent,
    is_past_event,
    safe_rule,
    text_after,
)

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

RULES: list[Rule] = []
_PART = any_of("morning afternoon evening night")
_RELATIVE_DAY = rf"(?:(?:yesterday|today)(?:\s{_PART})?|this\s{_PART}|last\snight)"
_DAY = rf"(?:{WEEKDAY}(?:\s{_PART})?|{_RELATIVE_DAY}|^(?i:{_RELATIVE_DAY}))"  # not the "Today" programme
_TIME = rf"(?:(?i:early|late|earlier|later)\s)?(?:[Oo]n\s)?{_DAY}"
_DATE = rf"(?:{MONTH}\s\d|(?:the\s)?\d\d?(?:st|nd|rd|th)?\s(?:of\s)?{MONTH}|the\s\d)"
# After these words the day is an object, a limit or part of a name: "until Monday", "only on Monday".
_GOVERNS_DAY = any_of(
    """until till since by before after from to into through for of than as between and or but only just even
    not last next this that the an? every each about around very early late earlier later both"""
)
_LOOK_BACK = 12  # characters, which hold the longest of those words and its space
# Before these words the day is part of a phrase, or the point: "Monday, the eve of", "on Monday, too late".
_CONTINUES_DAY = any_of(
    rf"""of and or alone only week {_PART} when which not too rather instead so because in_time before ahead
    an?_(?:\w+_)?holiday the_(?:\w+_)?(?:day|eve|anniversary)"""
)
# Beside another time the day is compared or relied on, and beside a passing state it says as of when.
_OTHER_TIME = re.compile(
    rf"\b(?:{_DAY}|tomorrow|tonight|midnight|noon|overnight|\d\d?:\d\d|[ap]\.?m|o['’]clock|deadline|Sabbath|alibi"
    r"|(?:that|same|next|previous|following|single|one|the)[\s-](?:day|morning|night|evening)|daily"
    r"|(?:in|within|next|last|past)\s(?:\w+\s)?(?:days|hours)|dawn|dusk|at\s\d\d?|same\stime"
    r"|now|still|so\sfar|currently|toll|remain(?:s|ed)?|stood|stands)\b"
)
# A state, a lapse or a reading holds of its day only.
_OF_ONE_DAY = whole_words(
    """was were had did stayed seemed appeared looked worked skipped missed violated breached recorded logged
    rose fell dropped gained lost closed traded climbed jumped surged plunged tumbled slid rallied"""
)
_QUANTITY = whole_words(
    """dozens hundreds thousands millions several many more fewer half third quarter record percent
    shares stocks prices"""
)
# A bare day may be the object of these verbs: "picked Friday for the hearing".
_TAKES_A_DAY = whole_words("picked chose selected named proposed suggested offered rejected approved took")
_NEED_A_CIRCUMSTANCE = ("came", "occurred", "took", "held", "made", "began", "started", "ended", "concluded")
_OCCASION = any_of("statement interview email tweet release conference briefing post speech")
_OCCASION_KIND = any_of(
    """written brief short prepared emailed televised television radio news press phone telephone blog
    Facebook Twitter"""
)
# An occasion may go with its day, but not with for whom or how: "on behalf of the family".
_SETTING = rf"(?:\s(?:released|issued|published|{_TIME}))*"


def _is_only_time(found: re.Match[str]) -> bool:
    before = found.string[: found.start("cut")]
    after = found.string[found.end("cut") :]
    return not _OTHER_TIME.search(f"{before} … {after}")


def _is_free(found: re.Match[str]) -> bool:
    before = found.string[: found.start("cut")]
    after = found.string[found.end("cut") :]
    governed = re.search(rf"\b(?!But|And)(?i:{_GOVERNS_DAY})\s$", before[-_LOOK_BACK:])
    return not governed and not re.match(rf",?\s(?:{_CONTINUES_DAY}\b|{_DATE}|\()", after)


def _may_date_event(found: re.Match[str]) -> bool:
    before_verb = re.match(r"\s(?:\w+ly\s)?\w+ed\b", found.string[found.end() :])
    return bool(before_verb or REMARKS.search(found.string) or DEEDS.search(found.string))


@safe_rule(RULES, "weekday", rf"\b[Oo]n\s(?P<cut>{WEEKDAY},?)\s(?!the){_DATE}")
def _weekday_beside_date(span: Span) -> bool:
    return len(re.findall(WEEKDAY, span.doc.text)) == 1


@safe_rule(
    RULES,
    "time expression",
    rf"(?<![\w-])(?P<cut>{_TIME})(?![\w'’/-])",
    _is_free,
    _is_only_time,
    _may_date_event,
)
def _day(span: Span) -> bool:
    if span.root.dep_ not in ("prep", "npadvmod"):
        return False
    verb = next((word for word in span.root.ancestors if word.tag_.startswith("V")), None)
    if verb is None or _OF_ONE_DAY.fullmatch(verb.text) or _counts_something(verb):
        return False
    return _dates_later_verb(span, verb) if verb.i >= span.end else _dates_earlier_verb(span, verb)


def _counts_something(verb: Token) -> bool:
    """Whether the clause gives an amount. Without its day, a day's count would read as a total."""
    if RELAYS.fullmatch(verb.text) and not children(verb, "dobj"):
        clauses = children(verb, "ccomp")  # a running total holds as of the day it was given
        return any(children(noun, "nummod") for clause in clauses for noun in children(clause, *SUBJECTS))
    nouns = children(verb, *SUBJECTS, "npadvmod")
    if verb.lower_ != "told":  # whose object is the audience
        nouns += children(verb, "dobj")
    modifiers = [word for noun in nouns if noun.tag_ != "NNP" for word in noun.lefts]
    return any(map(_is_amount, nouns + modifiers))


def _is_amount(word: Token) -> bool:
    if _QUANTITY.fullmatch(word.text) or word.text == "%" or word.tag_ == "JJS":
        return True
    names_one_thing = children(word.head, "det") and word.head.tag_ == "NN"  # "the 2024 budget"
    return word.tag_ == "CD" and not names_one_thing


def _dates_later_verb(span: Span, verb: Token) -> bool:
    """Whether the day only dates a verb after it, as in "The court on Monday ruled"."""
    doc = span.doc
    named = [subject for subject in children(verb, "nsubj") if subject.tag_ in NAME_TAGS]
    if span.root.head not in (verb, *named):
        return False
    if all(word.dep_ == "cc" or word.is_punct for word in doc[: span.start]):
        return is_past_event(verb)
    if any(word.dep_ not in ("advmod", "aux", "auxpass") for word in doc[span.end : verb.i]):
        return False
    # Between a name and its verb the day is never the point, whatever the deed.
    acted = bool(named) and verb.tag_ == "VBD" and is_asserted(verb)
    return doc[span.start - 1].tag_ != "IN" and (acted or is_past_event(verb))


def _dates_earlier_verb(span: Span, verb: Token) -> bool:
    """Whether the day only dates a verb before it, as in "signed the bill on Monday"."""
    between = span.doc[verb.i + 1 : span.start]
    following = span.doc[span.end : span.end + 1]
    crosses = any(word.tag_[0] in "VW" and word.dep_ != "amod" for word in between)
    if crosses or any(word.tag_ in ("CC", "TO", ",", ":") for word in between) or not is_past_event(verb):
        return False
    tag = following[0].tag_ if following else "."
    if tag in FINITE_TAGS or (between and between[-1].tag_ == "IN"):  # "said Monday was the deadline"
        return False
    if verb.lower_ in _NEED_A_CIRCUMSTANCE and between.text in ("", "place") and tag != "IN":
        return False
    if RELAYS.fullmatch(verb.text) and (not between or verb.lower_ == "told" or between[0].dep_ == "prep"):
        return span.root.dep_ == "prep" or tag not in ("NN", "NNS")  # not "said Sunday trading"
    last = span.doc[span.start - 1]
    if span.root.dep_ == "npadvmod":  # not "called Monday a turning point", nor "a ban effective Monday"
        if not between and _TAKES_A_DAY.fullmatch(verb.text) and following.text != "that":
            return False
        follows_bare_noun = last.tag_.startswith("NN") and "the" not in between.text.split()
        dates_verb = span.root.head == verb or follows_bare_noun
        ends_phrase = tag in (".", ",", "IN", "TO", "VBG") and following.text != "as"
        return dates_verb and last.tag_ != "JJ" and ends_phrase
    if span.root.head != verb or tag in ("NN", "NNS", "VBG"):  # "voted on Sunday hunting"
        return False
    # After a bare noun the day may restrict it: "approved alcohol sales on Sunday".
    particular = last.dep_ == "dobj" and last.tag_ == "NN" and bool(children(last, "det", "poss"))
    return last == verb or last.tag_ in (*NAME_TAGS, "PRP", "RP") or particular


@safe_rule(
    RULES,
    "where it was said",
    rf"\b(?:said|wrote|announced|told\sreporters)\s(?:{_TIME}\s)?"
    rf"(?P<cut>(?:in|at|during)\san?\s(?:{_OCCASION_KIND}\s)?{_OCCASION}|on\sTwitter)"
    rf"(?=(?:\s{_TIME})?(?:\s?[.:]|,\s(?:[\"“]|adding)|\sthat\s(?:the|he|she|it|they|[A-Z]\w*)\b))",
)
def _occasion(span: Span) -> bool:
    contrasted = re.search(rf"\b(?:{_OCCASION}|but|private\w*)\b", text_after(span))
    return is_past_event(span.root.head) and not contrasted


@safe_rule(
    RULES,
    "where it was said",
    rf"^(?P<cut>(?:(?:In|At|During)\san?\s(?:(?:{_OCCASION_KIND}|{WEEKDAY})\s)?{_OCCASION}"
    rf"|Speaking\s(?:to\sreporters|at\san?\s(?:{_OCCASION_KIND}\s)?{_OCCASION})){_SETTING}),\s",
    _is_only_time,
)
def _opening_occasion(span: Span) -> bool:
    verb = span.root.head
    leads = any(
        subject.left_edge.i == span.end + 1 for subject in children(verb, "nsubj") if subject.tag_ == "NNP"
    )
    contrasted = re.search(rf"\b(?:{_OCCASION}|but|there|it|they|them)\b", text_after(span))
    is_remark = bool(REMARKS.fullmatch(verb.text)) and is_past_event(verb)
    return leads and not contrasted and is_remark and is_constituent(span)
