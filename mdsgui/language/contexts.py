"""Where each sentence stands: under which title and heading, and whether in a transcript."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.language.words import terms_of

_SPEAKER = re.compile(r"([^\s:][^:.!?]{0,60}|(?:[A-Z]\w+\. )+[^:!?]{1,80}): ")
_SPOKEN_SHARE = 0.7  # of paragraphs; a transcript also has notes, and turns of several paragraphs
_TURNS_A_SPEAKER = 4  # with fewer, the labels are those of a form or a glossary


class Contexts:
    def __init__(self, documents: Sequence[Document], all_spans: Sequence[Sequence[Span]]) -> None:
        numbers: dict[str, int] = {}
        of_sentence = []
        for document, spans in zip(documents, all_spans, strict=True):
            context = document.title
            for span in spans:
                if span.kind is Kind.HEADING:
                    heading = document.text[span.start : span.end]
                    context = ". ".join(dict.fromkeys(filter(None, [document.title, heading])))
                elif span.kind in PROSE:
                    of_sentence.append(numbers.setdefault(context, len(numbers)))
        self.texts = list(numbers)
        self.of_sentence = np.array(of_sentence, np.int64)
        self.is_transcript = np.array([_is_transcript(document) for document in documents], bool)
        self._with_term: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(self.texts):
            for term in set(terms_of(text)):
                self._with_term[term].append(number)

    def holding(self, term: str) -> np.ndarray:
        """For each context, whether it has the term."""
        holds = np.zeros(len(self.texts), bool)
        holds[self._with_term.get(term, [])] = True
        return holds


def _is_transcript(document: Document) -> bool:
    starts = [block.start for block in document.blocks if block.kind in PROSE]
    speakers = [found[1] for start in starts if (found := _SPEAKER.match(document.text, start))]
    return len(speakers) > max(_SPOKEN_SHARE * len(starts), _TURNS_A_SPEAKER * len(set(speakers)))
