"""Whether the documents answer the question, and what to tell a reader if they may not."""

from collections.abc import Sequence
from enum import StrEnum

from mdsgui.features.query.evidence import Evidence

# A part is answered if the reranker and the embeddings together say so. Tuned on search queries.
_COSINE_WEIGHT = 10.0
_FOUND = 5.5
# Below both, not even the subject comes up.
_NONE_COSINE = 0.35
_NONE_LOGIT = -4.0
MOST_NAMED = 6  # missing words


class Answer(StrEnum):
    FOUND = "found"
    DOUBTFUL = "doubtful"
    NONE = "none"


def judge(evidence: Evidence) -> Answer | None:
    if evidence.logits is None or evidence.best_cosine is None:
        return None
    if evidence.logits.max() + _COSINE_WEIGHT * evidence.best_cosine >= _FOUND:
        return Answer.FOUND
    unrelated = evidence.best_cosine < _NONE_COSINE and evidence.logits.max() < _NONE_LOGIT
    return Answer.NONE if unrelated else Answer.DOUBTFUL


def quoted_list(words: Sequence[str]) -> str:
    quoted = [f"“{word}”" for word in words[:MOST_NAMED]]
    return " or ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def caveat_for(answer: Answer, open_parts: Sequence[str], missing: Sequence[str]) -> str:
    """`open_parts` are the unanswered parts of a question of which others were answered."""
    if answer is Answer.NONE:
        statement = "No answer was found. These are only the closest passages."
    elif open_parts:
        statement = f"No clear answer was found to {quoted_list(open_parts)}."
    else:
        statement = (
            "No clear answer was found. These are the closest passages, and may not answer the question."
        )
    return f"{statement} No document has {quoted_list(missing)}." if missing else statement
