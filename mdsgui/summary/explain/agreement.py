"""Sentences in other documents that say the same as a given one."""

import datetime

import numpy as np

from mdsgui.language.claims import says_the_same
from mdsgui.language.english.vocabulary import WEEKDAY, whole_words
from mdsgui.language.index import Index

_LEAST_SHARE = 0.5  # of its content words, for a sentence to be worth comparing
# Such words name the same day only in documents written this close together.
_RELATIVE_DAYS = (
    (whole_words("today yesterday tomorrow tonight"), datetime.timedelta(0)),
    (whole_words(rf"{WEEKDAY} (?:this|last|next)_(?:week|month|year)"), datetime.timedelta(days=3)),
)


def agreeing_with(index: Index, sentence: int) -> list[int]:
    """One sentence from each other document that makes the same claim. Versions count as one document."""
    terms = index.sentences.terms[sentence]
    terms = terms[~index.is_stop[terms]]
    if not len(terms):
        return []
    family = index.versions.family
    texts = index.sentences.texts
    alike = index.sentences_with.take(terms).tally(len(index)) >= _LEAST_SHARE * len(terms)
    verdicts: dict[str, bool] = {}
    agreeing: dict[int, int] = {}
    for other in np.flatnonzero(alike & (family != family[sentence])).tolist():
        if texts[other] not in verdicts:
            verdicts[texts[other]] = says_the_same(texts[sentence], texts[other])
        if verdicts[texts[other]] and _mean_the_same_day(index, sentence, other):
            agreeing.setdefault(family[other], other)
    return list(agreeing.values())


def _mean_the_same_day(index: Index, sentence: int, other: int) -> bool:
    first, second = (index.documents[index.document_of[each]].date for each in (sentence, other))
    if not (first and second):
        return True
    text = index.sentences.texts[sentence]
    return all(abs(first - second) <= reach for words, reach in _RELATIVE_DAYS if words.search(text))
