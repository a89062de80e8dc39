"""The words by which a sentence points outside itself: "she", "the increase", "in that case"."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from mdsgui.documents.cleaning import word_set
from mdsgui.language.english.vocabulary import MONTH, WEEKDAY, any_of
from mdsgui.language.quantities import NUMBER_WORD
from mdsgui.language.words import STOP_WORDS


class Points(Enum):
    BACK = auto()  # to whatever was just said
    PERSON = auto()
    THING = auto()  # to a noun that was introduced earlier
    SURNAME = auto()


class Reference(NamedTuple):
    points: Points
    words: str
    noun: str = ""  # for a thing or a surname: what an introduction must hold


_FINITE = any_of(
    r"""is are was were has have had will would can could may might must should shall did does do said says
    \w{2,}ed rose fell grew came comes took made led left began won lost cost costs gave told went became
    includes? follows? means? remains? requires? allows? provides? uses? also now then \w+ly"""
)
_LINK = any_of(
    """however but yet instead thus therefore hence nevertheless nonetheless otherwise consequently likewise
    similarly moreover furthermore additionally also besides accordingly afterwards? subsequently conversely
    in_addition(?!_to) as_a_result(?!_of) for_(?:example|instance) (?:in|by)_contrast(?!_(?:to|with))
    in_(?:response|turn|return|particular|other_words)(?=,) on_the_other_hand even_so if_(?:so|not)(?=,)
    having_said_that that_said since_then until_then (?:yes|no)(?=,) nor so_(?:did|does|do|was|is|has)"""
)
_SPOKEN_LINK = re.compile(r"(?i)\W*(?:(?:and|but|so|or|well|yeah|okay|ok|um|uh|then|also|now)\b\W*)+")
_OPENS_ON_LINK = re.compile(
    rf"(?i)\W*({_LINK}|(?:and|or|so(?! far| many| much)|then|still(?=,)|later(?=,)))\b"
)
_OPENS_ON_PRONOUN = re.compile(
    r"(?i)\W*(?:(?:meanwhile|now|today|later|at first|in fact|of course|indeed"
    r"|(?:in|on|by|at) [\w ]{3,18}), )?"
    r"(its?|th(?:is|at|ese|ose)|such|both(?! [\w' -]{1,40} and\b)|neither(?! .* nor\b)|others?|another"
    rf"|(?:one|some|many|most|all|none|each|several|two|three|\d+)(?= {_FINITE}\b| of th(?:em|ese|ose)\b)"
    rf"|the (?:{NUMBER_WORD}(?= {_FINITE}\b)|latter|former(?=,| is| was)"
    r"|same|others?|rest(?! of)|first(?= was| is)"
    r"|second(?= was| is)))(?![\w-])"
)
_OPENS_ON_PERSON = re.compile(r"(?i)\W*(?:\w+ly, )?(s?he|his|her|they|their)(?![\w-])")
_TAKEN_BACK = any_of(r"false untrue wrong incorrect not_true withdrawn retracted denied disputed disproved")
_TAKES_BACK = re.compile(rf"(?:\w+,? )?(?i:th(?:is|at|ese|ose)|it)\b(?: [\w'’]+){{1,6}}? {_TAKEN_BACK}\b")
_EMPTY_IT = re.compile(
    r"(?i)it(?: ?['’]s| (?:is|was|has been|(?:would|will|may|might|could|should) be|remains|seems|appears"
    r"|became))"
    r"(?: [\w'’-]+){0,4}? (?:that|to|whether|if|how|why|what|when|who)\b|it (?:takes|took|turn(?:s|ed) out)\b"
)
_HERE_AND_NOW = any_of(
    """week weekend month year morning afternoon evening summer winter spring autumn fall season quarter
    century time report paper study article document agreement section chapter page guide country"""
)
_SELF_STANDING = re.compile(rf"(?i)this {_HERE_AND_NOW}\b|those (?:who|with|in|that|of)\b|such as\b")
_POINTING_NOUN = re.compile(
    rf"\b(?:this|these|such(?! as| that| an?\b)|those(?! who| that| of| in| with| \w+(?:ed|ing)\b))"
    rf" (?!{_HERE_AND_NOW}\b|{_FINITE}\b)([a-z-]{{3,}})"
)
_OTHER_TIME = re.compile(
    r"(?i)\b(?:(?:in|at|by|on|during|later|earlier) that (?:case|event|time|point|day|night|year|month"
    r"|period)"
    r"|at the time(?! of| the| that)"
    r"|(?:at|in|during|over) the same (?:time|period|way|place|quarter)(?! as| that| last| a year| in| of)"
    r"|(?:by|until|since|before) then|in the meantime|soon after(?=[,.])|shortly after(?:wards?|(?=[,.]))"
    r"|the (?:same|following|next) (?:day|night|morning|week|month|year)(?! that| as)"
    r"|^(?:\w+ ){1,3}(?:hours?|days?|weeks?|months?|years?) later"
    r"|do(?:ing|es|ne)? (?:so\b(?! \w+ly)|this(?! year))|the latter)\b"
)
_THERE = re.compile(
    r"(?<=[a-z] )(?<!\bis )(?<!\bare )(?<!\bout )there\b(?!['’]"
    r"| (?:\w+ly |also |still )?(?:is|are|was|were|ha[sdv]|w[io]|[cs]h?ould|can|may"
    r"|m[iu]|being|to be|seem|appear|remain|exist))"
)
_IT_OR_THAT = re.compile(r"\b(?:it|th(?:at|is)(?= ?(?:[,.?]|['’]s|is\b|was\b|would\b|one\b)))\b")
_NOUN_AHEAD = re.compile(r"(?i)\b(?:an?|the|our|your|my|their) \w|(?-i: [A-Z][a-z])")
_SHE = re.compile(r"\b(?:[Ss]he|[Hh](?:e|is|er|im))\b")
_THEY = re.compile(r"\b[Tt]he(?:y|ir|m)\b")
_PERSON_NOUN = re.compile(
    r"(?i)\b(?:\w*(?:man|woman|person)|\w{3,}(?:er|or|ist|ian|ant|ent|ee)|boy|girl|child|baby|wife|husband"
    r"|son|chief"
    r"|king|queen|judge|pilot|victim|suspect|official|secretary|chair|head|witness|someone|anyone|who"
    r"|\w+-old)\b"
)
_NO_PERSON = word_set(
    "after under over later other never however whether either neither together further earlier prior"
)
_PLURAL = re.compile(
    r"(?i)\b(?:\w{2,}[^s'’\W]s|people|police|men|women|children|staff|crew|and|who|\w+(?:one|body))\b"
)
_NAME = re.compile(rf"\b(?!{WEEKDAY}|{MONTH})[A-ZÀ-Þ][a-zà-ÿ]+")
_AFTER_PLACE_WORD = re.compile(r"\b(?:in|at|on|near|from|to|of|across)(?: the)?(?: [A-Z][\w-]+)+")
_NAMED_NEXT = re.compile(r"[^,]{0,90}, (?:the )?[A-Z][a-z]+")
_QUOTATION = re.compile(r"[\"“][^\"“”]*[\"”]")
_SAYS = re.compile(r" (s?he|they) (?:said|says|add(?:ed|s)|told|wrote|asked|continued|explained)\b")

# "The increase" is whichever one was just mentioned, so no other quote can stand in for it.
JUST_SAID = word_set(
    """increase increases decrease decreases decline rise fall drop gain growth reduction improvement
    change changes difference amount figure figures number total move decision announcement comments
    comment remarks statement finding findings result results reason remainder news claim claims allegation
    allegations idea"""
)
# These name again, in other words, something that has a name of its own.
KINDS_OF_THING = word_set(
    """company firm group agency organization organisation trust charity bank airline drug vaccine
    treatment device product ship vessel plane aircraft plant site city town island country bill law
    measure legislation deal agreement plan proposal initiative programme program project scheme policy ban
    order ruling lawsuit suit case report study survey poll letter incident attack accident crash disease
    virus film book song series album pair couple man woman suspect team funds money grant loan donation"""
)
_KNOWN_TO_ALL = word_set(
    """world government police public economy environment weather internet media army military market
    future past day night morning evening week month year time end way most same first last next other
    people state sun sea air ground north south east west capital president"""
)
_LONGEST_OPENING = 6  # words before the subject; more may hold what it refers to
_DEFINITE = re.compile(
    r"\b[Tt]he (?:(?:new|proposed|latest|two|second|third|other|\w+-year-old) "
    r"|(?:[a-z]+ ){1,2}(?=(?:agency|company|firm|group|organi[sz]ation|charity) (?:said|says|added)))?"
    r"([a-z]{3,})\b(?!-)"
)
_NARROWED = re.compile(
    r" (?:of|to|for|that|which|who|between|against|known|called)\b"
    r"|(?: (?:in|on|at|by|from|with)(?: the)?|,)? [A-Z]"
)
_MEASURED = re.compile(r" (?:in|on|by|from|with|over|about)\b")  # "the increase in rents"
_FOLLOWS_A_VERB = any_of(
    rf"that an? the its their his her no all some it them up down out off away back \W?\d+ {NUMBER_WORD}"
)
_IRREGULAR_PAST = any_of(
    """beat bought broke brought built caught chose cut drew drove flew found held hit hurt kept met paid put
    ran sank saw sent shut sold spent spread stood struck threw withdrew wrote"""
)
_ENDS_PHRASE = re.compile(
    rf"['’]s\b|[,.;:\"”]| (?:{_FINITE}|{_IRREGULAR_PAST}|and|but|as|at|in|on|by|with|from"
    rf"|after|because|when|until|if|\w{{3,}}s to|[a-z]{{3,}} {_FOLLOWS_A_VERB})\b"
)
_TITLES = any_of(r"Mr\.? Mrs\.? Ms\.? Dr\.?")
_AMONG_PLACES = re.compile(r"\bin (?:[A-Z][\w-]+(?:,? and |, ))+$")
_EXPLAINED_NEXT = re.compile(r" [A-Z]|, (?:an?|the|who|\d\d)\b")
_WORD_EDGE = re.compile(r"\b")
_GIVEN_NAME = re.compile(r"\b([A-Z][\w'’.-]*)(?: (?:v[ao]n|de|bin|al))? $")
_BEFORE_NEW_THING = re.compile(
    r"\b(?:[Aa]n?|\d+|[Tt]wo|[Tt]hree|[Ss]everal|(?<!^)[A-Z][\w'’]+)(?: [\w-]+){0,2} $"
)
_LONE_NAME = re.compile(rf"(?:{_TITLES} )?\b([A-Z][a-zà-ÿ]+(?:[A-Z-][A-Za-z]+)?)\b")


def references_in(text: str, is_spoken: bool = False) -> list[Reference]:
    # Speech opens on "and" or "so" out of habit, and its "the remote" is what the whole meeting is about.
    habit = _SPOKEN_LINK.match(text) if is_spoken else None
    text = text[habit.end() :] if habit else text
    others = _early_it(text) if is_spoken else (*_things(text), *_surnames(text))
    found = filter(None, [plain_reference(text), *_pronouns(text), *_phrases(text), *others])
    return list(dict.fromkeys(found))


def plain_reference(text: str) -> Reference | None:
    """A reference in the sentence's opening or in its "she said". This is quick enough for every sentence."""
    if found := _OPENS_ON_PERSON.match(text):
        return _personal(found[1])
    if found := _OPENS_ON_PRONOUN.match(text):
        if not (_EMPTY_IT.match(text, found.start(1)) or _SELF_STANDING.match(text, found.start(1))):
            return Reference(Points.BACK, found[1])
    elif found := _OPENS_ON_LINK.match(text):
        return Reference(Points.BACK, found[1])
    return _unnamed_speaker(text) if "he " in text or "they " in text else None


