"""A grid's rows: the documents in scope, in groups, and then the files that gave no text."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.answering.focus.each import grouped
from mdsgui.documents.cleaning import digest_of
from mdsgui.documents.document import Document
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Scope
from mdsgui.support.grouping import Grouping


class GridRow(NamedTuple):
    label: str
    sources: tuple[str, ...]
    content: str  # a digest of all that its answers depend on, so that they outlast a new reading
    problem: str = ""  # why no question can be put to the row


def of_whole_documents(scope: Scope) -> Scope:
    """The scope without a heading, speaker or comparison, since a grid asks whole documents."""
    return scope.changed(part=None, speaker="", compared=None)


def rows_of(analysis: AnalysedCollection, scope: Scope, by: Grouping) -> list[GridRow]:
    exclusions = analysis.exclusions(scope)
    documents = [each for each in analysis.in_use(of_whole_documents(scope)) if each.source not in exclusions]
    rows = [
        GridRow(label, sources, _content(analysis, list(map(analysis.finder.document, sources))))
        for label, sources in (grouped(documents, by) if documents else ())
    ]
    unread = exclusions.unread(analysis.collection.skipped)
    return rows + [
        GridRow(each.source, (each.source,), each.source, f"Not read: {each.reason}")
        for each in unread
        if each.source.startswith(scope.folder)
    ]


def _content(analysis: AnalysedCollection, documents: Sequence[Document]) -> str:
    parts = sorted(
        (each.source, analysis.finder.digest(each.source), each.cells_digest, each.title, each.identity)
        for each in documents
    )
    return digest_of(json.dumps(parts))
