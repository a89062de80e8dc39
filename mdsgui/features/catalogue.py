"""Every feature, declared once. Sliders, columns, tooltips, model files and training follow from this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

import numpy as np

from mdsgui.corpus.index import ALL_QUOTED
from mdsgui.corpus.sentence_table import Grams
from mdsgui.features.candidates import CandidatePool
from mdsgui.features.mode import Mode
from mdsgui.language.english.readability import Flaw
from mdsgui.language.words import ARTICLES, terms_of
from mdsgui.support.arrays import ratio
from mdsgui.support.ragged import Ragged

SUMMARY_SHARE = 0.3  # λ of Zajic et al., section 3.3
_ENOUGH_NEW = 0.4  # a sentence with a smaller share of new content words mostly retells old facts
_ROUNDING = 1e-12  # a sum less all its parts is 0, and not a trace
ASTAR = (Mode.ASTAR,)
MDT = (Mode.MDT,)
BOTH = tuple(Mode)


class Sign(Enum):
    """The side of 0 on which a weight makes sense. Training stays there; the analyst need not."""

    REWARD = auto()
    PENALTY = auto()
    EITHER = auto()


@dataclass(frozen=True)
class Feature:
    """A function of the pool or, if dynamic, of the pool and the candidates chosen so far."""

    name: str
    label: str
    help: str
    modes: tuple[Mode, ...]
    function: Callable[..., np.ndarray]
    span: float = 10.0  # how far its slider reaches when the model gives it no weight
    dynamic: bool = False
    sign: Sign = Sign.EITHER
    for_readers: bool = False  # ROUGE cannot see its point, so training leaves its weight alone


FEATURES: dict[str, Feature] = {}
Function = TypeVar("Function", bound=Callable[..., np.ndarray])


def feature(label: str, modes: tuple[Mode, ...], help: str, **traits: Any) -> Callable[[Function], Function]:
    def declare(function: Function) -> Function:
        FEATURES[function.__name__] = Feature(function.__name__, label, help, modes, function, **traits)
        return function

    return declare


def features_of(mode: Mode) -> list[Feature]:
    return [declared for declared in FEATURES.values() if mode in declared.modes]


def _total_unsaid(pool: CandidatePool, kind: Grams, table: np.ndarray, chosen: Sequence[int]) -> np.ndarray:
    """Each candidate's sum of the table, less whatever the chosen ones hold. One table for each kind."""
    grams: Ragged = getattr(pool.wordings, kind)
    whole = pool.stages.get(f"total of {kind}", (), lambda: grams.total(table))
    held = np.unique(grams.take(np.array(chosen, np.int64)).values)
    held = held[held < len(table)]
    left = whole - grams.total_of(held, table[held])
    return np.where(left > _ROUNDING * whole, left, 0)


def _cosine(pool: CandidatePool, weights: np.ndarray) -> np.ndarray:
    """The cosine between each candidate's idf-weighted terms and a weight for each term."""
    terms = pool.wordings.terms
    idf = pool.index.idf
    return ratio(terms.total(idf * weights), np.sqrt(terms.total(idf**2) * (weights**2).sum()))


def _in_documents(pool: CandidatePool) -> np.ndarray:
    """For each term, (1 − λ) P(w|documents)."""

    def share() -> np.ndarray:
        counts = pool.index.term_counts * ~pool.index.lexicon.is_stop
        return (1 - SUMMARY_SHARE) * ratio(np.maximum(counts, 1), max(counts.sum(), 1))

    return pool.stages.get("in documents", (), share)


