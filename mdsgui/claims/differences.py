"""Where two sentences may conflict, by rule: in a figure, date, direction, outcome, role or denial.

A difference is a conflict only if the two would say the same without it, so each comes with the second
sentence as it would then read.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, TypeVar

from mdsgui.claims.opposites import sides_taken
from mdsgui.language.english.names import is_rare
from mdsgui.language.english.vocabulary import MONTH, WEEKDAY, whole_words
from mdsgui.language.quantities import LABEL, Figure, Time, figures_in, times_in
from mdsgui.language.words import STOP_WORDS, terms_of

Stretch = tuple[int, int]
Detail = TypeVar("Detail", Figure, Time)

_MOST_LONGER = 2  # times; a longer sentence has room for both names in their own roles
_TITLES = frozenset(["mr", "mrs", "ms", "dr"])
_MOST_BETWEEN = 8  # words between the two parties to one verb
_REMEMBERED = 20_000
_EXACT_UNITS = frozenset(
    terms_of("dead hurt missing kilometres kilometers miles metres meters feet tonnes tons")
    + terms_of("days weeks months years hours")
)
_DENIAL = re.compile(
    r"(?i)\b(?:not(?! only| just| until)|cannot|never|no(?! longer than| more than| less than| fewer than)"
    r"|nobody|none|nothing|neither"
    r"|fail(?:s|ed) to|refus(?:es|ed) to|unable to|den(?:y|ie[sd])(?: that)?(?: (?:s?he|it|they))?"
    r"|(?:rejected|dismissed) (?:claims|reports|allegations) that|it is (?:false|untrue) that)\b|n['’]t\b"
)
_NAME = re.compile(rf"\b(?!{WEEKDAY}|{MONTH}\b)[A-Z][\w&-]*(?: (?!{WEEKDAY}|{MONTH}\b)[A-Z][\w&-]*)*")
# Only one party can hold these roles, so two names in the same place conflict.
_SOLE_ROLE = whole_words(
    r"""registered located discovered scored murdered leaked ordered appointed named elected won winner
    succeeded replaced founded founder invented wrote written built designed bought acquired awarded owns
    owned led leads chairs? chairman chairwoman chief president director captain blamed caused responsible
    born headquartered based capital"""
)
_MUTUAL = whole_words("met meets? merged? merger married agreed talks and between with joined")
# These things recur, so the same words about two periods are two claims.
_MEASURE = whole_words(
    r"""revenues? sales profits? income earnings costs? prices? rates? shares exports imports output
    turnover unemployment inflation rose fell grew increased decreased declined dropped met meets
    meeting"""
)


class Difference(NamedTuple):
    kind: str
    first: tuple[Stretch, ...]  # the differing words in each sentence
    second: tuple[Stretch, ...]
    reconciled: tuple[str, str]  # the two sentences without the difference


class Particulars(NamedTuple):
    figures: list[Figure]
    times: list[Time]
    names: dict[str, Stretch]
    denials: list[Stretch]
    terms: frozenset[str]  # its content words


@lru_cache(maxsize=_REMEMBERED)
def particulars_of(text: str) -> Particulars:
    names: dict[str, Stretch] = {}
    for found in _NAME.finditer(text):
        first, _, rest = found[0].partition(" ")
        name = rest if first.lower() in STOP_WORDS and len(first) > 1 else found[0]
        is_opener = name == first and not re.search(r"\w", text[: found.start()])
        if name and name.lower() not in STOP_WORDS and (not is_opener or is_rare(name)):
            names.setdefault(name, (found.end() - len(name), found.end()))
    names |= {found[0]: found.span() for found in LABEL.finditer(text)}
    denials = [found.span() for found in _DENIAL.finditer(text)]
    return Particulars(
        list(figures_in(text)), times_in(text), names, denials, frozenset(terms_of(text)) - STOP_WORDS
    )


def differences(first: str, second: str) -> list[Difference]:
    """All the differences. Those of time come first, since they may explain the rest."""
    finders = (_times, _figures, _opposites, _denials, _roles)
    return [difference for find in finders for difference in find(first, second)]


def names_clash(first: str, second: str) -> bool:
    """Whether each names someone or something that the other does not."""
    return bool(_own_names(first, second) and _own_names(second, first))


def is_recurring(text: str) -> bool:
    return bool(_MEASURE.search(text))


_terms_of_name = lru_cache(maxsize=_REMEMBERED)(terms_of)


@lru_cache(maxsize=_REMEMBERED)
def _terms_in(text: str) -> frozenset[str]:
    return frozenset(terms_of(text)) - _TITLES


def _own_names(text: str, other: str) -> list[str]:
    theirs = _terms_in(other)
    return [
        name
        for name in particulars_of(text).names
        if _terms_of_name(name)[-1] not in theirs
        and (
            " " not in name
            or theirs.isdisjoint(_terms_of_name(name))
            or len(name.split()[-1]) == 1
            or name[-1].isdigit()
        )
    ]


def _exchanged(kind: str, first: str, second: str, ours_for: dict[Stretch, Stretch]) -> Difference:
    """`ours_for` has, for stretches of the second sentence, the first one's words in their place."""
    reconciled = second
    for (start, end), ours in sorted(ours_for.items(), reverse=True):
        reconciled = reconciled[:start] + first[slice(*ours)] + reconciled[end:]
    return Difference(
        kind, tuple(sorted(set(ours_for.values()))), tuple(sorted(ours_for)), (first, reconciled)
    )


