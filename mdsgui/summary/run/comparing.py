"""The editions that a section compares, by its scope or by its question, and what it keeps of the changes."""

from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.answering.focus.changes import CHANGES_UNDERSTOOD, asks_what_changed, change_question, topic_of
from mdsgui.claims.changes.comparison import Comparison, EditionRelation
from mdsgui.claims.changes.headings import called, headings_for, headings_in, under
from mdsgui.claims.changes.numbering import without_number
from mdsgui.documents.document import Document
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Compared, Scope
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress


class ComparedEditions(NamedTuple):
    comparisons: list[Comparison]
    heading: str  # the heading that the changes were narrowed to
    topic: str  # the topic that the changes are yet to be narrowed to
    understood: tuple[str, ...]

    @property
    def verdict(self) -> str:
        """What a reader must know first, unless there are editions and they differ."""
        return " ".join(filter(None, map(self._verdict_on, self.comparisons)))

    def _verdict_on(self, comparison: Comparison) -> str:
        both = f"{comparison.old.source} and {comparison.new.source}"
        if comparison.relation is EditionRelation.UNRELATED:
            return f"{both} look unrelated: they have little text in common."
        if comparison.relation is EditionRelation.EQUAL:
            return f"{both} are equal: they have the same text, and nothing changed."
        return (
            "" if comparison.changes else f"Nothing changed under “{self.heading}” from {comparison.label}."
        )


def compared_editions(
    analysis: AnalysedCollection, scope: Scope, query: str, declined: Sequence[str], progress: Progress
) -> ComparedEditions | None:
    """The editions that the scope or the question compares, or None for an ordinary section."""
    understood = []
    if scope.compared:
        pairs = [_chosen(analysis, scope, scope.compared)]
        topic = topic_of(query, pairs[0]) if asks_what_changed(query) else query.strip()
    elif (
        asks_what_changed(query) and CHANGES_UNDERSTOOD not in declined and not (scope.part or scope.speaker)
    ):
        pairs, topic = change_question(query, analysis.editions(scope))
        understood.append(CHANGES_UNDERSTOOD)
    else:
        return None
    if not pairs:
        return None
    comparisons = [analysis.comparison(old.source, new.source, progress) for old, new in pairs]
    documents = [document for pair in pairs for document in pair]
    headings = []
    if scope.compared and scope.compared.heading.strip():
        headings = headings_for(scope.compared.heading, documents)
    elif (named := called(topic, headings_in(documents))) and _line(named[0]) not in declined:
        headings, topic = named, ""
        understood.append(_line(named[0]))
    if headings:
        comparisons = [under(comparison, headings) for comparison in comparisons]
    return ComparedEditions(
        comparisons, without_number(headings[0]) if headings else "", topic, tuple(understood)
    )


def _line(heading: str) -> str:
    return f"Heading: {without_number(heading)}"


def _chosen(analysis: AnalysedCollection, scope: Scope, compared: Compared) -> tuple[Document, Document]:
    documents = []
    for key in (compared.old, compared.new):
        sources = analysis.finder.find([key]).get(key, [])
        if not sources:
            raise MdsguiError(f"{key.source} has gone, so the two editions cannot be compared.")
        source = key.source if key.source in sources else sources[0]
        if source in analysis.exclusions(scope):
            raise MdsguiError("One of the two editions is unticked. Tick it to compare them.")
        documents.append(analysis.finder.document(source))
    return documents[0], documents[1]
