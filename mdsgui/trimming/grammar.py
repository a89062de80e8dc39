"""Questions about a parse that several rules ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
AUXILIARIES = frozenset({"aux", "auxpass"})
FINITE_TAGS = frozenset({"VBD", "VBP", "VBZ", "MD"})
NAME_TAGS = frozenset({"NNP", "NNPS"})


def is_word(token: Token) -> bool:
    return any(map(str.isalnum, token.text))


def root_of(doc: Doc) -> Token:
    return next(token for token in doc if token.head == token)


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def phrase(token: Token) -> Span:
    """The token with all that depends on it, less any separators at the edges."""
    doc = token.doc
    start = token.left_edge.i
    end = token.right_edge.i + 1
    while start < token.i and doc[start].tag_ in (",", ":", "_SP"):
        start += 1
    while end - 1 > token.i and doc[end - 1].tag_ in (",", ":", ".", "_SP"):
        end -= 1
    return doc[start:end]


def tensed_word(verb: Token) -> Token:
    """The first auxiliary, or else the verb itself."""
    return next(iter(children(verb, *AUXILIARIES)), verb)


def is_clause(verb: Token) -> bool:
    """A finite verb with a subject of its own."""
    return tensed_word(verb).tag_ in FINITE_TAGS and bool(children(verb, *SUBJECTS))


def ends_subject(last: Token, following: Token) -> Token | None:
    """The subject that ends at `last`, if its predicate starts at `following`."""
    leads_to_verb = following.dep_ in (*AUXILIARIES, "advmod", "neg", "prep", "npadvmod")
    verb = following.head if leads_to_verb else following
    for subject in children(verb, *SUBJECTS):
        if last in subject.subtree and subject.right_edge.i < following.i <= verb.i:
            return subject
    return None
