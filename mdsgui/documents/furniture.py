"""What surrounds the prose and can be told by its own words: bylines, datelines, captions and notes."""

import re

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.dates import DATE, MONTH
from mdsgui.documents.document import Kind

_UPPER = "A-ZÀ-ÖØ-ÞĀ-Ž"
_NAME = rf"[{_UPPER}][\w.'’-]*"
_NAMES = rf"{_NAME}(?:,? (?:{_NAME}|and|&|[|/–—-]|v[ao]n|de[lr]?|da|la|al|bin|for|of|the|in)){{0,16}}"
_WEEKDAY = r"(?i:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )"
_TIME = r"(?:[,|T ]+(?:at )?\d\d?[:.]\d\d(?::\d\d)? ?(?i:[ap]\.?m\.?)? ?(?:[A-Z]{1,4}|[+-]\d\d:?\d\d)?)"
_DATED = r"(?i:(?:first |last )?(?:published|updated|posted|modified|dated?|sent|issued)(?: on)?:? )"
_FIGURE = r"(?i:fig(?:ure|\.)|table|chart|exhibit|graph|map|plate|photo|image|illustration)"
_PATTERNS = {
    Kind.DATELINE: rf"(?:{_DATED}|{_NAME}(?: {_NAME})?, )?{_WEEKDAY}?{DATE}{_TIME}?\.?$",
    Kind.BYLINE: (
        rf"(?i:(?:written |posted |story |edited |illustrated |translated |prepared )?by:?|authors?:) "
        rf"(?!{MONTH} \d)"
        rf"{_NAMES}(?:, [a-z ]*(?:reporter|correspondent|editor|writer))?"
        rf"(?:[,|–—on -]+{DATE})?$"
        r"|\(?(?:Additional r|R)eporting by [A-Z]"
        r"|.{5,200} contributed (?:to this (?:report|story|article)|reporting)\.$"
        rf"|(?:{_NAME} ){{1,4}}(?:Writer|Correspondent|Reporter)s?$"
    ),
    Kind.CAPTION: (
        rf"{_FIGURE} [A-Z]?\d+(?:[.-]\d+)*[a-z]?(?:$|:|\. | ?[–—|]| - | [A-Z][^.]*$)"
        r"|[(\[]?(?i:photo(?:graph)?|image|picture|caption|illustration)(?: credit)?:|Sources?: .{1,150}$"
    ),
    Kind.OTHER: (
        r"[\W_]+$|[\W_]{9,}\w$|[-– ]*\d{1,4}[-– ]*$|(?i:page) \d+(?: of \d+)?$|<?(?:https?://|www\.)\S+$"
        r"|[(\[]?(?i:(?:editor|transcriber)(?:['’]?s|s['’])? note\b ?[:_—–-]"
        r"|notes? to editors|eds?\.?:|editors:)"
        r"|(?:©|(?i:copyright) (?:©|\([cC]\)|\d{4})).{0,200}$|.{0,100}(?i:all rights reserved)\.?$"
        r"|\(?(?i:end(?:it(?:em)?|s)?|more|advertisement)\)?$"
        r"|\((?i:story can end here|optional trim|begin optional|end optional)"
        r"|(?:Dear|Hi|Hello|Good (?:morning|afternoon|evening))(?: [\w.'’-]+){0,4}[,:]$"
    ),
}
_FURNITURE = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items()))
_LONGEST = 1000
_MINOR_WORDS = word_set("a an and as at but by de for from in into is of on or over the to v. vs. with")

SIGN_OFF = re.compile(
    r"(?i:(?:(?:with )?(?:best|kind|warm|warmest|many) )?(?:regards|wishes|thanks)"
    r"|thank you|best|cheers|all the best"
    r"|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|respectfully(?: submitted)?)[,.!]?$"
)

_DASH = r" ?(?:--+|[—―]|[–_-] ) ?"
_CITY = rf"(?:St\. |Mc)?[{_UPPER}][{_UPPER}.'’-]+[{_UPPER}.](?:[ /][{_UPPER}][{_UPPER}.'’-]+){{0,3}}"
_PLACE = rf"{_NAME}(?:[ /]{_NAME}){{0,3}}"
_DAY = rf",? (?:{MONTH} \d\d?|\d\d? {MONTH})(?:,? \d{{4}})?"
_AGENCY = r"\([A-Z][\w .&/-]{1,30}\)"
_WIRE = r"\((?:AP|AFP|UPI|CNN|Reuters|Xinhua|Bloomberg)\)"
_DATELINE = re.compile(
    rf"(?:{_CITY}(?:, {_PLACE}){{0,2}}(?:{_DAY})?(?: ?{_AGENCY})?{_DASH}"
    rf"|(?:{_PLACE}(?:, {_PLACE}){{0,2}}(?:{_DAY})? ?)?(?:{_AGENCY}{_DASH}|{_WIRE}:? ?)"
    rf"|{_PLACE}(?:, {_PLACE})?,{_DAY[2:]}{_DASH})(?=[{_UPPER}\d\"“‘'`$]|[a-z][A-Z]|$)"
)
_DATELINE_HINT = re.compile(r"[—―–_)]|-[- ]")


def recognise(text: str) -> Kind | None:
    found = _FURNITURE.match(text[:_LONGEST])
    return Kind[found.lastgroup] if found and found.lastgroup else None


def dateline_length(text: str) -> int:
    """How much of a paragraph is an opening such as "OSLO, May 3 (Wire) - "."""
    found = _DATELINE_HINT.search(text, 0, 90) and _DATELINE.match(text[:150])
    return found.end() if found else 0


def is_title_case(text: str) -> bool:
    words = text.split()
    return text != text.lower() and not any(word[0].islower() and word not in _MINOR_WORDS for word in words)
