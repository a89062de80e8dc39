"""What a summary of a question must hold, and which of its sentences may not stand together."""

import numpy as np

from mdsgui.features.query.relevance import QueryRelevance
from mdsgui.features.query.verdict import Answer
from mdsgui.language.comparison.claims import facts_of
from mdsgui.language.comparison.differences import differences
from mdsgui.support.ragged import Ragged, top_ranked

_NARROW = 0.5  # a question of more breadth has no one best answer
_CLEAR_CHANCE = 0.45  # a sentence with this chance is worth more than the others that would fit in its place
_LEANING_SHARE = 0.3  # the reranker reads "That repair would have cost…" without asking which repair
_PARAPHRASE_COSINE = 0.8
_MOST_COMPARED = 400  # sentences; no summary of ordinary length reaches further down


def best_answers(relevance: QueryRelevance, among: np.ndarray) -> list[int]:
    """The likeliest sentence for each part of a narrow question, in the order of the parts."""
    if not relevance.active or relevance.breadth > _NARROW or not among.any():
        return []
    worth = np.where(relevance.index.leans_back, _LEANING_SHARE, 1)
    return list(
        dict.fromkeys(int(np.where(among, worth * chance, -1).argmax()) for chance in relevance.chances)
    )


def required(relevance: QueryRelevance, usable: np.ndarray) -> dict[int, str]:
    """Sentences, each with the reason why it is never left out. The first have first claim on the words."""
    only = {
        sentences[0]: literal
        for literal, sentences in relevance.holders.items()
        if len({relevance.index.sentences.texts[sentence] for sentence in sentences}) == 1
    }
    reasons = {
        sentence: f"It is the only sentence that has “{literal.text}”." for sentence, literal in only.items()
    }
    typed = {sentence: reasons[sentence] for sentence, literal in only.items() if not literal.is_name}
    answers = {}
    if relevance.answer is not Answer.NONE:
        several = len(relevance.chances) > 1
        for sentence in best_answers(relevance, usable):
            if several or relevance.chances[0][sentence] >= _CLEAR_CHANCE:
                asked = "a part of the question" if several else "the question"
                answers[sentence] = f"It is the best answer to {asked}."
    return typed | answers | reasons


def paraphrases(relevance: QueryRelevance, promise: np.ndarray) -> Ragged | None:
    """For each sentence, those that say the same in other words. Ones with other figures or names do not."""
    if not (relevance.active and relevance.meaning):
        return None
    sentences = top_ranked(promise, _MOST_COMPARED)
    sentences = sentences[relevance.index.is_english[sentences]]  # elsewhere a denial would go unseen
    vectors = relevance.meaning.vectors(sentences)
    first, second = np.nonzero(np.triu(vectors @ vectors.T > _PARAPHRASE_COSINE, 1))
    texts = relevance.index.sentences.texts
    facts = {place: facts_of(texts[sentences[place]]) for place in np.union1d(first, second).tolist()}
    same = [
        facts[one].may_restate(facts[other])
        and not differences(texts[sentences[one]], texts[sentences[other]])
        for one, other in zip(first.tolist(), second.tolist(), strict=True)
    ]
    pairs = sentences[np.stack([first, second])[:, np.array(same, bool)]]
    return Ragged.of_sets(pairs.ravel(), pairs[::-1].ravel(), len(relevance.index))
