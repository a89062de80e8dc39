"""Asides of a fixed form. One in free words may be the point, as in “a bogus cardiologist”, and stays."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mdsgui.language.english.vocabulary import MONTH, WEEKDAY, any_of, whole_words
from mdsgui.trimming.grammar import NAME_TAGS
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.guards import END, safe_rule, text_after, text_before

if TYPE_CHECKING:
    from spacy.tokens import Span

RULES: list[Rule] = []
_SET_OFF = rf"(?:(?=\s?,\s)|{END})"
_STATE = any_of(
    r"""Alabama Alaska Arizona Arkansas California Colorado Connecticut Delaware Florida Georgia Hawaii Idaho
    Illinois Indiana Iowa Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota
    Mississippi Missouri Montana Nebraska Nevada
    New_(?:Hampshire|Jersey|Mexico|York) (?:North|South)_(?:Carolina|Dakota)
    Ohio Oklahoma Oregon Pennsylvania Rhode_Island Tennessee Texas Utah Vermont (?:West_)?Virginia Washington
    Wisconsin Wyoming [NS]\.[CD]\. N\.[HJMY]\. R\.I\. W\.Va\.
    (?:Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan|Ky|La|Md|Mass|Mich|Minn|Miss|Mo|Mont|Neb|Nev)\.
    (?:Okla|Ore|Pa|Tenn|Va|Vt|Wash|Wis|Wyo)\."""
)
_PARTY = rf"[RDI][-–]\s?{_STATE}"
_OFFICE = whole_words(r"Sens? Reps? Gov Senators? Representative Leader Speaker Whip Chair\w*")
_NUMBER = r"\d[\d,.]*"
_METRIC = any_of("[kcm]?m (?:kilo|centi)?met(?:er|re)s? kg kilograms? km/h kph hectares? lit(?:er|re)s? °?C")
_IMPERIAL = any_of("mi miles? ft feet foot yards? inch(?:es)? lbs? pounds mph acres? gallons? °?F")
# Beside a right, a liability or a favour, or among parties and ages, who someone is may be the point.
_TURNS_ON_WHO = whole_words(
    r"""(?:in)?eligib\w+ (?:dis)?qualif\w+ entitled exempt\w* immun\w+ liable barred (?:il)?legal\w*
    inherit\w* pensions? contracts? award\w* hired paid pays? donat\w+ recus\w+ conflicts? birth pregnan\w+
    part(?:y|ies) \w*partisan democrats republicans GOP aisle teen\w* girl boy junior pupil own"""
)


@safe_rule(
    RULES,
    "same figure in other units",
    rf"(?:\d[\s-]?{_METRIC}\s(?=\((?:about\s)?{_NUMBER}[\s-]?{_IMPERIAL}\))|\d[\s-]?{_IMPERIAL}\s(?=\((?:about\s)?{_NUMBER}[\s-]?{_METRIC}\))"
    r"|(?:local\stime|[ap]\.?m\.?)\s(?=\(\d\d?:?\d\d(?::\d\d)?\s(?:UTC|GMT)\)))(?P<cut>\([^()]+\))",
)
@safe_rule(
    RULES,
    "pointer",
    r"(?P<cut>\((?:[Ss]ee\s(?:also\s)?(?:above|below|(?:[Ff]ig(?:ure|\.)|[Tt]able|[Ss]ection|[Aa]ppendix|[Aa]nnex|page|p\.)\s?(?:[A-Z]|[A-Z]?\d[\d.]*[a-z]?))"
    r"|(?:Fig(?:ure|\.)|Table)\s\d+|(?:NYSE|NASDAQ|Nasdaq|LSE):\s?[A-Z.]{1,5})\))",
)
def _bracket(span: Span) -> bool:
    return span.start > 0


@safe_rule(RULES, "party and state", rf"[a-z]\s(?P<cut>\((?:{_PARTY}|[RD])\))")
@safe_rule(RULES, "party and state", rf"[a-z],\s(?P<cut>{_PARTY}){_SET_OFF}")
def _party(span: Span) -> bool:
    return bool(_OFFICE.search(text_before(span))) and not _TURNS_ON_WHO.search(span.doc.text)


@safe_rule(RULES, "age", r"[a-z],\s(?P<cut>(?:aged?\s)?(?:2[5-9]|[3-5]\d)),\s")
def _age(span: Span) -> bool:
    """An age after the subject's name. That of the young or the old is often the point, and stays."""
    name = span.doc[span.start - 2]
    rest = text_after(span)
    compared = re.search(r"\b(?:old|young|age|retir|years?\b)|,\s\d\d\b", f"{text_before(span)} {rest}")
    return (
        name.tag_ in NAME_TAGS
        and name.dep_ in ("nsubj", "nsubjpass")
        and not re.fullmatch(f"{MONTH}|{WEEKDAY}", name.text)
        and not compared
        and not _TURNS_ON_WHO.search(span.doc.text)
        and not re.match(r",\s(?:and|or|\d)", rest)
    )
