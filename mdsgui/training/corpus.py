"""Topics on disk: `docs/`, `references/` and perhaps `query.txt`, at any depth under a folder."""

import os
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mdsgui.documents.document import Skipped
from mdsgui.documents.formats.common.plain_text import read_plain_file
from mdsgui.documents.sources.finding import find_files
from mdsgui.language.words import count_words
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress
from mdsgui.training.past_summaries import HOW_TO_NAME, PastSummary, find_past_summaries

DOCS = "docs"
REFERENCES = "references"
QUERY = "query.txt"
# A summary of one sentence hits or misses, and so tells training little about the sentences just behind it.
FEWEST_TRAINING_WORDS = 60


@dataclass(frozen=True)
class Topic:
    name: str
    folder: Path
    query: str
    references: tuple[str, ...]
    words: int
    documents: tuple[Path, ...]  # files and folders

    @property
    def reference_words(self) -> int:
        """The references' median length, as far as they are scored."""
        return min(self.words, _median_length(self.references))

    @property
    def group(self) -> Path:
        """Topics in one folder are of one kind, and each kind counts equally in training."""
        return self.folder.parent


@dataclass(frozen=True)
class Corpus:
    topics: Sequence[Topic]
    left_out: Sequence[Skipped] = ()


def read_corpus(root: Path, words: int | None = None, fewest: int = 1, progress: Progress = SILENT) -> Corpus:
    """Reads the topics. Without `words`, each limit is the references' median length, or `fewest` if more."""
    if not root.is_dir():
        raise MdsguiError(f"No such corpus folder: {root}")
    topics = []
    left_out = []
    for folder in _topic_folders(root):
        name = folder.relative_to(root).as_posix() if folder != root else root.resolve().name
        try:
            topics.append(_read_topic(name, folder, words, fewest))
        except MdsguiError as error:
            left_out.append(Skipped(name, str(error)))
    if topics:
        return Corpus(topics, left_out)
    past, unpaired = find_past_summaries(root, progress) if visible_files(root) else ([], [])
    if not past:
        raise no_topics(root, left_out)
    return Corpus(list(_topics_from(past, root, words, fewest)), unpaired)


def _topics_from(past: Sequence[PastSummary], root: Path, words: int | None, fewest: int) -> Iterator[Topic]:
    """Several summaries of the same documents are the references of one topic."""
    by_documents = defaultdict[tuple[Path, ...], list[PastSummary]](list)
    for summary in past:
        by_documents[tuple(file.path for file in summary.of)].append(summary)
    for paths, summaries in by_documents.items():
        references = tuple(summary.text for summary in summaries)
        limit = words or max(fewest, _median_length(references))
        yield Topic(summaries[0].name, root / paths[0].name, "", references, limit, paths)


def no_topics(place: Path | str, left_out: Sequence[Skipped]) -> MdsguiError:
    cause = "; ".join(f"{topic.source}: {topic.reason}" for topic in left_out[:3])
    layout = f"a topic is a folder with {DOCS}/ and {REFERENCES}/. {HOW_TO_NAME}"
    return MdsguiError(f"No usable topic in {place}: {cause or layout}.")


def _topic_folders(root: Path) -> list[Path]:
    found = []
    visited = set()
    for folder, children, files in os.walk(root, followlinks=True):
        real = os.path.realpath(folder)
        children[:] = [] if real in visited else sorted(name for name in children if not name.startswith("."))
        visited.add(real)
        if DOCS in children or REFERENCES in children or (QUERY in files and not children):
            found.append(Path(folder))
            children[:] = [name for name in children if name not in (DOCS, REFERENCES)]
    return found


def visible_files(folder: Path) -> list[Path]:
    return [file.path for file in find_files([folder])] if folder.is_dir() else []


def _read_topic(name: str, folder: Path, words: int | None, fewest: int) -> Topic:
    if not visible_files(folder / DOCS):
        raise MdsguiError(f"no documents in {DOCS}/")
    texts = (read_text(path) for path in visible_files(folder / REFERENCES))
    references = tuple(text for text in texts if text.strip())
    if not references:
        raise MdsguiError(f"no references in {REFERENCES}/")
    query = read_text(folder / QUERY).strip() if (folder / QUERY).is_file() else ""
    return Topic(
        name, folder, query, references, words or max(fewest, _median_length(references)), (folder / DOCS,)
    )


def _median_length(references: Sequence[str]) -> int:
    return round(statistics.median(map(count_words, references)))


def read_text(path: Path) -> str:
    """Reads a summary, a reference or a query."""
    try:
        return read_plain_file(path) if path.stat().st_size else ""
    except (MdsguiError, OSError) as error:
        raise MdsguiError(f"cannot read {path.name}: {getattr(error, 'strerror', error)}") from error
