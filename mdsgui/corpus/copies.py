"""Which documents are copies or versions of each other, in time linear in the amount of text.

A copy's sentences all stand in another document, in the same order. Versions share at least half of the
shorter one. Rows of one table are separate voices, however alike.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mdsgui.corpus.identity.parties import may_be_the_same
from mdsgui.documents.document import PROSE, Document, Kind, Span
from mdsgui.language.bare_wordings import bare_wordings
from mdsgui.support.progress import SILENT, Progress

_VERSION_SHARE = 0.5  # with less in common, most of the shorter document is its own
_MOST_HOLDERS = 4  # bounds the work on a sentence that every document has
_MOST_COMPARED = 3  # full comparisons for each document, which keeps the time linear
_LONGEST_DATE = 4  # words, as in "Friday 15 March 2024"
_NAMED_A_COPY = re.compile(r"(?i)\bcopy\b|\(\d+\)\.\w+$")
_NAMED_A_DRAFT = re.compile(r"(?i)(?<![a-z])(?:draft|old|original|previous|superseded)(?![a-z])")
_NAMED_A_REVISION = re.compile(r"(?i)(?<![a-z])(?:correct|revis|amend|updat)(?:ed|ion|e)|final(?![a-z])")


class Fingerprint(NamedTuple):
    """A document as hashes, which mean nothing outside this process."""

    statements: tuple[int, ...]  # its title, its date, and every sentence and other line, in order
    sentences: tuple[int, ...]  # the body text alone
    sizes: tuple[int, ...]  # of each body sentence, in bytes


@dataclass(frozen=True, eq=False)
class Duplicates:
    """The copies and versions of a collection. Documents are named by their sources."""

    copies: Mapping[str, str] = field(default_factory=dict)  # each copy's original
    extracts: Container[str] = frozenset()  # the copies that hold only part of their original's body text
    versions: Mapping[str, Sequence[str]] = field(default_factory=dict)  # all of its versions, oldest first

    def left_out(self, excluded: frozenset[str]) -> frozenset[str]:
        """A copy counts through its original. An extract counts for itself once its original is excluded."""
        return excluded | {
            copy
            for copy, original in self.copies.items()
            if not (copy in self.extracts and original in excluded)
        }

    def stand_ins(self, wanted: Container[str], absent: Container[str]) -> set[str]:
        """The wanted copies that count for an absent original: its extracts, or else one whole copy."""
        orphans = {
            copy: original for copy, original in self.copies.items() if copy in wanted and original in absent
        }
        whole = {original: copy for copy, original in reversed(orphans.items()) if copy not in self.extracts}
        return {whole.get(original, copy) for copy, original in orphans.items()}


def is_named_a_version(name: str) -> bool:
    return any(each.search(name) for each in (_NAMED_A_COPY, _NAMED_A_DRAFT, _NAMED_A_REVISION))


def fingerprint_of(document: Document, spans: Sequence[Span]) -> Fingerprint:
    """Some formats keep the title and the date in the text and some beside it, so each counts once."""
    title, *lines = bare_wordings([document.title, *(document.text[span.start : span.end] for span in spans)])
    statements: list[Hashable] = [title, None if document.is_dated_by_name else document.date]
    sentences = []
    for line, span in zip(lines, spans, strict=True):
        if span.kind in PROSE:
            sentences.append(line)
        elif line == title or _is_bullet_or_date(line, span.kind, document):
            continue
        statements.append(line)
    return Fingerprint(
        statements=tuple(map(hash, filter(None, statements))),
        sentences=tuple(map(hash, sentences)),
        sizes=tuple(map(len, sentences)),
    )


def _is_bullet_or_date(line: bytes, kind: Kind, document: Document) -> bool:
    if kind is Kind.DATELINE and document.date:
        return len(line.split()) <= _LONGEST_DATE and str(document.date.year).encode() in line
    return kind is Kind.OTHER and (len(line) == 1 or line.isdigit())


def find_duplicates(
    documents: Sequence[Document],
    fingerprints: Mapping[str, Fingerprint],
    counted_separately: Container[str] = (),
    counted_once: Container[str] = (),
    progress: Progress = SILENT,
) -> Duplicates:
    """The analyst may have any document counted separately, and rows counted once as if they were files."""
    compared = [document for document in documents if document.source not in counted_separately]
    tables: dict[str, list[Document]] = defaultdict(list)
    for document in compared:
        if document.table and document.source not in counted_once:
            tables[document.table].append(document)
    voices = [rows for rows in tables.values() if len(rows) > 1]
    in_tables = {row.source for rows in voices for row in rows}
    files = [document for document in compared if document.source not in in_tables]
    duplicates = _among_files(files, fingerprints, progress)
    copies = {**duplicates.copies, **dict(_copied_rows(voices))}
    return Duplicates(copies, duplicates.extracts, duplicates.versions)


def _among_files(
    documents: Sequence[Document], fingerprints: Mapping[str, Fingerprint], progress: Progress
) -> Duplicates:
    copies: dict[str, str] = {}
    extracts: set[str] = set()
    versions: dict[str, list[str]] = {}
    first_with: dict[tuple[int, ...], str] = {}
    holders: dict[int, tuple[str, ...]] = {}
    by_source = {document.source: document for document in documents}

    def originals_first(document: Document) -> tuple[int, bool]:
        return -len(fingerprints[document.source].statements), bool(_NAMED_A_COPY.search(document.source))

    for document in sorted(documents, key=originals_first):
        progress.check()
        source = document.source
        own = fingerprints[source]
        if (twin := first_with.setdefault(own.statements, source)) != source:
            copies[source] = twin
            continue
        related = related_to(own, holders, fingerprints, _VERSION_SHARE)
        if original := next((other for other in related if _stands_in(own, fingerprints[other])), None):
            copies[source] = original
            if own.sentences != fingerprints[original].sentences:
                extracts.add(source)
            continue
        # Another company's lease or another year's report has much the same words, and supersedes nothing.
        related = [
            other
            for other in related
            if all(may_be_the_same(document, by_source[each]) for each in versions.get(other, [other]))
        ]
        if related:
            family = versions.setdefault(related[0], [related[0]])
            family.append(source)
            versions[source] = family
        note_holder(source, own, holders)
    places = {document.source: place for place, document in enumerate(documents)}
    for family in {id(family): family for family in versions.values()}.values():
        in_folder_order = [by_source[source] for source in sorted(family, key=places.__getitem__)]
        family[:] = [document.source for document in oldest_first(in_folder_order)]
    return Duplicates(copies, extracts, versions)


def note_holder(source: str, own: Fingerprint, holders: dict[int, tuple[str, ...]]) -> None:
    for sentence in own.sentences:
        if len(known := holders.get(sentence, ())) < _MOST_HOLDERS:
            holders[sentence] = (*known, source)


def related_to(
    own: Fingerprint,
    holders: Mapping[int, Iterable[str]],
    fingerprints: Mapping[str, Fingerprint],
    share: float,
) -> list[str]:
    """The earlier documents with which it has that share of the shorter one's body text, closest first."""
    shared_counts = Counter(source for sentence in own.sentences for source in holders.get(sentence, ()))
    shared = {}
    for source, _ in shared_counts.most_common(_MOST_COMPARED):
        other = fingerprints[source]
        theirs = set(other.sentences)
        size = sum(
            size for sentence, size in zip(own.sentences, own.sizes, strict=True) if sentence in theirs
        )
        if size >= share * min(sum(own.sizes), sum(other.sizes)):
            shared[source] = size
    return sorted(shared, key=lambda source: -shared[source])


