"""How a table's row is put to the models, what is known of it besides, and which of its cells answers."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from mdsgui.answering.words import word_is_nowhere
from mdsgui.corpus.index import Index
from mdsgui.documents.table import Cell, Row
from mdsgui.language.periods import times_by_kind, years_in
from mdsgui.language.quantities import figures_in, numbers_in, times_in
from mdsgui.language.words import STOP_WORDS, content_terms, terms_of

_OF_A_ROW = (
    "is_row",
    "label_asked",
    "asked_in_label",
    "in_order",
    "has_heads",
    "lacks_time",
    "is_whole",
    "repeated",
)
_TALK = "talk_beside_row"
SIGNALS = (*_OF_A_ROW, _TALK)
_MOST_CELLS = 8  # a wider row shows only the cells that bear on the question
_TOTAL = frozenset(terms_of("total"))  # "Total revenue" is what a question on revenue asks for
_FIGURE = re.compile(r"\d[\d,.]{2,}\d")

Words = Mapping[str, str]  # a question's terms in order, each with its spelling


def said(row: Row, terms: Collection[str]) -> str:
    """The row as a sentence for the models: "Total assets was 27,165 in 2022, 27,241 in 2021"."""
    cells = narrowed(row, terms).cells
    name = row.full_label
    if all(years_in(cell.head) or not cell.head for cell in cells):
        values = ", ".join(" in ".join(filter(None, [cell.value, cell.head])) for cell in cells)
        return f"{name or 'It'} was {values}."
    values = ", ".join(" is ".join(filter(None, [cell.head, cell.value])) for cell in cells)
    return f"For {name}, {values}." if name else f"{values}."


def narrowed(row: Row, terms: Collection[str], answering: Cell | None = None) -> Row:
    if len(row.cells) <= _MOST_CELLS or not all(cell.head for cell in row.cells):
        return row
    bearing = [cell for cell in row.cells if cell == answering or bears_on(cell, terms)]
    return row._replace(cells=tuple(bearing or row.cells)[: 2 * _MOST_CELLS])


def record_cells(record: Row) -> tuple[Cell, ...]:
    """All the cells of a sheet's row that is a document, other than its text."""
    return (Cell(record.label_head, record.label, 0, 0), *record.cells)[not record.label :]


def bears_on(cell: Cell, terms: Collection[str]) -> bool:
    return not content_terms(f"{cell.head} {cell.value}").isdisjoint(terms)


def answering_cell(row: Row, words: Words, pointed_at: str = "") -> Cell | None:
    """Of the cells for the time that is asked, the one whose head has most of the question's words.

    Where no head has any, it is the latest, and then the one that the reader pointed at.
    """
    if len(row.cells) > 1 and not row.is_paired:
        return None

    def standing(cell: Cell) -> tuple[bool, int, int, bool]:
        # A cell that repeats the question's own words says which row is meant, and is not what is asked.
        is_given = bool(content_terms(cell.value)) and content_terms(cell.value) <= set(words)
        shared = len(content_terms(cell.head).intersection(words))
        is_pointed_at = bool(pointed_at) and (pointed_at in cell.value or cell.value in pointed_at)
        return not is_given, shared, max(years_in(cell.head), default=0), is_pointed_at and not shared

    ranked = sorted(_for_the_time(row, words), key=standing, reverse=True)
    is_clear = len(ranked) == 1 or (len(ranked) > 1 and standing(ranked[0]) > standing(ranked[1]))
    return ranked[0] if is_clear else None


def lacks_what_is_asked(index: Index, row: Row, words: Words) -> bool:
    """Whether the row has no cell for the time asked, or is "revenue" where "meat revenue" is asked."""
    label = set(terms_of(row.label)[1:])  # the words that it qualifies itself
    qualifiers = (
        one for one, other in pairwise(_in_order(words)) if other in label and words[other].islower()
    )
    is_another = any(word_is_nowhere(index, term, words[term]) for term in qualifiers)
    return is_another or not _for_the_time(row, words)


