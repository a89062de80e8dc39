"""Each thing that an analyst can do by hand, as a function from one project to the next."""

from collections.abc import Collection, Sequence

from mdsgui.documents.document import Document
from mdsgui.features.mode import Mode
from mdsgui.project.state import Project, ShownSentence, Snapshot
from mdsgui.summary.models.library import load_model
from mdsgui.summary.options import DEFAULT_MODEL, MOST_ALTERNATIVES, Order
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary
from mdsgui.summary.run.keys import DocumentFinder
from mdsgui.summary.settings import Correction, DocumentKey, Edit, SentenceKey
from mdsgui.trimming.variant import Variant


def edit_of(project: Project, summary: Summary, quote: Quote) -> Edit:
    """The sentence's present edit, under whatever name its document had when the edit was made."""
    known = summary.edit_of(quote)
    keys = (quote.key, known.sentence if known else quote.key)
    return next(
        (edit for edit in project.settings.section.edits if edit.sentence in keys), Edit(sentence=quote.key)
    )


def _edit_sentence(project: Project, summary: Summary, quote: Quote, **changes: object) -> Project:
    old = edit_of(project, summary, quote)
    new = old.changed(sentence=quote.key, **changes)
    edits = list(project.settings.section.edits)
    if old in edits and old.pinned and new.pinned:
        edits[edits.index(old)] = new  # earlier pins have first claim on the words
    else:
        edits = [*(edit for edit in edits if edit != old), new]
    return project.with_settings(edits=tuple(edit for edit in edits if edit != Edit(sentence=edit.sentence)))


def pin(project: Project, summary: Summary, quote: Quote, pinned: bool) -> Project:
    wording = quote.variant if pinned else None
    return _edit_sentence(project, summary, quote, pinned=pinned, excluded=False, wording=wording)


def pin_all(project: Project, keys: Sequence[SentenceKey]) -> Project:
    others = (edit for edit in project.settings.section.edits if edit.sentence not in keys)
    return project.with_settings(edits=(*others, *(Edit(sentence=key, pinned=True) for key in keys)))


def exclude(project: Project, summary: Summary, quote: Quote, excluded: bool) -> Project:
    return _edit_sentence(project, summary, quote, pinned=False, excluded=excluded, wording=None)


def set_companion(project: Project, summary: Summary, quote: Quote, other: Quote, wanted: bool) -> Project:
    """Pin or exclude `other`. The quote is pinned too, or the search might drop them both."""
    kept = pin(project, summary, quote, True)
    return pin(kept, summary, other, True) if wanted else exclude(kept, summary, other, True)


def dismiss(project: Project, quote: Quote, other: Quote) -> Project:
    return project.with_presentation(dismissed=(*project.settings.section.dismissed, (quote.key, other.key)))


def set_wording(project: Project, summary: Summary, quote: Quote, wording: Variant | None) -> Project:
    """Fix a sentence's wording, or free it with None. A quoted one is pinned, so that it stays."""
    shown = any(chosen.sentence == quote.sentence for chosen in summary.sentences)
    pinned = wording is not None and (shown or edit_of(project, summary, quote).pinned)
    return _edit_sentence(project, summary, quote, pinned=pinned, excluded=False, wording=wording)


def clear(project: Project) -> Project:
    cleared = project.with_settings(edits=(), excluded_documents=(), arrangement=(), dismissed=())
    return cleared.with_section(lambda scoped: scoped.released)


def forget(project: Project, unwanted: Collection[Edit | DocumentKey]) -> Project:
    settings = project.settings
    return project.with_settings(
        edits=tuple(edit for edit in settings.section.edits if edit not in unwanted),
        excluded_documents=tuple(key for key in settings.scope.excluded_documents if key not in unwanted),
    )


def exclude_documents(project: Project, keys: Sequence[DocumentKey]) -> Project:
    return project.with_settings(
        excluded_documents=tuple(dict.fromkeys([*project.settings.scope.excluded_documents, *keys]))
    )


def include_documents(
    project: Project, finder: DocumentFinder, sources: Sequence[str], included: bool
) -> Project:
    found = finder.find(project.settings.scope.excluded_documents)
    if included:
        wanted = set(sources)
        return forget(project, {key for key, each in found.items() if not wanted.isdisjoint(each)})
    excluded = {source for each in found.values() for source in each}
    return exclude_documents(project, [finder.key(each) for each in sources if each not in excluded])


