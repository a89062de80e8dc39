"""Every line that the candidate table can show, ready to sort and filter whatever is in scope."""

import numpy as np

from mdsgui.corpus.sentence_table import SentenceTable
from mdsgui.corpus.units import row_in_words
from mdsgui.documents.document import PROSE

_SORTED_PREFIX = 24  # characters: enough to order sentences, and a fixed width sorts quickly


class Lines:
    """The table's sentences, and then the text that is not body text."""

    def __init__(self, table: SentenceTable) -> None:
        rest = np.flatnonzero(~table.is_prose).tolist()
        quotable = {(table.document_of[each], table.spans[each].start) for each in rest}
        others = [
            (number, span.start, text)
            for number, (document, spans) in enumerate(zip(table.documents, table.all_spans, strict=True))
            for span in spans
            if span.kind not in PROSE
            and (number, span.start) not in quotable
            and (text := document.text[span.start : span.end]).strip("•-*–· ")
        ]
        self._documents = table.documents
        self.sources = [document.source for document in table.documents]
        self.texts = table.sentences.texts + [text for _, _, text in others]
        self.folded = [text.casefold() for text in self.texts]
        self.document = np.append(table.document_of, [number for number, _, _ in others]).astype(np.int64)
        self.start = np.array([span.start for span in table.spans] + [start for _, start, _ in others])
        self.reading_rank = np.lexsort((self.start, self.document)).argsort()
        prefixes = np.array([text[:_SORTED_PREFIX].lstrip("\"'“‘`([").encode() for text in self.folded])
        self.text_rank = prefixes.argsort(kind="stable").argsort()

    def in_words(self, line: int) -> str:
        """A table's row with its heads, or else the line's text."""
        document, start = self._documents[self.document[line]], int(self.start[line])
        end = start + len(self.texts[line])
        row = document.row_at(start)
        is_whole = document.text[end : end + 1] in "\n"
        return row_in_words(row) if row and is_whole else self.texts[line]
