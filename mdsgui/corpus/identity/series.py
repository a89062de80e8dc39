"""Documents of one kind, such as leases or minutes, and the name or time that tells each apart."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from mdsgui.corpus.copies import is_named_a_version
from mdsgui.corpus.identity.cover import is_periodical
from mdsgui.corpus.identity.voice import is_told
from mdsgui.documents.document import Document
from mdsgui.documents.structure.dates import DATE, MONTH
from mdsgui.language.english.names import looks_like_a_name
from mdsgui.language.periods import PERIOD
from mdsgui.language.words import STOP_WORDS

_LONGEST_KIND = 3  # content words, as in "site inspection report"; more make a headline
_LONGEST_NAME = 3  # words
_LEAST_SHARE = 0.1  # of its folder; in a large one, a few titles are alike by chance
_SAME_WEEK = datetime.timedelta(days=6)  # so soon after, a document is an update and no new edition
_COVER = 500  # characters
_TIME = re.compile(rf"{DATE}|{PERIOD.pattern}|\b{MONTH}|\d+(?:st|nd|rd|th)?")
_WORDS = re.compile(r"[^\W\d_][\w'’&]*")

Found = dict[str, str]  # by source


def series_subjects(documents: Sequence[Document]) -> Found:
    """Subjects from titles, file names or folders. Accounts of one event differ in teller, and get none."""
    in_folder = Counter(_folder(each) for each in documents)
    found: Found = {}
    for names in (*_by_title(documents), *_by_path(documents)):
        members = [each for each in names if each.source not in found]
        is_notable = len(names) >= _LEAST_SHARE * max(in_folder[_folder(each)] for each in names)
        if members and is_notable and len(set(names.values())) > 1 and not _most(names, is_told):
            found |= {each.source: names[each] for each in members}
    return found


def series_periods(documents: Sequence[Document]) -> Found:
    """Periods for documents of a kind that recurs, such as minutes. Another rule book is only a version."""
    found: Found = {}
    for series in _grouped(documents, lambda each: (each.subject, _kind(each.title or _stem(each)))):
        if is_periodical(f"{series[0].title} {_stem(series[0])}") and not any(
            is_named_a_version(each.source) for each in series
        ):
            found |= _by_own_date(series) or _by_time_in_name(series)
    return found


def _most(documents: Iterable[Document], test: Callable[[Document], bool]) -> bool:
    results = list(map(test, documents))
    return 2 * sum(results) >= len(results)


def _grouped(documents: Iterable[Document], key: Callable[[Document], Hashable]) -> list[list[Document]]:
    groups = defaultdict(list)
    for document in documents:
        groups[key(document)].append(document)
    return [group for group in groups.values() if len(group) > 1]


def _folder(document: Document) -> str:
    return document.source.rpartition("/")[0]


def _stem(document: Document) -> str:
    return re.sub(r"[_\s]+", " ", PurePosixPath(document.source).stem)


def _words(text: str) -> list[str]:
    return _WORDS.findall(_TIME.sub(" ", text))


def _kind(text: str) -> tuple[str, ...]:
    return tuple(word for word in map(str.lower, _words(text)) if word not in STOP_WORDS)


def _by_title(documents: Sequence[Document]) -> list[dict[Document, str]]:
    """Titles that are equal but for a name, the largest series first."""
    series: dict[Hashable, dict[Document, str]] = defaultdict(dict)
    for document in documents:
        if document.title.count(" ") <= 2 * (_LONGEST_KIND + _LONGEST_NAME):
            for kind, name in _names_in(_words(document.title)):
                series[kind][document] = name
    return sorted((each for each in series.values() if len(each) > 1), key=lambda each: -len(each))


def _names_in(words: Sequence[str]) -> Iterator[tuple[Hashable, str]]:
    """Each name that a title may hold, the shortest first, with the words around it."""
    is_sentence_case = any(word.islower() and word not in STOP_WORDS for word in words)
    content = ["" if word in STOP_WORDS else word for word in map(str.lower, words)]
    for length in range(max(1, sum(map(bool, content)) - _LONGEST_KIND), _LONGEST_NAME + 1):
        for start in range(len(words) - length + 1):
            name = words[start : start + length]
            around = tuple(filter(None, content[:start])), tuple(filter(None, content[start + length :]))
            if 0 < sum(map(len, around)) <= _LONGEST_KIND and all(word[0].isupper() for word in name):
                is_marked = start and (is_sentence_case or words[start - 1].islower())
                if is_marked or any(map(looks_like_a_name, name)):
                    yield around, " ".join(name)


def _by_path(documents: Sequence[Document]) -> Iterator[dict[Document, str]]:
    """Names from the paths of documents with one title. An untitled one must be alone in using its name."""
    for series in _grouped(documents, lambda each: _kind(each.title)):
        title = _kind(series[0].title)
        if not title:
            kinds = _grouped(series, lambda each: _kind(_stem(each)))
            yield from filter(None, (_varying(each, _folder) for each in kinds if _kind(_stem(each[0]))))
            if names := _own_alone(_varying(series, _stem)):
                yield names
        elif len(title) <= _LONGEST_KIND:
            yield from filter(None, (_varying(series, place) for place in (_stem, _folder)))


def _varying(series: Sequence[Document], place: Callable[[Document], str]) -> dict[Document, str]:
    """For each document, the words of its `place` that not all the others have, if they make a name."""
    words = {each: _words(place(each)) for each in series}
    shared = set.intersection(*({word.lower() for word in own} for own in words.values()))
    own = {each: [word for word in found if word.lower() not in shared] for each, found in words.items()}
    return {
        each: " ".join(word[0].upper() + word[1:] for word in name)
        for each, name in own.items()
        if len(name) <= _LONGEST_NAME
        and any(map(looks_like_a_name, name))
        and not is_named_a_version(place(each))
    }


def _own_alone(names: dict[Document, str]) -> dict[Document, str]:
    used = {each: name for each, name in names.items() if name in each.text}
    others = list(used)[:_LONGEST_NAME]  # a sample, so that the work stays linear
    return {
        each: name
        for each, name in used.items()
        if not any(name in other.text for other in others if used[other] != name)
    }


def _by_own_date(series: Sequence[Document]) -> Found:
    """Periods from dates in names or on covers. A file's properties only say when it was saved."""
    dated = {
        each: each.date
        for each in series
        if each.date and (each.is_dated_by_name or str(each.date.year) in each.text[:_COVER])
    }
    is_spread = dated and max(dated.values()) - min(dated.values()) > _SAME_WEEK
    is_whole = len(dated) == len(series)
    return {each.source: each.written_date for each in dated} if is_spread and is_whole else {}


def _by_time_in_name(series: Sequence[Document]) -> Found:
    """Periods from file names. Every file must have one, since a number may only count files."""
    found = {each.source: PERIOD.search(re.sub(r"[_.]|(?<=[a-z])-", " ", each.source)) for each in series}
    periods = {source: period[0][0].upper() + period[0][1:] for source, period in found.items() if period}
    return periods if len(periods) == len(series) and len(set(periods.values())) > 1 else {}
