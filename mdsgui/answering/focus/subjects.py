"""The subjects that a question names, and the question as their own documents would put it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.answering.focus.pick import Group, unquoted, without
from mdsgui.documents.document import Document
from mdsgui.language.english.names import is_uncommon, looks_like_a_name
from mdsgui.language.words import folded, tokens_of

_LONGEST_NAME = 5  # tokens
_TOKEN = re.compile(r"[^\W_]+")
_SITE_ENDING = re.compile(r"(?i)\.(?:com|org|net)$")
_LEGAL_FORM = r"(?:\.com)?(?:,? (?:Inc|Corp(?:oration)?|Co|Company|Ltd|Limited|plc|LLC)\b\.?)?"
_AS_A_TOPIC = re.compile(
    r"(?i)\b(?:about|against|mentions?|names?|cites?|(?:compet|work|deal|partner)\w* with) $"
)
_POSSESSIVE = r"(?:['’]s?(?!\w))"
_BETWEEN_NAMES = r"(?:,? (?:and|or|vs\.?|versus) |, )"
_COMPARING = re.compile(r"(?i)^(?:compare |how (?:do|does|did) (?=.* compare\b))(.*?)(?: compare\b.*|$)")
_ITSELF = (" we ", " our ", "We ", "Our ", "the Company")


class Named(NamedTuple):
    typed: str
    group: Group  # its own documents, and those of no subject that mention it
    own: frozenset[str]  # the sources whose subject it is
    says_we: bool  # its documents seldom call it by name
    is_written: bool  # its documents use the name at least once

    @property
    def line(self) -> str:
        return f"Subject: {self.group.label}"


def subjects_named(text: str, documents: Sequence[Document], is_of_each: bool) -> list[Named]:
    """The subjects that are asked. In "What does Norvik say about Orrin?", Orrin is only the topic."""
    by_subject = defaultdict(list)
    for document in documents:
        by_subject[document.subject].append(document)
    nameless = by_subject.pop("", [])
    mentions = list(_mentions(text, list(by_subject))) if by_subject else []
    owners = [each for each in mentions if not _AS_A_TOPIC.search(text[: each[0]])]
    named = {}
    for start, end, subject in owners if owners or is_of_each else mentions:
        typed, own = text[start:end], by_subject[subject]
        short = " ".join(subject.split()[: len(typed.split())])
        others = [each for each in nameless if short in each.text or typed in each.text]
        uses = sum(each.text.lower().count(short.lower()) + (short in each.title) for each in own)
        says_we = sum(each.text.count(words) for each in own for words in _ITSELF) > uses
        group = Group(subject, tuple(each.source for each in (*own, *others)))
        named[subject] = Named(typed, group, frozenset(each.source for each in own), says_we, uses > 0)
    return list(named.values())


def _mentions(text: str, subjects: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Each mention's start, end and subject: by the whole name, its first words or its initials."""
    # Each subject, and if the form is its whole name.
    forms: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    for subject in subjects:
        tokens = list(map(folded, tokens_of(_SITE_ENDING.sub("", subject))))
        for length in range(1, len(tokens) + 1):
            forms["".join(tokens[:length])].append((subject, length == len(tokens)))
        if len(tokens) > 2 or "&" in subject:
            forms["".join(token[0] for token in tokens).upper()].append((subject, True))
    words = list(unquoted(_TOKEN, text))
    taken = 0
    for first, word in enumerate(words):
        for last in reversed(words[first : first + _LONGEST_NAME] if word.start() >= taken else []):
            typed = text[word.start() : last.end()]
            letters = "".join(tokens_of(typed))
            bearers = forms.get(folded(letters)) or forms.get(letters, [])
            whole = [subject for subject, is_whole in bearers if is_whole]
            if bearers and _is_a_name(text, word.start(), last.end(), bool(whole)):
                taken = last.end()
                yield from ((word.start(), taken, each) for each in whole or dict(bearers))
                break


def _is_a_name(text: str, start: int, end: int, is_whole: bool) -> bool:
    words = tokens_of(text[start:end])
    if not is_whole:
        return is_uncommon(words[0]) or (len(words) > 1 and all(word[0].isupper() for word in words))
    has_capital = not text[start:end].islower() and (start > 0 or not text[start:end].istitle())
    is_owner = re.match(_POSSESSIVE, text[end:])
    is_phrase = len(words) > 1 and not re.search(r"(?i)\b(?:the|an?) $", text[:start])  # "the best buy"
    return bool(has_capital or is_owner or is_phrase or any(map(looks_like_a_name, words)))


def as_put_to(text: str, own: Named, named: Sequence[Named]) -> str:
    """The question reworded for one subject, whose report seldom has its name beside its figures."""
    any_name = "|".join(map(re.escape, sorted({each.typed for each in named}, key=len, reverse=True)))
    name = rf"(?<!\w)(?:[Tt]he )?(?:{any_name}){_LEGAL_FORM}(?![\w-])"
    runs = list(re.finditer(rf"{name}(?:{_POSSESSIVE}?{_BETWEEN_NAMES}{name})*", text))
    for run in reversed(runs):
        before, after = text[: run.start()], text[run.end() :]
        if re.match(r" [A-Z]", after) and own.is_written:  # part of a longer name, such as a segment's
            continue
        if run is not runs[0] and len(named) > 1:
            text = re.sub(r"(?i)(?: (?:with|to|than|and))? $", "", before) + re.sub(
                f"^{_POSSESSIVE}", "", after
            )
        elif own.says_we and own.is_written:
            text = f"{before}the company{after}"
        elif own.is_written:
            text = before + (own.typed if len(named) > 1 else run[0]) + after
        elif before.endswith(("do ", "does ", "did ", "is ", "was ", "will ")) and not re.match(
            _POSSESSIVE, after
        ):
            text = f"{before}it{after}"
        else:
            text = without(text, *run.span())
    return _COMPARING.sub(r"What is \1", text) if len(named) > 1 else text


def without_names(text: str, named: Sequence[Named]) -> str:
    for each in named:
        while found := re.search(rf"(?<!\w){re.escape(each.typed)}{_LEGAL_FORM}(?: 10-[KQ])?(?!\w)", text):
            text = without(text, *found.span())
    return text
