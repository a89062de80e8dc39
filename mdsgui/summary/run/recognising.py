"""A collection's text as digests, by which a later reading tells what is new."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from mdsgui.corpus.sentence_table import SentenceTable
from mdsgui.documents.cleaning import digest_of
from mdsgui.summary.settings import DIGEST_BYTES, Seen
from mdsgui.support.stages import RecentResults

_DIGEST = np.dtype(f"S{DIGEST_BYTES}")
_MOST_SAVES = 3  # the last save, and earlier ones that sections still go by


class Recogniser:
    """Tells which of a table's units were there at an earlier save. Any thread may ask."""

    def __init__(self, table: SentenceTable) -> None:
        self._table = table
        self._known: RecentResults[np.ndarray] = RecentResults(_MOST_SAVES)

    @cached_property
    def seen(self) -> Seen:
        """The record of all the text that there is now."""
        is_open = np.array([not each.is_private for each in self._table.documents], bool)
        digests = np.unique(self._digests[is_open[self._document_of]])
        return Seen(
            sentences=base64.b64encode(digests.tobytes()).decode(),
            locked=tuple(sorted(set(self._locked.values()) - {""})),
        )

    def is_known(self, seen: Seen) -> np.ndarray:
        """Whether each of the table's sentences was seen, and then each of its other units."""
        return self._known.get(seen, lambda: self._find(seen))

    def is_known_in(self, table: SentenceTable, seen: Seen) -> np.ndarray:
        """Whether each unit of `table` was seen. It has the same documents, but perhaps only their prose."""
        known = self.is_known(seen)
        if table.is_prose.all():
            return known[: len(table.spans)]
        return known[np.argsort(self._document_of, kind="stable")]

    @cached_property
    def _document_of(self) -> np.ndarray:
        others = list(map(len, self._table.other_spans))
        return np.append(self._table.document_of, np.repeat(np.arange(len(others)), others))

    def with_news(self, seen: Seen) -> set[str]:
        """The sources that have a sentence which was not seen."""
        numbers = np.unique(self._document_of[~self.is_known(seen)])
        return {self._table.documents[number].source for number in numbers.tolist()}

    def _find(self, seen: Seen) -> np.ndarray:
        names, locked = set(seen.names), set(seen.locked)
        is_whole = np.array(
            [
                each.lasting_name in names or self._locked.get(each.source) in locked
                for each in self._table.documents
            ],
            bool,
        )
        stored = np.frombuffer(base64.b64decode(seen.sentences), _DIGEST)
        known: np.ndarray = is_whole[self._document_of] | np.isin(self._digests, stored)
        return known

    @cached_property
    def _digests(self) -> np.ndarray:
        """A digest of each unit. Projects store these, so their form is fixed."""
        hashed = (
            hashlib.blake2s(each.encode(errors="replace"), digest_size=DIGEST_BYTES)
            for each in self._statements()
        )
        return np.frombuffer(b"".join(each.digest() for each in hashed), _DIGEST)

    def _statements(self) -> Iterator[str]:
        """The same words say something else under another heading, another lead-in or other heads."""
        items = self._table.list_items
        table = self._table
        for row, (number, span) in enumerate(zip(table.document_of.tolist(), table.spans, strict=True)):
            heading = table.documents[number].headings_at(span.start)[-1:]
            yield "\n".join(
                [*heading, *([items[row].lead_in] if row in items else ()), table.sentences.texts[row]]
            )
        for document, spans in zip(self._table.documents, self._table.other_spans, strict=True):
            for start, end, _ in spans:
                form = document.outline.rows.at(start)
                yield "\n".join([*((form.group, *form.heads) if form else ()), document.text[start:end]])

    @cached_property
    def _locked(self) -> dict[str, str]:
        """Locked documents' digests by source. Each takes in the file's bytes, so no guess can be tested."""
        of_file = cache(_file_digest)
        return {
            each.source: digest_of(of_file(each.path) + each.text) if of_file(each.path) else ""
            for each in self._table.documents
            if each.is_private
        }


def _file_digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
