"""The years, quarters and months that pick documents, and "the latest"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mdsgui.answering.focus.pick import Pick, is_any_document, is_their_kind, unquoted, without
from mdsgui.documents.document import Document
from mdsgui.documents.structure.dates import DAY, MONTH
from mdsgui.language.periods import PERIOD, end_of, times_by_kind, years_in
from mdsgui.language.words import STOP_WORDS

_NOUN = r"(?P<noun>(?:['’]s)?(?: (?:10-[KQ]|[^\W\d_]+)){0,2})"
_TIME = re.compile(
    rf"(?i:fiscal (?:year )?)?"
    rf"(?P<time>(?:{DAY} (?={MONTH}))?(?:{PERIOD.pattern}|\b{MONTH}(?<!\.)|\bQ[1-4]\b))"
    rf"(?={_NOUN})"
)
_LATEST = re.compile(rf"(?i)\b(?P<time>latest|most recent|newest|last|earliest|oldest|first)\b(?={_NOUN})")
_SAYS_WHEN = re.compile(r"(?i)\b(?:in|at|on|for|of|from|during|and|or|between) $")
_ONLY_OF_DOCUMENTS = ("last", "first", "earliest", "oldest", "newest")  # "the oldest member" picks nothing
_EARLIEST = ("first", "earliest", "oldest")
_FEWEST_USES = 3  # a document that names a year less often says "this year" instead


def times_named(text: str, documents: Sequence[Document]) -> Iterator[Pick]:
    """A time picks by the documents' periods. Before a word for them, as in "the May email", dates do too."""
    mentions = [(found, _end_of_noun(found, documents)) for found in unquoted(_TIME, text)]
    of_documents = [(found, end) for found, end in mentions if end]
    mentions = of_documents or [(found, 0) for found, _ in mentions if _says_when(found)]
    picked: dict[str, Document] = {}
    picking = []
    for found, end in mentions:
        times = times_by_kind(found["time"].title().replace("Fy", "FY"))
        if own := [each for each in documents if _is_for(_time_of(each, by_date=bool(end)), times)]:
            others = [] if end else _that_may_cover(documents, own, times)
            picked |= {each.source: each for each in (*own, *others)}
            picking.append((found, end))
    if not picked:
        return
    is_one_time = len({each.period for each in picked.values() if each.period}) == 1
    for found, end in reversed(picking):
        uses = sum(each.text.count(year) for each in picked.values() for year in map(str, years_in(found[0])))
        if end or (is_one_time and uses < _FEWEST_USES * len(picked)):
            text = without(text, found.start(), end or found.end())
    if len(picked) < len(documents) or of_documents or is_one_time:
        yield Pick(f"Period: {', '.join(found['time'] for found, _ in picking)}", list(picked.values()), text)


def latest_named(text: str, documents: Sequence[Document]) -> Iterator[Pick]:
    """Picks each subject's latest document, or its earliest."""
    for found in unquoted(_LATEST, text):
        word = found["time"].lower()
        end = _end_of_noun(found, documents)
        if not end and word in _ONLY_OF_DOCUMENTS:
            continue
        ends: dict[str, dict[str, tuple[int, ...]]] = defaultdict(dict)
        for each in documents:
            if when := end_of(_time_of(each, by_date=bool(end))):
                ends[each.subject][each.source] = when
        extreme = min if word in _EARLIEST else max
        wanted = {subject: extreme(own.values()) for subject, own in ends.items()}
        picked = [
            each
            for each in documents
            if (each.subject not in ends and (each.subject or not end))
            or ends.get(each.subject, {}).get(each.source) == wanted.get(each.subject, ())
        ]
        if ends and picked:
            times = dict.fromkeys(_time_of(each, by_date=bool(end)) for each in picked)
            line = (
                f"{found['time'].capitalize()}: {next(iter(times)) if len(times) == 1 else 'of each subject'}"
            )
            rest = (
                without(text, found.start(), end) if end else text[: found.start()] + text[found.end() + 1 :]
            )
            yield Pick(line, picked, rest)


def _time_of(document: Document, by_date: bool) -> str:
    return document.period or (document.written_date if by_date else "")


def _end_of_noun(found: re.Match[str], documents: Sequence[Document]) -> int:
    """The offset at which a following word for the documents ends, or 0 if none follows."""
    end = 0
    for word in re.finditer(r"(?<= )\S+", found["noun"]):
        if word[0].lower() in STOP_WORDS:
            break
        if is_any_document(word[0]) or word[0][0].isdigit() or _is_kind(word[0], documents):
            end = found.start("noun") + word.end()
    return end


def _is_kind(word: str, documents: Sequence[Document]) -> bool:
    """Whether the word names a series of documents, and is not just one that headlines share."""
    return any(each.period for each in documents) and is_their_kind(word, documents)


def _says_when(found: re.Match[str]) -> bool:
    """Whether the time says when to look. The "June regatta" may be in any minutes, and "may" is a verb."""
    if years_in(found["time"]) or found["time"].startswith("Q"):
        return not re.search(r"(?i)\b(?:since|before|after|until|by) $", found.string[: found.start()])
    following = found["noun"].split()[:1]
    is_alone = not following or following[0].lower() in STOP_WORDS
    return is_alone and bool(_SAYS_WHEN.search(found.string[: found.start()]))


def _is_for(period: str, times: dict[str, set[str]]) -> bool:
    """Whether the period covers the times. A year covers its months and quarters, if it is named too."""
    own = times_by_kind(period) if period else {}
    shared = [kind for kind in times if times[kind] and own.get(kind)]
    is_placed = bool(shared) and (not times.get("year") or "year" in shared)
    return is_placed and all(times[kind] & own[kind] for kind in shared)


def _that_may_cover(
    documents: Sequence[Document], own: Sequence[Document], times: dict[str, set[str]]
) -> list[Document]:
    """Documents of no known period, and next year's for a subject that has none for this year."""
    covered = {each.subject for each in own}
    following = {int(year) + 1 for year in times.get("year", ())}
    return [
        each
        for each in documents
        if not each.period or (each.subject not in covered and following.intersection(years_in(each.period)))
    ]
