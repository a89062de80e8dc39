"""Reading "What changed in…?": which editions it means, and what about them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mdsgui.answering.focus.subjects import subjects_named, without_names
from mdsgui.claims.changes.date_rolls import year_of
from mdsgui.documents.document import Document
from mdsgui.language.periods import years_in
from mdsgui.language.words import STOP_WORDS, terms_of

CHANGES_UNDERSTOOD = "Changes between editions"
_ASKS = re.compile(
    r"(?i)\W*(?:what(?:['’]s| has| have)? (?:been )?changed"
    r"|(?:what (?:are|were)|summari[sz]e|describe|list|show)(?: me)? the (?:\w+ )?changes)\b"
)
_SINCE = re.compile(r"(?i)\b(?:since|from|after)\b")
_OF_EDITIONS = frozenset(
    terms_of("edition version draft document report year between since over across two s")
    + terms_of("last latest previous new old")
)


class ChangeQuestion(NamedTuple):
    pairs: list[tuple[Document, Document]]
    topic: str  # a heading or a subject, if any


def asks_what_changed(query: str) -> bool:
    return bool(_ASKS.match(query))


def change_question(query: str, series: Sequence[Sequence[Document]]) -> ChangeQuestion:
    """The pairs of successive editions that the question asks about, and its topic."""
    rest = _ASKS.sub("", query, count=1)
    documents = [document for editions in series for document in editions]
    named = subjects_named(rest, documents, is_of_each=False)
    sources = {source for each in named for source in each.own}
    years = years_in(rest)
    pairs = [
        (old, new)
        for editions in series
        for old, new in pairwise(editions)
        if (not named or new.source in sources) and _is_within(old, new, years, bool(_SINCE.search(rest)))
    ]
    return ChangeQuestion(pairs, topic_of(without_names(rest, named), documents))


def topic_of(text: str, documents: Sequence[Document]) -> str:
    """The text without the opening and closing words that only stand for the documents or their times."""
    ignored = STOP_WORDS | _OF_EDITIONS | set(map(str, years_in(text)))
    words = [word.strip("?.,!") for word in _ASKS.sub("", text, count=1).split()]
    telling = [place for place, word in enumerate(words) if not ignored.issuperset(terms_of(word))]
    topic = " ".join(words[telling[0] : telling[-1] + 1]) if telling else ""
    names = (set(terms_of(f"{each.title} {each.source}")) | ignored for each in documents)
    return "" if any(name.issuperset(terms_of(topic)) for name in names) else topic


def _is_within(old: Document, new: Document, years: Sequence[int], is_since: bool) -> bool:
    was, now = year_of(old), year_of(new)
    if not years or was is None or now is None:
        return True
    if len(years) > 1:
        return years[0] <= was and now <= years[-1]
    return was >= years[0] if is_since else now == years[0]
