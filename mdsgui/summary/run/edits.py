"""The analyst's edits, found again in the documents as they now are."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mdsgui.corpus.index import Index
from mdsgui.documents.document import Document
from mdsgui.features.candidates import CandidatePool
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.run.row_keys import find_row, holds_row, rows_like, squeezed
from mdsgui.summary.settings import DocumentKey, Edit, KeptQuote, SentenceKey, Settings
from mdsgui.support.wording import shortened
from mdsgui.trimming.variant import Variant

_FEWEST_LETTERS = 15  # a shorter start or end is shared by chance


def find_sentence(index: Index, key: SentenceKey) -> int | None:
    """The sentence with these words: in its own document if it is still there, else in any other."""
    if key.row:
        return find_row(index, key, key.row)
    places = index.places_of(key.text)
    own = (place for place in places if index.document_at(place).source == key.source)
    return next(own, places[0]) if places else _find_as_read_now(index, key)


def _find_as_read_now(index: Index, key: SentenceKey) -> int | None:
    """An earlier release may have split it otherwise, or kept its speaker or a note's mark in it."""
    wanted = _letters(key.text)
    own = [
        number for number, each in enumerate(index.documents) if each.source.partition("#")[0] == key.source
    ]
    best = None
    best_length = 0
    for sentence in np.flatnonzero(np.isin(index.document_of, own) & ~index.is_row).tolist():
        letters = _letters(index.sentences.texts[sentence])
        shorter, longer = sorted((wanted, letters), key=len)
        is_part = len(shorter) >= _FEWEST_LETTERS and (longer.startswith(shorter) or longer.endswith(shorter))
        if (is_part or (shorter and shorter == longer)) and len(shorter) > best_length:
            best = sentence
            best_length = len(shorter)
    return best