def _stands_in(part: Fingerprint, whole: Fingerprint) -> bool:
    """Whether the whole has all the part's statements in order. Out of order, they say something else."""
    remaining = iter(whole.statements)
    return all(statement in remaining for statement in part.statements)


def oldest_first(versions: Sequence[Document]) -> list[Document]:
    """Sort by date where all have one, then by names such as "draft" and "corrected", then as given."""
    by_name = sorted(
        versions,
        key=lambda each: (
            not _NAMED_A_DRAFT.search(each.source),
            bool(_NAMED_A_REVISION.search(each.source)),
        ),
    )
    is_dated = all(each.date for each in versions)
    return sorted(by_name, key=lambda each: str(each.date)) if is_dated else by_name


def _copied_rows(tables: Sequence[Sequence[Document]]) -> Iterator[tuple[str, str]]:
    """Rows that another table holds cell for cell, where the two tables share half of the shorter one."""
    originals: dict[tuple[str, int], Document] = {}
    lengths = {rows[0].table: len(rows) for rows in tables}
    for rows in sorted(tables, key=lambda rows: (-len(rows), bool(_NAMED_A_COPY.search(rows[0].table)))):
        seen: Counter[str] = Counter()
        pairs = []
        for row in rows:
            seen[row.cells_digest] += 1
            occurrence = row.cells_digest, seen[row.cells_digest]
            pairs.append((row, originals.setdefault(occurrence, row)))
        shared = Counter(original.table for _, original in pairs)
        for row, original in pairs:
            shorter = min(len(rows), lengths[original.table])
            if original is not row and shared[original.table] >= _VERSION_SHARE * shorter:
                yield row.source, original.source
