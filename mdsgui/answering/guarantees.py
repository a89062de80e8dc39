"""What a summary of a question must hold."""

import numpy as np

from mdsgui.answering.relevance import QueryRelevance
from mdsgui.answering.verdict import Verdict

_NARROW = 0.5  # a question of more breadth has no one best answer
_CLEAR_CHANCE = 0.45  # a sentence with this chance is worth more than the others that would fit in its place
_LEANING_SHARE = 0.3  # the reranker reads "That repair would have cost…" without asking which repair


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
    if relevance.answer is not Verdict.NONE:
        several = len(relevance.chances) > 1
        for sentence in best_answers(relevance, usable):
            if several or relevance.chances[0][sentence] >= _CLEAR_CHANCE:
                asked = "a part of the question" if several else "the question"
                answers[sentence] = f"It is the best answer to {asked}."
    return typed | answers | reasons
