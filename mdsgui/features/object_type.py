"""What texts about one type of object (a church, a company, an outbreak) tend to say (Aker et al., 4.2)."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field, PositiveInt

from mdsgui.corpus.index import Index
from mdsgui.language.parser import parse
from mdsgui.language.words import terms_of
from mdsgui.support.arrays import numbered, ratio
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.ragged import Ragged
from mdsgui.support.stored import Stored

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# The unigrams count as this many sightings of a first word, so one that the examples hardly use follows them.
_SMOOTHING = 5.0
_PAIR_BASE = 1 << 32  # `Ragged.adjacent_pairs` gives first × this + second
_MOST_SENTENCES = 20_000
_LONGEST_SENTENCE = 100
_SUBJECTS = ("nsubj", "nsubjpass")
_DEPENDENTS = (*_SUBJECTS, "dobj", "attr", "acomp", "oprd", "dative", "npadvmod", "pobj")


class ObjectType(Stored):
    KIND = "object type"

    name: str = Field(min_length=1)
    bigrams: dict[str, PositiveInt]  # "first second" -> count
    patterns: dict[str, PositiveInt]  # "OBJECT built DATE" -> count

    def log_probabilities(self, tokens: Ragged, terms: Sequence[str]) -> np.ndarray:
        """LMProb: each row's mean log probability under a bigram model smoothed towards add-one unigrams.

        P(b | a) = (count(a b) + _SMOOTHING · P(b)) / (count(a) + _SMOOTHING). nltk.lm lacks this
        smoothing, and scores one pair at a time. A row without a pair scores as the least likely pair.
        """
        as_first: Counter[str] = Counter()
        as_second: Counter[str] = Counter()
        for bigram, count in self.bigrams.items():
            first, _, second = bigram.partition(" ")
            as_first[first] += count
            as_second[second] += count
        names = [*terms, ""]  # the last stands for any term that the documents lack
        vocabulary_size = len(as_second) + 1  # all unseen terms count as one
        unigram = np.array([as_second[name] + 1 for name in names]) / (as_second.total() + vocabulary_size)
        context_counts = np.array([as_first[name] for name in names])

        starts, keys = tokens.adjacent_pairs()
        distinct_keys, pair_at_start = numbered(keys)
        firsts, seconds = np.divmod(distinct_keys, _PAIR_BASE)
        pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
        pair_counts = np.array([self.bigrams.get(f"{names[a]} {names[b]}", 0) for a, b in pairs])
        smoothed_counts = pair_counts + _SMOOTHING * unigram[seconds]
        logs = np.log(smoothed_counts / (context_counts[firsts] + _SMOOTHING))

        sums = np.bincount(tokens.rows[starts], logs[pair_at_start], len(tokens))
        pairs_in_row = (tokens.sizes - 1).clip(0)
        return np.where(pairs_in_row > 0, ratio(sums, pairs_in_row), logs.min(initial=0))

    def pattern_scores(self, texts: Sequence[str], progress: Progress) -> list[float]:
        """DepSim: the summed frequencies of each text's patterns, the model's commonest counting 1."""
        commonest = max(self.patterns.values(), default=1)
        return [
            sum(self.patterns.get(pattern, 0) for pattern in patterns_of(doc)) / commonest
            for doc in parse(texts, progress, entities=True)
        ]


def build_object_type(name: str, examples: Index, progress: Progress = SILENT) -> ObjectType:
    if not terms_of(name):
        raise MdsguiError("An object type needs a name, such as “church” or “outbreak”.")
    sentences = examples.sentences
    usable = np.flatnonzero(sentences.words <= _LONGEST_SENTENCE)
    earliest = usable[np.argsort(examples.position[usable], kind="stable")[:_MOST_SENTENCES]]
    texts = [sentences.texts[sentence] for sentence in earliest]
    bigrams = Counter(" ".join(pair) for text in texts for pair in pairwise(terms_of(text)))
    patterns = Counter(
        pattern for doc in parse(texts, progress, entities=True) for pattern in patterns_of(doc)
    )
    return ObjectType(name=name.strip(), bigrams=bigrams, patterns=patterns)


def patterns_of(doc: "Doc") -> list[str]:
    """Each verb with up to two of its dependents, the subject and entities replaced by their types."""
    found = set()
    for verb in doc:
        if verb.pos_ not in ("VERB", "AUX") or verb.dep_ in ("aux", "auxpass"):
            continue
        through_prepositions = [
            word for child in verb.children if child.dep_ in ("prep", "agent") for word in child.children
        ]
        dependents = [word for word in (*verb.children, *through_prepositions) if word.dep_ in _DEPENDENTS]
        for group in (*combinations(dependents, 1), *combinations(dependents, 2)):
            words = sorted((verb, *group), key=lambda word: word.i)
            found.add(" ".join(verb.lower_ if word == verb else _type_of(word) for word in words))
    return sorted(found)


def _type_of(word: "Token") -> str:
    return "OBJECT" if word.dep_ in _SUBJECTS else word.ent_type_ or word.lemma_.lower()
