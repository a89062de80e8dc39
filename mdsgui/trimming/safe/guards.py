"""How a safe rule is declared, and the guards that such rules share.

A rule is a pattern, whose group `cut` lists every word that may go, and a test of them against the parse.
Text and parse must agree, so a wrong parse loses a trim instead of making a wrong one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mdsgui.claims.claim import is_qualified
from mdsgui.language.english.vocabulary import NEGATION, RELAYS, whole_words
from mdsgui.trimming.grammar import SUBJECTS, children, is_clause, is_word, root_of, tensed_word
from mdsgui.trimming.quotations import touches_quotation
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.safe.events import DEEDS, REMARKS

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    Test = Callable[[Span], bool]


END = r"(?=\s*[.!]?\s*$)"

_SCOPE = whole_words(
    "only first last earliest latest most least best worst every each all any if unless whether"
)


def safe_rule(
    rules: list[Rule], label: str, pattern: str, *checks: Callable[[re.Match[str]], object]
) -> Callable[[Test], Test]:
    """Declare a rule. The `checks` need only the text, so a sentence that fails them is never parsed."""
    cue = re.compile(pattern)

    def proposals(text: str) -> Iterator[tuple[int, int]]:
        if "?" in text:
            return
        for found in cue.finditer(text):
            if touches_quotation(text, *found.span("cut")) or is_qualified(found["cut"]):
                continue
            if all(check(found) for check in checks):
                yield found.span("cut")

    def declare(test: Test) -> Test:
        def find(text: str, doc: Doc) -> Iterator[Span]:
            if not is_clause(root_of(doc)):
                return
            for start, end in proposals(text):
                span = doc.char_span(start, end, alignment_mode="expand")  # "N.Y." owns its full stop
                if span and span.text.rstrip(".") == text[start:end].rstrip(".") and test(span):
                    yield span

        rules.append(Rule(label, find, lambda text: any(proposals(text))))
        return test

    return declare


def text_before(span: Span) -> str:
    return span.doc[: span.start].text


def text_after(span: Span) -> str:
    return span.doc[span.end :].text


def is_constituent(span: Span) -> bool:
    """Whether the parse has these words as one phrase, on which no word outside depends."""
    return [*filter(is_word, span)] == [*filter(is_word, span.root.subtree)]


def is_asserted(verb: Token) -> bool:
    """Whether the sentence, or someone it reports, states this clause as a fact. Only then can it be cut."""
    parts = children(verb, *SUBJECTS, "dobj", "advmod", "attr", "aux")
    text = " ".join(word.text for part in parts for word in (*part.lefts, part))
    negated = children(verb, "neg") or NEGATION.search(text)
    if negated or tensed_word(verb).tag_ == "MD" or _SCOPE.search(text):
        return False
    if verb.dep_ == "conj" and not any(joiner.lower_ == "or" for joiner in children(verb.head, "cc")):
        return is_asserted(verb.head)
    if verb.dep_ == "ccomp":
        introduced = {marker.lower_ for marker in children(verb, "mark")}
        return introduced <= {"that"} and bool(RELAYS.fullmatch(verb.head.text)) and is_asserted(verb.head)
    return verb.dep_ == "ROOT"


def is_past_event(verb: Token) -> bool:
    listed = REMARKS.fullmatch(verb.text) or DEEDS.fullmatch(verb.text)
    return bool(listed) and tensed_word(verb).tag_ in ("VBD", "VBN") and is_asserted(verb)
