"""The answer: a few findings for each part of a question, and a verdict. Both follow from the chances."""

import math
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from mdsgui.answering.finding import Finding
from mdsgui.answering.fit import Depth, Fit, Fits
from mdsgui.answering.focus.each import PARTIES
from mdsgui.answering.focus.pick import Group
from mdsgui.answering.question import wants_no_amount
from mdsgui.answering.reading import Evidence, is_same_answer
from mdsgui.answering.recency import latest_first
from mdsgui.answering.rows import asked_in, is_named, is_only_figures, lacks_what_is_asked
from mdsgui.claims.claim import is_changed_copy
from mdsgui.claims.sequels import Sequels
from mdsgui.corpus.index import Index
from mdsgui.language.english.readability import Flaw
from mdsgui.language.quantities import figures_in, times_in
from mdsgui.language.words import content_terms, terms_of
from mdsgui.support.logistic import chance_of

_CLOSEST = 2  # passages that are shown when there is no clear answer


class Verdict(StrEnum):
    FOUND = "found"
    DOUBTFUL = "doubtful"
    NONE = "none"


class PartAnswer(NamedTuple):
    part: str
    verdict: Verdict | None  # None when only words were matched, since they cannot give a verdict
    findings: list[Finding]  # the best first; without a clear answer, only the closest passages
    group: Group | None = None  # set when the question was put to each group in turn
    unmet: tuple[str, ...] = ()  # names that were asked about, when every near passage was about someone else
    is_likely: bool = False  # it is not clear, but its closest passage answers more often than not

    @property
    def is_unclear(self) -> bool:
        return self.verdict in (Verdict.DOUBTFUL, Verdict.NONE)


@dataclass(frozen=True)
class Answer:
    parts: Sequence[PartAnswer] = ()

    @property
    def verdict(self) -> Verdict | None:
        verdicts = {each.verdict for each in self.parts}
        if self.is_of_each and not self.is_unclear:  # the caveat names the groups without an answer
            verdicts -= {Verdict.DOUBTFUL, Verdict.NONE}
        return Verdict.DOUBTFUL if len(verdicts) > 1 else next(iter(verdicts), None)

    @property
    def is_of_each(self) -> bool:
        return any(each.group for each in self.parts)

    @property
    def unanswered(self) -> list[Group]:
        answered = {each.group for each in self.parts if each.findings and not each.is_unclear}
        return list(
            dict.fromkeys(each.group for each in self.parts if each.group and each.group not in answered)
        )

    @property
    def unmet(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.parts for name in each.unmet))

    @property
    def is_unclear(self) -> bool:
        """Whether no part has a clear answer."""
        return bool(self.parts) and all(each.is_unclear for each in self.parts)

    @property
    def findings(self) -> list[Finding]:
        """The findings to quote, in order. Unclear parts are left out if another part is answered."""
        findings = [finding for part in self._shown for finding in part.findings]
        if self._shows_closest and len(self.parts) > 1:
            findings = sorted(findings, key=lambda each: -each.chance)
        distinct = list({each.sentence: each for each in findings}.values())
        return distinct[:_CLOSEST] if self._shows_closest else distinct

    @property
    def best(self) -> list[int]:
        """The best sentence of each part, which the summary must include."""
        if self._shows_closest:
            return [each.sentence for each in self.findings[:1]]
        return list(dict.fromkeys(part.findings[0].sentence for part in self._shown if part.findings))

    @property
    def _shown(self) -> list[PartAnswer]:
        if self._shows_closest:
            return list(self.parts)
        return [each for each in self.parts if not each.is_unclear or (each.is_likely and each.group)]

    @property
    def _shows_closest(self) -> bool:
        """Whether to fall back on the closest passages. A group's likely answer is shown instead."""
        return self.is_unclear and not any(each.is_likely and each.group for each in self.parts)

    @property
    def likely(self) -> set[int]:
        """The sentences that are offered as no more than likely answers."""
        clear = {each.sentence for part in self.parts if not part.is_unclear for each in part.findings}
        return {part.findings[0].sentence for part in self._shown if part.is_likely} - clear