def _unmatched(
    ours: Sequence[Detail], theirs: Sequence[Detail], agree: Callable[[Detail, Detail], bool]
) -> list[Detail]:
    return [own for own in ours if not any(agree(own, other) for other in theirs)]


def _rivals(
    ours: Sequence[Detail],
    theirs: Sequence[Detail],
    sort_of: Callable[[Detail], str],
    agree: Callable[[Detail, Detail], bool],
) -> dict[Stretch, Stretch]:
    """Pair off, within each sort, the details that the other sentence does not match: theirs to ours."""
    pairs: dict[Stretch, Stretch] = {}
    for sort in dict.fromkeys(map(sort_of, ours)):
        own, other = ([each for each in side if sort_of(each) == sort] for side in (ours, theirs))
        unmatched = zip(_unmatched(own, other, agree), _unmatched(other, own, agree), strict=False)
        pairs |= {(b.start, b.end): (a.start, a.end) for a, b in unmatched}
    return pairs


def _times(first: str, second: str) -> Iterator[Difference]:
    ours, theirs = particulars_of(first).times, particulars_of(second).times
    if pairs := _rivals(ours, theirs, attrgetter("kind"), lambda one, other: one.value == other.value):
        yield _exchanged("date", first, second, pairs)


def _figures(first: str, second: str) -> Iterator[Difference]:
    ours, theirs = particulars_of(first).figures, particulars_of(second).figures
    pairs = _rivals(ours, theirs, attrgetter("unit"), Figure.allows)
    if not pairs:  # one thing may be counted under two nouns: "homes" and "houses"
        only_own = _unmatched(ours, theirs, Figure.allows)
        only_other = _unmatched(theirs, ours, Figure.allows)
        if len(only_own) == len(only_other) == 1 and _may_count_alike(only_own[0], only_other[0]):
            pairs = {only_other[0][:2]: only_own[0][:2]}
    if not pairs and len(ours) == len(theirs):  # "5 mg" and "5 g" are no conversion of each other
        pairs = {
            other[:2]: own[:2]
            for own, other in zip(ours, theirs, strict=True)
            if own.is_measure and other.is_measure and own.value == other.value and own.unit != other.unit
        }
    if pairs:
        yield _exchanged("figure", first, second, pairs)


def _may_count_alike(one: Figure, other: Figure) -> bool:
    """Whether both may count one thing. Two currencies or measures may only be a conversion."""
    return not (one.is_measure or other.is_measure) and _EXACT_UNITS.isdisjoint((one.unit, other.unit))


def _opposites(first: str, second: str) -> Iterator[Difference]:
    in_second = sides_taken(second)
    for pair, (side, ours) in sides_taken(first).items():
        other_side, theirs = in_second.get(pair, (side, ours))
        if other_side != side:
            # "Did not rise" and "fell" may both be true.
            if bool(particulars_of(first).denials) == bool(particulars_of(second).denials):
                yield _exchanged(pair.kind, first, second, {theirs: ours})
            return


def _denials(first: str, second: str) -> Iterator[Difference]:
    ours, theirs = particulars_of(first).denials, particulars_of(second).denials
    denying, other = (first, second) if ours else (second, first)
    if len(ours) + len(theirs) == 1 and not _agrees_after_but(denying, other):
        yield Difference("denial", tuple(ours), tuple(theirs), (_affirmed(first), _affirmed(second)))


def _agrees_after_but(denying: str, other: str) -> bool:
    """In "it omits the figures, but cites the report", the denial says nothing of the report."""
    [(start, _)] = particulars_of(denying).denials
    denied, _, granted = denying[start:].partition(" but ")
    shared = [particulars_of(other).terms.intersection(terms_of(part)) for part in (denied, granted)]
    return len(shared[1]) > len(shared[0])


def _affirmed(text: str) -> str:
    text = re.sub(
        r"\b(?:won['’]t|can['’]t|cannot)\b", lambda found: "will" if found[0][0] == "w" else "can", text
    )
    return " ".join(
        _DENIAL.sub(lambda found: "someone" if found[0].lower() == "nobody" else "", text).split()
    )


def _roles(first: str, second: str) -> Iterator[Difference]:
    ours, theirs = particulars_of(first).names, particulars_of(second).names
    shared = [name for name in ours if name in theirs]
    if len(shared) > 1 and theirs[shared[0]] > theirs[shared[1]]:
        one, other = shared[:2]
        between = first[ours[one][1] : ours[other][0]], second[theirs[other][1] : theirs[one][0]]
        is_same_voice = (" by " in between[0]) == (" by " in between[1])
        is_same_verb = set(terms_of(between[0])) & set(terms_of(between[1])) - STOP_WORDS
        is_one_clause = max(len(words.split()) for words in between) <= _MOST_BETWEEN
        if is_same_voice and is_same_verb and is_one_clause and not _MUTUAL.search(between[0]):
            yield _exchanged("role", first, second, {theirs[one]: ours[other], theirs[other]: ours[one]})
    own, other_names = _own_names(first, second), _own_names(second, first)
    roles = (_SOLE_ROLE.search(text) for text in (first, second))
    is_sole = all(role and not role.string[: role.start()].endswith((" a ", " an ")) for role in roles)
    shorter, longer = sorted(map(len, (first, second)))
    if (
        len(own) == len(other_names) == 1
        and is_sole
        and not own[0][-1].isdigit()
        and longer < _MOST_LONGER * shorter
    ):
        yield _exchanged("role", first, second, {theirs[other_names[0]]: ours[own[0]]})
