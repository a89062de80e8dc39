"""Which lines of two editions are the same, and which stand for each other. Time grows with their length.

Order plays no part in sameness, so a line that moved has not changed. It only guides the pairing of the rest.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from mdsgui.language.bare_wordings import bare_wordings
from mdsgui.language.words import tokens_of
from mdsgui.support.progress import SILENT, Progress

_SPACE_BESIDE_LETTER = re.compile(rb"(?<!\d) | (?!\d)")  # PDFs break and join words, but "1 2" is not "12"
_PAUSE = re.compile(r"(?<!\d)[,;]|[,;](?!\d)")
_DIGITS = re.compile(r"\d+")
_MOST_PIECES = 40  # the most lines that one line may be broken into
_MOST_BEGUN_ALIKE = 8  # how many lines that begin with a piece are tried as its whole
_SHORTEST_PIECE = 20  # letters; a shorter one stands in another line by chance
_REACH = 10  # lines each way from where a counterpart is expected
_MOST_UNDER_HEADING = 30  # a heading with up to this many changed lines has all of them tried
_MOST_HOLDERS = 8  # a pair of words that more lines hold suggests no counterpart
_MOST_LED_TO = 4
# Two lines are alike if this share of their words is in common and in order.
_ALIKE_NEARBY = 0.55
_ALIKE_ANYWHERE = 0.65
_FIGURES_SHARE = 0.15  # a new year moves figures from row to row, so they say little of which row is which
_NEARBY_BONUS = 0.15  # the row under the same heading is likelier than its twin in another table


class Line(NamedTuple):
    text: str
    heading: Hashable = None
    kind: Hashable = None  # only lines of one kind reword each other


class Pair(NamedTuple):
    """The numbers of lines that match. A side has several if broken up, and none if it lacks the line."""

    old: range
    new: range


class Alignment(NamedTuple):
    same: list[Pair]
    changed: list[Pair]  # in the new edition's order, with what was removed where it stood


class _Edition:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        wordings = bare_wordings([line.text for line in lines]) if lines else []
        self.keys = [_SPACE_BESIDE_LETTER.sub(b"", wording) for wording in wordings]
        self.is_free = [True] * len(lines)

    def free(self) -> list[int]:
        return [number for number, is_free in enumerate(self.is_free) if is_free]

    def has_free(self, number: int) -> bool:
        return 0 <= number < len(self.is_free) and self.is_free[number]

    def take(self, numbers: range) -> range:
        self.is_free[numbers.start : numbers.stop] = [False] * len(numbers)
        return numbers


def _one(number: int) -> range:
    return range(number, number + 1)


def align(old_lines: Sequence[Line], new_lines: Sequence[Line], progress: Progress = SILENT) -> Alignment:
    old, new = _Edition(old_lines), _Edition(new_lines)
    identical = _identical(old, new)
    repunctuated = {
        pair for pair in identical if _pauses_differ(old_lines[pair.old[0]], new_lines[pair.new[0]])
    }
    same = [pair for pair in identical if pair not in repunctuated]
    same += _broken_up(old, new)
    same += [Pair(*reversed(pair)) for pair in _broken_up(new, old)]
    progress.check()
    reworded = [
        _with_pieces(pair, old, new) for pair in _reworded(old, new, sorted(same, key=_start), progress)
    ]
    reworded += repunctuated
    paired = sorted([*same, *reworded], key=_start)
    starts = list(map(_start, paired))

    def place(pair: Pair) -> tuple[int, int]:
        if pair.new:
            return pair.new.start, -1
        before = bisect_left(starts, pair.old.start)
        return (paired[before - 1].new.stop - 1 if before else -1), pair.old.start

    removed = (Pair(_one(number), range(0)) for number in old.free())
    added = (Pair(range(0), _one(number)) for number in new.free())
    return Alignment(same, sorted([*reworded, *removed, *added], key=place))


def _start(pair: Pair) -> int:
    return pair.old.start


def _pauses_differ(old: Line, new: Line) -> bool:
    """Whether two lines with the same words have commas in other places, which can change who is meant."""

    def clauses(line: Line) -> list[bytes]:
        return [key for each in bare_wordings(_PAUSE.split(line.text)) if (key := each.replace(b" ", b""))]

    return old.text != new.text and clauses(old) != clauses(new)


def _identical(old: _Edition, new: _Edition) -> list[Pair]:
    """Pair equal lines one for one, so that a line which stood twice and now stands once was removed."""
    surroundings: list[Callable[[_Edition, int], Hashable]] = [
        lambda side, at: (side.lines[at].heading, *side.keys[max(0, at - 1) : at + 2]),
        lambda side, at: (side.lines[at].heading, *side.keys[max(0, at - 1) : at]),
        lambda side, at: side.lines[at].heading,
        lambda side, at: None,
    ]
    pairs = []
    for around in surroundings:
        waiting = defaultdict[Hashable, deque[int]](deque)
        for number in new.free():
            waiting[new.keys[number], around(new, number)].append(number)
        for number in old.free():
            if twins := waiting.get((old.keys[number], around(old, number))):
                pairs.append(Pair(old.take(_one(number)), new.take(_one(twins.popleft()))))
    return pairs


def _broken_up(first: _Edition, second: _Edition) -> list[Pair]:
    """Runs of lines with the same words, where the first edition makes the earlier break."""
    wholes = sorted((second.keys[number], number) for number in second.free())
    pairs = []
    for number in first.free():
        at = bisect_left(wholes, (first.keys[number], 0))
        runs = (_run_from(first, number, second, other) for _, other in wholes[at : at + _MOST_BEGUN_ALIKE])
        if run := next(filter(None, runs), None):
            pairs.append(Pair(first.take(run.old), second.take(run.new)))
    return pairs


def _run_from(first: _Edition, start: int, second: _Edition, other_start: int) -> Pair | None:
    sides, ends, texts = (first, second), [start, other_start], [b"", b""]
    for _ in range(_MOST_PIECES):
        behind = int(len(texts[1]) < len(texts[0]))
        if not sides[behind].has_free(ends[behind]):
            return None
        texts[behind] += sides[behind].keys[ends[behind]]
        ends[behind] += 1
        if texts[0] == texts[1] and ends[1] > other_start:
            return Pair(range(start, ends[0]), range(other_start, ends[1]))
        if not (texts[0].startswith(texts[1]) or texts[1].startswith(texts[0])):
            return None
    return None


class _Words(NamedTuple):
    """A line's words as numbers."""

    exact: list[int]
    shapes: list[int]  # with all figures alike, so that a row whose every figure moved is still known

    @classmethod
    def of(cls, line: Line) -> "_Words":
        tokens = tokens_of(line.text.casefold())
        shapes = (token if token.isalpha() else _DIGITS.sub("0", token) for token in tokens)
        return cls(list(map(hash, tokens)), list(map(hash, shapes)))

    def likeness(self, other: "_Words") -> float:
        exact, shapes = map(Indel.normalized_similarity, self, other)
        return _FIGURES_SHARE * exact + (1 - _FIGURES_SHARE) * shapes


