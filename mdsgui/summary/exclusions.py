"""What belongs to the documents that the analyst unticked, none of which may reach a reader."""

import re
from collections.abc import Iterable, Sequence

from mdsgui.corpus.copies import Duplicates
from mdsgui.documents.document import Document, Skipped
from mdsgui.summary.run.keys import DocumentFinder
from mdsgui.summary.settings import Scope, Section, SentenceKey

_PART_OF_FILE = re.compile(r"/|#|, p\. ")  # an attachment or a sheet, a row or a message, some pages
_PHRASE_GAP = ", "


class Exclusions:
    """The documents that one scope excludes. `source in exclusions` tests a name."""

    def __init__(
        self, scope: Scope, documents: Sequence[Document], finder: DocumentFinder, duplicates: Duplicates
    ) -> None:
        self._scope = scope
        self._finder = finder
        unticked = finder.sources(scope.excluded_documents)
        copies = (copy for copy, original in duplicates.copies.items() if original in unticked)
        sources = unticked.union(copy for copy in copies if copy not in duplicates.extracts)
        self._excluded = [each for each in documents if each.source in sources]
        self._remaining = [each for each in documents if each.source not in sources]
        in_use = {each.path for each in self._remaining} if sources else set()
        whole_files = {each.path: each for each in self._excluded if each.path not in in_use}
        self._names = sources.union(
            (each.file_source for each in whole_files.values()),
            # A document that has moved, or is locked and was not opened this time, has only its old name.
            (key.source for key in scope.excluded_documents if key.source not in finder),
        )

    @classmethod
    def by_name(cls, scope: Scope) -> "Exclusions":
        """Exclusions that go by names alone, for use until the documents are read."""
        return cls(scope, (), DocumentFinder(()), Duplicates())

    def __contains__(self, source: object) -> bool:
        return source in self._names

    def holder(self, key: SentenceKey) -> str | None:
        """The excluded document that these words came from, also if it has moved."""
        if key.source in self:
            return key.source
        if key.source in self._finder and key.text in self._finder.document(key.source).text:
            return None
        return next((each.source for each in self._excluded if key.text in each.text), None)

    def unread(self, skipped: Iterable[Skipped]) -> list[Skipped]:
        """The skipped files, less the excluded documents and their pages and attachments."""

        def is_excluded(source: str) -> bool:
            holders = (source[: gap.start()] for gap in _PART_OF_FILE.finditer(source))
            return source in self or any(holder in self for holder in holders)

        return [file for file in skipped if not is_excluded(file.source)]

    def theme_label(self) -> str:
        theme = self._scope.theme
        if not theme or self._names.isdisjoint(theme.sources):
            return theme.label if theme else ""
        members = set(theme.sources)
        return _attested(theme.label, [each for each in self._remaining if each.source in members])

    def heading(self, section: Section) -> str:
        """The section's heading.

        If it came from the documents, it keeps only what the remaining ones have.
        """
        part, theme = self._scope.part, self._scope.theme
        if not (section.is_heading_quoted and self._names):
            return section.heading
        if part and part.headings[-1] == section.heading:
            return "" if part.source in self else section.heading
        if theme and theme.label == section.heading:
            return self.theme_label()
        return _attested(section.heading, self._remaining)


def _attested(label: str, documents: Sequence[Document]) -> str:
    """The label's phrases that stand in these documents."""

    def is_attested(phrase: str) -> bool:
        words = re.compile(rf"(?i)(?<!\w){re.escape(phrase)}(?!\w)")
        return any(words.search(each.title) or words.search(each.text) for each in documents)

    kept = _PHRASE_GAP.join(filter(is_attested, label.split(_PHRASE_GAP)))
    return kept[:1].upper() + kept[1:]
