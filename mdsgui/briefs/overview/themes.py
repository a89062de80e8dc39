"""Groups of documents, or the parts of one long document, each with a label and its best quote."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from mdsgui.briefs.overview.phrases import label_of, names_in
from mdsgui.briefs.overview.quoting import Quoter
from mdsgui.corpus.clusters import LONG_DOCUMENT, clusters
from mdsgui.documents.structure.headings import is_division
from mdsgui.language.languages import language
from mdsgui.summary.quote import Quote
from mdsgui.summary.settings import DocumentPart, ThemeKey
from mdsgui.support.arrays import ratio
from mdsgui.support.progress import Progress
from mdsgui.support.wording import counted

OTHERS = "Other documents"
_MOST_THEMES = 30
_MOST_MAIN = 10
_MOST_UNITS = 25  # documents or passages that are read for a label
_UNIT_SENTENCES = 10
_LEAST_PART_SHARE = 0.01
_LATENESS = 0.05  # what a sentence loses for each one before it


class Theme(NamedTuple):
    label: str
    sources: list[str]
    size: str
    names: list[str]
    quote: Quote
    sentences: np.ndarray
    part: DocumentPart | None = None

    @property
    def key(self) -> ThemeKey | None:
        return None if self.part else ThemeKey(label=self.label, sources=tuple(self.sources))

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "sources": self.sources,
            "names": self.names,
            "quote": self.quote.to_dict(),
        }


def themes_of(quoter: Quoter, progress: Progress) -> list[Theme]:
    index = quoter.index
    if len(index.documents) == 1 and len(index) > LONG_DOCUMENT and len(parts := _parts(quoter)) > 1:
        return parts
    groups = [group for group in clusters(index) if index.document_sizes[group].any()]
    count = len(groups) if len(groups) <= _MOST_THEMES else _MOST_THEMES - 1
    themes = []
    for group in groups[:count]:
        progress.check()
        themes.append(_of_documents(quoter, group))
    if rest := groups[count:]:
        themes.append(_of_documents(quoter, np.concatenate(rest))._replace(label=OTHERS, names=[]))
    return themes


def main_themes(themes: Sequence[Theme]) -> list[Theme]:
    """The themes that deserve a section. A short lone document counts only if there is nothing else."""
    groups = [
        theme
        for theme in themes
        if (theme.part or len(theme.sources) > 1 or len(theme.sentences) > LONG_DOCUMENT)
        and theme.label != OTHERS
    ]
    return (groups or list(themes))[:_MOST_MAIN]


def _of_documents(quoter: Quoter, group: np.ndarray) -> Theme:
    index = quoter.index
    firsts = np.cumsum(index.document_sizes) - index.document_sizes
    openings = [
        range(firsts[each], firsts[each] + min(index.document_sizes[each], _UNIT_SENTENCES))
        for each in group[:_MOST_UNITS]
    ]
    documents = [index.documents[each] for each in np.sort(group)]
    titles = [index.documents[each].title for each in group[:_MOST_UNITS]]
    units = [f"{title}. {_joined(quoter, opening)}" for title, opening in zip(titles, openings, strict=True)]
    label = (
        (titles[0] if len(group) == 1 else "")
        or label_of(index, units, language(index.documents[group[0]].language))
        or documents[0].source
    )
    return Theme(
        label=label,
        sources=[document.source for document in documents],
        size=counted(len(group), "document"),
        names=names_in(units),
        quote=_best_quote(quoter, openings),
        sentences=np.flatnonzero(np.isin(index.document_of, group)),
    )


def _parts(quoter: Quoter) -> list[Theme]:
    """The parts of a long document as themes, in its order and under its own headings."""
    index = quoter.index
    [document] = index.documents
    paths = [document.headings_at(span.start) for span in index.spans]
    shared = int(len({path[0] for path in paths if path}) == 1)  # a title that stands above all
    by_path: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for sentence, path in enumerate(paths):
        depth = max((place for place, heading in enumerate(path) if is_division(heading)), default=shared)
        by_path[path[: depth + 1]].append(sentence)
    themes = []
    for path, sentences in by_path.items():
        if path and len(sentences) >= max(_UNIT_SENTENCES, _LEAST_PART_SHARE * len(index)):
            starts = range(0, len(sentences), max(_UNIT_SENTENCES, len(sentences) // _MOST_UNITS))
            passages = [sentences[start : start + _UNIT_SENTENCES] for start in starts]
            themes.append(
                Theme(
                    label=path[-1],
                    sources=[document.source],
                    size=counted(len(sentences), "sentence"),
                    names=names_in([_joined(quoter, passage) for passage in passages]),
                    quote=_best_quote(quoter, passages),
                    sentences=np.array(sentences),
                    part=DocumentPart(source=document.source, headings=path),
                )
            )
    return themes


def _joined(quoter: Quoter, sentences: Sequence[int]) -> str:
    return " ".join(quoter.index.sentences.texts[each] for each in sentences)


def typicality(quoter: Quoter, sentences: np.ndarray) -> np.ndarray:
    """Each sentence's cosine with all the sentences together, up to a common factor."""
    index = quoter.index
    terms = index.sentences.terms.take(sentences)
    uses = np.bincount(terms.values, minlength=len(index.idf))
    return ratio(terms.total(np.sqrt(uses) * index.idf), np.sqrt(np.maximum(terms.sizes, _UNIT_SENTENCES)))


def _best_quote(quoter: Quoter, passages: Sequence[Sequence[int]]) -> Quote:
    sentences = np.array([each for passage in passages for each in passage], int)
    lateness = np.array([place for passage in passages for place in range(len(passage))])
    scores = typicality(quoter, sentences) * (1 - _LATENESS * lateness) * quoter.is_usable[sentences]
    ranked = sentences[np.argsort(-scores, kind="stable")].tolist()
    return quoter.quote(next(filter(quoter.stands_alone, ranked), ranked[0]))
