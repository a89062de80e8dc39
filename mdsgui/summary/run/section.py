"""One section's way to a summary. A stage is redone only when its input changes."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from mdsgui.answering.reading import Evidence
from mdsgui.claims.changes.change import Change
from mdsgui.claims.counterparts import Counterparts
from mdsgui.claims.familiar import Known, Repeats
from mdsgui.claims.sequels import Sequels
from mdsgui.claims.sources import SourceComparer
from mdsgui.corpus.antecedents import Antecedents
from mdsgui.corpus.clusters import clusters
from mdsgui.corpus.index import Index
from mdsgui.features.candidates import CandidatePool, promise_of
from mdsgui.features.matrix import FeatureMatrix
from mdsgui.features.revisions import Revisions
from mdsgui.features.salience.regression import Salience, shipped_salience
from mdsgui.features.taste import Liking
from mdsgui.language.languages import language
from mdsgui.models.parser_model import ParserUnavailable
from mdsgui.search.problem import NODE_BUDGET
from mdsgui.summary.result import Summary
from mdsgui.summary.run.aiming import Aim, Aiming
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.context import Context
from mdsgui.summary.run.edits import apply_edits
from mdsgui.summary.run.inquiry import Inquiry, reply_on_changes
from mdsgui.summary.run.posing import Met, Preparation
from mdsgui.summary.run.selection import Selection
from mdsgui.summary.run.shortlist import worth_matching, worth_tidying, worth_trimming
from mdsgui.summary.selectors import selector_for
from mdsgui.summary.selectors.kept import KeptSelector
from mdsgui.summary.settings import Scope, SentenceKey, Settings
from mdsgui.support.arrays import top_ranked
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.stages import Stages
from mdsgui.support.wording import counted
from mdsgui.trimming.disfluency import without_disfluencies
from mdsgui.trimming.variant import Trim, Variant

_HURRIED_BUDGET = 100_000  # nodes: about 10 ms
_LOOKED_AHEAD = 40  # sentences; it doubles with each search that chose a known one


class SectionRun:
    """Each section has its own, so that they do not evict each other's stages."""

    def __init__(self, analysis: AnalysedCollection, known: Index | None = None) -> None:
        """`known` are documents from outside the collection, whose statements are not to be repeated."""
        self._known = known
        self.analysis = analysis
        self._stages = Stages()
        self._aiming = Aiming(analysis)
        self._inquiry = Inquiry()

    def summarize(
        self,
        settings: Settings,
        progress: Progress = SILENT,
        *,
        already_said: Sequence[SentenceKey] = (),
        hurry: bool = False,
        wait: bool = True,
    ) -> Summary:
        """`already_said` are sentences not to repeat. `hurry` is for a first glance and a moving slider.

        Without `wait`, whatever is not embedded or loaded yet is done without, and the answer is provisional.
        """
        preparation = self.prepare(settings, progress, wait, hurry)
        selector = KeptSelector() if settings.section.kept else selector_for(settings.method.active_mode)
        budget = _HURRIED_BUDGET if hurry else NODE_BUDGET
        index = preparation.matrix.pool.index
        known = self._known_to(index, settings.scope)
        select = partial(selector.select, preparation, settings, budget=budget, progress=progress)
        met = Met(preparation.repeats.of((key.source, key.text) for key in already_said), {})
        selection = _only_new(select, met, known, progress) if known else select(met)
        comparer = self._stages.get("comparer", (index,), lambda: SourceComparer(index))
        return Summary(
            self._aiming.aim(settings.scope, settings.section, progress).analysis,
            selection,
            selector.explain(selection),
            comparer,
            already_said,
        )

    def changes_on_subject(self, settings: Settings, progress: Progress = SILENT) -> set[Change]:
        """The changes that are near the question in meaning, or have one of its words."""
        pool = self.prepare(settings, progress).matrix.pool
        relevance = pool.relevance
        has_word = pool.index.sentences.terms.total(relevance.is_query) > 0
        near = np.flatnonzero(has_word | (relevance.active and relevance.is_on_subject)).tolist()
        return set(map(pool.revisions.change, near)) if pool.revisions else set()

    def _known_to(self, index: Index, scope: Scope) -> Known | None:
        if self._known is None and not scope.known:
            return None
        return self._stages.get(
            "known",
            (index,),
            lambda: Known(self._own_known(index, scope) if self._known is None else self._known, index),
        )

    def _own_known(self, index: Index, scope: Scope) -> Index:
        analysis = self.analysis if index.is_prose.all() else self.analysis.with_units()
        return analysis.known(scope.known)

    def prepare(
        self, settings: Settings, progress: Progress = SILENT, wait: bool = True, hurry: bool = False
    ) -> Preparation:
        """Work out all that does not depend on the weights."""
        stage = self._stages.get
        scope, method, section = settings.scope, settings.method, settings.section
        section.check()
        aim = self._aiming.aim(scope, section, progress)
        index, left_out = self._index(aim, settings, progress)
        edits = apply_edits(settings, index, self.analysis)
        relevance, basis = self._inquiry.relevance(aim, index, section, progress, wait)
        found = aim.editions
        revisions = (
            stage("revisions", (index,), lambda: Revisions(index, found.comparisons)) if found else None
        )
        evidence: Sequence[Evidence] = ()
        if found:
            reply = reply_on_changes(relevance, found.verdict)
        else:
            evidence, basis = self._inquiry.evidence(relevance, basis, progress, wait=wait, hurry=hurry)
            reply = self._inquiry.reply(relevance, evidence, edits.excluded)
        # An answer that is about to be read closely goes by its chances, and needs no salience or parse yet.
        is_glance = basis.is_hurried and method.answers_questions and reply.is_only_findings
        coefficients = {} if is_glance else method.model.salience or shipped_salience()
        is_general = method.keeps_context and not (relevance.active or found)
        with ThreadPoolExecutor(1, "themes") as beside:  # both spend their time outside the interpreter
            themes = beside.submit(stage, "themes", (index,), lambda: clusters(index)) if is_general else None
            salience = stage(
                "salience",
                (relevance, coefficients, section.words),
                lambda: Salience(relevance, coefficients, section.words, progress, revisions),
            )
        taste = method.model.taste
        liking = stage(
            "liking",
            (index, taste, section.words),
            lambda: Liking(index, taste, section.words) if taste else None,
        )
        promise = partial(promise_of, relevance, salience, liking)
        mode = method.active_mode
        notices = []
        if relevance.active and relevance.by_meaning and not method.answers_questions:
            notices.append(
                f"The model {method.model.name} has no weight on answering, so it goes by words alone."
            )
        if mode != method.mode:
            notices.append(
                f"The model {method.model.name} has weights for {mode.label} only, so that mode was used."
            )

        quotable = range(len(index)) if found else edits.by_sentence
        rows = [sentence for sentence in quotable if index.is_row[sentence]]

        def pool_for(trim: Trim, patterns: bool) -> CandidatePool:
            trimmed = stage(
                "variants",
                (salience, liking, trim),
                lambda: self._trim_shortlist(index, promise(), section.words, trim, progress),
            )
            variants = _with_wordings(trimmed, edits.wordings)
            object_type = method.model.object_type

            def build() -> CandidatePool:
                texts = worth_matching(index, promise(), variants) if patterns else []
                scores = object_type.pattern_scores(texts, progress) if object_type else []
                by_text = dict(zip(texts, scores, strict=True))
                return CandidatePool(
                    relevance, evidence, salience, variants, object_type, by_text, rows, liking, revisions
                )

            return stage("pool", (salience, liking, evidence, variants, object_type, patterns, rows), build)

        try:
            pool = pool_for(
                Trim.NONE if found or is_glance else method.trim,  # a trim might cut the words that changed
                patterns=mode.has_object_type and method.model.object_type is not None,
            )
        except ParserUnavailable as error:
            pool = pool_for(Trim.NONE, patterns=False)
            notices.append(f"Sentences are quoted untrimmed. {error}")
            basis = basis._replace(lacks_a_model=True)
        matrix = stage(f"matrix {mode}", (pool,), lambda: FeatureMatrix(pool, mode))
        antecedents = stage("antecedents", (index,), lambda: Antecedents(index, has_gaps=bool(found)))
        context = stage("context", (pool, edits.by_sentence), lambda: Context(pool, antecedents, edits))
        counterparts = stage("counterparts", (index,), lambda: Counterparts(index))
        repeats = stage("repeats", (index,), lambda: Repeats(index))
        caveats = [basis.caveat, self.analysis.undated_notice(scope), left_out]
        basis = basis._replace(caveat=" ".join(filter(None, caveats)))
        sequels = stage("sequels", (index,), lambda: Sequels(index))
        return Preparation(
            matrix,
            edits,
            aim.focus,
            reply,
            basis,
            tuple(notices),
            context,
            counterparts,
            sequels,
            repeats,
            themes.result() if themes else [],
        )

    def _index(self, aim: Aim, settings: Settings, progress: Progress) -> tuple[Index, str]:
        """The index, and a caveat if it keeps to one language, since word counts compare only within one."""
        analysis, scope, *_ = aim
        whole = self._stages.get("index", (scope, analysis), lambda: analysis.index(scope, progress))
        if settings.section.query.strip() or scope.language or len(whole.words_by_language) < 2:
            return whole, ""
        [(main, _)] = whole.words_by_language.most_common(1)
        index = self._stages.get(
            "main language", (whole,), lambda: analysis.index(scope.changed(language=main), progress)
        )
        others = counted(len(whole.documents) - len(index.documents), "document")
        return (
            index,
            f"The summary keeps to {language(main).name}, and leaves out {others} in other languages.",
        )

    def _trim_shortlist(
        self, index: Index, promise: np.ndarray, words: int, level: Trim, progress: Progress
    ) -> dict[int, list[Variant]]:
        if level is Trim.NONE:
            return {}
        texts = index.sentences.texts
        spoken = worth_tidying(index, promise)
        tidied = {each: [tidy] for each in spoken if (tidy := without_disfluencies(texts[each]))}
        fluent = [each for each in worth_trimming(index, promise, words) if each not in tidied]
        trimmed = self.analysis.trimmed([texts[each] for each in fluent], level, progress)
        return tidied | dict(zip(fluent, trimmed, strict=True))


def _only_new(select: Callable[[Met], Selection], met: Met, known: Known, progress: Progress) -> Selection:
    """Only the sentences that the search might take are looked up in the known documents."""
    count = _LOOKED_AHEAD
    while True:
        selection = select(met)
        sentence = selection.matrix.pool.sentence
        found = known.among(sentence[list(selection.chosen)].tolist(), progress)
        if found.keys() <= met.known.keys():
            return selection
        free = selection.problem.open_candidates
        likely = sentence[free[top_ranked(selection.posed.own_merits[free], count)]].tolist()
        met = Met(met.quoted, {**met.known, **found, **known.among(likely, progress)})
        count *= 2


def _with_wordings(
    variants: dict[int, list[Variant]], wordings: Mapping[int, Variant]
) -> dict[int, list[Variant]]:
    """A trim that the analyst chose is a candidate, whatever the present trim level would offer."""
    return variants | {
        sentence: [*variants.get(sentence, ()), wording]
        for sentence, wording in wordings.items()
        if wording.trims and all(wording.text != known.text for known in variants.get(sentence, ()))
    }
