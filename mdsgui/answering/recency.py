"""A question that names no time is about the latest: the newest edition, and a running count as it stands."""

from collections import defaultdict
from collections.abc import Container, Sequence

from mdsgui.answering.finding import Finding
from mdsgui.claims.sequels import Sequels, Turn
from mdsgui.corpus.index import Index
from mdsgui.language.periods import end_of
from mdsgui.language.quantities import figures_in


def latest_first(
    index: Index, findings: Sequence[Finding], sequels: Sequels, excluded: Container[int]
) -> list[Finding]:
    known = {each.sentence: each for each in findings}
    current = (_as_it_stands(index, each, sequels, excluded) for each in findings)
    distinct = list({each.sentence: known.get(each.sentence, each) for each in current}.values())
    documents = [index.document_at(each.sentence) for each in distinct]
    places = defaultdict(list)
    for place, document in enumerate(documents):
        if document.period:
            places[document.subject].append(place)
    ordered = distinct.copy()
    for own in places.values():
        newest_first = sorted(own, key=lambda place: end_of(documents[place].period), reverse=True)
        for place, taken in zip(own, newest_first, strict=True):
            ordered[place] = distinct[taken]
    return ordered


def _as_it_stands(index: Index, finding: Finding, sequels: Sequels, excluded: Container[int]) -> Finding:
    """The latest count in place of a finding whose count has changed since, or else the finding."""
    texts = index.sentences.texts
    units = {each.unit for each in finding.answering_figures(index)}
    for sentence, turn in sequels.of(finding.sentence) if units else ():
        figures = [each for each in figures_in(texts[sentence]) if each.unit in units]
        if turn is Turn.LATER and figures and sentence not in excluded:
            return Finding(sentence, finding.chance, (figures[0].start, figures[0].end))
    return finding