def chances_of(
    evidence: Evidence, fits: Fits, excluded: Container[int] = ()
) -> Iterator[tuple[Finding, Fit]]:
    """Each shortlisted sentence's chance and its fit, as if the excluded ones were not there."""
    for whole in evidence.shortlists:
        shortlist = whole.only(np.array([each not in excluded for each in whole.sentences.tolist()]))
        if len(shortlist.sentences):
            fit = fits[shortlist.depth]
            chances = chance_of(fit.log_odds(shortlist.signals)).tolist()
            for sentence, chance in zip(shortlist.sentences.tolist(), chances, strict=True):
                yield Finding(sentence, chance, evidence.spans.get(sentence)), fit


def answer_from(
    index: Index, evidence: Sequence[Evidence], fits: Fits, excluded: Container[int] = ()
) -> Answer:
    sequels = Sequels(index)
    parts = []
    for each in evidence:
        part = _answer_part(index, each, fits, excluded)
        asked = each.retrieval.asked
        if not (part.is_unclear or times_in(asked.part)):
            part = part._replace(findings=latest_first(index, part.findings, sequels, excluded))
        # A group gets one finding, so that every group has room.
        parts.append(part._replace(group=asked.group, findings=part.findings[:1]) if asked.group else part)
    return Answer(parts)


def _answer_part(index: Index, evidence: Evidence, fits: Fits, excluded: Container[int]) -> PartAnswer:
    asked = evidence.retrieval.asked
    is_by_words = all(each.depth is Depth.WORDS for each in evidence.shortlists)
    # Each language's fit has its own bar, so sentences are compared by how they stand to theirs.
    ranked = sorted(chances_of(evidence, fits, excluded), key=lambda pair: -pair[0].chance / pair[1].found)
    if wants_no_amount(asked.text):
        ranked = [pair for pair in ranked if not _is_amounts(index, pair[0])] or ranked
    if not ranked:
        return PartAnswer(asked.part, None if is_by_words else Verdict.NONE, [])
    if not (ranked := [pair for pair in ranked if not asked.is_anothers(index, pair[0].sentence)]):
        return PartAnswer(asked.part, Verdict.NONE, [], unmet=asked.owners)
    best, fit = ranked[0]
    is_clear = _with_its_list(index, best, [each for each, _ in ranked], asked.words) >= fit.found
    likely = [each for each, own in ranked if _is_likely(index, each, own, best, fit)]
    likely = [each for each in likely if _is_of_a_kind(index, each, best)]
    likely = _with_needed_rows(index, likely, [each for each, _ in ranked], asked.words)
    typed = [each for each, _ in ranked if each.sentence in asked.only_holders]
    possible = [each for each, own in ranked if each.chance >= own.none]
    findings = list(_distinct(index, [*typed, *likely], possible))
    if is_by_words:
        return PartAnswer(asked.part, None, findings)
    if reply := [each for each, _ in ranked if asked.is_replied_to_by(index, each.sentence)]:
        return PartAnswer(asked.part, Verdict.FOUND, sorted(reply, key=lambda each: each.sentence))
    row = index.row(best.sentence)
    is_lacking = asked.absent or (row and lacks_what_is_asked(index, row, asked.words))
    if (is_clear or asked.has_keywords[best.sentence]) and not is_lacking:
        return PartAnswer(asked.part, Verdict.FOUND, findings)
    is_near = best.chance >= fit.none or asked.has_typed.any()
    closest = list(islice(_distinct(index, [*typed, *(each for each, _ in ranked)]), _CLOSEST))
    verdict = Verdict.DOUBTFUL if is_near else Verdict.NONE
    is_likely = best.chance >= fit.likely and not is_lacking
    return PartAnswer(asked.part, verdict, closest, is_likely=is_likely)


def _is_amounts(index: Index, finding: Finding) -> bool:
    row = index.row(finding.sentence)
    return bool(row and is_only_figures(row))


