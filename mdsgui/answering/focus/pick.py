"""One thing that was read out of a question, and what the ways of reading one share."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from mdsgui.answering.words import QUOTED
from mdsgui.documents.document import Document
from mdsgui.language.words import terms_of

_LEADS_TO = r"(?i:\b(?:according to|in|at|on|for|of|from|under|during) )?(?i:\bthe )?"
_ANY_DOCUMENT = frozenset(
    terms_of(
        """document file report paper study article filing source transcript meeting minutes email mail
        message letter memo edition"""
    )
)


class Pick(NamedTuple):
    line: str  # shown to the analyst, who may decline it
    documents: Sequence[Document]
    text: str  # the question, without the words that only picked


class Group(NamedTuple):
    """Documents that are asked together, and apart from the rest."""

    label: str
    sources: tuple[str, ...]


def unquoted(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Words in quotation marks are to be found in the text, and pick nothing."""
    quoted = [found.span() for found in QUOTED.finditer(text)]
    return (
        found
        for found in pattern.finditer(text)
        if not any(start < found.end() <= end for start, end in quoted)
    )


def without(text: str, start: int, end: int) -> str:
    """The text without that stretch, and without the preposition and article that lead to it."""
    before = re.sub(rf"{_LEADS_TO}$", "", text[:start], count=1)
    after = text[end:]
    if possessive := re.match(r"['’]s?(?!\w)", after):
        before, after = f"{re.sub(r'(?i)the $', '', text[:start])}the", after[possessive.end() :]
    rest = re.sub(r"\s+(?=[?.,!])", "", " ".join(f"{before} {after}".split())).lstrip(",: ")
    return rest[:1].upper() + rest[1:] if text[:1].isupper() else rest


def is_any_document(noun: str) -> bool:
    return not _ANY_DOCUMENT.isdisjoint(terms_of(noun))


def is_their_kind(noun: str, documents: Sequence[Document]) -> bool:
    """Whether most of the documents have this noun in their titles or file names."""
    terms = set(terms_of(noun))
    names = (f"{each.title} {PurePosixPath(each.source).with_suffix('')}" for each in documents)
    return 2 * sum(not terms.isdisjoint(terms_of(name)) for name in names) > len(documents)
