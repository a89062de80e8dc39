"""What must be quoted with a sentence for it to mean what it meant."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mdsgui.corpus.antecedents import Antecedents, Need
from mdsgui.features.candidates import CandidatePool
from mdsgui.language.english.readability import Flaw
from mdsgui.summary.run.edits import AppliedEdits

_MOST_BROUGHT = 3  # sentences; a longer chain is a passage, and no longer a quote


class Reach(Enum):
    """How much a candidate brings in."""

    ALL = auto()  # everything that it leans on, or else it is not quoted
    # The other two are for an answer, which takes only what can be found: a whole chain would bury it.
    DIRECT = auto()
    ESSENTIAL = auto()  # as DIRECT, but without what it mentions in passing


class Link(NamedTuple):
    """Two candidates, of which `leaning` needs `support` because of `words`."""

    leaning: int
    support: int
    words: str
    alternatives: tuple[int, ...] = ()  # other quotes that would do in its place


class Context:
    """Nothing here depends on the weights, so it is kept from one search to the next."""

    def __init__(self, pool: CandidatePool, antecedents: Antecedents, edits: AppliedEdits) -> None:
        self._pool = pool
        self._antecedents = antecedents
        self._edits = edits.by_sentence
        self._alone: dict[int, bool] = {}
        self._supports: dict[int, int | None] = {}

    def needs(self, candidate: int) -> Sequence[Need]:
        pool = self._pool
        return self._antecedents.needs(int(pool.sentence[candidate]), pool.wordings.texts[candidate])

    def stands_alone(self, sentence: int) -> bool:
        """Whether no wording of the sentence leans on another sentence."""
        if sentence not in self._alone:
            self._alone[sentence] = not any(map(self.needs, self._pool.candidates_of(sentence)))
        return self._alone[sentence]

    def introducers(self, need: Need, among: Iterable[int]) -> list[int]:
        """The candidates that give the same full name as the antecedent does."""
        texts = self._pool.wordings.texts
        return [each for each in among if need.full_name in texts[each]] if need.full_name else []

    def chain(
        self, candidate: int, held: Collection[int], likely: Sequence[int], reach: Reach = Reach.ALL
    ) -> list[Link] | None:
        """All that the candidate brings in, or None if that cannot be done.

        `held` are sentences that are in the summary already. `likely` are candidates that are expected
        to be, and may give a surname in full.
        """
        directly = reach is not Reach.ALL
        links: list[Link] = []
        taken = {int(self._pool.sentence[candidate])}
        waiting = [candidate]
        while waiting:
            leaning = waiting.pop()
            for need in self.needs(leaning):
                others = (each for each in (*likely, *(link.support for link in links)) if each != leaning)
                if need.antecedent in held or need.antecedent in taken or self.introducers(need, others):
                    continue
                support = None if need.antecedent is None else self._as_support(need.antecedent)
                if directly and (
                    support is None
                    or (need.is_in_passing and (reach is Reach.ESSENTIAL or leaning != candidate))
                    or need.is_remote
                ):
                    continue
                if (
                    need.antecedent is None
                    or support is None
                    or (len(links) == _MOST_BROUGHT and not directly)
                ):
                    return None
                links.append(Link(leaning, support, need.words))
                taken.add(need.antecedent)
                if not (directly and self._names_its_subject(support)):
                    waiting.append(support)
        return links

    def _names_its_subject(self, candidate: int) -> bool:
        return not self._pool.wordings.flaws[candidate] & Flaw.DANGLING

    def links_among(self, chosen: Sequence[int]) -> tuple[list[Link], list[int]]:
        """How a summary's candidates lean on each other, and those that lack what they need."""
        by_sentence = {int(self._pool.sentence[candidate]): candidate for candidate in chosen}
        links = []
        lacking = []
        for candidate in chosen:
            for need in self.needs(candidate):
                others = (each for each in chosen if each != candidate)
                supports = [by_sentence[need.antecedent]] if need.antecedent in by_sentence else []
                supports += self.introducers(need, others)
                if supports:
                    links.append(Link(candidate, supports[0], need.words, tuple(supports[1:])))
                else:
                    lacking.append(candidate)
        return links, lacking

    def _as_support(self, sentence: int) -> int | None:
        if sentence not in self._supports:
            self._supports[sentence] = self._best_support(sentence)
        return self._supports[sentence]

    def _best_support(self, sentence: int) -> int | None:
        """The sentence in the analyst's wording, or else in the fullest one that needs least."""
        edit = self._edits.get(sentence)
        if edit and edit.excluded:
            return None
        if edit and edit.wording:
            return self._pool.worded(sentence, edit.wording.text)
        fluent = [each for each in self._pool.candidates_of(sentence) if not self._pool.is_disfluent[each]]
        return min(fluent, key=lambda each: len(self.needs(each)))
