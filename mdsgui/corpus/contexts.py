"""Where each sentence stands: under which title and heading, or from which speaker."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from mdsgui.corpus.identity.segments import segment_headings
from mdsgui.documents.document import Document, Kind, Span
from mdsgui.language.languages import language

_LEAD_IN_CHARACTERS = 200  # so much of the end of a lead-in's paragraph holds its last sentence


class Contexts:
    def __init__(
        self,
        documents: Sequence[Document],
        all_spans: Sequence[Sequence[Span]],
        units: Sequence[Span],
        sizes: np.ndarray,
    ) -> None:
        """`units` are those of each document in turn, and `sizes` says how many each has."""
        numbers: dict[str, int] = {}
        codes: dict[str, str] = {}
        of_sentence = []
        remaining = iter(units)
        for document, spans, size in zip(documents, all_spans, sizes.tolist(), strict=True):
            headings = [span for span in spans if span.kind is Kind.HEADING]
            starts = [span.start for span in headings]
            under = [
                document.title,
                *(
                    _joined(document.title, *segment_headings(document, start), document.text[start:end])
                    for start, end, _ in headings
                ),
            ]
            is_transcript = document.is_transcript
            for span in islice(remaining, size):
                speaker = document.outline.speakers.at(span.start) if is_transcript else None
                context = (
                    document.title if span.kind is Kind.HEADING else under[bisect_left(starts, span.start)]
                )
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


def _joined(*parts: str) -> str:
    return ". ".join(dict.fromkeys(filter(None, parts)))


def _with_lead_in(context: str, document: Document, span: Span) -> str:
    if span.kind is Kind.TABLE and (form := document.outline.rows.at(span.start)):
        return _joined(context, form.table.caption, form.group, *form.heads)
    lead_in = document.outline.lead_ins.at(span.start)
    if not lead_in:
        return context
    words = document.text[max(lead_in.start, lead_in.end - _LEAD_IN_CHARACTERS) : lead_in.end]
    return ". ".join(filter(None, [context, words.rpartition(". ")[2]]))
