"""The candidates that both modes choose from: every body sentence, then the trimmed variants."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from mdsgui.answering.answer import chances_of
from mdsgui.answering.finding import Finding
from mdsgui.answering.fit import shipped_fits
from mdsgui.answering.reading import Evidence
from mdsgui.answering.rows import bears_on, narrowed, record_cells
from mdsgui.corpus.index import Index
from mdsgui.corpus.units import paired, row_in_words
from mdsgui.documents.table import Cell, Row
from mdsgui.features.object_type import ObjectType
from mdsgui.features.relevance import Relevance
from mdsgui.features.revisions import Revisions
from mdsgui.features.salience.regression import Salience
from mdsgui.features.taste import Liking
from mdsgui.language.english.readability import MIN_CONTENT_WORDS, Flaw
from mdsgui.language.words import count_words
from mdsgui.support.arrays import is_among, ratio, set_apart
from mdsgui.support.logistic import chance_of
from mdsgui.support.ragged import Ragged
from mdsgui.support.stages import RecentResults, Stages
from mdsgui.trimming.disfluency import DISFLUENCY
from mdsgui.trimming.variant import Variant

_LEAST_WHOLE_SHARE = 0.3  # with a smaller share of their words in whole sentences, the documents are notes
_TRIM_RISK = 4  # losing a tenth of the content, such as the day, costs a third of the reward
_MOST_COLUMNS = 100
_MOST_CELLS = 2_500_000  # 20 MB
_CLOSENESS_WEIGHT = 1.0  # comparable with a salience, which is about 1 a word


class CandidatePool:
    """Candidate i is sentence i, untrimmed, for every sentence of the index."""

    def __init__(
        self,
        relevance: Relevance,
        evidence: Sequence[Evidence],
        salience: Salience,
        variants: Mapping[int, Sequence[Variant]],
        object_type: ObjectType | None = None,
        pattern_scores: Mapping[str, float] | None = None,
        edited_rows: Sequence[int] = (),
        liking: Liking | None = None,
        revisions: Revisions | None = None,
    ) -> None:
        self.index = relevance.index
        self.relevance = relevance
        self.evidence = evidence
        self.salience = salience
        self.liking = liking
        self.revisions = revisions
        self.object_type = object_type
        self.pattern_scores = pattern_scores or {}
        owned = [(sentence, variant) for sentence in sorted(variants) for variant in variants[sentence]]
        self._variants = [variant for _, variant in owned]
        count = len(self.index)
        self.sentence = np.concatenate([np.arange(count), np.array([s for s, _ in owned], np.int64)])
        self._trimmed: dict[int, list[int]] = {}
        for candidate, (sentence, _) in enumerate(owned, count):
            self._trimmed.setdefault(sentence, []).append(candidate)
        self.trims = np.concatenate([np.zeros(count), [variant.trims for variant in self._variants]])
        self.wordings = self.index.sentences
        if owned:
            self.wordings += self.index.lexicon.wordings([variant.text for variant in self._variants])
        self.stages = Stages()  # for what several features need
        # MDT's picks are replayed to explain them, and a slider often leaves the first as they were.
        self.by_picks = RecentResults[np.ndarray](
            max(2, min(_MOST_COLUMNS, _MOST_CELLS // len(self.sentence)))
        )
        self.words = self.wordings.words + self.index.lead_in_words[self.sentence]
        self.document = self.index.document_of[self.sentence]
        # A table may be far too long to put each row into words, so only these can be quoted.
        for sentence in {*self.looked_at, *edited_rows}:
            if row := self.row(sentence):
                self.words[sentence] = count_words(row_in_words(row))
            elif cells := self.record_cells(sentence):
                self.words[self.candidates_of(sentence)] += count_words(paired(cells))

    def __len__(self) -> int:
        return len(self.sentence)

    def row(self, sentence: int) -> Row | None:
        """The table row that the sentence is, if any, with only the cells that are shown."""
        row = self.index.row(sentence)
        found = self.looked_at.get(sentence)
        start = self.index.spans[sentence].start + found.span[0] if found and found.span else None
        answering = next((cell for cell in row.cells if cell.start == start), None) if row else None
        return row and narrowed(row, self.relevance.question.words, answering)

    def record_cells(self, sentence: int) -> tuple[Cell, ...]:
        """If its document is a sheet's row, those of its other cells that bear on the question."""
        record = self.index.document_at(sentence).record if sentence in self.looked_at else None
        terms = self.relevance.question.words
        return tuple(cell for cell in record_cells(record) if bears_on(cell, terms)) if record else ()

    def variant(self, candidate: int) -> Variant:
        if candidate < len(self.index):
            return Variant(self.wordings.texts[candidate], (), 0, "")
        return self._variants[candidate - len(self.index)]

    def candidates_of(self, sentence: int) -> list[int]:
        return [sentence, *self._trimmed.get(sentence, ())]

    def worded(self, sentence: int, text: str | None) -> int | None:
        """The sentence's candidate that has exactly this text."""
        return next((c for c in self.candidates_of(sentence) if self.wordings.texts[c] == text), None)

    def quoting_again(self, chosen: Sequence[int]) -> np.ndarray:
        """The candidates whose sentence reads exactly as a chosen one's does, and is the same party's."""
        return is_among(self._first_alike, self._first_alike[list(chosen)])

    @cached_property
    def _first_alike(self) -> np.ndarray:
        first = self.index.table.first_alike[self.index.table_rows[self.sentence]]
        return set_apart(first, self.party)

    @cached_property
    def party(self) -> np.ndarray:
        """For each candidate, a number for whose statement it is, or 0 if anyone's would repeat it.

        An answer or a figure is its subject's own. Other wording is often shared, as a form's is.
        """
        index = self.index
        party = np.zeros(len(index), np.int64)
        if index.parties.subject.max(initial=0) > 1:
            party = index.parties.subject[index.document_of] * (
                index.sentences.terms.total(index.lexicon.is_number) > 0
            )
        answers = list(self.looked_at)
        if len(set(index.parties.number.tolist())) > 1:
            party[answers] = (party.max() + index.party_of[answers]) * (index.party_of[answers] > 0)
        return party[self.sentence]

    @cached_property
    def repeatable(self) -> tuple[Ragged, Ragged]:
        """The candidates' terms and bigrams, numbered so that two parties share none."""
        terms, bigrams = (
            Ragged(each.offsets, set_apart(each.values, self.party[each.rows])) if self.party.any() else each
            for each in (self.wordings.terms, self.wordings.bigrams)
        )
        return terms, bigrams

    @cached_property
    def content_tokens(self) -> Ragged:
        tokens = self.wordings.tokens
        return tokens.where(~np.append(self.index.lexicon.is_stop, True)[tokens.values])

    @cached_property
    def looked_at(self) -> dict[int, Finding]:
        """Each shortlisted sentence, for the part of the question that it is likeliest to answer."""
        found = [finding for part in self.evidence for finding, _ in chances_of(part, shipped_fits())]
        return {each.sentence: each for each in sorted(found, key=lambda each: each.chance)}

    @cached_property
    def chance(self) -> np.ndarray:
        """For each sentence, the chance that it answers the question."""
        chance = np.zeros(len(self.index))
        chance[list(self.looked_at)] = [each.chance for each in self.looked_at.values()]
        return chance

    def signal(self, name: str) -> np.ndarray:
        """For each candidate, one model's log-odds as a chance; 0 if that model did not see it."""
        values = np.zeros(len(self.index))
        for shortlist in (each for part in self.evidence for each in part.shortlists if name in each.signals):
            np.maximum.at(values, shortlist.sentences, chance_of(shortlist.signals[name]))
        return values[self.sentence]

    def answering_words(self, sentence: int) -> str:
        found = self.looked_at.get(sentence)
        return self.index.sentences.texts[sentence][slice(*found.span)] if found and found.span else ""

    @cached_property
    def kept_share(self) -> np.ndarray:
        """How much of its sentence's bearing on the query each candidate keeps. A trim may cut the answer."""
        if not self.relevance.active:
            return np.ones(len(self))
        match = self.wordings.terms.total(self.relevance.term_weights)
        content = self.wordings.terms.total(self.index.idf)
        match_kept = 1 - ratio(match[self.sentence] - match, match[self.sentence])
        content_kept = ratio(content + 1, content[self.sentence] + 1)
        return match_kept * content_kept**_TRIM_RISK

    @cached_property
    def liked(self) -> np.ndarray:
        """For each candidate, its worth a word by the model's taste."""
        if not self.liking:
            return np.zeros(len(self))
        trimmed = np.arange(len(self.index), len(self))
        of_variants = self.liking.density(self.wordings.tokens.take(trimmed), self.sentence[trimmed])
        density = np.concatenate([self.liking.sentence_density, of_variants])
        return density * self.relevance.sentence_weights[self.sentence]

    @cached_property
    def is_disfluent(self) -> np.ndarray:
        """Whether each candidate has an "um" or a stutter that another wording of it is rid of."""
        tidied = [
            len(self.index) + place for place, each in enumerate(self._variants) if each.rule == DISFLUENCY
        ]
        disfluent = np.zeros(len(self), bool)
        disfluent[self.sentence[tidied]] = True
        return disfluent

    @cached_property
    def is_fragment(self) -> np.ndarray:
        return (self.revisions.is_spare if self.revisions else fragments(self.index))[self.sentence]


