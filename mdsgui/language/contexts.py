"""Where each sentence stands: under which title and heading, or from which speaker."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.language.words import terms_of


class Contexts:
    def __init__(self, documents: Sequence[Document], all_spans: Sequence[Sequence[Span]]) -> None:
        numbers: dict[str, int] = {}
        of_sentence = []
        for document, spans in zip(documents, all_spans, strict=True):
            context = document.title
            is_transcript = document.is_transcript
            for span in spans:
                if span.kind is Kind.HEADING:
                    heading = document.text[span.start : span.end]
                    context = ". ".join(dict.fromkeys(filter(None, [document.title, heading])))
                elif span.kind in PROSE:
                    speaker = document.outline.speakers.at(span.start) if is_transcript else None
                    of_sentence.append(numbers.setdefault(speaker or context, len(numbers)))
        self.texts = list(numbers)
        self.of_sentence = np.array(of_sentence, np.int64)
        self.is_transcript = np.array([document.is_transcript for document in documents], bool)
        self._with_term: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(self.texts):
            for term in set(terms_of(text)):
                self._with_term[term].append(number)

    def holding(self, term: str) -> np.ndarray:
        """For each context, whether it has the term."""
        holds = np.zeros(len(self.texts), bool)
        holds[self._with_term.get(term, [])] = True
        return holds
