"""A collection with all that is worked out from its text alone. Every section's run shares one."""

import copy
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mdsgui.claims.changes.comparison import Comparison, compare
from mdsgui.claims.changes.editions import find_editions
from mdsgui.corpus.copies import Duplicates, find_duplicates
from mdsgui.corpus.embeddings import Coverage, Embeddings
from mdsgui.corpus.identity.naming import Corrections, identified
from mdsgui.corpus.index import Index
from mdsgui.corpus.sentence_table import SentenceTable
from mdsgui.documents.document import Collection, Document, Span
from mdsgui.documents.parts import only_spoken_by, only_under
from mdsgui.models.encoders import load_embedder, load_encoders
from mdsgui.summary.exclusions import Exclusions
from mdsgui.summary.explain.lines import Lines
from mdsgui.summary.run.keys import DocumentFinder
from mdsgui.summary.run.narrowing import admitted, undated_notice
from mdsgui.summary.run.recognising import Recogniser
from mdsgui.summary.settings import Correction, Scope, Seen
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.stages import RecentResults, Stages
from mdsgui.trimming.variant import Trim, Variant

_MOST_CAUSES = 3  # how many unread files a message of one line names
_MOST_COMPARISONS = 32
_ALL_EXCLUDED = "Every document is excluded. Include at least one."


