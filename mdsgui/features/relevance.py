"""How much each term, sentence and document bears on the query."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mdsgui.answering.fit import shipped_fits
from mdsgui.answering.question import Question, topic_asked
from mdsgui.answering.retrieval import Retrieval
from mdsgui.answering.words import bm25
from mdsgui.corpus.index import Index
from mdsgui.language.words import terms_of
from mdsgui.support.arrays import scaled_to_one

_CLOSENESS_RANGE = 14.0  # of log-odds, from the best sentence to an unrelated one
_STRETCH = 8  # sentences each way. In a transcript an answer is a stretch of talk, and one turn says little

# A long question that several documents bear on describes a subject, and wants an account of it.
_DESCRIPTION_WORDS = 8
_DESCRIPTION_DOCUMENTS = 3
_BEARS_ON = 0.75  # the closeness at which a document bears on the question
_COMMON_KEYWORDS = 0.4  # keywords that this share of the sentences hold name the whole folder
_TALKING = frozenset(terms_of("say said think talk discuss discussion debate"))
_ON_THE_QUESTION = 0.32  # the mean cosine of a folder that was gathered for this very question
_FEWEST_GATHERED = 10  # sentences
_ACCOUNT_NEARNESS = 0.45  # an account keeps to sentences with this share of the best one's nearness
# How hard a broad question steers. A description hardly does, and leaves the choice to salience.
_ACCOUNT_STEERING = 0.4
_DESCRIPTION_STEERING = 0.02

# A document counts fully if its best sentence is nearly as near the question as the best of all.
_DOCUMENT_SHARES = 0.3, 0.55  # shares of the best retrieval: unrelated, and fully related
_DESCRIBED_SHARES = 0.55, 0.75  # for a description, to which any news is somewhat near
_SUBJECT_SHARES = 0.3, 0.4  # for a description of the whole folder
_PASSAGE_SHARES = 0.45, 0.7  # higher, since the passages of one document are all somewhat alike
_MOST_DOCUMENTS = 0.35, 0.6  # mean weights; a description that fits most documents is about them all
_LEAST_WEIGHT = 0.02  # not 0, so that unrelated sentences still have an order
_ONE_SUBJECT_SENTENCES = 200  # a document up to this long is taken to be about one thing
_PASSAGE_REACH = 3  # how many sentences each way make a passage of a longer document
_SUPERSEDED_SHARE = 0.5  # enough to outweigh a rarer word in the old wording


class Relevance:
    """Without a query, or with one that singles nothing out, it is inactive and every document counts."""

    def __init__(
        self, index: Index, question: Question, retrievals: Sequence[Retrieval], by_meaning: bool
    ) -> None:
        self.index = index
        self.question = question
        self.by_meaning = by_meaning
        self.is_query = index.lexicon.term_mask(question.words) & (index.term_counts > 0)
        self.word_match = bm25(index, question.words) if retrievals else np.zeros(len(index))
        self.is_of_each = any(each.asked.group for each in retrievals)
        self.wants_all_said = any(each.asked.wants_all_said for each in retrievals)
        self.active = any(each.shortlists for each in retrievals) or self.wants_all_said
        self.retrievals = retrievals if self.active else []

    @cached_property
    def among(self) -> np.ndarray:
        """The sentences of the speaker or the subject that the question names, or else all."""
        return np.any([each.asked.among for each in self.retrievals] or [np.ones(len(self.index))], axis=0)

    @cached_property
    def closeness(self) -> np.ndarray:
        """From 1 for the sentence that is nearest to some part of the question, to 0 for an unrelated one."""
        index = self.index
        if not self.active:
            return np.zeros(len(index))
        closeness = np.max(list(map(_closeness, self.retrievals)), axis=0)
        if index.is_spoken.any():
            stretch = index.nearby(self._on_subject, _STRETCH) * index.is_spoken
            closeness = np.where(index.is_spoken, scaled_to_one(stretch * (1 + closeness)), closeness)
        return closeness * self.among

    @cached_property
    def is_description(self) -> bool:
        """Whether the question names a whole subject, and not something within one."""
        question = self.question
        if self.active and self.is_of_each:
            return False
        if not self.active or (self.wants_all_said and not self.among.all()):
            return True
        if question.is_keywords and self._has_common_words:
            return True
        documents = np.count_nonzero(self.index.best_by_document(self.closeness) > _BEARS_ON)
        is_long = question.length >= _DESCRIPTION_WORDS and (
            question.is_request or not question.asks_for_fact
        )
        return bool(is_long and documents >= _DESCRIPTION_DOCUMENTS)

    @property
    def _has_common_words(self) -> bool:
        has_one = self.index.sentences.terms.total(self.is_query)[self.index.is_prose] > 0
        return len(has_one) >= _FEWEST_GATHERED and bool(has_one.mean() > _COMMON_KEYWORDS)

    @property
    def _is_about_talk(self) -> bool:
        """What someone thinks, or a meeting discussed, is in a stretch of talk and not in one turn."""
        is_spoken = self.index.is_spoken[self.closeness.argmax()]
        is_of_talk = not (self.among.all() and _TALKING.isdisjoint(terms_of(self.question.text)))
        return bool(is_spoken) and is_of_talk and not self.question.asks_for_fact

    @property
    def is_topic_unspoken(self) -> bool:
        """Whether the question asks what someone said about a topic, and they use none of its words."""
        asked = [each.asked for each in self.retrievals]
        is_of_some = not self.among.all() and all(topic_asked(each.text) for each in asked)
        holders = (self.index.holding(term) for each in asked for term in each.words)
        return is_of_some and not any(self.among[each].any() for each in holders)

    @cached_property
    def is_broad(self) -> bool:
        """Whether the question wants an account of the full length, and not an answer."""
        wants_account = (
            self.is_description or self.question.is_request or self.wants_all_said or self._is_about_talk
        )
        return wants_account and not self.is_of_each and bool(self.index.is_prose.any())

    @cached_property
    def is_folder_on_it(self) -> bool:
        """Whether the question is open, and nearly every sentence of several documents bears on it."""
        is_gathered = len(self.index.documents) > 1 and self.index.is_prose.sum() >= _FEWEST_GATHERED
        is_near = all(each.mean_cosine > _ON_THE_QUESTION for each in self.retrievals)
        return bool(is_gathered) and is_near and not (self.question.asks_for_fact or self.is_of_each)

    @property
    def steering(self) -> float:
        """How hard the question steers the choice of sentences, from 0 to 1."""
        if self.is_description:
            return _DESCRIPTION_STEERING
        return _ACCOUNT_STEERING if self.is_broad or self.is_folder_on_it else 1.0

    @cached_property
    def is_on_subject(self) -> np.ndarray:
        """The sentences that may enter an account."""
        if self.wants_all_said and not self.among.all():
            return self.among
        is_near = self._passage_weights > _LEAST_WEIGHT
        return self.among & (
            is_near & (self.is_description or self.is_folder_on_it or self._on_subject > _ACCOUNT_NEARNESS)
        )

    @cached_property
    def term_weights(self) -> np.ndarray:
        """A query term counts for more if it is rare in English, and rare here."""
        holders = self.index.sentences.terms.tally_among(self.index.lexicon.term_count, self.index.is_counted)
        rarity_here = np.log((len(self.index) + 1) / (holders + 0.5))
        return scaled_to_one(self.is_query * np.sqrt(1 + self.index.idf) * rarity_here)

    @cached_property
    def _on_subject(self) -> np.ndarray:
        """A description is about one subject, and a part such as "Include reactions" matches anything."""
        by_part = [each.on_subject.clip(0) for each in self.retrievals]
        lengths = [max(1, len(each.asked.words)) ** 2 for each in self.retrievals]
        return scaled_to_one(
            np.average(by_part, 0, lengths) if self.question.is_request else np.max(by_part, 0)
        )

    @cached_property
    def document_weights(self) -> np.ndarray:
        """How far each document counts towards salience: this picks one subject out of a mixed folder."""
        if not self.active:
            return np.ones(len(self.index.documents))
        nearest = self.index.best_by_document(self._on_subject)
        if not self.is_description:
            return _weight_of(nearest, _DOCUMENT_SHARES)
        weights = _weight_of(nearest, _DESCRIBED_SHARES if self.by_meaning else _DOCUMENT_SHARES)
        # By words alone, a document on the subject may match nothing.
        on_subject = _weight_of(nearest, _SUBJECT_SHARES) if self.by_meaning else 1
        describes_folder = np.interp(weights.mean(), _MOST_DOCUMENTS, (0, 1))
        return weights + (on_subject - weights) * describes_folder

    @cached_property
    def _passage_weights(self) -> np.ndarray:
        """Each sentence has its document's weight, and in a long one less if its passage is off the query."""
        index = self.index
        weights = self.document_weights[index.document_of]
        sizes = index.document_sizes[index.document_of]
        if not self.active or sizes.max() <= _ONE_SUBJECT_SENTENCES:
            return weights
        passage = _weight_of(scaled_to_one(index.nearby(self._on_subject, _PASSAGE_REACH)), _PASSAGE_SHARES)
        least = np.minimum(_ONE_SUBJECT_SENTENCES / sizes, 1)
        return weights * (least + (1 - least) * passage)

    @cached_property
    def count_weights(self) -> np.ndarray:
        """For counting words: what versions share is counted once, and only prose counts if there is any."""
        index = self.index
        return self._passage_weights * index.is_counted * (index.is_prose | ~index.is_prose.any())

    @cached_property
    def sentence_weights(self) -> np.ndarray:
        """For scoring sentences: less if a later version repeats or rewords it, and should be quoted."""
        return self._passage_weights * np.where(self.index.versions.is_superseded, _SUPERSEDED_SHARE, 1)


def _closeness(retrieval: Retrieval) -> np.ndarray:
    """Sentences that were not shortlisted fall off from the last that was, by their nearness."""
    closeness = np.zeros(len(retrieval.nearness))
    fitted = [
        (each.sentences, shipped_fits()[each.depth].log_odds(each.signals)) for each in retrieval.shortlists
    ]
    if not fitted:
        return closeness
    sentences, log_odds = map(np.concatenate, zip(*fitted, strict=True))
    own = 1 - (log_odds.max() - log_odds) / _CLOSENESS_RANGE
    closeness += own.min() + np.minimum(0, retrieval.nearness - retrieval.nearness[sentences].min())
    closeness[sentences] = own
    return closeness.clip(0) * (retrieval.on_subject > 0)


def _weight_of(retrieval: np.ndarray, shares: tuple[float, float]) -> np.ndarray:
    return np.maximum(_LEAST_WEIGHT, np.interp(retrieval, shares, (0, 1)))
