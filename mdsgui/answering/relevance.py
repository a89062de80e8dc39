"""How much each term, sentence and document bears on the query."""

from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from mdsgui.answering.authors import without_name, written_by
from mdsgui.answering.evidence import Evidence, Meaning, by_words
from mdsgui.answering.question import Literal, Question, content_words
from mdsgui.answering.speakers import asked_speakers
from mdsgui.answering.verdict import MOST_NAMED, Verdict, caveat_for, judge, quoted_list
from mdsgui.answering.words import bm25, holding_exactly, phrase_is_nowhere, word_is_nowhere
from mdsgui.corpus.index import Index
from mdsgui.language.languages import ENGLISH
from mdsgui.language.words import unspaced_pairs
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import scaled_to_one, top_ranked

_RERANKED = 32  # sentences for a question of one part; more found no more answers
_RERANKED_IN_ALL = 48  # for a question of several parts, which should take little longer
_FEWEST_RERANKED = 12  # for one of many parts
_SUBJECT_WEIGHT = 0.5  # how far each part is held to the subject of the whole question
_KEYWORDS = 2  # in a query this short, a word typed in lower case may be a name too
_COMMON_WORD = 1e-4  # its share of all words in the language
_MOSTLY = 0.5
_TYPED_ON_PURPOSE = 6.0  # evidence for having a code or a quoted phrase, which the models blur
_OTHER_SPEAKER = 60.0  # evidence lost: more than any gap that is let in
_NEARLY_ALL = 0.95  # of a name's mentions

_TEMPERATURE = 2.5  # at which the softmax of the evidence is about the chance of holding the answer
_CLOSENESS_RANGE = 20.0  # of evidence, from the best sentence to an unrelated one
_LEANING_GAP_SHARE = 0.5  # for "She was…", which would bring in a neighbour that is off the question
_OFF_TOPIC_GAP = 10.0  # evidence this far below the best is padding
_BROAD_GAP = 24.0  # added to that for a broad question, where any one sentence answers little
# Under a title that answers the question, every sentence seems to.
_OWN_SHARES = 0.35, 0.65  # of the nearest sentence's cosine
_LEAST_MERIT = 0.35
_STANDING_OUT = 0.75  # with no clear answer, so is this share of the way down to the median sentence
_FOLDER_COSINES = 0.28, 0.38  # means over all sentences: one subject among others, and the only one
# A clear answer is nearly always among the first few sentences. Later ones count only if about as good.
_ENOUGH_FOR_A_FACT = 4
_ENOUGH = 10
_AS_GOOD = 3.0
_CLOSEST = 3  # passages that are shown when there is no answer

# A long question that several documents answer describes a subject, and wants an account of it.
_NARROW_WORDS = 5
_BROAD_WORDS = 10
_BROAD_DOCUMENTS = 4
_ANSWERING_GAP = 8.0
_REQUEST_BREADTH = 0.6  # "Describe…" wants several sentences, but on its own subject
_COMMON_KEYWORDS = 0.2, 0.6  # shares of the sentences; keywords that most of them have name the folder
_PLAIN_LOGIT = 0.0  # above it, the reranker takes a sentence for an answer
_MANY_ANSWERS = 0.1, 0.4  # shares of the reranked sentences; keywords with so many hits want no one of them
_BROAD_DISCOUNT = 0.98  # of the reward for being the one answer

# A document counts fully if its best sentence is nearly as near the question as the best of all.
_DOCUMENT_SHARES = 0.3, 0.55  # of the best retrieval: unrelated, and fully related
_DESCRIBED_SHARES = 0.55, 0.75  # for a broad question, to which any news is somewhat near
_SUBJECT_SHARES = 0.3, 0.4  # for one that describes the folder
_PASSAGE_SHARES = 0.45, 0.7  # higher, since the passages of one document are all somewhat alike
_MOST_DOCUMENTS = 0.35, 0.6  # mean weights; a broad question on most documents is about them all
_LEAST_WEIGHT = 0.02  # not 0, so that unrelated sentences still have an order
_ONE_SUBJECT_SENTENCES = 200  # a document up to this long is taken to be about one thing
_PASSAGE_REACH = 3  # sentences each way, in a longer one
_SUPERSEDED_SHARE = 0.5  # enough to outweigh a rarer word in the old wording
_SUPERSEDED_EVIDENCE = 3.0  # likewise