class AnalysedCollection:
    """Call it from one thread at a time. Its public attributes never change, and any thread may read them."""

    def __init__(
        self,
        collection: Collection,
        progress: Progress = SILENT,
        corrections: Sequence[Correction] = (),
        whole: "AnalysedCollection | None" = None,
    ) -> None:
        """`whole` is the analysis that this one is an excerpt of, if any."""
        self._whole = whole
        self.is_excerpt = whole is not None
        self.collection = collection = (
            collection if whole else identified(collection, _by_source(corrections, collection))
        )
        self.finder = DocumentFinder(collection.documents)
        self._table = SentenceTable(collection.documents, progress)
        self.split: dict[str, tuple[Document, Sequence[Span]]] = {
            document.source: (document, spans)
            for document, spans in zip(collection.documents, self._table.all_spans, strict=True)
        }
        self._fingerprints = dict(zip(self.split, self._table.fingerprints, strict=True))
        self.recogniser = Recogniser(self._table)
        self._variants: dict[tuple[str, Trim], list[Variant]] = {}
        self._duplicate_stages = Stages()
        self._comparisons = RecentResults[Comparison](_MOST_COMPARISONS)
        self._twin: AnalysedCollection | None = None
        self._has_units = False
        self._begin()

    @property
    def whole(self) -> "AnalysedCollection":
        return self._whole or self  # not stored, since an object that holds itself is freed late

    def _begin(self) -> None:
        self._stages = Stages()
        self._embeddings: dict[Coverage, Embeddings] = {}

    def with_units(self, progress: Progress = SILENT) -> "AnalysedCollection":
        """This analysis with rows and other units among its sentences. Only a question or a pin needs it."""
        if not (self._twin or self._has_units):
            if any(self._table.other_spans):
                twin = copy.copy(self)
                twin._become_twin(SentenceTable(self.collection.documents, progress, self._table))  # noqa: SLF001
                self._twin = twin
            else:
                self._has_units = True
        return self._twin or self

    def _become_twin(self, table: SentenceTable) -> None:
        self._table = table
        self._has_units = True
        vars(self).pop("lines", None)
        self._begin()

    def has_as_prose(self, text: str) -> bool:
        return bool(len(self._table.places_of(text)))

    @cached_property
    def lines(self) -> Lines:
        return Lines(self._table)

    def index(self, scope: Scope | None = None, progress: Progress = SILENT) -> Index:
        wanted = scope or Scope()
        return self._stages.get("index", (wanted,), lambda: self._masked(wanted, progress))

    def excerpt(self, scope: Scope, progress: Progress = SILENT) -> "AnalysedCollection":
        """Analyse only a part, or a speaker's words. A mask would keep whole documents' statistics."""
        if part := scope.part:
            if part.source in self.exclusions(scope):
                raise MdsguiError(_ALL_EXCLUDED)
            whole = self.split.get(part.source)
            if not (whole and (document := only_under(whole[0], part.headings))):
                raise MdsguiError(f"{part.source} has no text under the heading “{part.headings[-1]}”.")
            documents = [document]
        else:
            documents = [
                only_spoken_by(each, scope.speaker) for each in self.index(scope, progress).documents
            ]
        return self.of_only(documents, progress)

    def of_only(self, documents: Sequence[Document], progress: Progress) -> "AnalysedCollection":
        """Analyse an excerpt. `documents` are this collection's own, each with some of its blocks."""
        return AnalysedCollection(
            Collection(tuple(documents), self.collection.skipped), progress, whole=self.whole
        )

    def in_use(self, scope: Scope) -> list[Document]:
        """The documents that are ticked and within the scope. Copies count, since a question may name one."""
        documents = self._with_news(scope)
        wanted = admitted(documents, scope) - self.finder.sources(scope.excluded_documents)
        return [each for each in documents if each.source in wanted]

    def editions(self, scope: Scope) -> list[list[Document]]:
        """Each series of the documents in use, oldest first. A whole copy is no edition."""
        duplicates = self._duplicates(scope, SILENT)
        copies = {copy for copy in duplicates.copies if copy not in duplicates.extracts}
        documents = [each for each in self.in_use(scope) if each.source not in copies]
        return find_editions(documents, self._fingerprints)

    def comparison(self, old: str, new: str, progress: Progress = SILENT) -> Comparison:
        return self._comparisons.get((old, new), lambda: compare(self.split[old], self.split[new], progress))

    def known(self, seen: Seen) -> Index:
        """The sentences that were seen, wherever they now stand."""
        is_known = self.recogniser.is_known_in(self._table, seen)
        has_any = np.bincount(self._table.document_of[is_known], minlength=len(self.split)) > 0
        return Index(self._table, has_any, Duplicates(), only=is_known)

    def exclusions(self, scope: Scope) -> Exclusions:
        if self._whole:
            return self._whole.exclusions(scope)
        duplicates = self._duplicates(scope, SILENT) if scope.excluded_documents else Duplicates()
        return Exclusions(scope, self.collection.documents, self.finder, duplicates)

    def undated_notice(self, scope: Scope) -> str:
        if not (scope.since or scope.until):
            return ""
        exclusions = self.exclusions(scope)
        return undated_notice(
            [each for each in self._with_news(scope) if each.source not in exclusions], scope
        )

    def is_embedded(self, coverages: Sequence[Coverage]) -> bool:
        return all(coverage in self._embeddings for coverage in coverages)

    def embeddings(self, coverages: Sequence[Coverage], progress: Progress = SILENT) -> list[Embeddings]:
        """Embed the sentences, slowly the first time. This method alone may run beside the others."""
        for coverage in coverages:
            if coverage not in self._embeddings:
                # The question needs the models, even if every vector is cached.
                if coverage is Coverage.ENGLISH:
                    load_encoders(progress)
                load_embedder(progress, coverage.model)
                self._embeddings[coverage] = Embeddings(self._table, coverage, progress)
        return [self._embeddings[coverage] for coverage in coverages]

    def trimmed(self, texts: Sequence[str], level: Trim, progress: Progress = SILENT) -> list[list[Variant]]:
        """Each text is parsed once, whichever section asks."""
        new = [text for text in dict.fromkeys(texts) if (text, level) not in self._variants]
        if new:
            from mdsgui.trimming.trimmer import trim_sentences  # its rules take a while to compile

            found = trim_sentences(new, level, progress)
            self._variants |= {(text, level): variants for text, variants in zip(new, found, strict=True)}
        return [self._variants[text, level] for text in texts]

    def _masked(self, scope: Scope, progress: Progress) -> Index:
        duplicates = self._duplicates(scope, progress)
        excluded = self.finder.sources(scope.excluded_documents)
        documents = self.collection.documents
        with_news = self._with_news(scope)
        wanted = admitted(with_news, scope)
        if documents and not wanted:
            cause = "No document is within the dates or the scope." if with_news else "There is no new text."
            raise MdsguiError(f"{cause} {self.undated_notice(scope)}".strip())
        absent = {each.source for each in with_news} - wanted - excluded
        left_out = duplicates.left_out(excluded) - duplicates.stand_ins(wanted - excluded, absent)
        in_scope = np.array([source in wanted and source not in left_out for source in self.split], bool)
        index = Index(self._table, in_scope, duplicates)
        if not len(index.sentences.tokens.values):
            raise MdsguiError(self._why_empty(scope, bool(index.documents)))
        return index

    def _with_news(self, scope: Scope) -> Sequence[Document]:
        """The documents that have new text.

        Each stays whole, since a new sentence may lean on a known one.
        """
        if not scope.known:
            return self.collection.documents
        sources = self.recogniser.with_news(scope.known)
        return [each for each in self.collection.documents if each.source in sources]

    def _duplicates(self, scope: Scope, progress: Progress) -> Duplicates:
        overruled = self.finder.sources(scope.counted_separately), self.finder.sources(scope.counted_once)
        return self._duplicate_stages.get(
            "duplicates",
            overruled,
            lambda: find_duplicates(self.collection.documents, self._fingerprints, *overruled, progress),
        )

    def _why_empty(self, scope: Scope, any_included: bool) -> str:
        skipped = self.exclusions(scope).unread(self.collection.skipped)
        if any_included:
            return "The documents hold no body text, only tables or the like. Ask a question to search those."
        if self.collection.documents or (self.collection.skipped and not skipped):
            return _ALL_EXCLUDED
        if not skipped:
            return "No documents were found: the folder is empty."
        causes = [f"{file.source}: {file.reason.rstrip('.')}" for file in skipped[:_MOST_CAUSES]]
        if len(skipped) > _MOST_CAUSES:
            causes.append("…")
        return f"No document could be read ({'; '.join(causes)})."


def _by_source(corrections: Sequence[Correction], collection: Collection) -> Corrections:
    """The corrections by present source. Each follows its document to a new name."""
    found = (
        DocumentFinder(collection.documents).find(each.document for each in corrections)
        if corrections
        else {}
    )
    return {
        source: each.model_dump(exclude={"document"}, exclude_none=True)
        for each in corrections
        for source in found.get(each.document, ())
    }
