"""What makes a change matter: a new subject, a changed duty or denial, or a figure that moved."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from mdsgui.claims.changes.change import Change, ChangeKind
from mdsgui.claims.changes.comparison import Comparison
from mdsgui.documents.document import PROSE
from mdsgui.language.english.formulae import is_formula
from mdsgui.language.english.references import plain_reference
from mdsgui.language.english.vocabulary import NEGATION, whole_words
from mdsgui.language.languages import language
from mdsgui.language.quantities import figures_in
from mdsgui.language.words import content_terms
from mdsgui.support.arrays import scaled_to_one

_BINDING = "must shall required obliged obligated prohibited forbidden entitled liable"
_DUTY = whole_words(_BINDING)
_MODAL = whole_words(f"{_BINDING} may might will would can could should only unless except")
_YEAR = re.compile(r"(?:fy)?(?:19|20)?\d\d")
_NAMING_TERMS = 3  # a subject is named in so many words, however long its sentence
_WHOLE_DUTY = 0.6  # the weight of a duty that was added or removed, where one that was altered has 1
_WENT = 0.5  # the weight of a subject that was dropped, where a new one has 1
# Tables change in every figure, and a label or a legal formula says little on its own.
_OF_ROW = 0.5
_OF_SCRAP = 0.3
# A long report says what matters before its notes and exhibits say it again.
_FADING_LETTERS = 600_000
_FADING_SENTENCES = 30
_FAR_IN = 0.5
_LEANING = 0.5  # "These risks include" is quoted without the sentence that names them


class Gravity(NamedTuple):
    """How much a change matters in each respect, from 0 to 1."""

    subject: float
    duty: float
    figure: float
    share: float  # the share of the passage that changed


def gravities(comparison: Comparison) -> list[Gravity]:
    changes = comparison.changes
    subjects = scaled_to_one(np.array(_subjects(comparison), float)).tolist()
    runs = (list(run) for _, run in groupby(changes, lambda each: (each.kind, each.passage.headings)))
    # A passage that came or went whole opens on its point, and then goes into detail.
    depths = [0 if each.old and each.new else depth for run in runs for depth, each in enumerate(run)]
    return list(map(_gravity, changes, subjects, depths))


def _gravity(change: Change, subject: float, depth: int) -> Gravity:
    if change.is_date_roll:
        return Gravity(0, 0, 0, 0)
    passage = change.passage
    is_statement = passage.kind in PROSE and not passage.text[-1].isalnum()
    weight = _OF_ROW if passage.row else 1 if is_statement else _OF_SCRAP
    weight *= _OF_SCRAP if is_formula(passage.text) else 1
    weight *= _LEANING if plain_reference(passage.text) else 1
    subject *= max(_FAR_IN, 1 - depth / _FADING_SENTENCES)
    weight *= max(_FAR_IN, 1 - passage.start / _FADING_LETTERS)
    went, came = change.words(ChangeKind.REMOVED), change.words(ChangeKind.ADDED)
    share = min(1, max(len(went), len(came)) / len(passage.wording))
    if change.old and change.new:
        texts = change.old.text, change.new.text
        turns = [sorted(map(str.lower, (*_MODAL.findall(text), *NEGATION.findall(text)))) for text in texts]
        was, now = ([figure.value for figure in figures_in(text)] for text in texts)
        kept = 1 - share  # a sentence that was written anew has other verbs and figures as a matter of course
        duty, figure = kept * (turns[0] != turns[1]), kept * (bool(was and now) and was != now)
    else:
        duty, figure = _WHOLE_DUTY * bool(_DUTY.search(passage.text)), 0.0
    return Gravity(*(weight * each for each in (subject, duty, figure, share)))


def _subjects(comparison: Comparison) -> Sequence[float]:
    """Scores each change for a new subject: words that the changes use often and the other edition seldom."""
    terms_of = language(comparison.new.language).terms_of
    scores = [0.0] * len(comparison.changes)
    for kind, other, weight in (
        (ChangeKind.ADDED, comparison.old, 1),
        (ChangeKind.REMOVED, comparison.new, _WENT),
    ):
        said = [content_terms(change.words(kind)) for change in comparison.changes]
        elsewhere = Counter(terms_of(other.text))
        uses = Counter(term for terms in said for term in terms if not _YEAR.fullmatch(term))
        novelty = {term: np.log1p(count) * count / (count + elsewhere[term]) for term, count in uses.items()}
        for number, terms in enumerate(said):
            best = sorted(novelty.get(term, 0.0) for term in terms)[-_NAMING_TERMS:]
            scores[number] = max(scores[number], weight * sum(best))
    return scores