def promise_of(relevance: Relevance, salience: Salience, liking: Liking | None) -> np.ndarray:
    """A guess, made without the weights, at how likely each sentence is to be chosen."""
    density = salience.sentence_density
    if liking:
        density = np.maximum(density, liking.sentence_density * relevance.sentence_weights)
    return density + _CLOSENESS_WEIGHT * relevance.closeness


def fragments(index: Index) -> np.ndarray:
    """Sentences that are unfinished, or come before their document's first content sentence, or small talk.

    Rows and the other units count as such too: only a question or the analyst brings one in.

    Where such text is most of what there is, as in a folder of notes, none of it is held back.
    """
    sentences = index.sentences
    content = (sentences.words >= MIN_CONTENT_WORDS) & index.is_prose
    first_content = np.full(len(index.documents), len(index))
    np.minimum.at(first_content, index.document_of[content], index.position[content])
    first_content[first_content == len(index)] = 0
    held_back = (sentences.flaws & Flaw.FRAGMENT > 0) | (index.position < first_content[index.document_of])
    held_back &= index.lead_in_words == 0  # its lead-in completes it
    wordless = (sentences.tokens.sizes == 0) | index.is_small_talk | ~index.is_prose
    if (
        sentences.words[~held_back & index.is_prose].sum()
        < _LEAST_WHOLE_SHARE * sentences.words[index.is_prose].sum()
    ):
        return wordless
    return held_back | wordless