def takes_back(text: str) -> bool:
    """Whether it retracts the sentence before, as "That claim was later withdrawn" does."""
    return bool(_TAKES_BACK.match(text))


def _personal(pronoun: str) -> Reference:
    return Reference(Points.BACK if pronoun.lower().startswith("the") else Points.PERSON, pronoun)


def _unnamed_speaker(text: str) -> Reference | None:
    if not (says := _SAYS.search(text)):
        return None
    before = _QUOTATION.sub("", text[: says.start()])
    is_named = names_a_person(before) or (says[1] == "they" and _PLURAL.search(before))
    return None if is_named else _personal(says[1])


def _early_it(text: str) -> Iterator[Reference]:
    """An "it" or "that" with no noun before it, as in "we haven't tried it" or "I doubt that"."""
    found = _IT_OR_THAT.search(text)
    if found and not _EMPTY_IT.match(text, found.start()) and not _NOUN_AHEAD.search(text[: found.start()]):
        yield Reference(Points.BACK, found[0])


def _pronouns(text: str) -> Iterator[Reference]:
    if _unnamed_speaker(text):
        return
    if (found := _SHE.search(text)) and not _is_introduced(
        text, found, names_a_person(text[: found.start()])
    ):
        yield Reference(Points.PERSON, found[0])
    if found := _THEY.search(text):
        before = text[: found.start()]
        has_plural = any(word.lower() not in STOP_WORDS - {"and", "who"} for word in _PLURAL.findall(before))
        if not _is_introduced(text, found, has_plural or bool(_names(before))):
            yield Reference(Points.BACK, found[0])


