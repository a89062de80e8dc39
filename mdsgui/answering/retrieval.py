"""The cheap first look at every sentence, and the reranker's second look at the nearest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mdsgui.answering.asking import Asked
from mdsgui.answering.fit import Depth, Signals
from mdsgui.answering.focus.pick import Group
from mdsgui.answering.meaning import Meaning
from mdsgui.answering.passages import passage_of
from mdsgui.answering.question import Question, wants_no_amount
from mdsgui.answering.rows import row_signals
from mdsgui.answering.standing import standing_signals
from mdsgui.answering.words import bm25
from mdsgui.corpus.index import Index
from mdsgui.models.encoders import load_reranker
from mdsgui.support.arrays import top_ranked
from mdsgui.support.progress import Progress

_SHORTLISTED = 48
_ROWS_SHORTLISTED = 20  # each takes a sentence's place in the shortlist
_NEIGHBOURS = 2  # sentences each way
# The weights of what is added to a sentence's own cosine.
_NEIGHBOUR_WEIGHT = 0.7
_CONTEXT_WEIGHT = 0.25
_WORD_WEIGHT = 0.15


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Sentences that were looked at equally closely. The signals have an entry for each."""

    depth: Depth
    sentences: np.ndarray
    signals: Signals

    def only(self, places: np.ndarray) -> "Shortlist":
        signals = {name: values[places] for name, values in self.signals.items()}
        return Shortlist(self.depth, self.sentences[places], signals)


@dataclass(frozen=True, eq=False)
class Retrieval:
    """The first look for one part of a question. Each array has an entry for each sentence."""

    asked: Asked
    nearness: np.ndarray  # the score by which the shortlists were drawn
    on_subject: np.ndarray  # nearness without discounting what all sentences share; about 0 if unrelated
    shortlists: list[Shortlist]  # English and other text have one each
    mean_cosine: float = 0.0


def retrieve(index: Index, asked: Asked, meaning: Meaning | None, progress: Progress) -> Retrieval:
    match = bm25(index, asked.words) + asked.has_typed
    signals = {"words": match, "neighbours_words": index.nearby(match, _NEIGHBOURS)}
    if not meaning:
        nearness = match + _NEIGHBOUR_WEIGHT * _WORD_WEIGHT * signals["neighbours_words"]
        among = asked.among & (match > 0)
        return Retrieval(
            asked, nearness, nearness, _shortlist(index, asked, Depth.WORDS, nearness, among, signals)
        )
    cosines = meaning.cosines(asked.text)
    neighbours = index.nearby(cosines.distinctive, _NEIGHBOURS)
    besides = _CONTEXT_WEIGHT * cosines.of_context + _WORD_WEIGHT * match
    nearness = cosines.distinctive + _NEIGHBOUR_WEIGHT * neighbours + besides
    signals |= {"nearness": nearness, "cosine": cosines.plain, "neighbours": neighbours}
    english = _shortlist(index, asked, Depth.RANKED, nearness, asked.among & ~meaning.is_foreign, signals)
    # Without a reranker to follow, shared words must count for as much as meaning.
    foreign = _shortlist(
        index, asked, Depth.FOREIGN, nearness + match, asked.among & meaning.is_foreign, signals
    )
    reranked = [_reranked(index, asked, each, progress) for each in english]
    return Retrieval(
        asked, nearness, cosines.plain + besides, [*reranked, *foreign], float(cosines.plain.mean())
    )


def nearest_groups(
    index: Index, groups: Sequence[Group], count: int, question: Question, meaning: Meaning | None
) -> tuple[Group, ...]:
    """The `count` groups that are nearest to the question, in their original order."""
    if len(groups) <= count:
        return tuple(groups)
    nearness = bm25(index, question.words) + (meaning.cosines(question.text).plain if meaning else 0)
    best = dict(zip(index.document_numbers, index.best_by_document(nearness).tolist(), strict=True))
    by_group = np.array([max(best.get(source, -np.inf) for source in each.sources) for each in groups])
    return tuple(groups[each] for each in sorted(top_ranked(by_group, count).tolist()))


def _shortlist(
    index: Index, asked: Asked, depth: Depth, nearness: np.ndarray, among: np.ndarray, signals: Signals
) -> list[Shortlist]:
    """A list of one shortlist, or an empty list if there is nothing to choose among."""
    usable = among & index.is_counted & ~index.is_small_talk
    if not among.all():  # another speaker may have asked what this one replies to
        usable[
            [
                each
                for each in np.flatnonzero(~among & index.is_spoken).tolist()
                if among[index.reply_to(each)].any()
            ]
        ] = True
    # A row has few words, and they matter more than a sentence's.
    rows = _nearest(index, nearness + signals["words"], usable & index.is_row, _ROWS_SHORTLISTED)
    others = _nearest(index, nearness, usable & ~index.is_row, _SHORTLISTED - len(rows))
    # A question in the documents is near the analyst's, but its reply is what answers.
    found = {each: each for each in [*others, *rows] if not index.reply_to(each)}
    found |= {reply: each for each in others for reply in index.reply_to(each) if among[reply]}
    if not found:
        return []
    sentences = np.array(list(found))
    chosen = {
        name: np.maximum(values[sentences], values[list(found.values())]) for name, values in signals.items()
    }
    chosen |= row_signals(index, list(found), asked.words, not wants_no_amount(asked.text))
    chosen |= standing_signals(index, list(found), asked.text)
    chosen["row_cosine"] = chosen["is_row"] * chosen.get("cosine", 0)
    return [Shortlist(depth, sentences, {**chosen, "names_lacking": asked.names_lacking(index, sentences)})]


def _nearest(index: Index, nearness: np.ndarray, among: np.ndarray, count: int) -> list[int]:
    """The nearest `count` sentences. Equal ones under one heading count once, lest they crowd others out."""
    usable = np.flatnonzero(among)
    ranked = usable[top_ranked(nearness[usable], count**2)]
    alike = np.stack(
        [index.table.first_alike[index.table_rows[ranked]], index.context_of[ranked], index.party_of[ranked]]
    )
    return list(map(int, ranked[np.sort(np.unique(alike, axis=1, return_index=True)[1])[:count]]))


def _reranked(index: Index, asked: Asked, shortlist: Shortlist, progress: Progress) -> Shortlist:
    passages = (passage_of(index, sentence, asked.words) for sentence in shortlist.sentences.tolist())
    texts = [". ".join(filter(None, [each.context, each.text])) for each in passages]
    logits = load_reranker().rerank(asked.text, texts, progress)
    return Shortlist(shortlist.depth, shortlist.sentences, {**shortlist.signals, "reranker": logits})
