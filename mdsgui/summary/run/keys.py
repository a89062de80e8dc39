"""Finding the documents that the analyst marked, after files were renamed, edited or added to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from mdsgui.documents.cleaning import digest_of
from mdsgui.documents.document import Document
from mdsgui.summary.settings import DocumentKey


class DocumentFinder:
    """Finds documents by name or by text. Every text is hashed once, when the finder is made."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = {document.source: document for document in documents}
        self._digests = {document.source: digest_of(document.text) for document in documents}
        self._with_text: dict[str, list[Document]] = defaultdict(list)
        for document in documents:
            self._with_text[self._digests[document.source]].append(document)

    def __contains__(self, source: str) -> bool:
        return source in self._documents

    def document(self, source: str) -> Document:
        return self._documents[source]

    def digest(self, source: str) -> str:
        return self._digests[source]

    def key(self, source: str) -> DocumentKey:
        cells = self._documents[source].cells_digest
        return DocumentKey(source=source, digest=self._digests[source], cells_digest=cells)

    def find(self, keys: Iterable[DocumentKey]) -> dict[DocumentKey, list[str]]:
        """Each key's present sources. Lost keys are left out."""
        found = {key: self._matches(key) for key in keys}
        claimed = {key.source for key, sources in found.items() if key.source in sources}
        for key, sources in found.items():
            if key.cells_digest:  # rows that are equal in every cell stand for each other, one for one
                free = (source for source in sources if source not in claimed)
                sources[:] = [key.source] if key.source in sources else list(islice(free, 1))
                claimed.update(sources)
        return {key: sources for key, sources in found.items() if sources}

    def sources(self, keys: Iterable[DocumentKey]) -> frozenset[str]:
        return frozenset(source for sources in self.find(keys).values() for source in sources)

    def _matches(self, key: DocumentKey) -> list[str]:
        same_text = self._with_text.get(key.digest, [])
        named = self._documents.get(key.source)
        if key.cells_digest:
            if named and (self._digests[key.source], named.cells_digest) == (key.digest, key.cells_digest):
                return [key.source]  # without a look at every row that has its text
            return [row.source for row in _rows_like(key, same_text)]
        # An edited file keeps its name, but a row's number passes to whichever row moves into its place.
        if named and not named.table and (self._digests[key.source] == key.digest or not same_text):
            return [key.source]
        return [document.source for document in same_text]


def _rows_like(key: DocumentKey, same_text: Sequence[Document]) -> Sequence[Document]:
    """The rows that match in all their cells or, if cells were edited, the only row with this text."""
    table = key.source.rpartition("#")[0]
    rows = [row for row in same_text if row.table == table] or same_text
    return [row for row in rows if row.cells_digest == key.cells_digest] or (rows if len(rows) == 1 else [])