def _reworded(old: _Edition, new: _Edition, same: Sequence[Pair], progress: Progress) -> list[Pair]:
    """Pair the remaining lines by their likeness, the likeliest pairs first."""
    came = new.free()
    words = {number: _Words.of(new.lines[number]) for number in came}
    under = defaultdict[Hashable, list[int]](list)
    holders = defaultdict[tuple[int, int], list[int]](list)
    for number in came:
        under[new.lines[number].heading].append(number)
        for pair in set(pairwise(words[number].exact)):
            holders[pair].append(number)
    starts = list(map(_start, same))
    scored = []
    for number in old.free():
        progress.check()
        line = old.lines[number]
        own = _Words.of(line)
        expected = list(_expected(number, same, bisect_left(starts, number), len(old.lines) - len(new.lines)))
        nearby = {
            other for each in expected for other in range(each - _REACH, each + _REACH + 1)
        } & words.keys()
        nearby.update(under[line.heading] if len(under[line.heading]) <= _MOST_UNDER_HEADING else ())
        for other in nearby.union(_led_to(holders.get(pair, ()) for pair in pairwise(own.exact))):
            likeness = own.likeness(words[other])
            is_alike = likeness >= (_ALIKE_NEARBY if other in nearby else _ALIKE_ANYWHERE)
            if is_alike and line.kind == new.lines[other].kind:
                bonus = _NEARBY_BONUS * ((other in nearby) + (line.heading == new.lines[other].heading)) / 2
                scored.append((-likeness - bonus, min(abs(other - each) for each in expected), number, other))
    return [
        Pair(old.take(_one(number)), new.take(_one(other)))
        for *_, number, other in sorted(scored)
        if old.is_free[number] and new.is_free[other]
    ]


def _expected(number: int, same: Sequence[Pair], at: int, surplus: int) -> Iterator[int]:
    """Where an old line would stand, by the unchanged line before it and by the one after."""
    yield same[at - 1].new.stop + number - same[at - 1].old.stop if at else number
    yield same[at].new.start + number - same[at].old.start if at < len(same) else number - surplus


def _led_to(holders: Iterable[Sequence[int]]) -> list[int]:
    shared = Counter(number for each in holders if len(each) <= _MOST_HOLDERS for number in each)
    return [number for number, _ in shared.most_common(_MOST_LED_TO)]


def _with_pieces(pair: Pair, old: _Edition, new: _Edition) -> Pair:
    """A line that was both reworded and broken up takes in the neighbours that it stood in."""

    def widened(side: _Edition, own: range, whole: bytes) -> range:
        def is_piece(number: int) -> bool:
            return side.has_free(number) and len(key := side.keys[number]) >= _SHORTEST_PIECE and key in whole

        start, stop = own.start, own.stop
        while is_piece(start - 1):
            start -= 1
        while is_piece(stop):
            stop += 1
        return side.take(range(start, stop))

    return Pair(
        widened(old, pair.old, new.keys[pair.new.start]), widened(new, pair.new, old.keys[pair.old.start])
    )
