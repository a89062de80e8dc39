"""Who speaks in a document, by the pronouns and the verbs of its opening."""

import re

from mdsgui.documents.document import Document

_OPENING = 4000  # characters
_WE = re.compile(r" (?:[Ww]e|[Oo]ur) ")
_YOU = re.compile(r" [Yy]our? ")
_TELLING = re.compile(r"\b(?:said|says|told|I|[Mm]y)[ ,.]")
_CHARACTERS_A_PRONOUN = 400  # at most, in a notice
_CHARACTERS_A_TELLING = 1500
_SHORTEST_NOTICE = 400  # characters


def is_told(document: Document) -> bool:
    """Whether it is an account that someone gives, as an article, a review or a statement is."""
    opening = document.text[:_OPENING]
    tellings = len(_TELLING.findall(opening))
    return document.is_transcript or tellings * _CHARACTERS_A_TELLING >= len(opening)


def is_notice(document: Document) -> bool:
    opening = document.text[:_OPENING]
    is_addressed = all(
        len(each.findall(opening)) * _CHARACTERS_A_PRONOUN >= len(opening) for each in (_YOU, _WE)
    )
    is_mail = bool(document.outline.speakers.values)
    return len(opening) >= _SHORTEST_NOTICE and is_addressed and not (is_mail or is_told(document))
