"""The analyst's edits, found again in the documents as they now are."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

import numpy as np

from mdsgui.documents.document import Document
from mdsgui.features.candidates import CandidatePool
from mdsgui.language.index import Index
from mdsgui.summary.settings import DocumentKey, Edit, SentenceKey, Settings


def find_sentence(index: Index, key: SentenceKey) -> int | None:
    """The sentence with these words: in its own document if it is still there, else in any other."""
    places = index.places_of(key.text)
    own = (place for place in places if index.documents[index.document_of[place]].source == key.source)
    return next(own, places[0] if places else None)


def sentence_key(index: Index, sentence: int) -> SentenceKey:
    source = index.documents[index.document_of[sentence]].source
    return SentenceKey(source=source, text=index.sentences.texts[sentence])


def shortened(text: str, length: int = 60) -> str:
    return f"“{text}”" if len(text) <= length else f"“{text[:length].rstrip()}…”"


@dataclass
class AppliedEdits:
    """The edits that apply, by sentence, and a line about each one that does not."""

    edits: dict[int, Edit] = field(default_factory=dict)
    lost: dict[Edit | DocumentKey, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    @classmethod
    def resolve(
        cls, settings: Settings, index: Index, found: Container[DocumentKey], excluded: Mapping[str, Document]
    ) -> "AppliedEdits":
        applied_edits = cls()
        for key in settings.excluded_documents:
            if key not in found:
                applied_edits.lost[key] = (
                    f"The excluded document {key.source} has changed or gone, and is not excluded now."
                )
        for edit in settings.edits:
            text = edit.sentence.text
            source = edit.sentence.source
            dormant = source in excluded and text in excluded[source].text
            if edit.excluded and (places := index.places_of(text)):
                # The same words from another document would undo the exclusion.
                applied_edits.edits |= {place: edit for place in places if place not in applied_edits.edits}
            elif not dormant and (sentence := find_sentence(index, edit.sentence)) is not None:
                applied_edits.edits[sentence] = edit
            elif not dormant:
                kind = "pinned" if edit.pinned else "excluded" if edit.excluded else "trimmed"
                applied_edits.lost[edit] = f"The {kind} sentence {shortened(text)} is no longer in {source}."
            elif edit.pinned:
                applied_edits.notices.append(
                    f"The pin on {shortened(text)} waits, because {source} is excluded."
                )
        return applied_edits

    def constrain(self, pool: CandidatePool, max_words: int) -> tuple[np.ndarray, tuple[int, ...]]:
        """Which candidates are allowed, and the pinned ones that fit, earliest pin first."""
        allowed = ~pool.is_fragment
        pinned = []
        left = max_words
        for sentence, edit in self.edits.items():
            wording = edit.wording.text if edit.wording else edit.sentence.text
            wanted = pool.worded(sentence, wording)
            assert wanted is not None  # the pipeline adds every chosen wording to the pool
            if edit.excluded or edit.wording:
                allowed[pool.candidates_of(sentence)] = False
                allowed[wanted] = not edit.excluded
            if edit.pinned and pool.words[wanted] <= left:
                pinned.append(wanted)
                left -= pool.words[wanted]
            elif edit.pinned:
                self.notices.append(
                    f"The pinned sentence {shortened(wording)} does not fit: "
                    f"it has {pool.words[wanted]} words and {left} are left. "
                    "Raise the limit, trim it, or unpin another."
                )
        return allowed, tuple(pinned)
