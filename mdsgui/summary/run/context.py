"""What must be quoted with a sentence for it to mean what it meant."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mdsgui.features.candidates import CandidatePool
from mdsgui.language.antecedents import Antecedents, Need
from mdsgui.language.english.references import Points, introduces
from mdsgui.summary.run.edits import AppliedEdits

_PRONOUNS = ("he", "she", "it", "his", "her", "its")
_OPENING_SENTENCES = 3  # what these introduce is the document's subject
_SHARED_WORDS = 3
_SUBJECT_WORDS = 5
_MOST_BROUGHT = 3  # sentences; a longer chain is a passage, and no longer a quote


class Link(NamedTuple):
    """Candidates, of which `leaning` needs `support` for these words."""

    leaning: int
    support: int
    words: str
    alternatives: tuple[int, ...] = ()  # other quotes that would do in its place


class Context:
    """Nothing here depends on the weights, so it is kept from one search to the next."""

    def __init__(
        self,
        pool: CandidatePool,
        antecedents: Antecedents,
        edits: AppliedEdits,
        query: str,
        said: Sequence[int],
    ) -> None:
        self._pool = pool
        self._antecedents = antecedents
        self._edits = edits.by_sentence
        self._query = query.casefold()
        self._said = said
        self._needs: dict[int, list[Need]] = {}
        self._alone: dict[int, bool] = {}
        self._introductions: dict[Need, dict[int, bool]] = defaultdict(dict)
        self._supports: dict[int, int | None] = {}

    def needs(self, candidate: int) -> list[Need]:
        """The question heads the summary, so what it or an earlier section names needs no introduction."""
        if candidate not in self._needs:
            pool = self._pool
            needs = self._antecedents.needs(int(pool.sentence[candidate]), pool.passages.texts[candidate])
            self._needs[candidate] = [
                need
                for need in needs
                if not (self._is_asked_about(need) or self.introducers(need, self._said))
            ]
        return self._needs[candidate]

    def stands_alone(self, sentence: int) -> bool:
        """In every wording."""
        if sentence not in self._alone:
            self._alone[sentence] = not any(map(self.needs, self._pool.candidates_of(sentence)))
        return self._alone[sentence]

    def _is_asked_about(self, need: Need) -> bool:
        if not (need.shared and need.antecedent is not None and need.shared.noun.casefold() in self._query):
            return False
        return (
            need.shared.points is Points.SURNAME
            or self._pool.index.position[need.antecedent] < _OPENING_SENTENCES
        )

    def introducers(self, need: Need, among: Iterable[int]) -> list[int]:
        """The candidates that give the same referent as the antecedent does."""
        reference, antecedent = need.shared, need.antecedent
        if reference is None or antecedent is None:
            return []
        known = self._introductions[need]
        found = []
        for each in among:
            if each not in known:
                known[each] = introduces(self._pool.passages.texts[each], reference) and (
                    reference.points is Points.SURNAME or self._is_alike(each, antecedent)
                )
            if known[each]:
                found.append(each)
        return found

    def _is_alike(self, candidate: int, antecedent: int) -> bool:
        """A document that introduces "a lawsuit" twice has two. Another document's must be about the same."""
        pool = self._pool
        if pool.document[candidate] == pool.document[antecedent]:
            return bool(pool.sentence[candidate] == antecedent)
        shared = np.intersect1d(pool.passages.terms[candidate], pool.passages.terms[antecedent])
        return int(np.count_nonzero(~pool.index.lexicon.is_stop[shared])) >= _SHARED_WORDS

    def chain(self, candidate: int, held: Collection[int], likely: Sequence[int]) -> list[Link] | None:
        """All that it brings in, or None if that cannot be done.

        `held` are sentences that are in the summary already. `likely` are candidates that are expected
        to be, and may introduce a thing or a surname.
        """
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
                if need.antecedent is None or support is None or len(links) == _MOST_BROUGHT:
                    return None
                links.append(Link(leaning, support, need.words))
                taken.add(need.antecedent)
                waiting.append(support)
        return links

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

    def may_answer_alone(self, candidate: int) -> bool:
        """For a best answer whose context has no room. It stands first, so it can borrow no false one."""
        opening = " ".join(self._pool.passages.texts[candidate].split()[:_SUBJECT_WORDS])
        is_in_passing = all(need.shared and need.words not in opening for need in self.needs(candidate))
        return is_in_passing or self._is_named_by_title(candidate)

    def _is_named_by_title(self, candidate: int) -> bool:
        """Whether the title that is shown with a quote says who "she" is, as in an encyclopaedia."""
        index = self._pool.index
        sentence = int(self._pool.sentence[candidate])
        title = index.documents[index.document_of[sentence]].title.partition(" (")[0].casefold()
        first_sentence = index.sentences.texts[sentence - index.position[sentence]].casefold()
        is_about_title = bool(title) and all(word in first_sentence for word in title.split())
        return is_about_title and all(
            need.shared or need.words.lower() in _PRONOUNS for need in self.needs(candidate)
        )

    def _as_support(self, sentence: int) -> int | None:
        if sentence not in self._supports:
            self._supports[sentence] = self._best_support(sentence)
        return self._supports[sentence]

    def _best_support(self, sentence: int) -> int | None:
        """In the analyst's wording, or else in the fullest one that needs least."""
        edit = self._edits.get(sentence)
        if (edit and edit.excluded) or sentence in self._said:
            return None
        if edit and edit.wording:
            return self._pool.worded(sentence, edit.wording.text)
        fluent = [each for each in self._pool.candidates_of(sentence) if not self._pool.is_disfluent[each]]
        return min(fluent, key=lambda each: len(self.needs(each)))