def _with_its_list(index: Index, best: Finding, ranked: Sequence[Finding], terms: Collection[str]) -> float:
    """The best finding's chance. If its lead-in has all the question's words, its whole list counts."""
    if not set(terms) <= set(terms_of(index.lead_in(best.sentence))):
        return best.chance
    items = {best.sentence, *index.list_around(best.sentence)}
    return 1 - math.prod(1 - each.chance for each in ranked if each.sentence in items)


def _is_likely(index: Index, finding: Finding, own: Fit, best: Finding, fit: Fit) -> bool:
    """Whether the finding is nearly as likely as the best, or is a clear answer in another document."""
    if (
        index.document_of[finding.sentence] != index.document_of[best.sentence]
        and finding.chance >= own.found
    ):
        return True
    return bool(own.is_near(finding.chance, best.chance * min(1, own.found / fit.found)))


def _is_of_a_kind(index: Index, finding: Finding, best: Finding) -> bool:
    """If the best answer is a figure, a sentence needs one too: the judge may go by its title alone."""
    is_sentence = index.is_prose[finding.sentence] and not index.list_around(finding.sentence)
    needs_figure = is_sentence and best.answering_figures(index)
    return not needs_figure or any(figures_in(index.sentences.texts[finding.sentence]))


def _with_needed_rows(
    index: Index, likely: Sequence[Finding], ranked: Sequence[Finding], terms: Collection[str]
) -> list[Finding]:
    """The likely findings and any other rows that the question names, less rows that repeat a name."""
    kept = []
    named: dict[int, set[str]] = {}  # by document
    for finding in ranked:
        row = index.row(finding.sentence)
        document = int(index.document_of[finding.sentence])
        if row and document in named:
            own = asked_in(row, terms) - PARTIES  # a row "Total company" is not asked for by "the company"
            is_named_too = bool(own - named[document]) and is_named(row, terms)
            is_kept = is_named_too or (finding in likely and not (own and own <= named[document]))
        else:
            # Prose that is less likely than a row which the question names adds only commentary.
            is_kept = finding in likely and document not in named
        if is_kept:
            kept.append(finding)
            if row and is_named(row, terms):
                named.setdefault(document, set()).update(asked_in(row, terms))
    return kept


def _distinct(index: Index, findings: Sequence[Finding], spares: Sequence[Finding] = ()) -> Iterator[Finding]:
    """The findings, less any that gives the same answering words as a better one.

    One of the `spares` may stand in for a fragment.
    """
    texts = index.sentences.texts
    found = {each.sentence: each for each in findings}
    kept: list[Finding] = []
    for finding in findings:
        # A later version's wording takes its place, and the earlier one is shown beside that.
        finding = found.get(index.versions.reworded_as.get(finding.sentence, -1), finding)
        finding = _as_whole_sentence(index, finding, [*findings, *spares])
        items = filter(None, (index.list_item(each.sentence) for each in kept))
        if any(item.introduction == finding.sentence for item in items):  # it is quoted with them
            continue
        words = _answering_terms(index, finding)
        comparable = (
            each for each in kept if index.party_of[each.sentence] == index.party_of[finding.sentence]
        )
        alike = (each for each in comparable if is_same_answer(words, _answering_terms(index, each)))
        if finding not in kept and all(
            index.is_prose[finding.sentence]
            and is_changed_copy(texts[finding.sentence], texts[each.sentence])
            for each in alike
        ):
            kept.append(finding)
            yield finding


def _as_whole_sentence(index: Index, finding: Finding, findings: Sequence[Finding]) -> Finding:
    """A fragment gives way to a sentence of its document that has the same answer."""

    def is_fragment(each: Finding) -> bool:
        is_broken = index.sentences.flaws[each.sentence] & Flaw.FRAGMENT
        return bool(is_broken and index.is_prose[each.sentence] and not index.list_around(each.sentence))

    wholes = (
        each
        for each in (findings if is_fragment(finding) else ())
        if not is_fragment(each)
        and index.document_of[each.sentence] == index.document_of[finding.sentence]
        and is_same_answer(_answering_terms(index, each), _answering_terms(index, finding))
    )
    return next(wholes, finding)


def _answering_terms(index: Index, finding: Finding) -> set[str]:
    return content_terms(index.sentences.texts[finding.sentence][slice(*finding.span or (None,))])