def _find_kept(index: Index, quote: KeptQuote) -> int | None:
    """Only the very same words will do, since the analyst has approved no others."""
    key = quote.sentence
    if key.row:
        return find_row(index, key, key.row)

    def distance(sentence: int) -> tuple[bool, int]:
        source = index.document_at(sentence).source
        return source != key.source, abs(index.spans[sentence].start - quote.start)

    return min(index.places_of(key.text), key=distance, default=None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


class Constraints(NamedTuple):
    allowed: np.ndarray  # for each candidate
    pinned: tuple[int, ...]  # the pinned candidates that fit, earliest pin first
    notices: tuple[str, ...]


@dataclass(frozen=True)
class AppliedEdits:
    """The edits that apply, by sentence, and a line about each one that does not."""

    by_sentence: Mapping[int, Edit]
    lost: Mapping[Edit | DocumentKey, str]
    notices: tuple[str, ...]
    unsendable: frozenset[str]  # the lines of `lost` and `notices` that name or quote an excluded document
    kept: Mapping[int, KeptQuote]  # the kept quotes that are still there, in their order

    @property
    def excluded(self) -> set[int]:
        """The excluded sentences but for kept quotes, whose removal must not bring up another answer."""
        return {each for each, edit in self.by_sentence.items() if edit.excluded} - self.kept.keys()

    @property
    def wordings(self) -> dict[int, Variant]:
        return {sentence: edit.wording for sentence, edit in self.by_sentence.items() if edit.wording}

    def constraints(self, pool: CandidatePool, max_words: int) -> Constraints:
        allowed = ~(pool.is_fragment | pool.is_disfluent)
        pinned = []
        notices = []
        left = max_words
        for sentence, edit in self.by_sentence.items():
            wording = edit.wording.text if edit.wording else pool.index.sentences.texts[sentence]
            wanted = pool.worded(sentence, wording)
            assert wanted is not None  # the run adds every chosen wording to the pool
            if edit.excluded or edit.wording:
                allowed[pool.candidates_of(sentence)] = False
                allowed[wanted] = not edit.excluded
            if edit.pinned and pool.words[wanted] <= left:
                pinned.append(wanted)
                left -= pool.words[wanted]
            elif edit.pinned:
                notices.append(
                    f"The {_kind(edit)} {shortened(wording)} does not fit: "
                    f"it has {pool.words[wanted]} words and {left} are left. "
                    f"Raise the limit{'' if edit.sentence.row else ', trim it,'} or unpin another."
                )
        return Constraints(allowed, tuple(pinned), tuple(notices))


def apply_edits(settings: Settings, index: Index, analysis: AnalysedCollection) -> AppliedEdits:
    finder = analysis.finder
    found = finder.find(settings.scope.excluded_documents)
    excluded = {source for sources in found.values() for source in sources}
    lost: dict[Edit | DocumentKey, str] = {
        key: f"The excluded document {key.source} has changed or gone, and is not excluded now."
        for key in settings.scope.excluded_documents
        if key not in found
    }
    exclusions = analysis.exclusions(settings.scope)
    unsendable = {
        lost[key] for key in settings.scope.excluded_documents if key in lost and key.source in exclusions
    }
    by_sentence: dict[int, Edit] = {}
    notices = []
    waiting = []
    found_kept = ((_find_kept(index, each), each) for each in settings.section.kept_quotes)
    kept = {sentence: each for sentence, each in found_kept if sentence is not None}
    places_kept = {each.sentence: sentence for sentence, each in kept.items()}
    for edit in settings.section.edits:
        text = edit.sentence.text
        source = edit.sentence.source
        if edit.excluded and (places := _same_as(index, edit.sentence)):
            # The same words from another document would undo the exclusion.
            by_sentence |= {place: edit for place in places if place not in by_sentence}
        elif source in excluded and _holds(finder.document(source), edit.sentence):
            waiting.append((edit, source))
        elif (sentence := places_kept.get(edit.sentence, find_sentence(index, edit.sentence))) is not None:
            now = index.sentences.texts[sentence]
            by_sentence[sentence] = edit if now == text else edit.changed(wording=None)
            if squeezed(now) != squeezed(text):
                notices.append(f"The {_kind(edit)} {shortened(text)} now reads {shortened(now)}.")
        elif (
            (holder := exclusions.holder(edit.sentence))
            and holder in finder
            and _holds(finder.document(holder), edit.sentence)
        ):
            waiting.append((edit, holder))
        elif (
            source in finder
            and not _is_whole_in(index, finder.document(source))
            and _holds(finder.document(source), edit.sentence)
        ):
            if edit.pinned:
                notices.append(f"The pin on {shortened(text)} waits, because {source} is out of scope.")
        elif edit.sentence.row and not (edit.pinned or index.is_row.any()):
            continue  # without a question, no row is a candidate
        else:
            lost[edit] = f"The {_kind(edit)} {shortened(text)} is no longer in {source}."
            if holder:
                unsendable.add(lost[edit])
    waits = [
        f"The pin on {shortened(edit.sentence.text)} waits, because {source} is excluded."
        for edit, source in waiting
        if edit.pinned
    ]
    for sentence, quote in kept.items():
        edit = by_sentence.get(sentence, Edit(sentence=quote.sentence))
        if not (edit.excluded or edit.wording or quote.sentence.row):
            edit = edit.changed(wording=quote.wording)
        by_sentence[sentence] = edit
    return AppliedEdits(by_sentence, lost, (*notices, *waits), frozenset(unsendable.union(waits)), kept)


def _is_whole_in(index: Index, document: Document) -> bool:
    number = index.document_numbers.get(document.source)
    return number is not None and index.documents[number] is document


def _same_as(index: Index, key: SentenceKey) -> list[int]:
    if not key.row:
        return index.places_of(key.text)
    row = find_row(index, key, key.row)
    return [] if row is None else rows_like(index, row)


def _holds(document: Document, key: SentenceKey) -> bool:
    return key.text in document.text or bool(key.row and holds_row(document, key))


def _kind(edit: Edit) -> str:
    what = "row" if edit.sentence.row else "sentence"
    if edit.pinned:
        return f"pinned {what}"
    return f"excluded {what}" if edit.excluded else f"trimmed {what}"
