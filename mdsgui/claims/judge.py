"""Verdicts on pairs of sentences. Rules find what differs, and a model says if the rest is the same."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

import numpy as np

from mdsgui.claims.claim import (
    claim_of,
    has_unnamed_subject,
    is_changed_copy,
    qualifiers_of,
    says_the_same,
    without_attribution,
)
from mdsgui.claims.differences import (
    Difference,
    differences,
    is_recurring,
    names_clash,
    particulars_of,
)
from mdsgui.language.english.vocabulary import whole_words
from mdsgui.language.words import STOP_WORDS, TOKEN, terms_of

Pair = tuple[str, str]

_CONTRADICTS, _ENTAILS = 0, 1  # the model's outputs
_NEAR_COSINE = 0.65  # below it, the model finds contradictions between any two sentences
_FAR_COSINE = 0.4
_SURE = 0.8
_DOUBTFUL = 0.3
_SURELY_NOT = 0.85  # a contradiction that no rule explains must be this sure, both ways
_SHARED_WORDS = 0.85  # of the shorter one's content words, to be about the same thing without the models
# The share at which two figures count one thing, though neither sentence entails the other.
_SAME_COUNT = 0.75
_LEAST_LENGTH = 0.6  # a shorter sentence says only part of a quote
_FEWEST_TERMS = 2
_MOST_UNEXPLAINED = 3  # differing words on each side
CASUALTIES = ("dead", "hurt", "missing")
_HEDGE = whole_words(
    r"""before_(?:it|s?he|they) tri(?:ed|es)_to attempt\w* (?-i:may) might could would should must alleg\w+
    reportedly apparently possibl\w+ probabl\w+ perhaps likely claim(?:s|ed)? rumou?r\w* suspect(?:s|ed)
    expect\w* plans?_to if unless nearly(?!_\d) almost(?!_\d) believe[sd]?"""
)
_VERB_FORM = re.compile(r"\w{2,}ed|\w+held|went|became|won|lost|left|kept|sold|sank|broke|stood|took|gave")
_AFTER_AUXILIARY = re.compile(r"\b(?:is|are|was|were|be|been|being|will|has|have|had) $")
_DETERMINED = re.compile(r"(?i)\b(?:the|an?|its|their) $")
_FUTURE = whole_words(r"will (?:is|are)_(?:due_|set_|going_)?to shall")
_PAST = whole_words(r"was were had did has have \w{3,}ed")


class Relation(Enum):
    SAME = auto()
    CONFLICT = auto()
    NEITHER = auto()


class Judgement(NamedTuple):
    relation: Relation
    difference: Difference | None = None


class Inference(Protocol):
    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        """For each premise and hypothesis, the chances of contradiction, entailment and neither."""


_NEITHER = Judgement(Relation.NEITHER)
_SAME = Judgement(Relation.SAME)


def by_rules(first: str, second: str) -> Judgement:
    """Judges a pair without the models, so both agreement and conflict need nearly the same words."""
    if says_the_same(first, second):
        return _SAME
    difference = only_difference(first, second)
    is_alike = difference and overlap(*difference.reconciled) >= _SHARED_WORDS
    return Judgement(Relation.CONFLICT, difference) if is_alike else _NEITHER


def overlap(first: str, second: str) -> float:
    """The share of the shorter one's content words that the other has."""
    shorter, longer = sorted((particulars_of(text).terms for text in (first, second)), key=len)
    return len(shorter & longer) / max(_FEWEST_TERMS, len(shorter))


def is_worth_judging(first: str, second: str, cosine: float) -> bool:
    """Whether the pair is near in meaning. Another name moves a vector far, so the rules may vouch too."""
    return cosine >= _NEAR_COSINE or (
        cosine >= _FAR_COSINE and by_rules(first, second).relation is Relation.CONFLICT
    )


