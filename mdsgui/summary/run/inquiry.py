"""A section's question, taken as far as the models at hand and the time allow."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from mdsgui.answering.answer import Answer, Verdict, answer_from
from mdsgui.answering.asking import ask
from mdsgui.answering.caveats import caveat_for, missing_words, quoted_list
from mdsgui.answering.fit import Depth, shipped_fits
from mdsgui.answering.meaning import Meaning
from mdsgui.answering.question import Question
from mdsgui.answering.reading import Evidence, read, unread
from mdsgui.answering.retrieval import nearest_groups, retrieve
from mdsgui.corpus.embeddings import Coverage, coverages_for
from mdsgui.corpus.index import Index
from mdsgui.features.relevance import Relevance
from mdsgui.models.encoders import MeaningUnavailable
from mdsgui.models.readers import load_readers, readers_are_loaded
from mdsgui.summary.run.aiming import Aim
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Section
from mdsgui.support.progress import Progress
from mdsgui.support.stages import Stages

_SHORTEST_LINE = 6  # words; no more documents are asked in turn than could have one
_FOREIGN_BY_WORDS = "An answer in the documents that are not in English may have been missed."
BY_WORDS = "The question was matched by its words alone, so an answer in other words may have been missed."
UNREAD = "The best passages were ranked but not read closely, so this answer is less sure."
PROVISIONAL = (
    "This answer is provisional: it goes by the question's words until the documents are read for meaning."
)
NOT_READ_YET = "This answer is provisional until the best passages have been read closely."
_NO_ONE_SENTENCE = (
    "No one sentence clearly answers. This is a summary of what the documents say on the subject."
)


class Models(Enum):
    READERS = "the reader and the judge"


Prerequisite = Coverage | Models


def has_all(analysis: AnalysedCollection, wanted: tuple[Prerequisite, ...]) -> bool:
    coverages = [each for each in wanted if isinstance(each, Coverage)]
    is_embedded = not coverages or analysis.with_units().is_embedded(coverages)
    return is_embedded and (Models.READERS not in wanted or readers_are_loaded())


def obtain(analysis: AnalysedCollection, wanted: tuple[Prerequisite, ...], progress: Progress) -> None:
    """Embed and load what is wanted. This is slow, and may run beside a section's run on another thread."""
    analysis.with_units(progress).embeddings(
        [each for each in wanted if isinstance(each, Coverage)], progress
    )
    if Models.READERS in wanted:
        load_readers(progress)


class Basis(NamedTuple):
    """Why a question was not taken all the way, if it was not."""

    caveat: str = ""
    remedy: str = ""
    awaited: tuple[Prerequisite, ...] = ()
    lacks_a_model: bool = False
    is_hurried: bool = False  # it lacks only the time to read


@dataclass(frozen=True)
class Reply:
    """What the search and the reader are told of the question."""

    answer: Answer  # without findings if the choice is left to salience
    verdict: Verdict | None
    caveat: str = ""
    is_account: bool = False  # the findings only open it, and it goes on to its full length
    is_general: bool = False  # nothing matches the question, so the quotes are beside it

    @property
    def is_only_findings(self) -> bool:
        return bool(self.answer.parts) and not self.is_account


