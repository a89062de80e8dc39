"""How a safe rule is declared, and the guards that such rules share.

A rule is a pattern, whose group `cut` proposes words, and a test of those words against the parse.
Text and parse must agree, so a wrong parse loses a trim instead of making a wrong one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import NAME_TAGS, SUBJECTS, children, is_clause, is_word, root_of, tensed_word
from mdsgui.trimming.quotations import quotations, touches_quotation
from mdsgui.trimming.rule import Rule
from mdsgui.trimming.vocabulary import DEEDS, NEGATION, QUALIFICATION, RELAYS, REMARKS, SPEECH, whole_words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    Test = Callable[[Span], bool]


END = r"(?=\s*[.!]?\s*$)"
# Words up to the next comma, semicolon, colon, dash or bracket; the commas of 1,000 do not count.
STRETCH = r"(?:(?!\s-\s|--)[^,;:—–()\[\]]|(?<=\d)[,:](?=\d))+?"

_SCOPE = whole_words(
    "only first last earliest latest most least best worst every each all any if unless whether"
)
_VIEWS = whole_words(
    "put saw seen forecast rated doubted opposed supported backed expected considered judged"
)
_POINTS_BACK = whole_words(
    r"""he him his she her hers it its they them their theirs there then this these those
    that_(?!the|an?\b)\w+ such same so other others another both either former latter too also likewise
    again one"""
)


def qualifies_nothing(found: re.Match[str]) -> bool:
    """The arbitrary words of a pattern (group `free`, else `cut`) hold no negation, source or hedge."""
    free = found.groupdict().get("free", found["cut"])
    return not any(words.search(free) for words in (NEGATION, SPEECH, QUALIFICATION))


def safe_rule(
    rules: list[Rule], label: str, pattern: str, *checks: Callable[[re.Match[str]], object]
) -> Callable[[Test], Test]:
    """Declare a rule. The `checks` need only the text, so a sentence that fails them is never parsed."""
    cue = re.compile(pattern)

    def proposals(text: str) -> Iterator[tuple[int, int]]:
        for found in () if "?" in text else cue.finditer(text):
            if not touches_quotation(text, *found.span("cut")) and all(check(found) for check in checks):
                yield found.span("cut")

    def declare(test: Test) -> Test:
        def find(text: str, doc: Doc) -> Iterator[Span]:
            for start, end in proposals(text) if is_clause(root_of(doc)) else ():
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
    """The parse agrees that these words are one phrase, and that no word outside depends on them."""
    return [*filter(is_word, span)] == [*filter(is_word, span.root.subtree)]


def is_asserted(verb: Token) -> bool:
    """The sentence, or someone it reports, states this clause as a fact, so a weaker clause follows."""
    parts = children(verb, *SUBJECTS, "dobj", "advmod", "attr", "aux")
    text = " ".join(word.text for part in parts for word in (*part.lefts, part))
    if (
        tensed_word(verb).tag_ == "MD"
        or children(verb, "neg")
        or NEGATION.search(text)
        or _SCOPE.search(text)
    ):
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


def is_narrated(verb: Token) -> bool:
    """It tells what happened, and is not a rule, a plan or a general truth."""
    tensed = tensed_word(verb)
    perfect = tensed != verb and tensed.lower_ in ("has", "have")
    return (tensed.tag_ == "VBD" or perfect) and is_asserted(verb)


def is_referred_to(span: Span) -> bool:
    """Later words may point at something in the span, and would point elsewhere without it."""
    names_something = any(word.dep_ in ("pobj", "dobj", "poss", "compound") for word in span)
    return names_something and bool(_POINTS_BACK.search(text_after(span)))


def _gives_stance(verb: Token) -> bool:
    """After a name the simple present mostly does ("sees no problem"), as does an adjective ("is sure")."""
    present = verb.tag_ in ("VBZ", "VBP") and verb.lower_ not in ("is", "are", "has")
    return present or bool(_VIEWS.fullmatch(verb.text) or children(verb, "acomp"))


def is_source(noun: Token) -> bool:
    """The noun names, or helps to name, whoever said something, so its description says who said it."""
    for word in (noun, *noun.ancestors):
        verbs = (word.head, *word.head.conjuncts)
        if word.lower_ in ("according", "citing", "per") or any(
            SPEECH.fullmatch(verb.text) for verb in verbs
        ):
            return True
        if word.head.tag_.startswith("V"):
            past = " ".join(re.sub("e?s$", "ed", verb.text) for verb in verbs)
            stance = noun.tag_ in NAME_TAGS and any(map(_gives_stance, verbs))
            remarks = stance or REMARKS.search(past) or any(children(verb, "ccomp") for verb in verbs)
            return bool(remarks or quotations(noun.doc.text)) and word.dep_ in (*SUBJECTS, "agent")
    return True  # no verb governs it, so the parse is wrong
