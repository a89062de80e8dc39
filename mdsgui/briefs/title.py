"""A title for a brief that was given none, from whom it cites and whom it asks about."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.answering.question import Question
from mdsgui.briefs.shown.record import Source
from mdsgui.language.periods import years_in
from mdsgui.language.words import STOP_WORDS, TOKEN, terms_of
from mdsgui.support.wording import counted, listed

_MOST_SUBJECTS = 5
_LONGEST_PHRASE = 4  # words
_SUBJECT_LINE = "Subject: "  # opens a line of what was understood of a question


class AskedAbout(NamedTuple):
    """Whom one section asks about, whether or not it quotes them."""

    subjects: Sequence[str] = ()
    unanswered: Sequence[str] = ()  # sources that were asked in turn and gave no answer
    names: Sequence[str] = ()  # names in an unanswered question that picked no subject

    @classmethod
    def by_question(
        cls, query: str, understood: Sequence[str], unanswered: Sequence[str], is_answered: bool
    ) -> "AskedAbout":
        subjects = [each.removeprefix(_SUBJECT_LINE) for each in understood if each.startswith(_SUBJECT_LINE)]
        literals = () if subjects or is_answered else Question.of(query).literals
        return cls(subjects, unanswered, [each.text for each in literals if each.is_name])

    def goes_beyond(self, sources: Sequence[Source]) -> bool:
        """Whether it may ask about someone else than these sources' subjects, whom a title cannot name."""
        cited = {each.name for each in sources}
        terms = {term for each in sources for term in terms_of(each.subject)}
        has_other_name = not all(terms.issuperset(terms_of(name)) for name in self.names)
        return has_other_name or not cited.issuperset(self.unanswered)


def title_for(sources: Sequence[Source], asked: Sequence[AskedAbout]) -> str:
    """It names every subject that is cited or asked about, or else none."""
    if not sources:
        return "Brief"
    cited = {each.subject for each in sources}
    subjects = cited.union(*(each.subjects for each in asked))
    has_unnamed = any(cited) and any(each.goes_beyond(sources) for each in asked)
    count = counted(len(sources), "document")
    if all(subjects) and len(subjects) <= _MOST_SUBJECTS and not has_unnamed:
        years = _years(sources) if subjects == cited else ""  # only the cited sources' periods are known
        return ", ".join(filter(None, [listed(sorted(subjects, key=str.casefold), "and"), years]))
    if has_unnamed or subjects != cited:  # the sources' own titles would name only some of the subjects
        return f"Findings from {count}"
    if len(sources) == 1:
        return sources[0].title or f"Findings from {sources[0].name}"
    phrase = _shared_phrase([each.title for each in sources])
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
