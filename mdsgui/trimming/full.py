"""Trimmer's rules (Zajic et al. 2005, section 3.1) on a dependency parse. They may change a claim."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from mdsgui.language.english.vocabulary import MONTH, SPEECH, WEEKDAY, whole_words
from mdsgui.trimming.grammar import FINITE_TAGS, SUBJECTS, children, is_clause, is_word, phrase, root_of
from mdsgui.trimming.rule import Rule

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    Finder = Callable[[Doc], Iterable[Span]]

RULES: list[Rule] = []
_TIME = re.compile(
    rf"(?:(?i:on|in|at|early|late|earlier|later) )*(?:{WEEKDAY}|{MONTH}|(?:19|20)\d\d|\d\d?:\d\d"
    r"|(?i:yesterday|today|tonight|tomorrow|(?:last|next|this) (?:night|morning|week|month|year)))(?!\w)"
)
_LONGEST_TIME = 7  # tokens; a longer phrase that opens with a time goes on to say something else
_ADDITIVE = whole_words(r"also(?!_(?:known|called)) moreover furthermore additionally in_addition(?!_to)")
# Nouns that say nothing without the phrase after them: "one of", "a lot of", "the end of".
_INCOMPLETE = re.compile(
    r"(?:part|lot|kind|sort|type|number|couple|series|variety|range|total|rest|end|majority|percent|half"
    r"|amount|pair|bit|piece|matter|front|top|side|middle|edge|lack|use|favou?r|spite|term|behalf|result)s?"
)
_LINKING = frozenset({"is", "are", "was", "were", "be", "been", "being", "am", "'s", "’s"})


def _rule(label: str) -> Callable[[Finder], Finder]:
    """Declare a rule. Its spans go from the rightmost and deepest inwards."""

    def declare(find: Finder) -> Finder:
        RULES.append(Rule(label, lambda _, doc: sorted(filter(_is_detachable, find(doc)), key=_inwards)))
        return find

    return declare


def _inwards(span: Span) -> tuple[int, int]:
    return -span.end, -span.start


def _is_detachable(span: Span) -> bool:
    """Whether the span can go: it is no part of a hyphenated word, and leaves no possessive dangling."""
    doc = span.doc
    neighbours = [*doc[max(0, span.start - 1) : span.start], *doc[span.end : span.end + 1]]
    return not any(token.tag_ in ("HYPH", "POS") for token in neighbours)


@_rule("connective")
def _additives(doc: Doc) -> Iterator[Span]:
    for found in _ADDITIVE.finditer(doc.text):
        span = doc.char_span(*found.span())
        if span and span.root.head.dep_ == "ROOT" and span.root.dep_ in ("advmod", "prep"):
            yield span


@_rule("time expression")
def _times(doc: Doc) -> Iterator[Span]:
    for token in doc:
        timed = token.dep_ in ("prep", "npadvmod") and _TIME.match(phrase(token).text)
        if not timed or len(phrase(token)) > _LONGEST_TIME:
            continue
        if token.head.tag_.startswith("V") and _is_optional(token):
            yield phrase(token)


@_rule("who said it")
def _attribution(doc: Doc) -> Iterator[Span]:
    """Trimmer's choice of the root clause: the reported clause stands in for the sentence."""
    root = root_of(doc)
    denies = children(root, "neg") or root.lower_.startswith("den")
    if SPEECH.fullmatch(root.lower_) and not denies and not children(root, "conj"):
        for clause in filter(is_clause, children(root, "ccomp")[:1]):
            said = phrase(clause)
            if clause.i > root.i and said[0].lower_ not in ("if", "whether") and said[0].tag_[0] != "W":
                opens_with_that = said[0].dep_ == "mark"
                yield doc[: said.start + 1] if opens_with_that else doc[: said.start]
            elif clause.i < root.i:
                start = min([root.i, *(subject.left_edge.i for subject in children(root, *SUBJECTS))])
                if re.search(r",[\"”’']*$", doc[:start].text):
                    yield doc[start : phrase(root).end]
    yield from (
        phrase(token) for token in doc if token.dep_ == "parataxis" and SPEECH.fullmatch(token.lower_)
    )
    yield from (phrase(token) for token in children(root, "prep") if token.lower_ == "according")


