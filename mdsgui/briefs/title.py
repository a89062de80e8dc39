"""A title for a brief that was given none, from what its sources are about."""

from collections import Counter
from collections.abc import Sequence

from mdsgui.briefs.shown.record import Source
from mdsgui.language.periods import years_in
from mdsgui.language.words import STOP_WORDS, TOKEN, terms_of
from mdsgui.support.wording import counted, listed

_MOST_SUBJECTS = 5
_LONGEST_PHRASE = 4  # words


def title_for(sources: Sequence[Source]) -> str:
    if not sources:
        return "Brief"
    subjects = list(dict.fromkeys(each.subject for each in sources))
    if all(subjects) and len(subjects) <= _MOST_SUBJECTS:
        return ", ".join(filter(None, [listed(sorted(subjects, key=str.casefold), "and"), _years(sources)]))
    if len(sources) == 1:
        return sources[0].title or f"Findings from {sources[0].name}"
    phrase = _shared_phrase([each.title for each in sources])
    count = counted(len(sources), "document")
    return f"{phrase[0].upper()}{phrase[1:]}: findings from {count}" if phrase else f"Findings from {count}"


def _years(sources: Sequence[Source]) -> str:
    years = sorted({year for each in sources for year in years_in(each.period)})
    is_known = years and all(each.period for each in sources)
    return "–".join(map(str, dict.fromkeys([years[0], years[-1]]))) if is_known else ""


def _shared_phrase(titles: Sequence[str]) -> str:
    """The run of words that covers most of the titles, if at least half of them have it."""
    counts: Counter[tuple[str, ...]] = Counter()
    spellings: dict[tuple[str, ...], str] = {}
    for title in titles:
        tokens, terms = list(TOKEN.finditer(title)), terms_of(title)
        runs = {
            tuple(terms[first : last + 1]): title[tokens[first].start() : tokens[last].end()]
            for first in range(len(terms))
            for last in range(first, min(len(terms), first + _LONGEST_PHRASE))
            if STOP_WORDS.isdisjoint([terms[first], terms[last]]) and terms[last].isalpha()
        }
        counts.update(runs.keys())
        spellings = runs | spellings
    shared = [run for run, count in counts.items() if count > 1 and 2 * count >= len(titles)]
    return spellings[max(shared, key=lambda run: counts[run] * len(run))] if shared else ""