def judge(pairs: Sequence[Pair], infer: Inference) -> list[Judgement]:
    """Judges pairs that passed `is_worth_judging`, with as few inferences as will decide each."""
    needed = [_inferences_for(*pair) for pair in pairs]
    chances: dict[Pair, np.ndarray] = {}
    for step in range(max((len(each.pairs) for each in needed), default=0)):
        open_ = [each for each in needed if step < len(each.pairs) and each.is_open(step, chances)]
        wanted = dict.fromkeys(each.pairs[step] for each in open_)
        if asked := [pair for pair in wanted if pair not in chances]:
            chances |= zip(asked, infer(asked), strict=True)
    results = ([chances[pair] for pair in each.pairs if pair in chances] for each in needed)
    return [_verdict(*pair, found) for pair, found in zip(pairs, results, strict=True)]


class _Inferences(NamedTuple):
    """The premises and hypotheses that decide on two sentences."""

    pairs: tuple[Pair, ...] = ()
    needs_only_one: bool = False  # one entailment decides, and the other pair is then not asked

    def is_open(self, step: int, chances: dict[Pair, np.ndarray]) -> bool:
        done = self.pairs[:step]
        return not (self.needs_only_one and any(chances[each][_ENTAILS] >= _SURE for each in done))


def _inferences_for(first: str, second: str) -> _Inferences:
    if says_the_same(first, second) or _is_no_claim(first) or _is_no_claim(second):
        return _Inferences()
    if difference := only_difference(first, second):
        one, other = sorted(difference.reconciled, key=len, reverse=True)
        return _Inferences(((one, other), (other, one)), needs_only_one=True)
    if differences(first, second) or names_clash(first, second) or _stance(first) != _stance(second):
        return _Inferences()
    is_long_enough = len(second) >= _LEAST_LENGTH * len(first)
    return _Inferences(((second, first), (first, second)) if is_long_enough else ())


def _verdict(first: str, second: str, chances: Sequence[np.ndarray]) -> Judgement:
    if says_the_same(first, second):
        return _SAME
    if not chances:
        return _NEITHER
    entails = max(each[_ENTAILS] for each in chances) >= _SURE
    if difference := only_difference(first, second):
        is_consistent = max(each[_CONTRADICTS] for each in chances) < _DOUBTFUL
        counts_the_same = difference.kind == "figure" and (
            _is_toll(first, difference) or overlap(*difference.reconciled) >= _SAME_COUNT
        )
        return (
            Judgement(Relation.CONFLICT, difference)
            if entails or (is_consistent and counts_the_same)
            else _NEITHER
        )
    if entails:
        # One way alone, the model takes a former chief for the chief.
        is_mutual = min(each[_ENTAILS] for each in chances) >= _SURE
        return _SAME if is_mutual and _may_agree(first, second) else _NEITHER
    if min(each[_CONTRADICTS] for each in chances) >= _SURELY_NOT and (
        difference := _other_outcome(first, second)
    ):
        return Judgement(Relation.CONFLICT, difference)
    return _NEITHER


def _is_no_claim(text: str) -> bool:
    return has_unnamed_subject(text) or "?" in text or len(particulars_of(text).terms) < _FEWEST_TERMS


def only_difference(first: str, second: str) -> Difference | None:
    """All the differences as one. None if they are about two times or things, or one only says "may"."""
    found = differences(first, second)
    if not found or _is_no_claim(first) or _is_no_claim(second):
        return None
    kinds = [difference.kind for difference in found]
    if "date" in kinds and (len(found) > 1 or is_recurring(first) or is_recurring(second)):
        return None
    if names_clash(first, second) and kinds != ["role"] and not _names_are_sources(first, second):
        return None
    # "May rise" does not deny "fell", and a forecast is not disputed by what happened.
    is_hedged = bool(_HEDGE.search(first)) != bool(_HEDGE.search(second))
    if is_hedged and kinds[0] != "figure" and "denial" not in kinds:
        return None
    reconciled = found[0].reconciled
    for _ in found[1:]:  # "rose 3%" and "fell 8%"
        reconciled = next((each.reconciled for each in differences(*reconciled)), reconciled)
    first_words = sorted({stretch for each in found for stretch in each.first})
    second_words = sorted({stretch for each in found for stretch in each.second})
    return Difference(kinds[0], tuple(first_words), tuple(second_words), reconciled)