def _is_introduced(text: str, pronoun: re.Match[str], is_named_before: bool) -> bool:
    """In "In his report, Vale warned", the name follows."""
    opens_with_phrase = re.match(r"\W*(?:In|On|At|After|Before|During|Despite|Since|For|With|As|When) ", text)
    return is_named_before or bool(opens_with_phrase and _NAMED_NEXT.match(text, pronoun.end()))


def _names(text: str) -> list[str]:
    return [name for name in _NAME.findall(text) if name.lower() not in STOP_WORDS]


def names_a_person(text: str) -> bool:
    outside_places = _AFTER_PLACE_WORD.sub("", text)
    # A first word has its capital in any case, so it is a name only if a name or a verb follows.
    first = re.match(rf"\W*[A-Z]\w+(?![\w'’]| [A-Z]| {_FINITE}\b|, an? |, the |, who)", outside_places)
    first = first or re.match(
        r"\W*(?:[A-Z][a-z]+(?:[eo]rs|ists|ials|ians|ents)|Police)\b(?! [A-Z])", outside_places
    )
    if _names(outside_places[first.end() :] if first and len(text.split()) > 1 else outside_places):
        return True
    return any(noun.lower() not in _NO_PERSON for noun in _PERSON_NOUN.findall(text))


def _phrases(text: str) -> Iterator[Reference]:
    found = _OTHER_TIME.search(text)
    if found and not re.search(r"\d{4}|\bif\b", text[: found.start()]):
        yield Reference(Points.BACK, found[0])
    found = _THERE.search(text)
    if found and not _names(text[1 : found.start()]):
        yield Reference(Points.BACK, found[0])
    found = _POINTING_NOUN.search(text)
    # Late in a long sentence, "this plan" most often sums up that sentence's own beginning.
    if (
        found
        and found[1][:-1] not in text[: found.start()]
        and not re.search(",| and ", text[: found.start()])
    ):
        yield Reference(Points.BACK, found[0])


