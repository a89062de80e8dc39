"""Where each sentence stands: under which title and heading, or from which speaker."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.language.languages import language

_LEAD_IN_CHARACTERS = 200  # of its paragraph, which hold its last sentence


class Contexts:
    def __init__(self, documents: Sequence[Document], all_spans: Sequence[Sequence[Span]]) -> None:
        numbers: dict[str, int] = {}
        codes: dict[str, str] = {}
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
                    own = speaker or _with_lead_in(context, document, span)
                    codes.setdefault(own, document.language)
                    of_sentence.append(numbers.setdefault(own, len(numbers)))
        self.texts = list(numbers)
        self.of_sentence = np.array(of_sentence, np.int64)
        self._with_term: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(self.texts):
            for term in set(language(codes[text]).terms_of(text)):
                self._with_term[term].append(number)

    def holding(self, term: str) -> np.ndarray:
        """For each context, whether it has the term."""
        holds = np.zeros(len(self.texts), bool)
        holds[self._with_term.get(term, [])] = True
        return holds


def _with_lead_in(context: str, document: Document, span: Span) -> str:
    lead_in = document.outline.lead_ins.at(span.start)
    if not lead_in:
        return context
    words = document.text[max(lead_in.start, lead_in.end - _LEAD_IN_CHARACTERS) : lead_in.end]
    return ". ".join(filter(None, [context, words.rpartition(". ")[2]]))
