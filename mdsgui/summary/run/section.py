"""From a collection and settings to a summary. Each stage is recomputed only when its input changes."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from mdsgui.documents.document import Collection, Document, Span
from mdsgui.features.candidates import CandidatePool
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.mode import Mode
from mdsgui.features.query.relevance import QueryRelevance
from mdsgui.features.salience.regression import Salience, shipped_salience
from mdsgui.language.copies import Duplicates, find_duplicates, fingerprint_of
from mdsgui.language.index import Index
from mdsgui.language.parser_model import ParserUnavailable
from mdsgui.language.sentences import split_sentences
from mdsgui.summary.result import Summary
from mdsgui.summary.run.edits import AppliedEdits
from mdsgui.summary.run.keys import DocumentFinder
from mdsgui.summary.run.selection import choose
from mdsgui.summary.run.shortlist import worth_matching, worth_trimming
from mdsgui.summary.settings import DocumentKey, Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.trimming.trimmer import trim_sentences
from mdsgui.trimming.variant import Trim, Variant

Stage = TypeVar("Stage")


class Summarizer:
    """Holds the stages for one collection. Use it from one thread at a time."""

    def __init__(self, collection: Collection, progress: Progress = SILENT) -> None:
        self.collection = collection
        self.split: dict[str, tuple[Document, list[Span]]] = {}
        for document in collection.documents:
            progress.report("Finding sentences", len(self.split), len(collection.documents))
            self.split[document.source] = document, split_sentences(document)
        self.finder = DocumentFinder(collection.documents)
        self._fingerprints = {source: fingerprint_of(*entry) for source, entry in self.split.items()}
        self._stages: dict[str, tuple[tuple[object, ...], Any]] = {}
        self._variants: dict[tuple[str, Trim], list[Variant]] = {}

    def summarize(self, settings: Settings, progress: Progress = SILENT, hurry: bool = False) -> Summary:
        """With `hurry`, A* gets a small budget, for a summary that follows a moving slider."""
        matrix, applied_edits, notices = self.prepare(settings, progress)
        choice = choose(matrix, settings, applied_edits, progress, hurry)
        return Summary(self.collection, self.split, settings, matrix, applied_edits, choice, notices)

    def prepare(
        self, settings: Settings, progress: Progress = SILENT
    ) -> tuple[FeatureMatrix, AppliedEdits, list[str]]:
        """All that does not depend on the weights."""
        settings.check()
        keys = settings.excluded_documents
        model = settings.model
        mode = settings.active_mode
        found = self._stage("found", (keys,), lambda: self.finder.find(keys))
        excluded = {source: self.split[source][0] for sources in found.values() for source in sources}
        duplicates = self.duplicates(settings.counted_separately, settings.counted_once, progress)
        index = self.index(frozenset(excluded), duplicates, progress)
        applied_edits = AppliedEdits.resolve(settings, index, found, excluded)
        relevance = self._stage(
            "focus", (index, settings.query), lambda: QueryRelevance(index, settings.query)
        )
        coefficients = model.salience or shipped_salience()
        salience = self._stage(
            "salience",
            (relevance, coefficients, settings.words),
            lambda: Salience(relevance, coefficients, settings.words, progress),
        )
        wordings = {sentence: edit.wording for sentence, edit in applied_edits.edits.items() if edit.wording}
        notices = [relevance.mismatch] if relevance.mismatch else []
        if mode != settings.mode:
            notices.append(
                f"The model {model.name} has weights for {mode.label} only, so that mode was used."
            )

        def pool_for(trim: Trim, patterns: bool) -> CandidatePool:
            variants = self._stage(
                "variants",
                (salience, trim),
                lambda: self._trim_shortlist(relevance, salience, settings, trim, progress),
            )
            own = {
                sentence: [*variants.get(sentence, ()), wording]
                for sentence, wording in wordings.items()
                if wording.trims and all(wording.text != known.text for known in variants.get(sentence, ()))
            }

            def build() -> CandidatePool:
                offered = variants | own
                kind = model.object_type
                texts = worth_matching(relevance, salience, offered) if patterns else []
                scores = kind.pattern_scores(texts, progress) if kind else []
                return CandidatePool(
                    relevance, salience, offered, kind, dict(zip(texts, scores, strict=True))
                )

            return self._stage("pool", (salience, trim, own, model.object_type, patterns), build)

        try:
            pool = pool_for(settings.trim, patterns=mode is Mode.ASTAR and model.object_type is not None)
        except ParserUnavailable as error:
            pool = pool_for(Trim.NONE, patterns=False)
            notices.append(f"Sentences are quoted untrimmed. {error}")
        return (
            self._stage(f"matrix {mode}", (pool,), lambda: FeatureMatrix(pool, mode)),
            applied_edits,
            notices,
        )

    def duplicates(
        self,
        separately: tuple[DocumentKey, ...] = (),
        once: tuple[DocumentKey, ...] = (),
        progress: Progress = SILENT,
    ) -> Duplicates:
        def build() -> Duplicates:
            overruled = self.finder.sources(separately), self.finder.sources(once)
            return find_duplicates(self.collection.documents, self._fingerprints, *overruled, progress)

        return self._stage("kinship", (separately, once), build)

    def index(
        self,
        excluded: frozenset[str] = frozenset(),
        duplicates: Duplicates | None = None,
        progress: Progress = SILENT,
    ) -> Index:
        duplicates = duplicates or self.duplicates(progress=progress)

        def build() -> Index:
            left_out = duplicates.left_out(excluded)
            included = [entry for source, entry in self.split.items() if source not in left_out]
            index = Index(included, duplicates, self._fingerprints, progress)
            if not index.term_count:
                raise MdsguiError(self._why_empty(bool(index.documents)))
            return index

        return self._stage("index", (excluded, duplicates), build)

    def trimmed(self, texts: Sequence[str], level: Trim, progress: Progress = SILENT) -> list[list[Variant]]:
        new = [text for text in dict.fromkeys(texts) if (text, level) not in self._variants]
        if new:
            found = trim_sentences(new, level, progress)
            self._variants |= {(text, level): variants for text, variants in zip(new, found, strict=True)}
        return [self._variants[text, level] for text in texts]

    def _trim_shortlist(
        self,
        relevance: QueryRelevance,
        salience: Salience,
        settings: Settings,
        level: Trim,
        progress: Progress,
    ) -> dict[int, list[Variant]]:
        if level is Trim.NONE:
            return {}
        shortlist = worth_trimming(relevance, salience, settings.words)
        texts = [relevance.index.sentences.texts[sentence] for sentence in shortlist]
        return dict(zip(shortlist, self.trimmed(texts, level, progress), strict=True))

    def _stage(self, name: str, inputs: tuple[object, ...], build: Callable[[], Stage]) -> Stage:
        if name not in self._stages or self._stages[name][0] != inputs:
            self._stages.pop(name, None)  # free the old one first
            self._stages[name] = inputs, build()
        return self._stages[name][1]

    def _why_empty(self, any_included: bool) -> str:
        skipped = self.collection.skipped
        if any_included:
            return "The documents hold no body text, only headings, tables or the like."
        if self.collection.documents:
            return "Every document is excluded. Include at least one."
        if not skipped:
            return "No documents were found: the folder is empty."
        causes = "; ".join(f"{file.source}: {file.reason.rstrip('.')}" for file in skipped[:3])
        return f"No document could be read ({causes}{'; …' if len(skipped) > 3 else ''})."
