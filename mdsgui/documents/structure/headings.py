"""Headings that only their type shows, and the order of rank among all headings."""

import re

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.furniture import is_title_case
from mdsgui.documents.structure.punctuation import BULLET, ends_sentence, opens_sentence
from mdsgui.documents.structure.tabular.units import is_unit

UNSTYLED_LEVEL = 500  # below every level that a style or a type size gives
RUN_IN_LEVEL = 600
_BOLD_HEADING_WORDS = 14
_RUN_IN_WORDS = 8
_PLAIN_RUN_IN_WORDS = 3  # more words in lower case may be a sentence that is only stressed
_DIVISIONS = (r"part|book|title", r"item|chapter|article|appendix|annex|schedule", r"section|note")
_DIVISION_PATTERNS = [re.compile(rf"(?i:{words}) (?:\d+[A-Z]?|[IVX]+|[A-Z])\b") for words in _DIVISIONS]
_CENTRED_RANK = 1.5  # the title of a statement stands under an "Item", and over a "Note"
_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*(?=\.? )")
_VERB = re.compile(r"(?i)\b(?:is|was|are|were|has|have|had|will|shall|must|may|not|no|do|never|rose|fell)\b")


def with_bold_opening(block: Block, bold: str) -> list[Block]:
    """Body text that opens in bold, or is all bold, may be a heading or have one run in."""
    text = block.text
    if not bold or not text.startswith(bold) or "\n" in text or BULLET.match(text):
        return [block]
    if bold == text or is_title_with_unit(text, bold):
        is_heading = len(bold.split()) <= _BOLD_HEADING_WORDS and (
            is_division(text) or not ends_sentence(text)
        )
        return [block._replace(kind=Kind.HEADING, level=UNSTYLED_LEVEL - 1) if is_heading else block]
    heading, stop = run_in_heading(text, bold)
    if stop != ".":  # "Rejected: …" is part of what its sentence says
        return [block._replace(label=heading)]
    length = len(heading) + len(stop)
    return [Block(text[:length], Kind.HEADING, RUN_IN_LEVEL), block._replace(text=text[length:].strip())]


def is_title_with_unit(text: str, opening: str) -> bool:
    """Whether the text is the title `opening` followed, in plainer type, by a unit in brackets."""
    title = opening.rstrip(" (")
    return (
        bool(title) and text.startswith(title) and text.endswith(")") and is_unit(text[len(title) :].lstrip())
    )


def run_in_heading(text: str, opening: str) -> tuple[str, str]:
    """The words and the stop of a run-in heading, or empty strings. `opening` is set in other type."""
    heading = opening.rstrip(" .:—–-")
    stop = re.match(r"[.:](?= .)| ?[—–]| - ", text[len(heading) :])
    words = len(heading.split())
    most_words = _RUN_IN_WORDS if is_title_case(heading) else _PLAIN_RUN_IN_WORDS
    if not stop or not 0 < words <= most_words or not heading[0].isupper():
        return "", ""
    if stop[0] == "." and (_VERB.search(heading) or (words > 1 and opens_sentence(heading))):
        return "", ""
    return heading, stop[0]


def is_division(text: str) -> bool:
    return any(pattern.match(text) for pattern in _DIVISION_PATTERNS[:2])


def note_number(heading: str) -> int | None:
    found = re.match(r"(?i)note (\d{1,3})\b", heading)
    return int(found[1]) if found else None


def rank(heading: Block) -> tuple[int, float, int, bool]:
    """A heading with a lower rank stands above one with a higher."""
    found = (number for number, pattern in enumerate(_DIVISION_PATTERNS) if pattern.match(heading.text))
    division = next(found, len(_DIVISIONS))
    number = _NUMBER.match(heading.text)
    depth = number[0].count(".") if number else UNSTYLED_LEVEL
    is_mixed_case = division == len(_DIVISIONS) and not number and not heading.text.isupper()
    standing = min(division, _CENTRED_RANK) if heading.is_centred else division
    return heading.level or UNSTYLED_LEVEL, standing, depth, is_mixed_case
