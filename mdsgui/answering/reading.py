"""The close look at the best dozen sentences, and every shortlisted sentence's chance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from mdsgui.answering.fit import SAME_ANSWER, Depth, Fits
from mdsgui.answering.passages import answering_span, as_judged, passage_of
from mdsgui.answering.retrieval import Retrieval, Shortlist
from mdsgui.corpus.index import Index
from mdsgui.language.words import content_terms
from mdsgui.models.readers import load_readers
from mdsgui.support.arrays import top_ranked
from mdsgui.support.progress import Progress

_READ = 12


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that is known of how the sentences answer one part of a question."""

    retrieval: Retrieval
    shortlists: list[Shortlist]
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)  # the words that answer, by sentence


def unread(retrieval: Retrieval) -> Evidence:
    """The evidence from retrieval alone, for when the readers are missing or there is no time for them."""
    return Evidence(retrieval, retrieval.shortlists)


def read(index: Index, retrieval: Retrieval, fits: Fits, progress: Progress) -> Evidence:
    shortlists = []
    spans: dict[int, tuple[int, int]] = {}
    question, terms = retrieval.asked.text, retrieval.asked.words
    for shortlist in retrieval.shortlists:
        if shortlist.depth is not Depth.RANKED:
            shortlists.append(shortlist)
            continue
        best = shortlist.only(top_ranked(fits[Depth.RANKED].log_odds(shortlist.signals), _READ))
        passages = [passage_of(index, sentence, terms) for sentence in best.sentences.tolist()]
        reader, judge = load_readers(progress)
        found = reader.spans(question, passages, progress)
        signals = {
            **best.signals,
            "reader": np.array([each.logit for each in found]),
            "reader_over_none": np.array([each.over_none for each in found]),
            "judge": judge.log_odds(question, as_judged(question, passages), progress),
        }
        for sentence, passage, span in zip(best.sentences.tolist(), passages, found, strict=True):
            # With a logit below 0 the reader points somewhere only because it must.
            pointed = (span.start, span.end) if span.logit > 0 and span.end > span.start else None
            if words := answering_span(index, sentence, terms, passage, pointed):
                spans[sentence] = words
        is_on_a_topic = retrieval.asked.has_keywords.any()  # a topic has no one answer to agree on
        answers = _answers(index, best.sentences.tolist(), {} if is_on_a_topic else spans)
        signals[SAME_ANSWER] = _numbered([each - set(terms) for each in answers])
        shortlists.append(Shortlist(Depth.READ, best.sentences, signals))
    return Evidence(retrieval, shortlists, spans)


def is_same_answer(one: set[str], other: set[str]) -> bool:
    """Whether one answer's terms include all of the other's."""
    return bool(one and other) and (one <= other or other <= one)


def _answers(
    index: Index, sentences: Sequence[int], spans: Mapping[int, tuple[int, int]]
) -> Iterator[set[str]]:
    """The terms of each sentence's answer. A repeated sentence is no second witness, and has none."""
    seen = set()
    for sentence in sentences:
        text = index.sentences.texts[sentence]
        start, end = (0, 0) if text in seen else spans.get(sentence, (0, 0))
        yield content_terms(text[start:end])
        seen.add(text)


def _numbered(answers: Sequence[set[str]]) -> np.ndarray:
    """Numbers the answers, giving each the place of the first that is the same."""
    return np.array(
        [
            next((place for place, other in enumerate(answers) if is_same_answer(each, other)), own)
            for own, each in enumerate(answers)
        ]
    )
