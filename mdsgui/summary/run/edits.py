"""The analyst's edits, found again in the documents as they now are."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mdsgui.features.candidates import CandidatePool
from mdsgui.language.index import Index
from mdsgui.summary.run.keys import DocumentFinder
from mdsgui.summary.settings import DocumentKey, Edit, SentenceKey, Settings
from mdsgui.support.wording import shortened
from mdsgui.trimming.variant import Variant


def find_sentence(index: Index, key: SentenceKey) -> int | None:
    """The sentence with these words: in its own document if it is still there, else in any other."""
    places = index.places_of(key.text)
    own = (place for place in places if index.documents[index.document_of[place]].source == key.source)
    return next(own, places[0] if places else None)


class Constraints(NamedTuple):
    allowed: np.ndarray  # for each candidate
    pinned: tuple[int, ...]  # those that fit, earliest pin first
    notices: tuple[str, ...]


@dataclass(frozen=True)
class AppliedEdits:
    """The edits that apply, by sentence, and a line about each one that does not."""

    by_sentence: Mapping[int, Edit]
    lost: Mapping[Edit | DocumentKey, str]
    notices: tuple[str, ...]

    @property
    def wordings(self) -> dict[int, Variant]:
        return {sentence: edit.wording for sentence, edit in self.by_sentence.items() if edit.wording}

    def constraints(self, pool: CandidatePool, max_words: int) -> Constraints:
        allowed = ~pool.is_fragment
        pinned = []
        notices = []
        left = max_words
        for sentence, edit in self.by_sentence.items():
            wording = edit.wording.text if edit.wording else edit.sentence.text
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
                    f"The pinned sentence {shortened(wording)} does not fit: "
                    f"it has {pool.words[wanted]} words and {left} are left. "
                    "Raise the limit, trim it, or unpin another."
                )
        return Constraints(allowed, tuple(pinned), tuple(notices))


def apply_edits(settings: Settings, index: Index, finder: DocumentFinder) -> AppliedEdits:
    found = finder.find(settings.scope.excluded_documents)
    excluded = {source for sources in found.values() for source in sources}
    lost: dict[Edit | DocumentKey, str] = {
        key: f"The excluded document {key.source} has changed or gone, and is not excluded now."
        for key in settings.scope.excluded_documents
        if key not in found
    }
    by_sentence: dict[int, Edit] = {}
    notices = []
    for edit in settings.section.edits:
        text = edit.sentence.text
        source = edit.sentence.source
        if edit.excluded and (places := index.places_of(text)):
            # The same words from another document would undo the exclusion.
            by_sentence |= {place: edit for place in places if place not in by_sentence}
        elif source in excluded and text in finder.document(source).text:
            if edit.pinned:
                notices.append(f"The pin on {shortened(text)} waits, because {source} is excluded.")
        elif (sentence := find_sentence(index, edit.sentence)) is not None:
            by_sentence[sentence] = edit
        else:
            lost[edit] = f"The {_kind(edit)} sentence {shortened(text)} is no longer in {source}."
    return AppliedEdits(by_sentence, lost, tuple(notices))


def _kind(edit: Edit) -> str:
    if edit.pinned:
        return "pinned"
    return "excluded" if edit.excluded else "trimmed"
