"""The problem that a search is given: the analyst's edits, the question's demands, and context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from mdsgui.answering.answer import Answer
from mdsgui.answering.focus.focus import Focus
from mdsgui.claims.counterparts import Counterparts
from mdsgui.claims.familiar import Familiar, Repeats
from mdsgui.claims.sequels import Sequels
from mdsgui.corpus.clusters import LONG_DOCUMENT
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.revisions import Revisions
from mdsgui.search.companions import with_companions
from mdsgui.search.overlap import Overlap, threshold_for
from mdsgui.search.problem import Problem
from mdsgui.summary.options import MOST_WORDS
from mdsgui.summary.run.context import Context, Reach
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.run.inquiry import Basis, Reply
from mdsgui.summary.settings import KeptQuote, Settings, default_minimum
from mdsgui.support.arrays import is_among, ratio, top_ranked
from mdsgui.support.wording import shortened

# Finding what a sentence leans on is slow, so only the sentences that score best a word are examined.
_FEWEST_EXAMINED = 60
_WORDS_FOR_ONE_MORE = 6
_MOST_WIDENINGS = 4
_WORDS_A_THEME = 40
_LEAST_THEME_SHARE = 0.04  # of the documents
_OPENERS_TRIED = 12
_WORDS_A_LIKELY_QUOTE = 40  # one of the best candidates for so many words is nearly sure to be chosen


@dataclass(frozen=True)
class Met:
    """The sentences that the reader has met, or has met in other words."""

    quoted: Mapping[int, Familiar]  # in earlier sections
    known: Mapping[int, Familiar]  # in known documents

    @cached_property
    def anywhere(self) -> dict[int, Familiar]:
        same = {each: met for each, met in self.known.items() if met.is_same}
        return {**self.known, **self.quoted, **same}


NOTHING_MET = Met({}, {})


@dataclass(frozen=True)
class Lessons:
    """What earlier searches chose and should not have. The next one is posed with these."""

    lacking: frozenset[int] = frozenset()  # sentences that were chosen without what they lean on
    # Chosen sentences, each followed by one that differs from it and would be jumped as its repeat.
    paired: tuple[int, ...] = ()
    amended: tuple[int, ...] = ()  # chosen sentences, each followed by what amends it or what it amends
    # Chosen sentences that others lean on. Once these are kept, those need not bring them in again.
    settled: frozenset[int] = frozenset()
    most_words: int | None = None  # less than the limit, if that gave more quotes than were asked for


class Posed(NamedTuple):
    """A search problem, and what its constraints stand for."""

    problem: Problem
    required: Mapping[int, str]  # the pinned candidates that the analyst did not pin, each with its reason
    off_topic: np.ndarray  # the candidates that are barred for that reason alone
    leaning: frozenset[int]  # the candidates that are barred for want of their context
    met: Met
    context: Context
    own_merits: np.ndarray  # each candidate's score for each word, without its companions
    notices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Preparation:
    matrix: FeatureMatrix
    edits: AppliedEdits
    focus: Focus
    reply: Reply
    basis: Basis
    notices: tuple[str, ...]
    context: Context
    counterparts: Counterparts
    sequels: Sequels
    repeats: Repeats
    themes: Sequence[np.ndarray]  # none for a question, which has its own subject

    def pose(
        self,
        settings: Settings,
        met: Met = NOTHING_MET,
        slack: float = 0,
        lessons: Lessons | None = None,
    ) -> Posed:
        """`slack` lets in so many more sentences, the nearest to the question first, to reach a minimum."""
        return _Poser(self, settings, met, lessons or Lessons()).pose(slack)


class _Poser:
    def __init__(self, preparation: Preparation, settings: Settings, met: Met, lessons: Lessons) -> None:
        self._matrix = preparation.matrix
        self._pool = pool = self._matrix.pool
        self._edits = preparation.edits.by_sentence
        self._method = settings.method
        self._lessons = lessons
        self._themes = preparation.themes
        self._groups = preparation.focus.groups
        self._answer = preparation.reply.answer if settings.method.answers_questions else Answer()
        self._is_account = preparation.reply.is_account
        section = settings.section
        if lessons.most_words:
            section = section.changed(words=lessons.most_words, min_words=None)
        self._why_kept = (
            "It is one of the main dated events."
            if section.is_timeline
            else "It is one of the quotes that you kept."
        )
        self._kept = preparation.edits.kept if section.kept else None
        if section.kept:  # the limits are the search's, and push out nothing that the analyst has
            section = section.changed(words=MOST_WORDS, min_words=None)
        self._met = met
        self._context = preparation.context
        allowed, pinned, notices = preparation.edits.constraints(pool, section.words)
        self._allow_findings(allowed)
        available = int(pool.words[(allowed | pool.is_disfluent) & (pool.trims == 0)].sum())
        self._notices = list(notices)
        self._required: dict[int, str] = {}
        self._problem = Problem(
            scores=self._matrix.scores(self._method.weights, ()),
            words=pool.words,
            sentence=pool.sentence,
            allowed=allowed,
            overlap=Overlap(*pool.repeatable),
            max_words=section.words,
            # Documents too short for the minimum should still give most of what they have.
            min_words=section.minimum if available >= section.minimum else max(1, default_minimum(available)),
            threshold=threshold_for(self._method.model.threshold, section.words),
            pinned=pinned,
        )
        familiar = self._not_to_repeat()
        self._problem = replace(
            self._problem,
            said=tuple(each for each, met in familiar.items() if met.is_same),
            reworded=tuple(each for each, met in familiar.items() if not met.is_same),
        )
        scores = self._problem.discounted(self._problem.scores)
        self._problem = replace(self._problem, scores=scores)
        self._merits = scores if self._matrix.is_dynamic else ratio(scores, pool.words)

    def _allow_findings(self, allowed: np.ndarray) -> None:
        """Even a fragment may be the answer, but no trim that cuts the answering words."""
        pool = self._pool
        if self._answer.parts:
            allowed[
                [each for each in pool.looked_at if not (pool.index.is_prose[each] or each in self._edits)]
            ] = True
        for sentence in (each.sentence for each in self._answer.findings if each.sentence not in self._edits):
            words = pool.answering_words(sentence).casefold()
            for each in pool.candidates_of(sentence):
                is_whole = words in pool.wordings.texts[each].casefold() or pool.is_disfluent[sentence]
                allowed[each] = is_whole and not pool.is_disfluent[each]

    def _not_to_repeat(self) -> dict[int, Familiar]:
        """A question gets its own best answer, whatever an earlier section quoted."""
        met = self._met
        own = {each for each in self._answer.best if each not in met.known}
        return {sentence: familiar for sentence, familiar in met.anywhere.items() if sentence not in own}

    def _items_that_answer(self) -> list[int]:
        """The whole list, if the best answer is its lead-in, or one of several of its items that answer."""
        index = self._pool.index
        whole: list[int] = []
        for best in () if self._answer.is_unclear else self._answer.best:
            members = index.list_around(best)
            answering = [each for each in self._answer.findings if each.sentence in members]
            if members and (best not in members or len(answering) > 1):
                whole += members
        return whole

    def _off_topic(self, slack: float) -> np.ndarray:
        """Whether each sentence is off topic.

        An answer keeps to its findings, and an account to its subject.
        """
        pool = self._pool
        is_off = ~pool.relevance.is_on_subject
        findings = [each.sentence for each in self._answer.findings]
        if self._answer.parts and not self._is_account:
            is_off = np.ones(len(pool.index), bool)
        if self._answer.is_unclear and not all(map(self._context.stands_alone, findings)):
            findings = findings[:1]  # with what it leans on, that is two sentences already
        is_off[findings] = False
        others = np.flatnonzero(is_off)
        nearness = (pool.chance + pool.relevance.closeness)[others]
        is_off[others[top_ranked(nearness, int(min(slack, len(others))))] if slack else []] = False
        return is_off

    def pose(self, slack: float) -> Posed:
        pool = self._pool
        if self._kept is not None:
            return self._pose_kept(self._kept)
        for pin in self._problem.pinned:
            self._complete_pin(pin)
        asked = "a part of the question" if len(self._answer.parts) > 1 else "the question"
        best = "the closest passage to" if self._answer.is_unclear else "the best answer to"
        # With a line for each, the shortest go first, so that as many as possible have room.
        for sentence in sorted(
            self._answer.best, key=lambda each: pool.words[each] * self._answer.is_of_each
        ):
            self._require(sentence, f"It is {best} {asked}.", is_answer=True)
        for item in self._items_that_answer():
            self._require(item, "It is an item of the list that answers the question.")
        off_topic = self._bar_off_topic(slack)
        if pool.revisions:
            is_roll = self._problem.allowed & pool.revisions.is_date_roll[pool.sentence] & (not slack)
            self._problem = replace(self._problem, allowed=self._problem.allowed & ~is_roll)
            off_topic |= is_roll
            self._cover_editions(pool.revisions)
        self._cover_themes()
        for sentence in self._lessons.amended:
            self._require(sentence, "An amendment is quoted with the rule that it amends.")
        for sentence in self._lessons.paired:
            self._require(sentence, "It is much like another quote but says something else, so both show.")
        for sentence in sorted(self._lessons.settled):
            self._require(sentence, "It earned its place, and is kept so that others may lean on it.")
        leaning = self._join_to_context() if self._method.keeps_context else frozenset[int]()
        return self._posed(off_topic, leaning)

    def _pose_kept(self, kept: Mapping[int, KeptQuote]) -> Posed:
        """Only a pin that is new to the section brings what it leans on."""
        pool = self._pool
        pins = self._problem.pinned
        for sentence in kept:
            edit = self._edits[sentence]
            if not (edit.excluded or edit.pinned):
                candidate = pool.worded(sentence, edit.wording.text) if edit.wording else sentence
                assert candidate is not None  # the run adds every chosen wording to the pool
                self._hold({candidate: self._why_kept})
        for pin in pins:
            if pool.sentence[pin] not in kept:
                self._complete_pin(pin)
        self._problem = replace(self._problem, min_words=0)
        return self._posed(self._bar_off_topic(slack=0), frozenset())

    def _bar_off_topic(self, slack: float) -> np.ndarray:
        """Bar what is off the question, and return the candidates that are barred for that reason alone."""
        pool = self._pool
        if not (pool.relevance.active and self._method.answers_questions):
            return np.zeros(len(pool), bool)
        allowed = self._problem.allowed
        off_topic: np.ndarray = allowed & self._off_topic(slack)[pool.sentence]
        self._problem = replace(self._problem, allowed=allowed & ~off_topic)
        return off_topic

    def _posed(self, off_topic: np.ndarray, leaning: frozenset[int]) -> Posed:
        return Posed(
            self._problem,
            self._required,
            off_topic,
            leaning,
            self._met,
            self._context,
            self._merits,
            tuple(self._notices),
        )

    def _cover_editions(self, revisions: Revisions) -> None:
        """Left to the scores, one eventful year would take all the words."""
        pool = self._pool
        turns = revisions.turn[pool.sentence]
        count = len(revisions.comparisons)
        for turn in range(count) if count > 1 else ():
            problem = self._problem
            has_room = pool.words <= problem.max_words // count
            free = np.flatnonzero((turns == turn) & problem.is_free & has_room)
            if len(free) and turn not in turns[list(problem.pinned)]:
                best = free[self._merits[free].argmax()]
                self._require(int(pool.sentence[best]), "It is the weightiest change of its two editions.")

    def _cover_themes(self) -> None:
        """Left to salience, the largest story of a mixed folder would take all the words."""
        pool = self._pool
        main = self._main_themes()
        if len(main) < 2:
            return
        is_early = pool.index.position[pool.sentence] < LONG_DOCUMENT  # later pages are details
        for theme in main:
            problem = self._problem
            within = is_among(pool.document, theme)
            if within[[*problem.said, *problem.pinned]].any():
                continue
            free = np.flatnonzero(within & is_early & problem.is_free & (pool.words <= _WORDS_A_THEME))
            best = free[top_ranked(self._merits[free], _OPENERS_TRIED)].tolist()
            if (opener := next((each for each in best if not self._context.needs(each)), None)) is not None:
                whose = (
                    "one of those that are asked in turn" if self._groups else "a main theme of the folder"
                )
                self._require(int(pool.sentence[opener]), f"It is the best sentence of {whose}.")

    def _main_themes(self) -> list[np.ndarray]:
        """The main themes, as document numbers. "Summarize each report" makes a theme of each report."""
        index = self._pool.index
        if self._groups and not self._pool.relevance.active:
            numbers = index.document_numbers
            asked = self._groups[: self._problem.max_words]
            return [
                np.array([numbers[source] for source in each.sources if source in numbers], int)
                for each in asked
            ]
        fewest = max(2, _LEAST_THEME_SHARE * len(index.documents))
        long = max(LONG_DOCUMENT, _LEAST_THEME_SHARE * len(index))
        main = [
            each for each in self._themes if len(each) >= fewest or index.document_sizes[each].sum() > long
        ]
        return main[: self._problem.max_words // _WORDS_A_THEME]

    def _supports(
        self, candidate: int, likely: Sequence[int] = (), reach: Reach = Reach.ALL
    ) -> list[int] | None:
        if not self._method.keeps_context:
            return []
        pinned = self._problem.pinned
        links = self._context.chain(
            candidate, [int(self._pool.sentence[each]) for each in pinned], [*pinned, *likely], reach
        )
        if links is None:
            return None
        return sorted((link.support for link in links), key=self._pool.sentence.__getitem__)

    def _unrepeated_supports(self, candidate: int, likely: Sequence[int]) -> list[int] | None:
        """Only an answer is worth quoting again what an earlier section has."""
        supports = self._supports(candidate, likely) if self._context.needs(candidate) else []
        met = (self._met.quoted.get(int(self._pool.sentence[each])) for each in supports or ())
        return None if any(each and each.is_same for each in met) else supports

    def _fits(self, candidates: Sequence[int]) -> bool:
        return bool(
            self._pool.words[list(candidates)].sum() <= self._problem.max_words - self._problem.pinned_words
        )

    def _hold(self, reasons: Mapping[int, str]) -> None:
        self._required |= reasons
        self._problem = replace(self._problem, pinned=(*self._problem.pinned, *reasons))

    def _complete_pin(self, pin: int) -> None:
        """Hold what a pin leans on. If the analyst excluded that, the pin stands alone by their choice."""
        supports = self._supports(pin) or []
        if self._fits(supports):
            self._hold(dict.fromkeys(supports, ""))
        else:
            text = shortened(self._pool.wordings.texts[pin])
            self._notices.append(f"The pinned sentence {text} leans on another, for which there is no room.")

    def _require(self, sentence: int, reason: str, is_answer: bool = False) -> None:
        """Hold the sentence in its best wording that fits. Edits come first, and a fragment will do."""
        problem = self._problem
        edit = self._edits.get(sentence)
        is_held = sentence in problem.said or sentence in self._pool.sentence[list(problem.pinned)]
        if is_held or (edit and edit.excluded):
            return
        wordings = [
            each
            for each in self._pool.candidates_of(sentence)
            if problem.allowed[each] or not (is_answer or edit or self._pool.is_disfluent[each])
        ]
        wordings.sort(key=lambda each: (len(self._context.needs(each)), -problem.scores[each]))
        reaches = [Reach.DIRECT, Reach.ESSENTIAL] if is_answer else [Reach.ALL]
        if self._answer.is_of_each:  # the name above its line introduces it
            reaches = reaches[-1:]
        for reach, wording in product(reaches, wordings):
            supports = self._supports(wording, reach=reach)
            if supports is not None and self._fits([*supports, wording]):
                self._hold({**dict.fromkeys(supports, ""), wording: reason})
                if reach is not reaches[0]:
                    text = shortened(self._pool.wordings.texts[wording])
                    self._notices.append(f"There is no room for what introduces all that {text} mentions.")
                return

    def _join_to_context(self) -> frozenset[int]:
        """Give the likely candidates their companions. Returns those that cannot have them."""
        problem = self._problem
        pool = self._pool
        per_word = self._matrix.is_dynamic
        free = np.flatnonzero(problem.is_free)
        merits = self._merits[free]
        # Each search that went wrong shows that more must be examined.
        count = (_FEWEST_EXAMINED + problem.max_words // _WORDS_FOR_ONE_MORE) * (
            1 + min(len(self._lessons.lacking), _MOST_WIDENINGS)
        )
        best = free[top_ranked(merits, count)].tolist()
        likely = (
            best[: problem.max_words // _WORDS_A_LIKELY_QUOTE]
            if len(self._lessons.lacking) < _MOST_WIDENINGS
            else []
        )
        companions: dict[int, tuple[int, ...]] = {}
        leaning = set[int]()
        for sentence in {*pool.sentence[best].tolist(), *self._lessons.lacking}:
            if self._context.stands_alone(sentence):
                continue
            wordings = [each for each in pool.candidates_of(sentence) if problem.is_free[each]]
            expected = [] if sentence in self._lessons.lacking else likely
            supports = {each: self._unrepeated_supports(each, expected) for each in wordings}
            # Rivals go by sentence, so all of one sentence's wordings must bring the same.
            least = min((found for found in supports.values() if found is not None), key=len, default=None)
            leaning.update(each for each in wordings if least is None or supports[each] != least)
            companions |= {each: tuple(least) for each in wordings if least and each not in leaning}
        allowed = problem.allowed.copy()
        allowed[list(leaning)] = False
        self._problem = with_companions(replace(problem, allowed=allowed), companions, per_word)
        return frozenset(leaning)
