"""Sentences in other documents that say the same as a given one, in the same words."""

import datetime

import numpy as np

from mdsgui.claims.claim import claim_of, says_the_same
from mdsgui.corpus.index import Index
from mdsgui.language.english.vocabulary import WEEKDAY, whole_words
from mdsgui.language.quantities import without_amounts
from mdsgui.language.words import terms_of

# Such words name the same day only in documents written this close together.
_RELATIVE_DAYS = (
    (whole_words("today yesterday tomorrow tonight"), datetime.timedelta(0)),
    (whole_words(rf"{WEEKDAY} (?:this|last|next)_(?:week|month|year)"), datetime.timedelta(days=3)),
)


def agreeing_with(index: Index, sentence: int) -> list[int]:
    """One sentence from each other document that makes the same claim. Versions count as one document."""
    if not index.is_prose[sentence]:
        return []
    family = index.versions.family
    texts = index.sentences.texts
    is_comparable = index.comparable_with(sentence)
    verdicts: dict[str, bool] = {}
    agreeing: dict[int, int] = {}
    others = (
        worth_comparing(index, texts[sentence]).tolist()
        if index.is_english[sentence]
        else index.places_of(texts[sentence])
    )
    for other in others:
        if family[other] == family[sentence] or family[other] in agreeing or not is_comparable[other]:
            continue
        if texts[other] not in verdicts:
            verdicts[texts[other]] = says_the_same(texts[sentence], texts[other])
        if verdicts[texts[other]] and mean_the_same_day(index, sentence, other):
            agreeing[family[other]] = other
    return list(agreeing.values())


def worth_comparing(index: Index, text: str) -> np.ndarray:
    """The sentences that hold every content word of the text's claim, as any with the same claim must."""
    words = claim_of(without_amounts(text)).words  # an amount has many spellings
    lexicon = index.lexicon
    terms = np.unique(np.array(lexicon.numbers_of(terms_of(" ".join(words))), np.int64))
    terms = terms[~lexicon.is_stop[terms] & ~lexicon.is_number[terms]]
    if not len(terms):
        return np.array(index.places_of(text), np.int64)
    terms_held = np.bincount(index.table.sentences.terms.holders.take(terms).values)
    return index.from_table(np.flatnonzero(terms_held == len(terms)))


def mean_the_same_day(index: Index, sentence: int, other: int) -> bool:
    first, second = (index.document_at(each).date for each in (sentence, other))
    if not (first and second):
        return True
    text = index.sentences.texts[sentence]
    return all(abs(first - second) <= reach for words, reach in _RELATIVE_DAYS if words.search(text))
