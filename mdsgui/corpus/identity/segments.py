"""The named parts of a report's subject: its segments, regions and brands."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mdsgui.documents.document import PROSE, Document, Kind, Marks
from mdsgui.documents.structure.headings import is_division
from mdsgui.language.periods import PERIOD
from mdsgui.language.words import STOP_WORDS

_LONGEST = 5  # words
_FEWEST_USES = 2
_PART = r"(?:segment|division|region|business unit)"
_AROUND_A_NAME = re.compile(rf" ?\(.*|\s+(?:{_PART}|operations)$")
_OF_PARTS = re.compile(rf"{_PART}s?\b")
_MID_SENTENCE = re.compile(r"(?:[,:;)]|\b[a-z]+) $")  # and not within a longer name
_LONGEST_WORD = 20  # characters
_REACH = 300  # characters, which hold a list of them
_WHOLE = re.compile(r"\b(?:consolidated|total|group|company)\b")


def segments_of(document: Document) -> frozenset[str]:
    """The names that have figures of their own in a table, and capitals where the text lists segments."""
    if not (document.subject and document.outline.rows.starts):
        return frozenset()
    prose = " ".join(document.text[start:end] for start, end, kind in document.blocks if kind in PROSE)
    listings = " ".join(map(partial(_sentence_around, prose), _OF_PARTS.finditer(prose)))
    labels = set(map(segment_name, set(_tabulated(document)))) - {document.subject.lower(), ""}
    headed = {segment_name(heading) for path in document.outline.sections.values for heading in path}
    lowered = listings.lower().replace("’", "'")
    listed = (name for name in labels if name.count(" ") < _LONGEST and name in lowered)
    return frozenset(
        name
        for name in listed
        if not (_WHOLE.search(name) or PERIOD.search(name))
        and name[0].isalpha()
        and name.split()[-1] not in STOP_WORDS
        and _is_a_name(name, listings, 1 if name in headed else _FEWEST_USES)
    )


def _sentence_around(prose: str, found: re.Match[str]) -> str:
    before = prose[max(0, found.start() - _REACH) : found.start()].rpartition(". ")[2]
    return before + re.split(r"(?<![A-Z])\. ", prose[found.start() : found.end() + _REACH])[0] + "."


def segment_name(words: str) -> str:
    return _AROUND_A_NAME.sub("", words.lower().replace("’", "'")).strip(" :")


def segments_called(document: Document, text: str) -> set[str]:
    """The segments that the text names by one of their words, as in "the defence segment"."""
    words = set(re.findall(rf"(\w+) {_PART}\b", text.lower()))
    return {name for name in document.segments if words.intersection(re.findall(r"\w+", name))}


def segment_headings(document: Document, start: int) -> list[str]:
    """The headings above this place that name a segment."""
    path = document.outline.sections.at(start) if document.segments else None
    named = [heading for heading in path or () if segment_name(heading) in document.segments]
    return named or list(filter(None, [document.segment_reach.at(start)]))


class _Stretch(NamedTuple):
    """What follows a segment's heading at its rank, up to the next segment's."""

    segment: str
    headings: list[tuple[int, str]]  # each heading's start and text
    end: int


def reach_of(segments: frozenset[str], sections: Marks[tuple[str, ...]]) -> Marks[str]:
    """Which segment each place is under. Headings that follow every segment's alike are parts of it."""
    stretches = list(_stretches(segments, sections)) if segments else []
    by_opening = defaultdict(list)
    for stretch in stretches:
        by_opening[stretch.headings[0][1]].append(stretch)
    marks: dict[int, str] = {}
    for alike in by_opening.values():
        uses = Counter(
            name for name, _ in {(name, each.segment) for each in alike for _, name in each.headings}
        )
        for each in alike:
            shared = [place for place, (_, name) in enumerate(each.headings) if uses[name] > 1]
            if len(shared) > 1 and 2 * len(shared) > shared[-1]:
                end = next((start for start, _ in each.headings[shared[-1] + 1 :]), each.end)
                marks |= {each.headings[0][0]: each.segment, end: marks.get(end, "")}
    starts = sorted(marks)
    return Marks(tuple(starts), tuple(map(marks.__getitem__, starts)))


def _stretches(segments: frozenset[str], sections: Marks[tuple[str, ...]]) -> Iterator[_Stretch]:
    segment = ""
    above: tuple[str, ...] = ()  # the path of its last heading
    headings: list[tuple[int, str]] = []
    for start, path in (*zip(sections.starts, sections.values, strict=True), (sys.maxsize, ())):
        named = next((each for each in path if segment_name(each) in segments), "")
        if named or not path or [*filter(is_division, path)] != [*filter(is_division, above)]:
            if headings:
                yield _Stretch(segment, headings, start)
            segment, above, headings = named, path, []
        elif segment and (own := [each for each in path if each not in above]):
            headings.append((start, own[0]))


def _tabulated(document: Document) -> Iterator[str]:
    for start, _, kind in document.blocks:
        if kind is Kind.TABLE and (row := document.row_at(start)):
            yield from (row.label, *row.group.split(": "), *(cell.head for cell in row.cells))


def _is_a_name(name: str, text: str, fewest: int) -> bool:
    """Whether the text mostly gives the name capitals in mid-sentence, and at least `fewest` times."""
    spelt = re.escape(name[1:]).replace("'", "['’]")
    uses = [
        use
        for use in re.finditer(rf"[{re.escape(name[0] + name[0].upper())}](?i:{spelt})(?!\w| [A-Z&])", text)
        if _MID_SENTENCE.search(text, max(0, use.start() - _LONGEST_WORD), use.start())
    ]
    capitals = sum(
        not any(word.islower() for word in use[0].split() if word not in STOP_WORDS) for use in uses
    )
    return capitals >= max(fewest, len(uses) / 2)
