"""Each thing that an analyst can do by hand, as a function from one project to the next."""

from collections.abc import Collection, Sequence

from mdsgui.documents.document import Document
from mdsgui.features.mode import Mode
from mdsgui.project.state import Project, ShownSentence, Snapshot
from mdsgui.summary.models.library import load_model
from mdsgui.summary.options import DEFAULT_MODEL
from mdsgui.summary.result import Summary
from mdsgui.summary.run.edits import sentence_key
from mdsgui.summary.run.keys import DocumentFinder
from mdsgui.summary.settings import DocumentKey, Edit, SentenceKey
from mdsgui.trimming.variant import Variant


def edit_of(project: Project, summary: Summary, sentence: int) -> Edit:
    """The sentence's present edit, under whatever name its document had when the edit was made."""
    key = sentence_key(summary.pool.index, sentence)
    known = summary.applied_edits.edits.get(sentence)
    keys = (key, known.sentence if known else key)
    return next((edit for edit in project.settings.edits if edit.sentence in keys), Edit(sentence=key))


def edit_sentence(project: Project, summary: Summary, sentence: int, **changes: object) -> Project:
    old = edit_of(project, summary, sentence)
    new = old.changed(sentence=sentence_key(summary.pool.index, sentence), **changes)
    edits = list(project.settings.edits)
    if old in edits and old.pinned and new.pinned:
        edits[edits.index(old)] = new  # earlier pins have first claim on the words
    else:
        edits = [*(edit for edit in edits if edit != old), new]
    return project.with_settings(edits=tuple(edit for edit in edits if edit != Edit(sentence=edit.sentence)))


def pin(project: Project, summary: Summary, candidate: int, pinned: bool) -> Project:
    wording = summary.pool.variant(candidate) if pinned else None
    sentence = int(summary.pool.sentence[candidate])
    return edit_sentence(project, summary, sentence, pinned=pinned, excluded=False, wording=wording)


def exclude(project: Project, summary: Summary, candidate: int, excluded: bool) -> Project:
    sentence = int(summary.pool.sentence[candidate])
    return edit_sentence(project, summary, sentence, pinned=False, excluded=excluded, wording=None)


def set_wording(project: Project, summary: Summary, sentence: int, wording: Variant | None) -> Project:
    """A summary sentence is pinned in its new wording, or the search might drop it. None frees it."""
    shown = any(quote.sentence == sentence for quote in summary.sentences)
    pinned = wording is not None and (shown or edit_of(project, summary, sentence).pinned)
    return edit_sentence(project, summary, sentence, pinned=pinned, excluded=False, wording=wording)


def forget(project: Project, unwanted: Collection[Edit | DocumentKey]) -> Project:
    settings = project.settings
    return project.with_settings(
        edits=tuple(edit for edit in settings.edits if edit not in unwanted),
        excluded_documents=tuple(key for key in settings.excluded_documents if key not in unwanted),
    )


def exclude_documents(project: Project, keys: Sequence[DocumentKey]) -> Project:
    return project.with_settings(
        excluded_documents=tuple(dict.fromkeys([*project.settings.excluded_documents, *keys]))
    )


def count_documents(
    project: Project, finder: DocumentFinder, documents: Sequence[Document], separately: bool
) -> Project:
    """Files count once unless told otherwise, and rows separately, so only the exceptions are kept."""
    sources = {document.source for document in documents}

    def without_these(keys: tuple[DocumentKey, ...]) -> list[DocumentKey]:
        found = finder.find(keys)
        return [key for key in keys if sources.isdisjoint(found.get(key, ()))]

    apart = without_these(project.settings.counted_separately)
    together = without_these(project.settings.counted_once)
    if separately:
        apart += [finder.key(document.source) for document in documents]
    else:
        together += [finder.key(document.source) for document in documents if document.table]
    return project.with_settings(counted_separately=tuple(apart), counted_once=tuple(together))


def arrange(project: Project, keys: Sequence[SentenceKey]) -> Project:
    return project.with_settings(arrangement=tuple(keys), alternative=project.settings.alternative)


def set_most_words(project: Project, words: int) -> Project:
    """A minimum that is in the way goes back to following the maximum."""
    fewest = project.settings.min_words
    return project.with_settings(words=words, min_words=None if fewest and fewest > words else fewest)


def set_fewest_words(project: Project, words: int) -> Project:
    return project.with_settings(min_words=words, words=max(words, project.settings.words))


def set_mode(project: Project, mode: Mode) -> Project:
    if mode not in project.settings.model.weights:
        project = project.with_model(load_model(DEFAULT_MODEL))
    return project.with_settings(mode=mode)


def set_weight(project: Project, weight: float, name: str) -> Project:
    settings = project.settings
    return project.with_settings(model=settings.model.with_weights(settings.active_mode, {name: weight}))


def change_model(project: Project, **changes: object) -> Project:
    return project.with_settings(model=project.settings.model.changed(**changes))


def shown_sentences(summary: Summary) -> tuple[ShownSentence, ...]:
    index = summary.pool.index
    return tuple(
        ShownSentence(sentence=sentence_key(index, quote.sentence), text=quote.text)
        for quote in summary.sentences
    )


def take_snapshot(project: Project, summary: Summary) -> Project:
    settings = summary.settings
    name = (
        f"Snapshot {len(project.snapshots) + 1}: {settings.active_mode.label}, {settings.query or 'no query'}"
    )
    return project.changed(
        snapshots=(*project.snapshots, Snapshot(name=name, lines=shown_sentences(summary)))
    )
