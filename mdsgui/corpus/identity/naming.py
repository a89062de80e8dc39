"""A collection with each document's subject and period, as found and as the analyst corrected them."""

from collections.abc import Mapping
from dataclasses import replace

from mdsgui.corpus.identity.cover import stated_period, stated_subject
from mdsgui.corpus.identity.segments import reach_of, segments_of
from mdsgui.corpus.identity.series import series_periods, series_subjects
from mdsgui.corpus.identity.voice import is_notice
from mdsgui.documents.document import Collection, Document

Corrections = Mapping[str, Mapping[str, str]]  # by source: a title, a subject or a period


def identified(collection: Collection, corrections: Corrections | None = None) -> Collection:
    """What a document states goes before what its series implies. A sheet's rows get only corrections."""
    files = {each.source: _as_stated(each) for each in collection.documents if not each.table}
    for source, subject in series_subjects([each for each in files.values() if not each.subject]).items():
        files[source] = replace(files[source], subject=subject)
    files = _in_one_spelling(files)
    for source, period in series_periods([each for each in files.values() if not each.period]).items():
        files[source] = replace(files[source], period=period)
    found = (files.get(each.source, each) for each in collection.documents)
    documents = (_with(each, **(corrections or {}).get(each.source, {})) for each in found)
    return replace(collection, documents=tuple(_with_segments(each) for each in documents))


def _with_segments(document: Document) -> Document:
    segments = segments_of(document)
    return _with(document, segments=segments, segment_reach=reach_of(segments, document.outline.sections))


def _as_stated(document: Document) -> Document:
    notice = is_notice(document)
    subject = stated_subject(document, notice)
    return _with(document, subject=subject, period=stated_period(document), is_notice=notice)


def _with(document: Document, **fields: object) -> Document:
    is_changed = any(getattr(document, name) != value for name, value in fields.items())
    return replace(document, **fields) if is_changed else document  # type: ignore[arg-type]


def _in_one_spelling(files: dict[str, Document]) -> dict[str, Document]:
    """Spells each subject one way, since one year's cover may have "NORVIK" and the next "Norvik"."""
    spellings = {subject.casefold(): subject for subject in sorted({each.subject for each in files.values()})}
    return {source: _with(each, subject=spellings[each.subject.casefold()]) for source, each in files.items()}