def count_documents(
    project: Project, finder: DocumentFinder, documents: Sequence[Document], separately: bool
) -> Project:
    """Files count once unless told otherwise, and rows separately, so only the exceptions are kept."""
    sources = {document.source for document in documents}

    def without_these(keys: tuple[DocumentKey, ...]) -> list[DocumentKey]:
        found = finder.find(keys)
        return [key for key in keys if sources.isdisjoint(found.get(key, ()))]

    apart = without_these(project.settings.scope.counted_separately)
    together = without_these(project.settings.scope.counted_once)
    if separately:
        apart += [finder.key(document.source) for document in documents]
    else:
        together += [finder.key(document.source) for document in documents if document.table]
    return project.in_every_section(
        lambda each: each.with_settings(counted_separately=tuple(apart), counted_once=tuple(together))
    )


def correct(
    project: Project, finder: DocumentFinder, sources: Sequence[str], **fields: str | None
) -> Project:
    """Set the documents' title, subject or period. None goes back to what was found."""
    found = finder.find(each.document for each in project.corrections)
    by_source = {source: each for each in project.corrections for source in found.get(each.document, ())}
    replaced = {by_source[source] for source in sources if source in by_source}
    keys = [finder.key(source) for source in sources]
    new = (
        by_source.get(key.source, Correction(document=key)).changed(document=key, **fields) for key in keys
    )
    return project.changed(
        sections=tuple(each.edited for each in project.sections),  # their citations say whose a quote is
        corrections=(
            *(each for each in project.corrections if each not in replaced),
            *(each for each in new if each != Correction(document=each.document)),
        ),
    )


def decline(project: Project, understood: str) -> Project:
    return project.with_settings(declined=(*project.settings.section.declined, understood))


def move(project: Project, summary: Summary, origin: int, target: int) -> Project:
    """Move a quote between places of `summary`. Moves that it does not show yet count, so they add up."""
    shown = [quote.key for quote in summary.sentences]
    latest = list(project.settings.section.arrangement)
    keys = latest if set(latest) == set(shown) else shown.copy()
    if origin == target or not 0 <= origin < len(shown):
        return project
    place = keys.index(shown[origin])
    new_place = place + target - origin
    if not 0 <= new_place < len(keys):
        return project
    keys.insert(new_place, keys.pop(place))
    return project.with_presentation(arrangement=tuple(keys))


def set_order(project: Project, order: Order) -> Project:
    return project.with_presentation(order=order, arrangement=())


def turn(project: Project, summary: Summary, step: int) -> Project:
    """Step to a next-best summary, or back. Steps that `summary` does not show yet still count."""
    latest = (
        summary.alternative if summary.settings == project.settings else project.settings.section.alternative
    )
    return project.with_settings(alternative=min(max(0, latest + step), MOST_ALTERNATIVES - 1))


def set_most_words(project: Project, words: int) -> Project:
    """A minimum that is in the way goes back to following the maximum."""
    fewest = project.settings.section.min_words
    return project.with_settings(words=words, min_words=None if fewest and fewest > words else fewest)


def set_fewest_words(project: Project, words: int) -> Project:
    """0 leaves the minimum to follow the query and the maximum."""
    return project.with_settings(min_words=words or None, words=max(words, project.settings.section.words))


def set_mode(project: Project, mode: Mode) -> Project:
    if mode not in project.settings.method.model.weights:
        project = project.with_model(load_model(DEFAULT_MODEL))
    return project.with_settings(mode=mode)


def set_weight(project: Project, weight: float, name: str) -> Project:
    settings = project.settings
    return project.with_settings(
        model=settings.method.model.with_weights(settings.method.active_mode, {name: weight})
    )


def change_model(project: Project, **changes: object) -> Project:
    return project.with_settings(model=project.settings.method.model.changed(**changes))


def shown_sentences(summary: Summary) -> tuple[ShownSentence, ...]:
    return tuple(ShownSentence(sentence=quote.key, text=quote.text) for quote in summary.sentences)


def take_snapshot(project: Project, summary: Summary) -> Project:
    mode = summary.settings.method.active_mode.label
    name = f"Snapshot {len(project.snapshots) + 1}: {mode}, {summary.settings.section.query or 'no query'}"
    return project.changed(
        snapshots=(*project.snapshots, Snapshot(name=name, lines=shown_sentences(summary)))
    )
