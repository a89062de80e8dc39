"""Whether the documents answer the question, and what to tell a reader if they may not."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from mdsgui.answering.evidence import Evidence

# A part is answered if the reranker and the embeddings together say so. The more sentences there are, the
# better the best of them matches by chance. Tuned on search queries, and on questions about train/'s news.
_COSINE_WEIGHT = 10.0
_SENTENCES = 200, 2400
_FOUND = 1.5, 5.5
# Below both, not even the subject comes up.
_NONE_COSINE = 0.35
_NONE_LOGIT = -4.0
MOST_NAMED = 6  # missing words


class Verdict(StrEnum):
    FOUND = "found"
    DOUBTFUL = "doubtful"
    NONE = "none"


def judge(evidence: Evidence, is_english: bool) -> Verdict | None:
    if evidence.logits is None or evidence.best_cosine is None:
        return None
    # Other languages have only an estimate of the logit, so they keep the higher bar.
    bar = np.interp(np.log(len(evidence.strength)), np.log(_SENTENCES), _FOUND) if is_english else _FOUND[-1]
    if evidence.logits.max() + _COSINE_WEIGHT * evidence.best_cosine >= bar:
        return Verdict.FOUND
    unrelated = evidence.best_cosine < _NONE_COSINE and evidence.logits.max() < _NONE_LOGIT
    return Verdict.NONE if unrelated else Verdict.DOUBTFUL


def quoted_list(words: Sequence[str]) -> str:
    quoted = [f"“{word}”" for word in words[:MOST_NAMED]]
    return " or ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def caveat_for(answer: Verdict, open_parts: Sequence[str], missing: Sequence[str]) -> str:
    """`open_parts` are the unanswered parts of a question of which others were answered."""
    if answer is Verdict.NONE:
        statement = "No answer was found. These are only the closest passages."
    elif open_parts:
        statement = f"No clear answer was found to {quoted_list(open_parts)}."
    else:
        statement = (
            "No clear answer was found. These are the closest passages, and may not answer the question."
        )
    return f"{statement} No document has {quoted_list(missing)}." if missing else statement