def _rise(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    """For each candidate, how much λ P(w|summary) adds to Σ log(λ P(w|summary) + (1 − λ) P(w|documents))."""
    said = pool.content_tokens.take(np.array(chosen, np.int64)).values
    terms, counts = np.unique(said, return_counts=True)
    in_summary = SUMMARY_SHARE * ratio(counts, len(said))
    return pool.content_tokens.total_of(terms, np.log1p(in_summary / _in_documents(pool)[terms]))


@feature(
    "Salience",
    ASTAR,
    "How much of it a person's summary is likely to hold, added up over its word pairs. "
    "In a long document, overviews and openings count more, and cross-references and legal formulae less.",
    span=2,
    sign=Sign.REWARD,
)
def salience(pool: CandidatePool) -> np.ndarray:
    return pool.wordings.bigrams.total(pool.salience.shared) * pool.salience.sentence_weights[pool.sentence]


@feature(
    "New salience",
    MDT,
    "Salience per word, of the word pairs that the summary does not hold yet.",
    dynamic=True,
    span=2,
    sign=Sign.REWARD,
)
def new_salience(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    return pool.by_picks.get(("new salience", *chosen), lambda: _new_salience(pool, chosen))


def _new_salience(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    worth = _total_unsaid(pool, "bigrams", pool.salience.whole, chosen)
    return worth * _novelty(pool, chosen) * pool.salience.sentence_weights[pool.sentence] / pool.words


def _novelty(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    """Old facts in a new order make new bigrams, so they fade when few of the content words are new."""

    def share() -> np.ndarray:
        content = pool.stages.get("content", (), lambda: _total_unsaid(pool, "terms", pool.index.idf, ()))
        unsaid = ratio(_total_unsaid(pool, "terms", pool.index.idf, chosen), content)
        return np.asarray(np.minimum(1, unsaid / _ENOUGH_NEW))

    return pool.by_picks.get(("novelty", *chosen), share)


_TASTE_HELP = "by the words of the examples that the model was trained on. It is 0 for an untrained model."
TASTE = {Mode.ASTAR: "taste", Mode.MDT: "new_taste"}


@feature("Like your examples", ASTAR, f"Its worth, {_TASTE_HELP}", span=2, sign=Sign.REWARD)
def taste(pool: CandidatePool) -> np.ndarray:
    return pool.liked * pool.words


@feature(
    "Like your examples",
    MDT,
    f"The worth of a new word in it, {_TASTE_HELP}",
    dynamic=True,
    span=2,
    sign=Sign.REWARD,
)
def new_taste(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    return pool.liked * _novelty(pool, chosen) if pool.liking else pool.liked


@feature(
    "Answers the question",
    ASTAR,
    "Its chance of being the answer, times the word limit.",
    span=10,
    sign=Sign.REWARD,
)
def answer(pool: CandidatePool) -> np.ndarray:
    has_one_answer = not pool.relevance.is_broad
    return has_one_answer * pool.salience.words * pool.chance[pool.sentence] * pool.kept_share


@feature(
    "Answers the question",
    MDT,
    "Its chance of being the answer, times the word limit, per word.",
    span=10,
    sign=Sign.REWARD,
)
def answer_per_word(pool: CandidatePool) -> np.ndarray:
    return answer(pool) / pool.words


@feature(
    "Judge says yes", BOTH, "The judging model's own chance that it answers.", span=300, sign=Sign.REWARD
)
def judge(pool: CandidatePool) -> np.ndarray:
    return pool.signal("judge")


@feature(
    "Reader finds words",
    BOTH,
    "The reading model's own chance that some of its words are the answer.",
    span=300,
    sign=Sign.REWARD,
)
def reader(pool: CandidatePool) -> np.ndarray:
    return pool.signal("reader_over_none")


@feature("Reranker", BOTH, "The reranking model's own chance that it answers.", span=300, sign=Sign.REWARD)
def reranker(pool: CandidatePool) -> np.ndarray:
    return pool.signal("reranker")


@feature(
    "Close in meaning",
    ASTAR,
    "Its length, times how close it is to the question, in whatever words.",
    span=10,
    sign=Sign.REWARD,
)
def meaning(pool: CandidatePool) -> np.ndarray:
    return pool.words * pool.relevance.steering * pool.relevance.closeness[pool.sentence] * pool.kept_share


@feature(
    "Close in meaning",
    MDT,
    "How close it is to the question, in whatever words, less what the summary already says.",
    dynamic=True,
    span=10,
    sign=Sign.REWARD,
)
def new_meaning(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    return pool.stages.get("meaning", (), lambda: meaning(pool) / pool.words) * _unsaid(pool, chosen)


@feature(
    "Words of the query",
    ASTAR,
    "Its length, times how well its words, its title and its heading match the query's (BM25).",
    span=1,
    sign=Sign.REWARD,
)
def query_words(pool: CandidatePool) -> np.ndarray:
    return pool.words * pool.relevance.steering * pool.relevance.word_match[pool.sentence] * pool.kept_share


@feature(
    "Words of the query",
    MDT,
    "How well its words, its title and its heading match the query's (BM25), less what the summary says.",
    dynamic=True,
    span=1,
    sign=Sign.REWARD,
)
def query_relevance(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    return pool.stages.get("query", (), lambda: query_words(pool) / pool.words) * _unsaid(pool, chosen)


def _gravity(pool: CandidatePool, chosen: Sequence[int], name: str) -> np.ndarray:
    if not pool.revisions:
        return np.zeros(len(pool))
    own = (pool.revisions.gravity[name] * pool.relevance.sentence_weights)[pool.sentence]
    return own * _novelty(pool, chosen) if chosen else own


def _gravity_by_length(pool: CandidatePool, name: str) -> np.ndarray:
    return _gravity(pool, (), name) * pool.words


def _declare_gravity(name: str, label: str, help: str) -> None:
    """A* adds up whole sentences, and MDT compares them word for word."""
    help = f"In a summary of changes: {help}"
    whole, per_word = f"changed_{name}", f"changed_{name}_per_word"
    traits: dict[str, Any] = {"span": 5, "sign": Sign.REWARD}
    FEATURES[whole] = Feature(whole, label, help, ASTAR, partial(_gravity_by_length, name=name), **traits)
    FEATURES[per_word] = Feature(
        per_word, label, help, MDT, partial(_gravity, name=name), dynamic=True, **traits
    )


_declare_gravity("subject", "New subject", "its changed words recur, and the other edition seldom has them.")
_declare_gravity("duty", "Duty or denial", "a word such as “must”, “may” or “not” came or went.")
_declare_gravity("figure", "Figure moved", "it has another figure than before, and not only another date.")


def _unsaid(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray | float:
    if not (chosen and pool.relevance.active):
        return 1.0
    return ratio(new_salience(pool, chosen), new_salience(pool, ())) ** 2


@feature(
    "Needs context",
    BOTH,
    "1 if it opens on a word such as “He”, “This” or “However”. While this weight is below 0, a sentence "
    "that leans on another is quoted only with it.",
    for_readers=True,
    sign=Sign.PENALTY,
)
def dangling(pool: CandidatePool) -> np.ndarray:
    return pool.wordings.flaws & Flaw.DANGLING > 0


@feature(
    "Reads badly",
    BOTH,
    "1 each for being no complete statement, and for being part of a longer quotation.",
    for_readers=True,
    sign=Sign.PENALTY,
)
def rough(pool: CandidatePool) -> np.ndarray:
    flaws = pool.wordings.flaws
    part_quoted = (flaws & Flaw.BROKEN_QUOTE > 0) | pool.index.starts_inside_quote[pool.sentence]
    bare_quote = pool.index.quoted_share[pool.sentence] > ALL_QUOTED
    is_unstated = (flaws & Flaw.UNSTATED > 0) & (pool.index.lead_in_words[pool.sentence] == 0)
    return np.add(is_unstated, part_quoted | bare_quote, dtype=float)


@feature("Trims", BOTH, "The number of trimming rules applied. Zajic et al.: Trims.")
def trims(pool: CandidatePool) -> np.ndarray:
    return pool.trims


@feature(
    "Early in document",
    ASTAR,
    "1 for the first sentence, down to 1/n for the last. Aker et al.: sentencePosition.",
)
def position(pool: CandidatePool) -> np.ndarray:
    return 1 - sentence_index(pool) / pool.index.document_sizes[pool.document]


@feature(
    "In first five", ASTAR, "1 if it is among its document's first five sentences. Aker et al.: inFirst5."
)
def in_first_5(pool: CandidatePool) -> np.ndarray:
    return sentence_index(pool) < 5


@feature(
    "Opens on subject",
    ASTAR,
    "1 if it starts with a query word or the object type. Aker et al.: isStarter.",
    sign=Sign.REWARD,
)
def is_starter(pool: CandidatePool) -> np.ndarray:
    index = pool.index
    tokens = pool.wordings.tokens
    subject = pool.relevance.is_query | index.lexicon.term_mask(
        terms_of(pool.object_type.name)[:1] if pool.object_type else ()
    )
    starts = tokens.offsets[:-1]
    skipped = np.append(index.lexicon.term_mask(ARTICLES), False)[tokens.values.take(starts, mode="clip")]
    openers = tokens.values.take(starts + skipped, mode="clip")
    return np.append(subject, False)[openers] & (tokens.sizes > skipped)


@feature(
    "Typical wording",
    ASTAR,
    "Its mean log probability under the object type's language model, less the average sentence's. "
    "Aker et al.: LMProb.",
    sign=Sign.REWARD,
)
def lm_prob(pool: CandidatePool) -> np.ndarray:
    if not pool.object_type:
        return np.zeros(len(pool))
    logs = pool.object_type.log_probabilities(pool.wordings.tokens, list(pool.index.lexicon.term_ids))
    return logs - logs[: len(pool.index)].mean()


@feature(
    "Typical facts",
    ASTAR,
    "How common its verb patterns are in the object type's examples. Aker et al.: DepSim.",
    sign=Sign.REWARD,
)
def dep_sim(pool: CandidatePool) -> np.ndarray:
    if not pool.pattern_scores:
        return np.zeros(len(pool))
    return np.array([pool.pattern_scores.get(text, 0.0) for text in pool.wordings.texts])


@feature(
    "Like the query",
    ASTAR,
    "The cosine between its words and the query's, weighted by idf.",
    span=30,
    sign=Sign.REWARD,
)
def query_similarity(pool: CandidatePool) -> np.ndarray:
    return _cosine(pool, pool.relevance.is_query * pool.index.idf)


@feature(
    "Like the whole",
    ASTAR,
    "The cosine between its words and the centroid of all the documents.",
    span=30,
    sign=Sign.REWARD,
)
def centroid_similarity(pool: CandidatePool) -> np.ndarray:
    return _cosine(pool, pool.index.term_counts * pool.index.idf)


@feature(
    "More sentences", ASTAR, "1 for each sentence: raise it for many short ones. Aker et al.: sentenceCount."
)
def sentence_count(pool: CandidatePool) -> np.ndarray:
    return np.ones(len(pool))


@feature("More words", BOTH, "Its length in words. Aker et al.: wordCount.", span=1)
def word_count(pool: CandidatePool) -> np.ndarray:
    return pool.words


@feature(
    "Late in document",
    MDT,
    "The number of sentences before it in its document. Zajic et al.: Position.",
    span=0.1,
)
def sentence_index(pool: CandidatePool) -> np.ndarray:
    return pool.index.position[pool.sentence]


@feature(
    "Shared words",
    MDT,
    "The summed idf of the words it shares with the query or, with none, with the documents. "
    "Zajic et al.: Sentence Relevance.",
    span=0.1,
    sign=Sign.REWARD,
)
def sentence_relevance(pool: CandidatePool) -> np.ndarray:
    index = pool.index
    shares = np.full(len(index.documents), 1 / len(index.documents))
    in_documents = index.over_documents("terms", shares, power=0)
    return pool.wordings.terms.total(
        index.idf * (pool.relevance.is_query if pool.relevance.active else in_documents)
    )


@feature(
    "On the subject",
    MDT,
    "From 0 to 1: the cosine between its words and the query's or, with none, all the documents'. "
    "Sentence Relevance, on the scale that the MSE weights of Zajic et al. need.",
    span=2,
    sign=Sign.REWARD,
)
def relevance_cosine(pool: CandidatePool) -> np.ndarray:
    return query_similarity(pool) if pool.relevance.active else centroid_similarity(pool)


@feature(
    "Central document",
    MDT,
    "Its document's mean tf-idf cosine with the others. Zajic et al.: Document Relevance.",
    span=3,
    sign=Sign.REWARD,
)
def document_relevance(pool: CandidatePool) -> np.ndarray:
    return pool.index.document_centrality[pool.document]


@feature(
    "Redundancy, summed",
    MDT,
    "Σ log(λ P(w|summary) + (1 − λ) P(w|documents)) over its words, as Zajic et al. print it. "
    "It falls with every word, so a weight below 0 favours long sentences.",
    dynamic=True,
    span=0.02,
    sign=Sign.PENALTY,
)
def redundancy(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    opening = pool.stages.get(
        "redundancy", (), lambda: pool.content_tokens.total(np.log(_in_documents(pool)))
    )
    return opening + _rise(pool, chosen)


@feature(
    "Redundancy a word",
    MDT,
    "How much likelier the summary so far makes its words: the mean log ratio, 0 if all are new. "
    "Redundancy, on the scale that the weights of Zajic et al. need.",
    dynamic=True,
    span=1,
    sign=Sign.PENALTY,
)
def redundancy_per_word(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    return pool.by_picks.get(("rise", *chosen), lambda: ratio(_rise(pool, chosen), pool.content_tokens.sizes))


@feature(
    "Same document",
    MDT,
    "The sentences already taken from its document. Zajic et al.: Sent-from-doc.",
    dynamic=True,
    span=1,
)
def sent_from_doc(pool: CandidatePool, chosen: Sequence[int]) -> np.ndarray:
    return np.bincount(pool.document[list(chosen)], minlength=len(pool.index.documents))[pool.document]