class QueryRelevance:
    """Without a query, or with one that singles nothing out, it is inactive and every document counts."""

    def __init__(
        self, index: Index, query: str, meaning: Meaning | None = None, progress: Progress = SILENT
    ) -> None:
        self.index = index
        self.question = Question.put_to(index, query)
        self.meaning = meaning
        self.is_query = index.lexicon.term_mask(self.question.words) & (index.term_counts > 0)
        self.word_match = (
            bm25(index, self.question.words) if self.question.is_specific else np.zeros(len(index))
        )
        self.active = self.question.is_specific and (meaning is not None or bool(self.word_match.any()))
        self.by_asked_speaker, self._speakers = asked_speakers(index, self.question.text)
        self.holders = {literal: holding_exactly(index, literal.text) for literal in self._literals()}
        self.parts = self._gather(progress) if self.active else []

    def _literals(self) -> list[Literal]:
        words = self.question.words
        literals = list(self.question.literals)
        if (
            self.active
            and len(words) <= _KEYWORDS
            and not literals
            and self.question.language.code == ENGLISH
        ):
            names = (
                term
                for term in words
                if self.index.capitalised[self.index.lexicon.numbers_of([term])].sum() > _MOSTLY
            )
            literals += [Literal(words[term], True) for term in names]
        return [each for each in literals if not any(name in each.text for name in self._speakers)]

    def _gather(self, progress: Progress) -> list[Evidence]:
        index = self.index
        parts = self.question.parts
        count = min(_RERANKED, max(_FEWEST_RERANKED, _RERANKED_IN_ALL // len(parts)))
        subject = np.zeros(len(index))
        if self.meaning and len(parts) > 1:
            subject = _SUBJECT_WEIGHT * self.meaning.cosines(self.question.text)[0]
        gathered = []
        for part in parts:
            literal = np.zeros(len(index))
            adjustment = -_SUPERSEDED_EVIDENCE * index.versions.is_superseded
            if any(name in part for name in self._speakers):
                literal[self.by_asked_speaker] = 1
                adjustment -= _OTHER_SPEAKER * ~self.by_asked_speaker
            for each, sentences in self.holders.items():
                if each.text in part and not each.is_name:
                    literal[sentences] = 1
                    adjustment[sentences] += _TYPED_ON_PURPOSE
            asked = self._without_speakers(part)
            if self._author and self._author[0] in part:
                name, is_by_author = self._author
                asked = without_name(asked, name, "the company")
                adjustment -= _OTHER_SPEAKER * ~is_by_author  # or another company would answer
            match = bm25(index, content_words(asked, self.question.language))
            if self.meaning:
                evidence = self.meaning.evidence(asked, match, literal, subject, count, progress)
            else:
                evidence = by_words(index, match, literal)
            gathered.append(replace(evidence, strength=evidence.strength + adjustment))
        return gathered

    @cached_property
    def _author(self) -> tuple[str, np.ndarray] | None:
        """A name in the question, and the sentences by its bearer, if no name in it leads elsewhere."""
        names = {literal.text: holders for literal, holders in self.holders.items() if literal.is_name}
        for name, holders in names.items() if all(names.values()) else ():
            is_by_author = written_by(self.index, name, holders)[self.index.document_of]
            if all(is_by_author[each].mean() > _NEARLY_ALL for each in names.values()):
                return name, is_by_author
        return None

    def _without_speakers(self, part: str) -> str:
        """All that they said would match their name, whatever it was about."""
        for name in self._speakers:
            part = without_name(part, name, "they")
        return part

    @cached_property
    def verdicts(self) -> list[Verdict | None]:
        """For each part. What was typed exactly, and is nowhere, is not found in something like it."""
        verdicts = []
        for part, evidence in zip(self.question.parts, self.parts, strict=False):
            verdict = judge(
                evidence, self.question.language.code == ENGLISH and bool(self.index.is_english.all())
            )
            typed = [each for each in self.holders if each.text in part and not each.is_name]
            if typed and all(self.holders[each] for each in typed) and verdict is Verdict.NONE:
                verdict = Verdict.DOUBTFUL
            if verdict is Verdict.FOUND and any(words in part for words in self._missing_literals):
                verdict = Verdict.DOUBTFUL
            verdicts.append(verdict)
        return verdicts

    @cached_property
    def answer(self) -> Verdict | None:
        if self.question.text and not self.question.is_specific:
            return Verdict.FOUND if self.question.asks_for_whole else Verdict.NONE
        if not self.meaning:
            return None
        verdicts = set(self.verdicts)
        if Verdict.FOUND in verdicts and self.breadth > _MOSTLY:  # an account need not cover every heading
            return Verdict.FOUND
        return self.verdicts[0] if len(verdicts) == 1 else Verdict.DOUBTFUL

    @cached_property
    def caveat(self) -> str:
        """What a reader must know before the quotes."""
        if not self.question.text or self.question.asks_for_whole:
            return ""
        if not self.active:
            cause = (
                f"no sentence has {quoted_list(self._missing)}"
                if self._missing
                else "it has only very common words"
            )
            return f"The query matches nothing ({cause}), so this is a general summary."
        if self.answer in (None, Verdict.FOUND):
            return ""
        judged = zip(self.question.parts, self.verdicts, strict=True)
        open_parts = [part.partition(" (")[0] for part, verdict in judged if verdict is not Verdict.FOUND]
        return caveat_for(self.answer, open_parts if Verdict.FOUND in self.verdicts else [], self._missing)

    @cached_property
    def _missing_literals(self) -> list[str]:
        """A name counts as there if each of its words is: "Lee" may stand for "Ann Lee"."""
        missing = []
        for literal in (literal for literal, sentences in self.holders.items() if not sentences):
            if literal.is_name:
                missing += self._nowhere(content_words(literal.text))
            elif phrase_is_nowhere(self.index, literal.text):
                missing.append(literal.text)
        return missing

    @cached_property
    def _missing(self) -> list[str]:
        if set(self.index.words_by_language) != {self.question.language.code} or unspaced_pairs(
            self.question.text
        ):
            return self._missing_literals  # its words are not to be expected there
        named = " ".join(self._missing_literals)
        frequencies = self.question.language.frequencies
        words = {
            term: word
            for term, word in self.question.words.items()
            # An answer in other words has no need of a common one.
            if word not in named
            and not (self.answer is Verdict.DOUBTFUL and frequencies.get(word.lower(), 0) > _COMMON_WORD)
        }
        return [*self._missing_literals, *self._nowhere(words)]

    def _nowhere(self, words: dict[str, str]) -> list[str]:
        missing = (word for term, word in words.items() if word_is_nowhere(self.index, term, word))
        return list(islice(missing, MOST_NAMED))

    @cached_property
    def _answered(self) -> list[np.ndarray]:
        """The evidence for each part, less the parts that nothing answers if others are answered."""
        judged = zip(self.parts, self.verdicts, strict=True)
        answered = [
            evidence
            for evidence, verdict in judged
            if verdict is not Verdict.NONE and evidence.retrieval.any()
        ]
        return [evidence.strength for evidence in answered or self.parts]

    @cached_property
    def shortfall(self) -> np.ndarray:
        """How far each sentence's evidence is below the best, for the part that it comes nearest to."""
        if not self.active:
            return np.zeros(len(self.index))
        return np.min([strength.max() - strength for strength in self._answered], axis=0)

    @cached_property
    def breadth(self) -> float:
        """From 0 for a question with one answer to 1 for a description of a subject."""
        if not self.active:
            return 1.0
        question = self.question
        answering = np.count_nonzero(self.index.best_by_document(-self.shortfall) > -_ANSWERING_GAP)
        widespread = np.interp(answering, (1, _BROAD_DOCUMENTS), (0, 1))
        long = np.interp(question.length, (_NARROW_WORDS, _BROAD_WORDS), (0, 1))
        everywhere = np.interp(np.mean(self.word_match > 0), _COMMON_KEYWORDS, (0, 1))
        plain = [np.mean(part.logits > _PLAIN_LOGIT) for part in self.parts if part.logits is not None]
        often_answered = np.interp(min(plain, default=0), _MANY_ANSWERS, (0, 1))
        return float(
            max(
                long * widespread,
                max(everywhere, often_answered) if question.is_keywords else 0,
                _REQUEST_BREADTH if question.is_request else 0,
            )
        )

    @property
    def focus(self) -> float:
        """How hard the question steers. A broad one leaves the choice among its sentences to salience."""
        return 1 - _BROAD_DISCOUNT * self.breadth

    @cached_property
    def chances(self) -> list[np.ndarray]:
        """For each answered part, each sentence's chance of being its answer."""
        odds = (np.exp((strength - strength.max()) / _TEMPERATURE) for strength in self._answered)
        return [each / each.sum() for each in odds]

    @cached_property
    def answer_share(self) -> np.ndarray:
        """A narrow question has a peak here that decides. A broad one is flat, and leaves it to salience."""
        if not self.active:
            return np.zeros(len(self.index))
        return np.mean(self.chances, axis=0) * self.focus

    @cached_property
    def closeness(self) -> np.ndarray:
        """From 1 for the best evidence to 0 for an unrelated sentence."""
        return np.clip(1 - self.shortfall / _CLOSENESS_RANGE, 0, 1) * self.active

    @cached_property
    def greatest_shortfall(self) -> np.ndarray:
        """For each sentence. With more, it is off the question."""
        narrow = _OFF_TOPIC_GAP * self._own_merit
        if self.answer is Verdict.DOUBTFUL:
            narrow = np.minimum(narrow, _STANDING_OUT * np.median(self.shortfall))
        elif self.answer is Verdict.FOUND and not self.question.is_keywords:
            enough = (_ENOUGH_FOR_A_FACT if self.question.asks_for_fact else _ENOUGH) * len(self.parts)
            last = self.shortfall[top_ranked(-self.shortfall, enough)[-1]]
            narrow = np.minimum(narrow, max(last, _AS_GOOD))
        follows_nothing = self.index.leans_back & np.roll(self.shortfall > narrow, 1)
        narrow = np.where(follows_nothing, _LEANING_GAP_SHARE * narrow, narrow)
        broad = _OFF_TOPIC_GAP + _BROAD_GAP * self._passage_weights
        gap = narrow + max(self.breadth, self._coverage) * (broad - narrow)
        if self.answer is Verdict.NONE and not self.question.is_request:
            return np.minimum(gap, self.shortfall[top_ranked(-self.shortfall, _CLOSEST)[-1]])
        return gap

    @property
    def _coverage(self) -> float:
        """1 if an open question is what the whole folder is about, so that little in it is padding."""
        if self.question.asks_for_fact:
            return 0.0
        return float(np.interp(np.mean([part.mean_cosine for part in self.parts]), _FOLDER_COSINES, (0, 1)))

    @cached_property
    def _own_merit(self) -> np.ndarray:
        """Less than 1 for a sentence that is itself far from the question, under a title that is near."""
        index = self.index
        if np.ptp(index.context_of) == 0:
            return np.ones(len(index))
        own = np.max([scaled_to_one(evidence.own.clip(0)) for evidence in self.parts], axis=0)
        own[:-1] = np.maximum(own[:-1], own[1:] * index.leans_back[1:])
        return np.interp(own, _OWN_SHARES, (_LEAST_MERIT, 1))

    @cached_property
    def term_weights(self) -> np.ndarray:
        """A query term counts for more if it is rare in English, and rare here."""
        holders = self.index.sentences.terms.tally_among(self.index.lexicon.term_count, self.index.is_counted)
        rarity_here = np.log((len(self.index) + 1) / (holders + 0.5))
        return scaled_to_one(self.is_query * np.sqrt(1 + self.index.idf) * rarity_here)

    @cached_property
    def _retrieval(self) -> np.ndarray:
        """A description is about one subject, and a part such as "Include reactions" matches anything."""
        by_part = np.max([scaled_to_one(evidence.retrieval.clip(0)) for evidence in self.parts], axis=0)
        if len(self.parts) == 1 or self.breadth <= _MOSTLY:
            return by_part
        whole = self.meaning.cosines(self.question.text)[0] if self.meaning else self.word_match
        return scaled_to_one(whole.clip(0))

    @cached_property
    def document_weights(self) -> np.ndarray:
        """How far each document counts towards salience: this picks one subject out of a mixed folder."""
        if not self.active:
            return np.ones(len(self.index.documents))
        nearest = self.index.best_by_document(self._retrieval)
        is_described = self.meaning and self.breadth > _MOSTLY
        weights = _weight_of(nearest, _DESCRIBED_SHARES if is_described else _DOCUMENT_SHARES)
        # By words alone, a document on the subject may match nothing.
        on_subject = _weight_of(nearest, _SUBJECT_SHARES) if self.meaning else 1
        describes_folder = self.breadth * np.interp(weights.mean(), _MOST_DOCUMENTS, (0, 1))
        return weights + (on_subject - weights) * describes_folder

    @cached_property
    def _passage_weights(self) -> np.ndarray:
        """Each sentence has its document's weight, and in a long one less if its passage is off the query."""
        index = self.index
        weights = self.document_weights[index.document_of]
        sizes = index.document_sizes[index.document_of]
        if not self.active or sizes.max() <= _ONE_SUBJECT_SENTENCES:
            return weights
        passage = _weight_of(scaled_to_one(index.nearby(self._retrieval, _PASSAGE_REACH)), _PASSAGE_SHARES)
        least = np.minimum(_ONE_SUBJECT_SENTENCES / sizes, 1)
        return weights * (least + (1 - least) * passage)

    @cached_property
    def count_weights(self) -> np.ndarray:
        """For counting words: what versions share is counted once."""
        return self._passage_weights * self.index.is_counted

    @cached_property
    def sentence_weights(self) -> np.ndarray:
        """For scoring sentences: less if a later version repeats or rewords it, and should be quoted."""
        return self._passage_weights * np.where(self.index.versions.is_superseded, _SUPERSEDED_SHARE, 1)


def _weight_of(retrieval: np.ndarray, shares: tuple[float, float]) -> np.ndarray:
    return np.maximum(_LEAST_WEIGHT, np.interp(retrieval, shares, (0, 1)))