def _names_are_sources(first: str, second: str) -> bool:
    """Whether only the speakers' names clash. Two people with different figures for one thing dispute."""
    return not names_clash(without_attribution(first)[0], without_attribution(second)[0])


def _is_toll(first: str, difference: Difference) -> bool:
    """Whether the figures count casualties. Two such counts conflict, whatever else each sentence tells."""
    units = {figure.unit for figure in particulars_of(first).figures if figure[:2] in difference.first}
    return bool(units) and units.issubset(CASUALTIES)


def _stance(text: str) -> tuple[bool, bool]:
    return bool(_HEDGE.search(text)), bool(particulars_of(text).denials)


def may_reword(text: str, known: str) -> bool:
    """Whether the rules find nothing in `text` that `known` lacks. It is a guess, so it may only rank."""
    ours, theirs = particulars_of(text), particulars_of(known)
    return (
        all(any(map(figure.allows, theirs.figures)) for figure in ours.figures)
        and {each.unit for each in ours.figures if each.is_measure} <= {each.unit for each in theirs.figures}
        and {time.value for time in ours.times} <= {time.value for time in theirs.times}
        and _stance(text) == _stance(known)
        and not (names_clash(text, known) or differences(text, known) or is_changed_copy(text, known))
    )


def _amounts(text: str) -> set[tuple[float, str, str]]:
    figures = particulars_of(text).figures
    return {(each.value, each.unit if each.is_measure else "", each.preposition) for each in figures}


def _may_agree(first: str, second: str) -> bool:
    """The model overlooks a sign, a unit, a qualifier or a speaker, and lets a plan pass for the deed."""
    if is_changed_copy(first, second) or qualifiers_of(first) != qualifiers_of(second):
        return False
    is_done = [bool(_PAST.search(text)) and not _FUTURE.search(text) for text in (first, second)]
    is_planned = [bool(_FUTURE.search(text)) for text in (first, second)]
    speakers = [set(() if each.is_passed_on else each.speaker) for each in map(claim_of, (first, second))]
    is_same_speaker = bool(speakers[0] & speakers[1]) or not any(speakers)
    return _amounts(first) == _amounts(second) and is_same_speaker and not (any(is_done) and any(is_planned))


def _other_outcome(first: str, second: str) -> Difference | None:
    """Two predicates of one subject, if they differ. The model also has "north pier" deny "south pier"."""
    ours, theirs = _own_words(first, second), _own_words(second, first)
    sides = ((first, ours), (second, theirs))
    is_predicate = all(any(_is_predicate(text, span) for span in own) for text, own in sides)
    is_other_thing = all(any(_DETERMINED.search(text[:start]) for start, _ in own) for text, own in sides)
    has_figure = any(text[start].isdigit() for text, own in sides for start, _ in own)
    if not is_predicate or is_other_thing or has_figure or max(len(ours), len(theirs)) > _MOST_UNEXPLAINED:
        return None
    return Difference("outcome", ours, theirs, (first, first))


def _own_words(text: str, other: str) -> tuple[tuple[int, int], ...]:
    known = particulars_of(other).terms | STOP_WORDS
    return tuple(
        token.span()
        for token, term in zip(TOKEN.finditer(text), terms_of(text), strict=True)
        if term not in known
    )


def _is_predicate(text: str, span: tuple[int, int]) -> bool:
    word = text[slice(*span)]
    return bool(_VERB_FORM.fullmatch(word) or _AFTER_AUXILIARY.search(text[: span[0]]))
