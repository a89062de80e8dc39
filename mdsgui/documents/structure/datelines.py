"""The place and date that open a news story."""

import re

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.structure.dates import MONTH
from mdsgui.documents.structure.furniture import NAME, UPPER, WEEKDAY

_DASH = r" ?(?:--+|[—―]|[–_-] ) ?"
_CITY = rf"(?:St\. |Mc)?[{UPPER}][{UPPER}.'’-]+[{UPPER}.](?:[ /][{UPPER}][{UPPER}.'’-]+){{0,3}}"
_PLACE = rf"{NAME}(?:[ /]{NAME}){{0,3}}"
_DAY = rf",? (?:{MONTH} \d\d?|\d\d? {MONTH})(?:,? \d{{4}})?"
_AGENCY = r"\([A-Z][\w .&/-]{1,30}\)"
_WIRE = r"\((?:AP|AFP|UPI|CNN|Reuters|Xinhua|Bloomberg)\)"
_DATELINE = re.compile(
    rf"(?:{_CITY}(?:, {_PLACE}){{0,2}}(?:{_DAY})?(?: ?{_AGENCY})?{_DASH}"
    rf"|(?:{_PLACE}(?:, {_PLACE}){{0,2}}(?:{_DAY})? ?)?(?:{_AGENCY}{_DASH}|{_WIRE}:? ?)"
    rf"|{_CITY}[\w ,.'’-]{{0,60}}{_WIRE}{_DASH}"
    rf"|{_PLACE}, {_PLACE} [—–] (?![^.]*[—–])"
    rf"|{WEEKDAY}{MONTH} \d\d?, \d{{4}}(?: (?=(?:The|An?|In|On|At|Up|After) [a-z])|(?=[A-Z][a-z]))"
    rf"|{_PLACE}(?:, {_PLACE})?,{_DAY[2:]}{_DASH})(?=[{UPPER}\d\"“‘'`$]|[a-z][A-Z]|$)"
)
_DATELINE_HINT = re.compile(r"[—―–_)]|-[- ]|day, ")
# In "NASA—America's space agency—said so", the dash opens an aside.
_ASIDE_END = re.compile(rf"(?:[\w'’,]+ ){{0,6}}[\w'’]+{_DASH}(?:said|says|is|was|has|had|will|[a-z]+ed)\b")
_BARE = re.compile(rf"({_CITY}){_DASH}")
# Cities that newspapers name without their country.
_CITIES = word_set(
    "abuja accra albany algiers amman amsterdam ankara athens atlanta austin baghdad baltimore bangkok "
    "barcelona beijing beirut belfast belgrade berlin bogota bonn boston brussels bucharest budapest "
    "buenos_aires cairo canberra cape_town caracas chicago cincinnati cleveland copenhagen dallas "
    "damascus denver detroit dhaka doha dubai dublin edinburgh frankfurt gaza gaza_city geneva hanoi "
    "havana helsinki hollywood hong_kong honolulu houston indianapolis islamabad istanbul jakarta "
    "jerusalem johannesburg kabul karachi khartoum kiev kyiv kuala_lumpur lagos las_vegas lima lisbon "
    "london los_angeles madrid manila melbourne mexico_city miami milan milwaukee minneapolis montreal "
    "moscow mumbai munich nairobi new_delhi new_orleans new_york oklahoma_city oslo ottawa paris "
    "philadelphia phoenix pittsburgh prague rio_de_janeiro riyadh rome sacramento salt_lake_city "
    "san_antonio san_diego san_francisco santiago sao_paulo sarajevo seattle seoul shanghai singapore "
    "st._louis stockholm sydney taipei tehran tel_aviv the_hague tokyo toronto tunis united_nations "
    "vancouver vatican_city vienna warsaw washington wellington zurich"
)

# How many characters each pattern is shown: enough for what it seeks, so that a long paragraph costs no more.
_HINT_REACH = 90
_DATELINE_REACH = 150
_ASIDE_REACH = 200


def dateline_length(text: str, story: str = "") -> int:
    """How much of a paragraph is an opening such as "OSLO, May 3 (Wire) - "."""
    found = _DATELINE_HINT.search(text, 0, _HINT_REACH) and _DATELINE.match(text[:_DATELINE_REACH])
    if not found or _ASIDE_END.match(text, found.end(), _ASIDE_REACH):
        return 0
    bare = _BARE.fullmatch(found[0])
    return 0 if bare and not _is_place(bare[1], story) else found.end()


def _is_place(capitals: str, story: str) -> bool:
    """Whether capitals before a dash name a place, and not a verdict such as "NOT APPROVED"."""
    is_known = all(city.replace(" ", "_") in _CITIES for city in capitals.lower().split("/"))
    return is_known or f" in {capitals.title()}" in story
