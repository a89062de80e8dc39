"""Each kind of unit as the models are given it, and the way back from their span to its words."""

import re
from collections.abc import Collection, Sequence

from mdsgui.answering import rows
from mdsgui.answering.question import is_yes_or_no
from mdsgui.answering.series import for_asked_year
from mdsgui.corpus.identity.segments import segment_headings
from mdsgui.corpus.index import Index
from mdsgui.corpus.units import paired
from mdsgui.documents.table import Row
from mdsgui.language.quantities import figures_in
from mdsgui.language.words import content_terms, terms_of
from mdsgui.models.readers import Passage

_DENIAL = re.compile(r"(?i)\b(?:not?|never) |(?<=can)not\b|n['’]t\b")
_HEADINGS = 3  # above a row; the outer ones tell a segment's table from the company's


def passage_of(index: Index, sentence: int, terms: Collection[str]) -> Passage:
    """The unit with its context, as the models read it. `terms` are the question's."""
    texts = index.sentences.texts
    document = index.document_at(sentence)
    if row := index.row(sentence):
        headings = [
            *segment_headings(document, index.spans[sentence].start),
            *index.headings(sentence)[-_HEADINGS:],
        ]
        above = dict.fromkeys(filter(None, [*headings, row.table.caption]))
        return Passage(". ".join(above), "", rows.said(row, terms))
    context = index.table.contexts.texts[index.context_of[sentence]]
    if (question := index.question_before(sentence)) is not None:
        return Passage(". ".join(filter(None, [context, texts[question]])), "", texts[sentence])
    before = texts[sentence - 1] if index.position[sentence] and index.is_prose[sentence] else ""
    passage = Passage(context, before, texts[sentence])
    return _with_cells(passage, document.record, terms) if document.record else passage


def as_judged(question: str, passages: Sequence[Passage]) -> Sequence[Passage]:
    """The judge says that "We do not sell it" is no answer to "Do you sell it?", so it sees no denial."""
    if not is_yes_or_no(question):
        return passages
    return [each._replace(text=_DENIAL.sub("", each.text)) for each in passages]


def _with_cells(passage: Passage, record: Row, terms: Collection[str]) -> Passage:
    """Adds the cells that the question names, where a sheet's row is a document of its own."""
    cells = [cell for cell in rows.record_cells(record) if rows.bears_on(cell, terms)]
    naming = [cell for cell in cells if rows.bears_on(cell._replace(head=""), terms)]
    # Unless its row is the one meant, any row's owner would pass for the owner of what is asked about.
    is_meant = naming or not set(terms_of(passage.text)).isdisjoint(terms)
    asked = [cell for cell in cells if is_meant and cell not in naming]
    text = " ".join(f"The {cell.head} of “{passage.text}” is {cell.value}." for cell in asked)
    context = ". ".join(filter(None, [passage.context, paired(naming)]))
    return passage._replace(context=context, text=text or passage.text)


def answering_span(
    index: Index, sentence: int, terms: rows.Words, passage: Passage, pointed: tuple[int, int] | None
) -> tuple[int, int] | None:
    """The words that answer within the unit's own text, from where the reader pointed in its passage."""
    if row := index.row(sentence):
        cell = rows.answering_cell(row, terms, passage.text[slice(*pointed)] if pointed else "")
        start = index.spans[sentence].start
        return (cell.start - start, cell.end - start) if cell else None
    text = index.sentences.texts[sentence]
    if not pointed or passage.text != text:
        return None
    if content_terms(text[slice(*pointed)]) <= set(terms):  # it only repeats the question
        figures = list(figures_in(text))
        return figures[0][:2] if len(figures) == 1 else None
    return for_asked_year(text, pointed, terms)
