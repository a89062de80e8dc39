"""How strongly each sentence answers one part of a question.

Evidence is on the scale of the reranker's logit: about 8 for a plain answer, and -11 for an unrelated
sentence. The weights were tuned on the second halves of the question sets in docs/benchmarks.md.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mdsgui.corpus.embeddings import Coverage, Embeddings
from mdsgui.corpus.index import Index
from mdsgui.models.encoders import load_embedder, load_reranker
from mdsgui.support.progress import Progress
from mdsgui.support.ragged import scaled_to_one, top_ranked

UNRELATED = -11.5  # the reranker's lowest logits

# Finding what is worth reranking, in units of a cosine.
_NEIGHBOURS = 2  # sentences each way
_NEIGHBOUR_WEIGHT = 0.7
_CONTEXT_WEIGHT = 0.25
_WORD_WEIGHT = 0.15
_LITERAL_WEIGHT = 0.3

# Adding to the reranker's logit.
_RETRIEVAL_WEIGHT = 4.0  # it tells apart what the reranker finds equally unlikely
_LEAD_BONUS = 1.0  # a document's first sentence names its subject
_ANTECEDENT_SHARE = 0.85  # of its lead that a sentence opening on "She" lends to the one that names her
_REPEATS = 20  # equal sentences, such as a table's rows, are reranked once and must not crowd others out
_TAIL = 8  # the last of the reranked sentences, whose logits stand in for those not reranked
_TAIL_SLOPE = 15.0  # logits lost for each unit of retrieval below them

# The reranker knows only English. For other text, its logit is estimated from these.
_ABROAD_NEIGHBOUR_WEIGHT = 0.3
_ABROAD_WORD_WEIGHT = 0.6
_ABROAD_SLOPE = 20.0
_ABROAD_MIDDLE = 0.65  # so that the verdict's limits hold here too

# In a transcript an answer is a stretch of talk, and one turn says little.
_STRETCH = 8  # sentences each way
_STRETCH_COSINE_WEIGHT = 80.0
_STRETCH_WORD_WEIGHT = 35.0

_SPOKEN_WORDS_ONLY = 4.0  # the weight of the stretch beside a turn's own words, without the models
_WORDS_ONLY_RANGE = 20.0  # without the models, the best match is this far above an unrelated sentence


@dataclass(frozen=True, eq=False)
class Evidence:
    """Arrays have an entry for each sentence."""

    strength: np.ndarray
    retrieval: np.ndarray  # the cheap first measure, which every sentence has; about 0 if unrelated
    own: np.ndarray  # the same by its own words, without its title, heading and neighbours
    logits: np.ndarray | None = None  # of the reranked sentences only; this and the cosines need the models
    best_cosine: float | None = None
    mean_cosine: float = 0.0


def by_words(index: Index, match: np.ndarray, literal: np.ndarray) -> Evidence:
    retrieval = (
        match
        + _NEIGHBOUR_WEIGHT * _WORD_WEIGHT * index.nearby(match, _NEIGHBOURS)
        + _LITERAL_WEIGHT * literal
    )
    spoken = index.is_spoken
    if spoken.any():
        retrieval = np.where(
            spoken, retrieval + _SPOKEN_WORDS_ONLY * index.nearby(match, _STRETCH), retrieval
        )
    return Evidence(UNRELATED + _WORDS_ONLY_RANGE * scaled_to_one(retrieval), retrieval, retrieval)


class _Space:
    """One model's vectors, for some of the sentences in scope."""

    def __init__(self, index: Index, embeddings: Embeddings, covered: np.ndarray) -> None:
        self.embeddings = embeddings
        self.covered = covered
        in_scope = np.zeros(len(embeddings.sentences), np.float32)
        in_scope[index.table_rows] = index.is_counted & covered
        total = in_scope @ embeddings.sentences
        self.common = total / (np.linalg.norm(total) or 1)


