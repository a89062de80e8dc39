"""The order in which the chosen sentences are read."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from mdsgui.answering.focus.pick import Group
from mdsgui.corpus.index import Index
from mdsgui.features.candidates import CandidatePool
from mdsgui.summary.options import Order
from mdsgui.summary.run.context import Link
from mdsgui.summary.run.edits import find_sentence
from mdsgui.summary.settings import Section, SentenceKey

# The tf-idf cosine of two documents on one subject. Stories on different events have about a third of it.
_SAME_SUBJECT = 0.12
_CONTINUES = re.compile(r"(?i)\b(?:also|too(?=[,.])|again|another|meanwhile|as well(?! as))\b")


def arrange(
    pool: CandidatePool,
    scores: Mapping[int, float],
    links: Sequence[Link],
    section: Section,
    findings: Sequence[int],
    groups: Sequence[Group],
    kept: Iterable[int],
) -> list[int]:
    """The keys of `scores` in reading order: `findings` first, and the analyst's own order above all."""
    ordered = sorted(scores, key=lambda candidate: pool.sentence[candidate])  # Zajic et al., section 3.4
    if section.order is Order.SCORE:
        ordered.sort(key=lambda candidate: -scores[candidate])
    elif pool.revisions:
        ordered.sort(key=pool.revisions.number[pool.sentence].__getitem__)
    elif section.order is Order.STORY:
        ordered = _as_story(pool, ordered, scores)
        places = {sentence: place for place, sentence in enumerate(findings)}
        ordered.sort(key=lambda candidate: places.get(pool.sentence[candidate], len(places)))
    ordered = _with_supports_first(pool, ordered, links)
    turns = {source: turn for turn, group in enumerate(groups) for source in group.sources}
    ordered.sort(key=lambda each: turns.get(pool.index.documents[pool.document[each]].source, len(groups)))
    if pool.revisions:
        ordered.sort(key=pool.revisions.turn[pool.sentence].__getitem__)
    if section.kept and section.kept.order is section.order:
        ordered = _in_order_of(pool, ordered, kept)
    return _in_order_of(pool, ordered, (find_sentence(pool.index, key) for key in section.arrangement))


def with_rows_placed(
    pool: CandidatePool, ordered: Sequence[int], arrangement: Sequence[SentenceKey]
) -> list[int]:
    """A row that the analyst placed stands right after the quote that it was put after."""
    placed = list(ordered)
    if not any(key.row for key in arrangement):
        return placed
    by_sentence: dict[int | None, int] = {int(pool.sentence[each]): each for each in ordered}
    before = None
    for number, key in enumerate(arrangement):
        if (candidate := by_sentence.get(find_sentence(pool.index, key))) in (None, before):
            continue
        if key.row and candidate is not None:
            placed.remove(candidate)
            if before is not None:
                placed.insert(placed.index(before) + 1, candidate)
            else:  # it opens the section, unless all that stood before it has left
                placed.insert(len(placed) if number else 0, candidate)
        before = candidate
    return placed


def _in_order_of(pool: CandidatePool, ordered: Sequence[int], sentences: Iterable[int | None]) -> list[int]:
    """Put `sentences` in the given order among their own places. The others stay where they are."""
    by_sentence: dict[int | None, int] = {int(pool.sentence[each]): each for each in ordered}
    placed = [by_sentence[each] for each in dict.fromkeys(sentences) if each in by_sentence]
    moving = iter(placed)
    return [next(moving) if candidate in placed else candidate for candidate in ordered]


def _with_supports_first(pool: CandidatePool, ordered: Sequence[int], links: Sequence[Link]) -> list[int]:
    """Sentences of one document that lean on each other, or share a lead-in, stay together and in order."""
    passage = {candidate: [candidate] for candidate in ordered}
    by_sentence = sorted(ordered, key=pool.sentence.__getitem__)
    lead_ins = {candidate: pool.index.lead_in(pool.sentence[candidate]) for candidate in ordered}
    items = [
        (one, other)
        for one, other in pairwise(by_sentence)
        if lead_ins[one] and lead_ins[one] == lead_ins[other]
    ]
    for one, other in (*items, *((link.leaning, link.support) for link in links)):
        if pool.document[one] == pool.document[other] and passage[one] is not passage[other]:
            joined = sorted([*passage[one], *passage[other]], key=pool.sentence.__getitem__)
            passage |= dict.fromkeys(joined, joined)
    placed: list[int] = []
    begun = set[int]()

    def place(candidate: int) -> None:
        own = passage[candidate]
        if own[0] not in begun:
            begun.add(own[0])
            for link in links:
                if link.leaning in own:
                    supports = (link.support, *link.alternatives)
                    if not any(each in placed or each in own for each in supports):
                        place(min(supports, key=ordered.index))
            placed.extend(own)

    for candidate in ordered:
        place(candidate)
    return placed


def _as_story(pool: CandidatePool, by_document: Sequence[int], scores: Mapping[int, float]) -> list[int]:
    """Subject by subject; within one, documents by date and then by how near their start they are quoted."""
    opening: dict[int, tuple[datetime.date, int, float]] = {}
    can_open: dict[int, bool] = {}
    for candidate in by_document:
        document = int(pool.document[candidate])
        date = pool.index.documents[document].date or datetime.date.max
        position = pool.index.position[pool.sentence[candidate]]
        opening.setdefault(document, (date, position, -scores[candidate]))
        can_open.setdefault(document, not _CONTINUES.search(pool.wordings.texts[candidate]))
    if not opening:
        return []
    documents = sorted(opening, key=lambda document: (opening[document], document))
    order = []
    for subject in _subjects(pool.index, documents):
        first = next(filter(can_open.get, subject), subject[0])
        order += [first, *(document for document in subject if document != first)]
    places = {document: place for place, document in enumerate(order)}
    return sorted(by_document, key=lambda candidate: places[pool.document[candidate]])


def _subjects(index: Index, documents: list[int]) -> list[list[int]]:
    """Each document joins the first subject that has one like it."""
    alike = index.document_cosines(documents) > _SAME_SUBJECT
    subjects: list[list[int]] = []
    for place in range(len(documents)):
        subject = next((each for each in subjects if alike[place, each].any()), None)
        if subject is None:
            subjects.append(subject := [])
        subject.append(place)
    return [[documents[place] for place in subject] for subject in subjects]
