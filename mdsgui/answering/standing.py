"""Whether a unit's figure is the one that is asked for: the whole's or a segment's, and for which time."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mdsgui.corpus.identity.segments import segment_headings, segment_name, segments_called
from mdsgui.corpus.index import Index
from mdsgui.documents.document import Document
from mdsgui.language.english.vocabulary import whole_words
from mdsgui.language.periods import years_in

SIGNALS = ("other_segment", "lacks_segment", "other_time", "is_forecast", "lacks_forecast")
_FORECAST = whole_words(
    r"""will expect(?:s|ed|ing)? anticipat\w+ plan(?:s|ned|ning)?_(?:to|on|for|capital|cap\w+)
    intend\w* guidance outlook forecast\w* project(?:ed|ion)s? next_(?:\w+_)?(?:year|quarter) going_to"""
)
_OPENING = 80  # characters, in which a sentence says what it is about


def standing_signals(index: Index, sentences: Sequence[int], question: str) -> dict[str, np.ndarray]:
    """Each of `SIGNALS` for each sentence. All are 0 in a document of no known period or segments."""
    table = np.array([_standing(index, each, question) for each in sentences], float)
    return dict(zip(SIGNALS, table.T, strict=True))


def _standing(index: Index, sentence: int, question: str) -> tuple[bool, ...]:
    document = index.document_at(sentence)
    if not (document.segments or document.period):
        return (False,) * len(SIGNALS)
    text = index.sentences.texts[sentence]
    row = index.row(sentence)
    above = set(map(segment_name, segment_headings(document, index.spans[sentence].start)))
    heads = " ".join([*row.table.head_lines, *(cell.head for cell in row.cells)]) if row else ""
    own = above | _segments_in(document, f"{row.table.caption} {row.full_label}" if row else text[:_OPENING])
    if not row and len(_segments_in(document, text)) > 1:  # as in "our staff in Norway and Sweden"
        own = above
    asked = _segments_in(document, question, in_any_case=True) or segments_called(document, question)
    mentioned = own | _segments_in(document, f"{text} {heads}")
    years = years_in(f"{text[:_OPENING]} {heads}" if row else text) or years_in(
        "".join(index.headings(sentence)[-1:])
    )
    is_forecast = bool(_FORECAST.search(f"{index.lead_in(sentence)} {text}")) and not row
    if is_forecast:  # it may name only the year that it is compared with
        years = years_in(f"{text} {index.lead_in(sentence)} {''.join(index.headings(sentence)[-1:])}")
    wanted = years_in(question)
    is_earlier = bool(years) and years[-1] < min(years_in(document.period), default=0)
    wants_forecast = bool(_FORECAST.search(question))
    return (
        bool(own) and not _overlap(own, asked),
        bool(asked) and not _overlap(mentioned, asked),
        bool(years) and set(wanted).isdisjoint(years) if wanted else is_earlier,
        is_forecast and not wants_forecast,
        wants_forecast and not is_forecast,
    )


def _overlap(ours: set[str], theirs: set[str]) -> bool:
    """Whether two sets share a name, or part of one: "International" stands for "Norvik International"."""
    return any(one in other or other in one for one in ours for other in theirs)


def _segments_in(document: Document, text: str, in_any_case: bool = False) -> set[str]:
    if not document.segments:
        return set()
    found = _pattern(document.segments).findall(text.replace("’", "'"))
    by_initials = (name for name in document.segments if " " in name and _initials(name) in text)
    return {*by_initials, *(each.lower() for each in found if in_any_case or each[0].isupper())}


def _initials(name: str) -> str:
    """The name's initials, such as "U.S." for "united states"."""
    return "".join(f"{word[0].upper()}." for word in name.split())


@lru_cache(maxsize=256)
def _pattern(segments: frozenset[str]) -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(segments, key=lambda name: (-len(name), name))))
    return re.compile(rf"(?i)(?<!\w)(?:{names})(?!\w)")