class Meaning:
    """The embeddings of the sentences in scope."""

    def __init__(self, index: Index, embeddings: Sequence[Embeddings]) -> None:
        self.index = index
        self._abroad = np.zeros(len(index), bool)  # those that the multilingual model reads
        for each in embeddings:
            if each.reading is not Coverage.ENGLISH:
                self._abroad = ~index.is_english | (each.reading is Coverage.ALL)
        self._spaces = [
            _Space(index, each, self._abroad ^ (each.reading is Coverage.ENGLISH)) for each in embeddings
        ]

    def cosines(self, text: str) -> np.ndarray:
        """With each sentence, the same less what all sentences share, and with each one's title and heading.

        In one company's report every sentence is about the company, and so is every question.
        """
        index = self.index
        cosines = np.zeros((3, len(index)), np.float32)
        for space in self._spaces:
            embeddings = space.embeddings
            vector = load_embedder(model=embeddings.reading.model).embed([text])[0]
            particular = vector - space.common * (vector @ space.common)
            own = (np.stack([vector, particular]) @ embeddings.sentences.T)[:, index.table_rows]
            cosines += np.vstack([own, (embeddings.contexts @ vector)[index.context_of]]) * space.covered
        return cosines

    def evidence(
        self,
        part: str,
        match: np.ndarray,
        literal: np.ndarray,
        subject: np.ndarray,
        count: int,
        progress: Progress,
    ) -> Evidence:
        """`subject` is how near each sentence is to the whole question. `count` sentences are reranked."""
        index = self.index
        plain, distinctive, context = self.cosines(part)
        around = _NEIGHBOUR_WEIGHT * index.nearby(distinctive, _NEIGHBOURS) + _CONTEXT_WEIGHT * context
        retrieval = distinctive + around + _WORD_WEIGHT * match + _LITERAL_WEIGHT * literal + subject
        if self._abroad.all():
            logits = np.zeros(len(index))
            reranked = np.zeros(0)
        else:
            logits, reranked = self._logits(
                part, np.where(self._abroad, retrieval.min(), retrieval), count, progress
            )
        if self._abroad.any():
            near = (
                plain
                + _ABROAD_NEIGHBOUR_WEIGHT * index.nearby(plain, _NEIGHBOURS)
                + _ABROAD_WORD_WEIGHT * match
            )
            estimates = _ABROAD_SLOPE * (near + _LITERAL_WEIGHT * literal + subject - _ABROAD_MIDDLE)
            logits = np.where(self._abroad, estimates.clip(UNRELATED), logits)
            reranked = np.sort(np.append(reranked, logits[self._abroad]))[-count:]
        strength = logits + _RETRIEVAL_WEIGHT * retrieval + _LEAD_BONUS * (index.position == 0)
        strength += _ANTECEDENT_SHARE * _lead_of_next(index, logits)
        if (spoken := index.is_spoken).any():
            stretch = index.nearby(
                _STRETCH_COSINE_WEIGHT * distinctive + _STRETCH_WORD_WEIGHT * match, _STRETCH
            )
            strength += spoken * (stretch - stretch[spoken].max())
        topical = plain + _CONTEXT_WEIGHT * context
        own = np.where(spoken, plain.max(), plain)  # one turn says little
        return Evidence(
            strength, topical + _WORD_WEIGHT * match, own, reranked, float(topical.max()), float(plain.mean())
        )

    def _logits(
        self, part: str, retrieval: np.ndarray, count: int, progress: Progress
    ) -> tuple[np.ndarray, np.ndarray]:
        index = self.index
        contexts = index.table.contexts.texts
        passages: dict[str, list[int]] = {}
        for sentence in top_ranked(retrieval, _REPEATS * count).tolist():
            passage = ". ".join(
                filter(None, [contexts[index.context_of[sentence]], index.sentences.texts[sentence]])
            )
            if passage in passages or len(passages) < count:
                passages.setdefault(passage, []).append(sentence)
        reranked = load_reranker().rerank(part, list(passages), progress)
        below = np.minimum(0, retrieval - retrieval[list(passages.values())[-1][0]])
        logits = np.maximum(UNRELATED, np.median(reranked[-_TAIL:]) + _TAIL_SLOPE * below)
        for sentences, logit in zip(passages.values(), reranked, strict=True):
            logits[sentences] = logit
        return logits, reranked


def _lead_of_next(index: Index, logits: np.ndarray) -> np.ndarray:
    return np.append(np.maximum(0, np.diff(logits)) * index.leans_back[1:], 0)