@_rule("aside")
def _asides(doc: Doc) -> Iterator[Span]:
    for found in re.finditer(r"\([^()]*\)", doc.text):
        if bracket := doc.char_span(*found.span()):
            yield bracket
    for token in doc:
        if token.dep_ == "appos" and token.i > token.head.i and doc[phrase(token).start - 1].text == ",":
            yield phrase(token)


@_rule("prepositional phrase")
def _prepositional_phrases(doc: Doc) -> Iterator[Span]:
    for token in doc:
        trailing = token.dep_ == "prep" and token.i > token.head.i
        if trailing and children(token, "pobj", "pcomp") and _is_optional(token):
            yield phrase(token)


def _is_optional(modifier: Token) -> bool:
    head = modifier.head
    if head.tag_.startswith("NN"):
        strands_clause = any(clause.i > modifier.i for clause in children(head, "acl", "relcl"))
        return not strands_clause and not _INCOMPLETE.fullmatch(head.lower_)
    if not head.tag_.startswith("V") or (modifier.dep_ == "prep" and modifier.lower_ == "as"):
        return False
    # The first phrase after a verb is as a rule its complement: "depends on", "is in", "put it on".
    completed = any(head.i < other.i < modifier.i and is_word(other) for other in head.children)
    passive = children(head, "auxpass") and modifier.lower_ in ("in", "at", "during", "after", "on")
    timely = _TIME.match(phrase(modifier).text) and head.lower_ not in _LINKING
    return modifier.i < head.i or completed or bool(passive or timely)


@_rule("opening phrase")
def _preposed_adjuncts(doc: Doc) -> Iterator[Span]:
    root = root_of(doc)
    for subject in children(root, *SUBJECTS)[:1]:
        start = subject.left_edge.i
        opening = {token.dep_ for token in root.lefts if token.i < start}
        only_adjuncts = opening <= {"prep", "advcl", "advmod", "npadvmod", "cc", "punct"}
        if subject.i < root.i and opening and only_adjuncts:
            yield doc[:start]


@_rule("second of a pair")
def _conjuncts(doc: Doc) -> Iterator[Span]:
    for first in doc:
        joiners = children(first, "cc")
        seconds = children(first, "conj")
        # A list keeps its "and", a subject its number, and "between" and "both" their two halves.
        needs_both = first.dep_ in ("conj", "compound", "nmod", *SUBJECTS) or first.head.lower_ == "between"
        if len(joiners) != 1 or len(seconds) != 1 or needs_both or children(first, "preconj"):
            continue
        joiner = joiners[0]
        second = seconds[0]
        complete = not first.tag_.startswith("V") or any(word.i < joiner.i for word in first.rights)
        shares_object = doc[joiner.i - 1].tag_ in ("IN", "TO")  # "knew of and led the plot"
        if complete and not shares_object and first.i < joiner.i < second.i and not first.is_title:
            yield doc[joiner.i : phrase(second).end]


@_rule("subordinate clause")
def _subordinate_clauses(doc: Doc) -> Iterator[Span]:
    for token in doc:
        head = token.head
        describes = token.dep_ in ("relcl", "acl") and head.tag_.startswith("NN")
        adjunct = token.dep_ == "advcl" and head.tag_.startswith("V") and _is_optional(token)
        if token.i > head.i and (describes or adjunct):
            clause = phrase(token)
            # In "the men they say planned it", the parser tends to end the clause at "say".
            rest = [verb for verb in doc[clause.end : clause.end + 1] if verb.tag_ in FINITE_TAGS]
            runs_on = rest and SPEECH.fullmatch(clause[-1].text) and rest[0].dep_ != "ROOT"
            yield doc[clause.start : phrase(rest[0]).end] if runs_on else clause
