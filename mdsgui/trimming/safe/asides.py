"""Descriptions that a sentence sets off, and that do not pick out what it is about."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import NAME_TAGS, children, ends_subject, root_of
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import (
    END,
    STRETCH,
    is_constituent,
    is_narrated,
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
# An occupation or a kind of body. Not kin or owners, who have a stake, nor places, which have namesakes.
_ROLE = re.compile(
    any_of(
        r"""president chief head chair(?:man|woman)? executive official director manager leader founder
        minister secretary governor mayor senator congress(?:man|woman) lawmaker legislator diplomat veteran
        native student teacher professor nurse engineer coach player singer writer author judge justice
        attorney lawyer prosecutor aide advis[eo]r analyst consultant business(?:man|woman)
        \w{3,}(?:logist|ician) economist scientist democrat republican
        company firm maker manufacturer retailer bank agency newspaper"""
    ),
    re.IGNORECASE,
)
# What a "which" clause may say. Any other verb might limit or undo its noun: "the law, which lapsed in May".
_BACKGROUND = any_of(
    r"""(?:is|are|was|were)_(?:(?:based|located|situated|headquartered|founded|built|established)_in|home_to)
    lies borders employs manufactures has_a_population"""
)
# Likewise for "who": a career, and not "who was acting on orders" or "who lives abroad".
_BIOGRAPHY = any_of(
    """(?:has_|had_)?(?:also_|previously_)?(?:(?:served|worked)_as|led|headed|chaired|represented|taught|studied)
    (?:serves|works)_as leads heads chairs represents teaches joined founded co-founded grew_up took_office
    was_(?:elected|appointed|sworn_in)"""
)
# Beside a right, a liability or a favour, or among parties and ages, who someone is may be the point.
_TURNS_ON_WHO = whole_words(
    r"""(?:in)?eligib\w+ (?:dis)?qualif\w+ entitled exempt\w* immun\w+ liable barred (?:il)?legal\w*
    inherit\w* pensions? contracts? award\w* hired paid pays? donat\w+ recus\w+ conflicts? birth pregnan\w+
    part(?:y|ies) \w*partisan democrats republicans GOP aisle teen\w* girl boy junior pupil own"""
)
# "The supplier" or "his house" is already in the story, so an aside that mentions it belongs there too.
_IN_THE_STORY = re.compile(
    r"\s(?:the|this|that|his|her|its|their)\s(?!(?:world|country|nation|state|city|north|south|east|west)\b)[a-z]"
)
_PEOPLE = any_of(
    """child(?:ren)? wom[ae]n m[ae]n girls? boys? bab(?:y|ies) infants? teenagers? students? journalists?
    foreigners? tourists? (?:police_)?officers? firefighters? [A-Z][a-z]+s"""
)
_SOME_PEOPLE = rf"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|several)\s{_PEOPLE}"
_NAME = r"(?:the\s)?[A-Z][\w.’'-]*(?:\s[A-Z][\w.’'-]*)*?"
_MEMBER = rf"(?:{_SOME_PEOPLE}|{_NAME})"
_GROUPS = any_of(
    """people others men women children civilians soldiers officers officials leaders members lawmakers
    senators democrats republicans candidates passengers victims students workers residents protesters
    witnesses experts countries nations states cities towns areas regions places companies firms groups
    organi[sz]ations agencies schools buildings issues topics subjects problems measures steps reasons
    features items products languages"""
)


def _is_background(found: re.Match[str]) -> bool:
    """The aside qualifies nothing, and has no name, date or thing in common with the rest."""
    rest = found.string[: found.start("cut")] + found.string[found.end("cut") :]
    shared = any(name in rest for name in re.findall(r"\b[A-Z]\w{2,}", found["cut"]))
    dated = all(re.search(r"\b(?:19|20)\d\d\b|" + MONTH, part) for part in (found["cut"], rest))
    tied = shared or dated or _IN_THE_STORY.search(found["cut"]) or _TURNS_ON_WHO.search(rest)
    return not tied and qualifies_nothing(found)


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
    r"|(?:Fig(?:ure|\.)|Table)\s\d+|(?:NYSE|NASDAQ|Nasdaq|LSE):\s?[A-Z.]+)\))",
)
def _bracket(span: Span) -> bool:
    return span.start > 0


@safe_rule(RULES, "party and state", rf"[a-z]\s(?P<cut>\((?:{_PARTY}|[RD])\))")
@safe_rule(RULES, "party and state", rf"[a-z],\s(?P<cut>{_PARTY}){_SET_OFF}")
def _party(span: Span) -> bool:
    return bool(_OFFICE.search(text_before(span))) and not _TURNS_ON_WHO.search(span.doc.text)


@safe_rule(RULES, "age", r"[a-z],\s(?P<cut>(?:aged?\s)?(?:2[5-9]|[3-5]\d)),\s", _is_background)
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
    rf"[A-Z][\w.]*,\s(?P<cut>(?:an?|the(?!\s\w+[,.])|[a-z]+(?=\s(?:of|at|for)\s))\s{STRETCH}){_SET_OFF}",
    lambda found: any(map(_ROLE.fullmatch, found["cut"].split())),
    _is_background,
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
    # In "they elected Reed, the president" a stray comma hides what she was made.
    made = re.fullmatch(r"(?:call|nam|elect|appoint|declar|consider|label+)(?:e?s|ed)|made", name.head.text)
    return (
        not (listed or made) and (role.head == name or role.head.is_ancestor(name)) and _is_aside(span, name)
    )


@safe_rule(
    RULES,
    "background clause",
    rf"[A-Z][\w.]*,\s(?P<cut>who\s(?={_BIOGRAPHY}\b){STRETCH}){_SET_OFF}",
    _is_background,
)
def _who_clause(span: Span) -> bool:
    name = _name_before(span)
    return name is not None and name.tag_ == "NNP" and span.root.dep_ == "relcl" and _is_aside(span, name)


@safe_rule(
    RULES,
    "background clause",
    rf"\w\s?,\s(?P<cut>which\s(?={_BACKGROUND}\b){STRETCH}){_SET_OFF}",
    _is_background,
)
def _which_clause(span: Span) -> bool:
    noun = span.root.head
    # With a bare plural, "a" or "any", careless commas may hide a clause that restricts.
    definite = any(word.lower_ in ("the", "this") or word.dep_ == "poss" for word in noun.lefts)
    particular = noun.tag_ in NAME_TAGS or (definite and noun.tag_ == "NN")
    return particular and span.root.dep_ == "relcl" and not span.root.conjuncts and _is_aside(span, noun)


@safe_rule(
    RULES,
    "examples",
    rf"\b(?i:{_GROUPS}),\s(?P<cut>including\s{_MEMBER}(?:(?:,\s{_MEMBER}){{0,5}},?\sand\s{_MEMBER})?){_SET_OFF}",
    qualifies_nothing,
)
def _examples(span: Span) -> bool:
    """Named or counted members. Any other "including" may say how the group was reckoned."""
    group = span.doc[span.start - 2]
    counted = any(
        word.dep_ == "nummod" or word.lower_ in ("several", "many", "multiple", "numerous", "various")
        for word in group.lefts
    )
    before = text_before(span)
    required = NEGATION.search(before) or re.search(r"\b(?:need|requir|must|quorum)", before)
    return counted and not required and is_narrated(root_of(span.doc)) and _is_aside(span, group)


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