def _for_the_time(row: Row, words: Words) -> list[Cell]:
    """The row's cells, less those whose heads name another year, quarter or month than the question."""
    if not row.is_paired:
        return list(row.cells)
    asked = times_by_kind(" ".join(words.values()))
    named = times_by_kind(" ".join([*row.table.head_lines, *(cell.head for cell in row.cells)]))
    own = times_by_kind(f"{row.group} {row.label}")
    kinds = [kind for kind in asked.keys() & named.keys() if not asked[kind] & own[kind]]
    return [cell for cell in row.cells if all(asked[kind] & times_by_kind(cell.head)[kind] for kind in kinds)]


def row_signals(
    index: Index, sentences: Sequence[int], terms: Words, may_want_amount: bool
) -> dict[str, np.ndarray]:
    """The signals that are particular to rows. A total is told from its parts by label, size and repeats."""
    signals = {name: np.zeros(len(sentences)) for name in SIGNALS}
    asked = set(_in_order(terms))
    pairs = set(pairwise(_in_order(terms)))  # "net income" is not "interest income, net"
    rows = {place: row for place, each in enumerate(sentences) if (row := index.row(each))}
    sizes = {place: _size(row, terms) for place, row in rows.items()}
    labels = {place: _what_it_counts(row) for place, row in rows.items()}
    for place, row in rows.items():
        label = {term for term in labels[place] if not term.isdigit()} - (_bracketed(row.label) - asked)
        document = index.document_of[sentences[place]]
        namesakes = (
            other
            for other in rows
            if labels[other] == labels[place] and index.document_of[sentences[other]] == document
        )
        figure, size = sizes[place]
        values = (
            1,
            len(label & asked) / (len(label) or 1),
            len(asked_in(row, terms)) / (len(asked) or 1),
            len(pairs & set(pairwise(_in_order(terms_of(row.label))))) / (len(pairs) or 1),
            row.is_paired,
            not _for_the_time(row, terms),
            all(size >= sizes[other][1] for other in namesakes),
            np.log(index.documents[document].text.count(figure)) if figure else 0,
        )
        for name, value in zip(_OF_A_ROW, values, strict=True):
            signals[name][place] = value
    # Where a row bears the question's name, a figure is wanted, and prose without one only talks about it.
    is_asked = signals["asked_in_label"].max(initial=0) * may_want_amount
    for place, sentence in enumerate(sentences):
        if is_asked and place not in rows and not any(figures_in(index.sentences.texts[sentence])):
            signals[_TALK][place] = is_asked
    return signals


def _what_it_counts(row: Row) -> set[str]:
    """The label's terms. A bare "Total" counts what its group names, or else the head above the labels."""
    named = (content_terms(words) - _TOTAL for words in (row.label, row.group, row.label_head))
    return next(filter(None, named), set())


def _bracketed(label: str) -> set[str]:
    """The label's terms in brackets, as in "Net (loss) earnings", which a question need not have."""
    return content_terms(" ".join(re.findall(r"\(([^()]*)\)", label)))


def is_only_figures(row: Row) -> bool:
    return not any(times_in(cell.value) or re.search(r"[^\W\d_]{2}", cell.value) for cell in row.cells)


def asked_in(row: Row, terms: Collection[str]) -> set[str]:
    """The question's terms that the row's label or group has."""
    return set(_in_order(terms)) & content_terms(f"{row.group} {row.label}")


def is_named(row: Row, terms: Collection[str]) -> bool:
    """Whether the question has every word of the row's label."""
    label = _in_order(terms_of(row.label))
    return bool(label) and set(label).issubset(terms)


def _in_order(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if not (term in STOP_WORDS or term in _TOTAL or term.isdigit())]


def _size(row: Row, terms: Words) -> tuple[str, float]:
    """The answering figure's digits, if they are too many to recur by chance, and its amount."""
    cell = answering_cell(row, terms) or next(iter(row.cells), None)
    value = cell.value if cell else ""
    amounts = [abs(each.value) for each in numbers_in(value, ".") if isinstance(each.value, float)]
    figure = _FIGURE.search(value)
    return figure[0] if figure else "", max(amounts, default=0)
