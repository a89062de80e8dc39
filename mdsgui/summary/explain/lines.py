"""Every line that the candidate table can show, ready to sort and filter whatever is in scope."""

import numpy as np

from mdsgui.corpus.sentence_table import SentenceTable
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
        self.sources = [document.source for document in table.documents]
        self.texts = table.sentences.texts + [text for _, _, text in others]
        self.folded = [text.casefold() for text in self.texts]
        self.document = np.append(table.document_of, [number for number, _, _ in others]).astype(np.int64)
        self.start = np.array([span.start for span in table.spans] + [start for _, start, _ in others])
        self.reading_rank = np.lexsort((self.start, self.document)).argsort()
        prefixes = np.array([text[:_SORTED_PREFIX].lstrip("\"'“‘`([").encode() for text in self.folded])
        self.text_rank = prefixes.argsort(kind="stable").argsort()