def _things(text: str) -> Iterator[Reference]:
    for found in _DEFINITE.finditer(text):
        noun = found[1]
        if _NARROWED.match(text, found.end()) or not _ENDS_PHRASE.match(text, found.end()):
            continue
        is_subject = not re.search(r"\w", text[: found.start()].rpartition(", ")[2])
        before = text[: found.start()]
        if noun in JUST_SAID:
            if (
                is_subject
                and len(before.split()) <= _LONGEST_OPENING
                and not _MEASURED.match(text, found.end())
            ):
                yield Reference(Points.BACK, found[0])
        elif noun not in before and noun not in _KNOWN_TO_ALL:
            is_named_before = noun in KINDS_OF_THING and not is_subject and len(_names(before[1:])) > 0
            if not is_named_before:
                yield Reference(Points.THING, found[0], noun)


def _surnames(text: str) -> Iterator[Reference]:
    """Every name of one word. Only its document can tell whether it is short for a longer one."""
    for found in _LONE_NAME.finditer(text):
        name = found[1]
        if name.lower() in STOP_WORDS or _EXPLAINED_NEXT.match(text, found.end()):
            continue
        word_before = text[: found.start()].rstrip().rpartition(" ")[2]
        is_longer = word_before.istitle() and word_before.isalpha() and word_before.lower() not in STOP_WORDS
        if not (
            is_longer or word_before in ("in", "the", "The") or _AMONG_PLACES.search(text, 0, found.start())
        ):
            yield Reference(Points.SURNAME, found[0], name)


def _starts_of(word: str, text: str) -> Iterator[int]:
    """Where the word stands whole. A pattern for each word would take longer to compile than to use."""
    start = text.find(word)
    while start >= 0:
        if _WORD_EDGE.match(text, start) and _WORD_EDGE.match(text, start + len(word)):
            yield start
        start = text.find(word, start + 1)


def full_name(text: str, surname: str) -> str | None:
    """The surname with its given name, if `text` has them."""
    for start in _starts_of(surname, text):
        given = _GIVEN_NAME.search(text, 0, start)
        if given and given[1].lower() not in STOP_WORDS and not re.fullmatch(_TITLES, given[1]):
            return given[0] + surname
    return None


def names_in(text: str, places: bool) -> list[str]:
    """A first word has its capital in any case, so it counts only if it is no plural and a verb follows."""
    first = re.match(rf"\W*\w+\b(?:(?<=s)|(?! [A-Z]| {_FINITE}\b|, ))", text)
    rest = text[first.end() :] if first else text
    return _names(rest if places else _AFTER_PLACE_WORD.sub("", rest))


def introduces(text: str, noun: str) -> bool:
    """Whether a reader of `text` then knows the thing."""
    if noun not in text.lower():
        return False
    bare = (
        found
        for found in _DEFINITE.finditer(text)
        if found[1] == noun and not _NARROWED.match(text, found.end())
    )
    return len(list(_starts_of(noun, text.lower()))) > len(list(bare))


def is_first_mention(text: str, noun: str) -> bool:
    """ "A pier" or "the Alder Bridge" tells which is meant. "The pier closed" only mentions one again."""
    lowered = text.lower()
    if noun not in lowered:
        return False
    is_new = any(_BEFORE_NEW_THING.search(text, 0, start) for start in _starts_of(noun, lowered))
    return is_new and introduces(text, noun)
