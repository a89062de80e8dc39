"""Descriptions that a sentence sets off, and that do not pick out what it is about."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import NAME_TAGS, children, ends_subject, root_of, tensed_word
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import (
    END,
    STRETCH,
    is_constituent,
    is_referred_to,
    is_source,
    qualifies_nothing,
    safe_rule,
    text_after,
    text_before,
)
from mdsgui.trimming.vocabulary import MONTH, NEGATION, WEEKDAY, any_of, whole_words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

RULES: list[Rule] = []
_SET_OFF = rf"(?:(?=\s?,\s)|{END})"
_PARTY = r"[RDI][-–]\s?[A-Z]\.?[A-Za-z][A-Za-z.]*(?:\s[A-Z][a-z]+)?"
_OFFICE = whole_words(r"Sens? Reps? Gov Senators? Representative Leader Speaker Whip Chair\w*")
_NUMBER = r"\d[\d,.]*"
_METRIC = any_of("[kcm]?m (?:kilo|centi)?met(?:er|re)s? kg kilograms? km/h kph hectares? lit(?:er|re)s? °?C")
_IMPERIAL = any_of("mi miles? ft feet foot yards? inch(?:es)? lbs? pounds mph acres? gallons? °?F")
_ROLE = re.compile(
    r"(?!number|order|error|offer|matter|answer|factor|other|latter|reminder|disaster)\w{3,}"
    r"(?:er|or|ist|ian|man|person)|"
    + any_of(
        """president chief head chair executive official aide ally friend wife husband son daughter mother
        father veteran native resident student nurse coach judge justice attorney deputy secretary expert
        analyst consultant assistant agent candidate nominee democrat republican conservative liberal
        independent owner city town village capital suburb port island province region state county district
        country resort company firm subsidiary unit bank group organi[sz]ation agency charity nonprofit
        union party newspaper"""
    ),
    re.IGNORECASE,
)
# What a "which" clause may say. Any other verb might limit or undo its noun: "the law, which lapsed in May".
_BACKGROUND = any_of(
    r"""(?:is|are|was|were)_(?:based|located|situated|headquartered|founded|built|established|home_to|known_(?:as|for)|owned|led|run|chaired)
    (?:is|was)_(?:(?:very|really|so|always)_)?(?:great|nice|good|helpful|convenient|handy|wonderful|excellent|delicious|a_(?:plus|bonus))(?=\s*[,.!]|$)
    lies sits borders employs owns operates manufactures sells represents oversees has_a_population killed
    injured wounded destroyed damaged sparked prompted drew occurred took_place"""
)
# Likewise for "who": a career or a home, and not "who was acting on orders".
_BIOGRAPHY = any_of(
    """(?:has_|had_)?(?:also_|previously_)?(?:served|worked|lived|led|headed|chaired|represented|taught|studied)
    serves works lives leads heads chairs represents teaches runs owns oversees joined founded co-founded
    grew_up took_office was_(?:born|elected|appointed|sworn_in) is_(?:an?|the|from|married)"""
)
_GROUPS = any_of(
    """people others men women children civilians soldiers officers officials leaders members lawmakers
    senators democrats republicans candidates passengers victims students workers residents protesters
    witnesses experts countries nations states cities towns areas regions places companies firms groups
    organi[sz]ations agencies schools buildings issues topics subjects problems measures steps reasons
    features items products languages"""
)


@safe_rule(RULES, "abbreviation", r"[a-z]\s(?P<cut>\([A-Z][A-Za-z&.]{0,6}[A-Z]\.?\))")
def _abbreviation(span: Span) -> bool:
    letters = re.sub("[^A-Z]", "", span.text)
    initials = "".join(re.findall(r"\b[A-Z]", text_before(span)))
    return initials.endswith(letters) and span.text.strip("()") not in text_after(span)


@safe_rule(
    RULES,
    "same figure in other units",
    rf"(?:\d[\s-]?{_METRIC}\s(?=\((?:about\s)?{_NUMBER}[\s-]?{_IMPERIAL}\))|\d[\s-]?{_IMPERIAL}\s(?=\((?:about\s)?{_NUMBER}[\s-]?{_METRIC}\))"
    r"|(?:local\stime|[ap]\.?m\.?)\s(?=\(\d\d?:?\d\d(?::\d\d)?\s(?:UTC|GMT)\)))(?P<cut>\([^()]+\))",
)
@safe_rule(
    RULES,
    "pointer",
    r"(?P<cut>\((?:[Ss]ee\s(?:also\s)?(?:above|below|(?:[Ff]ig(?:ure|\.)|[Tt]able|[Ss]ection|[Aa]ppendix|[Aa]nnex|page|p\.)\s?[\w.]+)"
    r"|(?:Fig(?:ure|\.)|Table)\s\d+|pictured(?:\s\w+)?|(?:NYSE|NASDAQ|Nasdaq|LSE):\s?[A-Z.]+)\))",
)
def _bracket(span: Span) -> bool:
    return span.start > 0


@safe_rule(RULES, "party and state", rf"[a-z]\s(?P<cut>\({_PARTY}\))")
@safe_rule(RULES, "party and state", rf"[a-z],\s(?P<cut>{_PARTY}){_SET_OFF}")
def _party(span: Span) -> bool:
    return bool(_OFFICE.search(text_before(span)))


@safe_rule(RULES, "age", r"[a-z],\s(?P<cut>(?:aged?\s)?[2-6]\d),\s")
def _age(span: Span) -> bool:
    """An age after the name that is the subject. That of the young or the old is often the point."""
    name, rest = _name_before(span), text_after(span)
    compared = re.search(r"\b(?:old|young|age|retir|years?\b)|,\s\d\d\b", f"{text_before(span)} {rest}")
    return (
        name is not None
        and name.dep_ in ("nsubj", "nsubjpass")
        and not compared
        and not re.match(r",\s(?:and|or|\d)", rest)
    )


@safe_rule(
    RULES,
    "description of a name",
    rf"[A-Z][\w.]*,\s(?P<cut>(?:an?|the|his|her|its|[a-z]+(?=\s(?:of|at|for)\s))\s{STRETCH}){_SET_OFF}",
    lambda found: any(map(_ROLE.fullmatch, found["cut"].split())),
    qualifies_nothing,
)
def _appositive(span: Span) -> bool:
    name, role = _name_before(span), span.root
    if (
        name is None
        or role.dep_ != "appos"
        or role.tag_ not in ("NN", "NNP")
        or not _ROLE.fullmatch(role.text)
    ):
        return False
    listed = (
        name.dep_ in ("conj", "appos")
        or name.conjuncts
        or role.conjuncts
        or re.search(r"\s(?:and|or)\s", span.text)
    )
    return not listed and (role.head == name or role.head.is_ancestor(name)) and _is_aside(span, name)


@safe_rule(
    RULES,
    "background clause",
    rf"[A-Z][\w.]*,\s(?P<cut>who\s(?={_BIOGRAPHY}\b){STRETCH}){_SET_OFF}",
    qualifies_nothing,
)
def _who_clause(span: Span) -> bool:
    name = _name_before(span)
    return name is not None and name.tag_ == "NNP" and span.root.dep_ == "relcl" and _is_aside(span, name)


@safe_rule(
    RULES,
    "background clause",
    rf"\w\s?,\s(?P<cut>which\s(?={_BACKGROUND}\b){STRETCH}){_SET_OFF}",
    qualifies_nothing,
)
def _which_clause(span: Span) -> bool:
    noun = span.root.head
    # With a bare plural, "a" or "any", careless commas may hide a clause that restricts.
    definite = any(word.lower_ in ("the", "this") or word.dep_ == "poss" for word in noun.lefts)
    particular = noun.tag_ in NAME_TAGS or (definite and noun.tag_ == "NN")
    evaluates = _is_last(span) and len(span) <= 4 and span[1].lower_ in ("is", "was")
    return (
        (evaluates or (particular and span.root.dep_ == "relcl"))
        and not span.root.conjuncts
        and _is_aside(span, noun)
    )


@safe_rule(RULES, "background clause", rf"[A-Z][\w.]*,\s(?P<cut>where\s{STRETCH}){END}", qualifies_nothing)
def _where_clause(span: Span) -> bool:
    place = _name_before(span)
    if place is None or "where" in text_before(span) or place.head.lower_ not in ("in", "at", "to", "near"):
        return False
    narrated = tensed_word(root_of(span.doc)).tag_ == "VBD"  # in a regulation, "where" means "if"
    return narrated and span.root.dep_ == "relcl" and _is_aside(span, place)


@safe_rule(
    RULES,
    "examples",
    rf"\b(?i:{_GROUPS}),\s(?P<cut>including\s{STRETCH}(?:(?:,\s{STRETCH}){{0,5}},?\sand\s{STRETCH})??){_SET_OFF}",
    qualifies_nothing,
)
def _examples(span: Span) -> bool:
    """Members of a counted group. After an amount, "including" says how it was reckoned."""
    group = span.doc[span.start - 2]
    counted = any(
        word.dep_ == "nummod" or word.lower_ in ("several", "many", "multiple", "numerous", "various")
        for word in group.lefts
    )
    plain = not any(token.tag_[0] in "VW" for token in span[1:]) and not NEGATION.search(text_before(span))
    culprit = re.search(
        r"gunm[ae]n|shooter|attacker|bomber|assailant|killer|perpetrator|sel(?:f|ves)", span.text
    )
    return counted and plain and not culprit and _is_aside(span, group)


def _name_before(span: Span) -> Token | None:
    name = span.doc[span.start - 2]
    return name if name.tag_ in NAME_TAGS and not re.fullmatch(f"{MONTH}|{WEEKDAY}", name.text) else None


def _is_last(span: Span) -> bool:
    return not text_after(span).strip(".! ")


def _is_aside(span: Span, noun: Token) -> bool:
    """A phrase that ends the sentence, or stands between the subject and its verb."""
    if not is_constituent(span) or is_source(noun) or is_referred_to(span):
        return False
    if _is_last(span) or span.end + 1 == len(span.doc):
        return _is_last(span)
    subject = ends_subject(span.doc[span.start - 2], span.doc[span.end + 1])
    return subject is not None and not children(subject, "conj")
