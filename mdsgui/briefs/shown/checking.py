"""Whether the sources of stored quotes are still what they were. Only a file that has changed is read."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path

from mdsgui.briefs.shown.record import Cited, Line, Seal, Shown
from mdsgui.documents.cleaning import digest_of
from mdsgui.documents.document import Collection, Document
from mdsgui.documents.sources.finding import SourceFile, find_files
from mdsgui.documents.sources.stamps import digest_of_file, stamp_of
from mdsgui.summary.run.row_keys import squeezed
from mdsgui.support.errors import MdsguiError

GONE = "Its source is no longer among the documents."
CHANGED = "Its source has changed since it was quoted, and these words were not found in it."
CHANGED_UNCHECKED = "Its source has changed since it was quoted."
CHANGED_ELSEWHERE = "Its source has changed since it was quoted, but still has these words."


def seal_of(source: str, collection: Collection) -> Seal:
    document = next(each for each in collection.documents if each.source == source)
    stamp = stamp_of(document.path)
    is_as_read = bool(stamp) and stamp == collection.stamps.get(document.path)
    return Seal(
        file=document.file_source,
        file_size=stamp[0] if is_as_read else 0,
        file_digest=(is_as_read and digest_of_file(document.path)) or "",
        text_digest=digest_of(document.text),
    )


class SourceCheck:
    """Checks stored quotes against the files. It remembers each file as it first found it."""

    def __init__(self, paths: Sequence[Path], read: Callable[[SourceFile], Sequence[Document]]) -> None:
        self._paths = paths
        self._read = cache(read)
        self._digest = cache(digest_of_file)
        self._file_of = cache(self._find_file)
        self.checked = cache(self._check)

    def _check(self, shown: Shown) -> Shown:
        """The section with each source under its present name, and a warning wherever one is due."""
        return shown.changed(lines=tuple(map(self._check_line, shown.lines)))

    def _check_line(self, line: Line) -> Line:
        if not line.quote:
            return line
        key = line.quote.sentence
        # Of a change's two sides, only one has the words that the line is known by.
        words = [key.text if each is line.cited[-1] else "" for each in line.cited]
        states = list(map(self._state, line.cited, words))
        warning = next((warning for _, warning in states if warning), "")
        return line.changed(cited=tuple(cited for cited, _ in states), warning=warning)

    def _state(self, cited: Cited, words: str) -> tuple[Cited, str]:
        seal = cited.seal
        if not (seal and (file := self._file_of(seal))):
            return cited, GONE
        name = file.source + cited.source.name.removeprefix(seal.file)
        warning = ""
        if self._digest(file.path) != seal.file_digest:
            name, warning = self._as_now(file, name, seal, words)
        moved = cited.changed(source=cited.source.changed(name=name), seal=seal.changed(file=file.source))
        return moved, warning

    def _as_now(self, file: SourceFile, name: str, seal: Seal, words: str) -> tuple[str, str]:
        """A document's present name and warning. In a mailbox or sheet that grew, its number may differ."""
        try:
            documents = sorted(self._read(file), key=lambda each: each.source != name)
        except MdsguiError:
            documents = []
        if same := next((each for each in documents if digest_of(each.text) == seal.text_digest), None):
            return same.source, ""
        if not words:
            return name, CHANGED_UNCHECKED
        holder = next((each for each in documents if squeezed(words) in squeezed(each.text)), None)
        return (holder.source, CHANGED_ELSEWHERE) if holder else (name, CHANGED)

    @cached_property
    def _files(self) -> dict[str, SourceFile]:
        return {each.source: each for each in find_files(self._paths) if not each.problem}

    def _find_file(self, seal: Seal) -> SourceFile | None:
        """The file with the same bytes, under any name, or else the file with the same name."""
        named = self._files.get(seal.file)
        if named and self._digest(named.path) == seal.file_digest:
            return named
        alike = (each for each in self._files.values() if stamp_of(each.path)[:1] == (seal.file_size,))
        return next((each for each in alike if self._digest(each.path) == seal.file_digest), named)
