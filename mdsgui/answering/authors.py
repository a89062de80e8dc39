"""Documents that are by the one whom a question names, and so say "we" where it says the name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mdsgui.answering.words import holding_exactly
from mdsgui.corpus.index import Index
from mdsgui.language.words import terms_of
from mdsgui.support.ragged import ratio

_FEWEST_MENTIONS = 20  # sentences
_LEAST_FIRST_PERSON = 0.25  # of its sentences
_COVER = 1500  # characters, in which a report names its author
_WE = terms_of("we our")
_NEARLY_ALL = 0.95  # of a name's mentions


class Author(NamedTuple):
    name: str
    wrote: np.ndarray  # for each sentence


def author_named(index: Index, names: Sequence[str]) -> Author | None:
    """One of these names, if none of them leads to other documents than its bearer's."""
    holders = {name: holding_exactly(index, name) for name in names}
    for name in holders if all(holders.values()) else ():
        wrote = _written_by(index, name, holders[name])[index.document_of]
        if all(wrote[each].mean() > _NEARLY_ALL for each in holders.values()):
            return Author(name, wrote)
    return None


def _written_by(index: Index, name: str, holders: Sequence[int]) -> np.ndarray:
    """For each document. `holders` are the sentences that have the name."""
    count = len(index.documents)
    says_we = np.unique(np.concatenate([index.holding(term) for term in _WE]))
    is_own = np.bincount(index.document_of[list(holders)], minlength=count) >= _FEWEST_MENTIONS
    is_own &= (
        ratio(np.bincount(index.document_of[says_we], minlength=count), index.document_sizes)
        >= _LEAST_FIRST_PERSON
    )
    for number in np.flatnonzero(is_own).tolist():
        document = index.documents[number]
        is_own[number] = not document.is_transcript and name.casefold() in document.text[:_COVER].casefold()
    return is_own


def without_name(question: str, name: str, stand_in: str) -> str:
    return re.sub(rf"(?:[Tt]he )?{re.escape(name)}", stand_in, question)
