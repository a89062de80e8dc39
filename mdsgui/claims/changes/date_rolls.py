"""Changes that only move a date on to the new edition's year."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mdsgui.claims.changes.change import Change
from mdsgui.documents.document import Document
from mdsgui.language.periods import years_in
from mdsgui.language.quantities import times_in
from mdsgui.language.words import tokens_of

_MOST_DAYS_ADRIFT = 7  # a year of 52 weeks does not end on the same date twice


def with_rolls_marked(changes: Sequence[Change], old: Document, new: Document) -> list[Change]:
    """Marks changes that only move past dates on by the usual step. A deadline put off is a real change."""
    rolls = [_roll(change) for change in changes]
    steps = Counter(roll[0] for roll in rolls if roll)
    years = [year_of(old), year_of(new)]
    if None in years or years[0] == years[1]:
        usual = next((step for step, count in steps.most_common(1) if count > 1), None)
        latest = next(iter(Counter(years_in(old.text)).most_common(1)), (0, 0))[0]
    else:
        latest, later = filter(None, years)
        usual = later - latest
    return [
        replace(change, is_date_roll=True) if roll and roll[0] == usual and roll[1] <= latest else change
        for change, roll in zip(changes, rolls, strict=True)
    ]


def year_of(document: Document) -> int | None:
    return max(years_in(document.period or document.stated_date), default=None)


def _roll(change: Change) -> tuple[int, int] | None:
    """The years by which a change's dates moved, and the latest year that moved. None if more differs."""
    if not (change.old and change.new):
        return None
    texts = change.old.text, change.new.text
    if len({tuple(filter(str.isalpha, tokens_of(text.casefold()))) for text in texts}) > 1:
        return None
    times = [[time for time in times_in(text) if time.kind in ("year", "day")] for text in texts]
    rests = [
        tokens_of("".join(text[end:start] for end, start in _gaps(own, len(text))))
        for text, own in zip(texts, times, strict=True)
    ]
    if rests[0] != rests[1] or [time.kind for time in times[0]] != [time.kind for time in times[1]]:
        return None
    moves = [
        (was.kind, int(was.value), int(now.value) - int(was.value)) for was, now in zip(*times, strict=True)
    ]
    years = [(step, year) for kind, year, step in moves if kind == "year" and step]
    is_adrift = any(kind == "day" and abs(step) > _MOST_DAYS_ADRIFT for kind, _, step in moves)
    is_one_step = len({step for step, _ in years}) == 1 and years[0][0] > 0
    return max(years) if is_one_step and not is_adrift else None


def _gaps(times: Sequence[tuple[int, int, str, str]], length: int) -> Iterator[tuple[int, int]]:
    return zip([0, *(time[1] for time in times)], [*(time[0] for time in times), length], strict=True)
