"""What surrounds the prose and can be told by its own words: bylines, dates, captions and notes."""

import re

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.dates import DATE, MONTH, WEEKDAY_NAME

UPPER = "A-ZÀ-ÖØ-ÞĀ-Ž"
NAME = rf"[{UPPER}][\w.'’-]*"
_NAMES = rf"{NAME}(?:,? (?:{NAME}|and|&|[|/–—-]|v[ao]n|de[lr]?|da|la|al|bin|for|of|the|in)){{0,16}}"
WEEKDAY = r"(?i:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )"
_TIME = r"(?:[,|T ]+(?:at )?\d\d?[:.]\d\d(?::\d\d)? ?(?i:[ap]\.?m\.?)? ?(?:[A-Z]{1,4}|[+-]\d\d:?\d\d)?)"
_DATED = r"(?i:(?:first |last )?(?:published|updated|posted|modified|dated?|sent|issued)(?: on)?:? )"
_FIGURE = r"(?i:fig(?:ure|\.)|table|chart|exhibit|graph|map|plate|photo|image|illustration)"
_PHOTO_CREDIT = (
    r"\((?:[A-Z]\w* ){0,2}Photo(?:/| by |: )[^()]{3,80}\)|\(?(?:Photo(?:graph)?|Credit): [A-Z][^.]{2,60}"
    r"|REUTERS/[^.]{3,60}|\([^()]{3,60}(?:/| via )(?:Getty Images|AP|AFP|Reuters)\)"
)
GREETING = re.compile(r"(?:Dear|Hi|Hello|Good (?:morning|afternoon|evening))(?: [\w.'’-]+){0,4}[,:]$")
# An archive's markup round a story: a tag alone, or a field such as <DOCNO> 12 </DOCNO>.
TAG_LINE = r"</?[A-Z_]+(?: [^<>]*)?>$|<(?!P>|TEXT>)[A-Z_]+>[^<>]{0,100}</[A-Z_]+>$"
_PATTERNS = {
    Kind.DATELINE: rf"(?:{_DATED}|{NAME}(?: {NAME})?, )?{WEEKDAY}?{DATE}(?: {WEEKDAY_NAME})?{_TIME}?\.?$",
    Kind.BYLINE: (
        rf"(?i:(?:written |posted |story |edited |illustrated |translated |prepared )?by:?|authors?:) "
        rf"(?!{MONTH} \d)"
        rf"{_NAMES}(?:, [a-z ]*(?:reporter|correspondent|editor|writer))?"
        rf"(?:[,|–—on -]+{DATE})?$"
        r"|\(?(?:Additional r|R)eporting by [A-Z]"
        r"|.{5,200} contributed (?:to this (?:report|story|article)|reporting)\.$"
        rf"|(?:{NAME} ){{1,4}}(?:Writer|Correspondent|Reporter)s?$"
    ),
    Kind.CAPTION: (
        rf"{_FIGURE} [A-Z]?\d+(?:[.-]\d+)*[a-z]?(?:$|:|\. | ?[–—|]| - | [A-Z][^.]*$)"
        r"|[(\[]?(?i:photo(?:graph)?|image|picture|caption|illustration)(?: credit)?:(?! [a-z])"
        r"|Sources?: .{1,150}$|.{3,80}(?:—| \()Continued\)?$"
    ),
    Kind.OTHER: (
        r"[\W_]+$|[\W_]{9,}\w$|[-– ]*\d{1,4}[-– ]*$|(?i:page) \d+(?: of \d+)?$|<?(?:https?://|www\.)\S+$"
        r"|[(\[]?(?i:(?:editor|transcriber)(?:['’]?s|s['’])? note\b ?[:_—–-]"
        r"|notes? to editors|ed(?:s\.?|\.):|editors:)"
        r"|(?:©|c\. ?\d{4} [A-Z].*Service|(?i:copyright) (?:©|\([cC]\)|\d{4})).{0,200}$"
        r"|.{0,100}(?i:all rights reserved)\.?$"
        r"|\(?(?i:end(?:it(?:em)?|s)?|more|advertisement)\)?$"
        r"|\((?i:story can end here|optional trim|begin optional|end optional|for use by|attn:)"
        # A wire's slug, story number, time stamp, editors' initials and list of links.
        r"|(?:BC|AM|PM|AP)-[A-Z][\w'.]*-[A-Z\d][^ ]*(?:[ ,].{0,40}\d{3,4}| ?\(.*\))?$|[A-Z]{3}\d{8}\.\d{4}$"
        r"|[A-Z]{2,3}(?:-[A-Z]{2})?(?:-\d\d){3} \d{4}[A-Z]{3}$|\([a-z]{2,4}(?:[/-][a-z]{2,4})+\)$"
        r"|On the (?:Net|Web):$"
        rf"|{GREETING.pattern}|{TAG_LINE}"
    ),
}
_FURNITURE = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items()))
_CREDITED = re.compile(rf"[.!?][\"”]? (?:{_PHOTO_CREDIT})\.?$")
# A note that takes back what the story says matters more than the story.
CORRECTION = re.compile(
    r"(?i)[(\[]?editor['’s]* note\b.{0,600}?"
    r"\b(?:retract|withdr[ae]w|correct|incorrect|erro[rn]|false|misst|mistak|inaccura|clarif|no longer|amend)"
)
_LONGEST_CAPTION = 500  # characters; a longer paragraph is prose, even with a photo credit after it
_MINOR_WORDS = word_set("a an and as at but by de for from in into is of on or over the to v. vs. with")

SIGN_OFF = re.compile(
    r"(?i:(?:(?:with )?(?:best|kind|warm|warmest|many) )?(?:regards|wishes|thanks)"
    r"|thank you|best|cheers|all the best"
    r"|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|respectfully(?: submitted)?)[,.!]?$"
)

_END_MARK = re.compile(r"(?<=[.\"”'] )(?:Enditem|ENDITEM|ENDS|\(END\)|\(MORE\))$")

# How many characters each pattern is shown: enough for what it seeks, so that a long paragraph costs no more.
_FURNITURE_REACH = 1000
_CREDIT_REACH = 120
_END_MARK_REACH = 10


def recognise(text: str) -> Kind | None:
    if len(text) < _LONGEST_CAPTION and _CREDITED.search(text[-_CREDIT_REACH:]):
        return Kind.CAPTION
    found = _FURNITURE.match(text[:_FURNITURE_REACH])
    if not (found and found.lastgroup) or (found.lastgroup == "OTHER" and CORRECTION.match(text)):
        return None
    return Kind[found.lastgroup]


def end_mark_length(text: str) -> int:
    """How much of a paragraph is a closing such as "Enditem"."""
    found = _END_MARK.search(text[-_END_MARK_REACH:])
    return len(found[0]) if found else 0


def is_title_case(text: str) -> bool:
    words = text.split()
    return text != text.lower() and not any(word[0].islower() and word not in _MINOR_WORDS for word in words)
