"""Reading and analysing a project's documents."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from mdsgui.documents.collection import read_collection, state_on_disk
from mdsgui.project.state import Project
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.progress import Progress


class LoadedDocuments(NamedTuple):
    state_on_disk: Hashable  # taken first, so that a file which changes while it is read counts as changed
    analysis: AnalysedCollection


def load_documents(
    project: Project, passwords: Mapping[str, str], progress: Progress, *, ocr: bool
) -> LoadedDocuments:
    progress.report("Looking for documents")
    state = state_on_disk(project.paths)
    collection = read_collection(
        project.paths,
        progress,
        project.text_columns,
        missing_ok=True,
        passwords=passwords,
        ocr=ocr,
        as_text=project.as_text,
    )
    analysis = AnalysedCollection(collection, progress, project.corrections)
    # This caches the documents' digests, so that neither saving nor the window has to wait for them.
    analysis.recogniser.with_news(project.seen)
    return LoadedDocuments(state, analysis)
