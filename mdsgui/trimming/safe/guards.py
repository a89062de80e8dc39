"""How a safe rule is declared, and the guards that such rules share.

A rule is a pattern, whose group `cut` proposes words, and a test of those words against the parse.
Text and parse must agree, so a wrong parse loses a trim instead of making a wrong one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mdsgui.trimming.grammar import SUBJECTS, children, is_clause, root_of, tensed_word
from mdsgui.trimming.quotations import touches_quotation
from mdsgui.trimming.rule import Rule

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    Test = Callable[[Span], bool]


def any_of(words: str) -> str:
    """A pattern for one of these space-separated patterns. An underscore stands for a space."""
    return "(?:" + "|".join(words.split()).replace("_", r"\s") + ")"


def whole_words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(words)}\b", re.IGNORECASE)


END = r"(?=\s*[.!]?\s*$)"
# Words up to the next comma, semicolon, colon, dash or bracket; the commas of 1,000 do not count.
STRETCH = r"(?:(?!\s-\s|--)[^,;:—–()\[\]]|(?<=\d)[,:](?=\d))+?"

_NEGATION = r"""not \w+n['’]t (?:do|does|did|is|was|ca|wo|could|would)nt cannot no never none nor neither
    nobody nothing nowhere without hardly barely scarcely rarely seldom few"""
_SPEECH = r"""say says said saying tells? told telling according claim(?:s|ed|ing)? stat(?:ed|ing)
    report(?:s|ed|ing)? announc\w+ add(?:s|ed) argu\w+ insist\w* warn\w* assert\w* alleg\w+ accus\w+
    writes? wrote tweet\w* testif\w+ confirm\w* cit(?:es?|ed|ing) quot\w+ explain\w* not(?:es|ed) suggest\w*
    predict\w* estimat\w+ believ\w+ thinks? thought finds found show(?:s|ed) conclud\w+ acknowledg\w+
    admit\w* den(?:y|ie[sd]|ying|ial) describ\w+ contend\w* maintain(?:s|ed) recall(?:s|ed) declar\w+ indicat\w+"""
_QUALIFICATION = r"""
    may might could would should must can \w+['’]d
    apparent\w* suspect\w* possib\w+ probab\w+ potential\w* perhaps maybe likely seem\w* appear\w* suppos\w+
    purport\w* presum\w+ reput\w+ ostensib\w+ so-called self-\w+ would-be rumou?r\w* expect\w* hop(?:e[sd]?|ing)
    guess\w* opinion view theory preliminary provisional\w* tentative\w* un(?!ited)\w+(?:ed|ly|able|en|ain|ear|own|rue)
    if unless until till provided providing assuming pending subject_to depend\w* whether long_as when once
    condition\w* contingent except\w* exclud\w+ apart aside other_than save barring but although though however
    despite spite only just merely instead rather yet while whereas otherwise even still least
    disput\w+ contest\w* reject\w* refus\w+ retract\w* recant\w* contradict\w* question\w* doubt\w* fail\w*
    fals\w+ wrong\w* mistak\w+ error\w* acquit\w+ cleared exonerat\w+ innocen\w+ overturn\w* revers\w+ withdr\w+
    suspend\w* cancel\w* revis\w+ correct\w* appeal\w* later since then formerly
    fake\w* hoax\w* fraud\w* impost\w+ satir\w+ parod\w+ fiction\w* imagin\w+ pretend\w* jok\w+ sarcas\w+ lying liar
"""
SPEECH = whole_words(_SPEECH)
NEGATION = whole_words(_NEGATION)
_CAUTION = re.compile(
    "|".join(whole_words(words).pattern for words in (_NEGATION, _SPEECH, _QUALIFICATION)), re.I
)
# Verbs that pass on their clause as it stands, unlike "denied", "doubted" or "asked".
RELAYS = whole_words("said says told announced confirmed reported stated added wrote")
# Past events that happened or did not, whatever the day or the circumstances. Not states, habits or amounts.
EVENTS = whole_words(
    """said told announced confirmed reported stated added wrote tweeted posted testified declared revealed
    warned urged called asked argued claimed accused alleged denied insisted suggested acknowledged admitted
    defended criticized criticised condemned denounced blasted slammed praised endorsed dismissed mocked
    apologized apologised pledged promised vowed threatened demanded proposed offered outlined responded
    explained expressed addressed spoke signaled signalled indicated disclosed conceded reiterated pressed
    voted ruled approved passed rejected blocked upheld overturned signed vetoed ordered agreed decided granted
    adopted ratified advanced imposed lifted declined refused issued released published unveiled introduced
    launched filed sued charged indicted convicted acquitted sentenced pleaded arrested detained freed pardoned
    subpoenaed raided seized named nominated appointed elected picked chose selected fired resigned quit ousted
    met visited arrived returned departed gathered marched joined entered began started resumed ended concluded
    won defeated clinched secured died killed shot attacked struck hit crashed exploded collapsed erupted sank
    sent delivered presented received discovered found identified took made gave held became reached moved
    pushed sought laid dropped pulled withdrew halted suspended canceled cancelled postponed stepped came"""
)
_SCOPE = whole_words(
    "only first last earliest latest most least best worst every each all any if unless whether"
)
_POINTS_BACK = whole_words(
    """he him his she her hers it its they them their theirs there then this these those that_(?!the|an?\\b)\\w+
    such same so other others another both either former latter too also likewise again one"""
)


def safe_rule(
    rules: list[Rule], label: str, pattern: str, *, open_ended: bool = False
) -> Callable[[Test], Test]:
    """Declare a rule. An `open_ended` pattern takes in arbitrary words, so these must qualify nothing."""
    cue = re.compile(pattern)

    def proposals(text: str) -> Iterator[tuple[int, int]]:
        for found in cue.finditer(text):
            start, end = found.span("cut")
            if not touches_quotation(text, start, end) and not (open_ended and _CAUTION.search(found["cut"])):
                yield start, end

    def declare(test: Test) -> Test:
        def find(text: str, doc: Doc) -> Iterator[Span]:
            if "?" in text or not is_clause(root_of(doc)):
                return
            for start, end in proposals(text):
                span = doc.char_span(
                    start, end, alignment_mode="expand"
                )  # an abbreviation owns its full stop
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
    inside = range(span.start, span.end)
    return all(
        (token.i in inside) == (token == span.root or span.root.is_ancestor(token))
        for token in span.doc
        if not token.is_punct and not token.is_space
    )


def is_asserted(verb: Token) -> bool:
    """The sentence, or someone it reports, states this clause as a fact, so a weaker clause follows from it."""
    own_words = [
        verb,
        *(
            word
            for child in children(verb, *SUBJECTS, "dobj", "neg", "advmod", "attr", "aux")
            for word in (child, *child.lefts)
        ),
    ]
    text = " ".join(word.text for word in own_words)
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
    return (
        bool(EVENTS.fullmatch(verb.text)) and tensed_word(verb).tag_ in ("VBD", "VBN") and is_asserted(verb)
    )


def is_referred_to(span: Span) -> bool:
    """Later words may point into the span, and would point at something else without it."""
    return bool(_POINTS_BACK.search(text_after(span)))


def describes_source(noun: Token) -> bool:
    """Who a source is belongs to "who said it"."""
    governors = [*noun.ancestors]
    speaks = noun.dep_ in SUBJECTS and any(
        children(verb, "ccomp") or SPEECH.fullmatch(verb.text) for verb in (noun.head, *noun.head.conjuncts)
    )
    cited = any(word.lower_ in ("according", "citing", "per") for word in governors)
    nested = noun.dep_ in ("pobj", "prep", "appos", "conj", "dobj", "agent") and (
        noun.head.tag_[0] != "V"
        and describes_source(noun.head)
        or noun.head.tag_[0] == "V"
        and bool(SPEECH.fullmatch(noun.head.text))
    )
    return speaks or cited or nested
