"""Whether two documents can speak of the same thing. Only then do they conflict, agree or repeat."""

from collections.abc import Sequence

import numpy as np

from mdsgui.documents.document import Document
from mdsgui.language.periods import end_of


def _subject(document: Document) -> str:
    return document.subject.casefold()


def _period(document: Document) -> object:
    return document.period and (end_of(document.period) or document.period.casefold())


def may_be_the_same(one: Document, other: Document) -> bool:
    """Whether neither their subjects nor their periods are known to differ."""
    pairs = ((value(one), value(other)) for value in (_subject, _period))
    return all(first == second or not (first and second) for first, second in pairs)


class Parties:
    """Numbers the documents' subjects and periods, to compare one document with all the others at once."""

    def __init__(self, documents: Sequence[Document]) -> None:
        # Nothing says that one notice's "we" is another's.
        subjects = [_subject(each) or (each.source if each.is_notice else "") for each in documents]
        self.subject = _numbered(subjects)
        self._period = _numbered(list(map(_period, documents)))
        # Documents that are known to be about the same share a number, and those of which nothing is known 0.
        self.number = _numbered([any(pair) and pair for pair in zip(self.subject, self._period, strict=True)])

    def comparable_with(self, document: int) -> np.ndarray:
        """Whether each document may have the same subject and period as this one."""
        subjects, periods = (
            (each == each[document]) | (each == 0) | (each[document] == 0)
            for each in (self.subject, self._period)
        )
        return np.asarray(subjects & periods)


def _numbered(values: Sequence[object]) -> np.ndarray:
    """Numbers the distinct values from 1. An empty value gets 0."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(each, len(numbers) + 1) if each else 0 for each in values], np.int64)