class Inquiry:
    """Each step is redone only when its input changes, so a slider runs no model."""

    def __init__(self) -> None:
        self._stages = Stages()

    def relevance(
        self, aim: Aim, index: Index, section: Section, progress: Progress, wait: bool
    ) -> tuple[Relevance, Basis]:
        focus, declined = aim.focus, section.declined
        question = self._stages.get(
            "question", (index, focus.text, declined), lambda: Question.put_to(index, focus.text, declined)
        )
        meaning, basis = self._meaning(aim.analysis, index, question, progress, wait)
        most = min(len(focus.groups), max(1, section.words // _SHORTEST_LINE))

        def retrieved() -> Relevance:
            asked = replace(focus, groups=nearest_groups(index, focus.groups, most, question, meaning))
            parts = ask(index, question, asked) if question.is_specific else []
            retrievals = [retrieve(index, each, meaning, progress) for each in parts]
            return Relevance(index, question, retrievals, by_meaning=meaning is not None)

        return self._stages.get("relevance", (question, focus, most, index, meaning), retrieved), basis

    def evidence(
        self, relevance: Relevance, basis: Basis, progress: Progress, *, wait: bool, hurry: bool
    ) -> tuple[list[Evidence], Basis]:
        """An account of a subject has no one answer, so nothing is read closely for it."""
        retrievals = relevance.retrievals
        can_be_read = any(each.depth is Depth.RANKED for part in retrievals for each in part.shortlists)
        if can_be_read and not relevance.is_broad:
            if not (wait or readers_are_loaded()):
                basis = basis._replace(caveat=NOT_READ_YET, awaited=(Models.READERS,))
            elif hurry and not self._stages.has("read", (relevance,)):
                basis = basis._replace(caveat=NOT_READ_YET, is_hurried=True)
            else:
                try:
                    return self._stages.get(
                        "read",
                        (relevance,),
                        lambda: [
                            read(relevance.index, each, shipped_fits(), progress) for each in retrievals
                        ],
                    ), basis
                except MeaningUnavailable as error:
                    basis = Basis(f"{UNREAD} {basis.caveat}".strip(), str(error), lacks_a_model=True)
        return self._stages.get("unread", (relevance,), lambda: list(map(unread, retrievals))), basis

    def reply(self, relevance: Relevance, evidence: Sequence[Evidence], excluded: Container[int]) -> Reply:
        return self._stages.get(
            "reply", (relevance, evidence, excluded), lambda: _reply(relevance, evidence, excluded)
        )

    def _meaning(
        self, analysis: AnalysedCollection, index: Index, question: Question, progress: Progress, wait: bool
    ) -> tuple[Meaning | None, Basis]:
        if not question.is_specific:
            return None, Basis()
        coverages = coverages_for(question.language.code, index.words_by_language)
        if not (wait or analysis.whole.with_units().is_embedded(coverages)):
            return None, Basis(PROVISIONAL, awaited=coverages)
        basis = Basis()
        try:
            embeddings = analysis.embeddings(coverages, progress)
        except MeaningUnavailable as error:
            if len(coverages) == 1 or not analysis.is_embedded(coverages[:1]):
                return None, Basis(BY_WORDS, remedy=str(error), lacks_a_model=True)
            coverages = coverages[:1]
            embeddings = analysis.embeddings(coverages)
            basis = Basis(_FOREIGN_BY_WORDS, remedy=str(error), lacks_a_model=True)
        return self._stages.get("meaning", (index, coverages), lambda: Meaning(index, embeddings)), basis


def reply_on_changes(relevance: Relevance, verdict: str) -> Reply:
    """The reply for a summary of changes. A question only narrows them, since no one change answers it."""
    question = relevance.question
    missing = missing_words(relevance.index, question, names_only=False) if question.is_specific else []
    if missing and not relevance.is_query.any():
        caveat = f"No change has {quoted_list(missing)}. These may not be about it."
        return Reply(Answer(), Verdict.DOUBTFUL, f"{verdict} {caveat}".strip())
    return Reply(Answer(), Verdict.FOUND, verdict)


def _reply(relevance: Relevance, evidence: Sequence[Evidence], excluded: Container[int]) -> Reply:
    index, question = relevance.index, relevance.question
    if not question.text or question.asks_for_whole:
        return Reply(Answer(), Verdict.FOUND if question.text else None)
    if not relevance.active:
        missing = missing_words(index, question, names_only=False)
        cause = f"no sentence has {quoted_list(missing)}" if missing else "it has only very common words"
        caveat = f"The query matches nothing ({cause}), so this is a general summary."
        return Reply(Answer(), None if question.is_specific else Verdict.NONE, caveat, is_general=True)
    if relevance.wants_all_said and not missing_words(index, question, names_only=True):
        return Reply(Answer(), Verdict.FOUND)
    answer = answer_from(index, evidence, shipped_fits(), excluded)
    if answer.is_of_each or (answer.is_unclear and answer.unmet):
        return Reply(answer, answer.verdict, caveat_for(answer, ()))
    if relevance.is_folder_on_it and not relevance.is_broad:
        if not answer.is_unclear:
            return Reply(answer, answer.verdict, caveat_for(answer, ()), is_account=True)
        if not missing_words(index, question, names_only=True):
            return Reply(Answer(), Verdict.DOUBTFUL, _NO_ONE_SENTENCE)
    if answer.verdict in (None, Verdict.FOUND):
        return Reply(Answer() if relevance.is_broad else answer, answer.verdict)
    missing = missing_words(index, question, names_only=answer.verdict is not Verdict.NONE)
    if relevance.is_broad and relevance.is_topic_unspoken:
        return Reply(answer, answer.verdict, caveat_for(answer, missing))
    if relevance.is_broad and not missing:  # its subject comes up, and an account need not cover all of it
        return Reply(Answer(), Verdict.FOUND)
    if relevance.is_broad and answer.verdict is not Verdict.NONE:
        return Reply(Answer(), Verdict.DOUBTFUL, f"No document has {quoted_list(missing)}.")
    return Reply(answer, answer.verdict, caveat_for(answer, missing))
