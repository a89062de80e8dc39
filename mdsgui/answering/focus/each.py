"""Questions that are put to every document or subject in turn, and the groups that those make."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from mdsgui.answering.focus.pick import Group, Pick, is_any_document, is_their_kind, unquoted, without
from mdsgui.corpus.identity.voice import is_told
from mdsgui.documents.document import Document
from mdsgui.language.periods import end_of
from mdsgui.language.words import STOP_WORDS, terms_of
from mdsgui.support.grouping import Grouping

EACH = re.compile(
    r"(?i)\b(?P<word>each|every|which)\b(?: of (?:them|these|those|the)\b(?P<of>))?"
    r"(?: (?:\d+|two|three|four|five))?(?: (?P<noun>[^\W\d_]+))?"
)
PARTIES = frozenset(terms_of("company firm business organisation organization"))
_PERIODS = frozenset(terms_of("year quarter month period"))
_OTHER_TIMES = frozenset(terms_of("day week hour minute time night morning"))
_AUXILIARY = re.compile(r"(?i) (is|are|was|were|do|does|did|can|will|may|must)\b")
_FOLDER_OF_ALL = "(top folder)"


def each_named(text: str, documents: Sequence[Document]) -> Iterator[tuple[Pick, list[Group]]]:
    for found in unquoted(EACH, text):
        noun = found["noun"] or ""
        has_noun = _is_noun(noun, found, documents)
        by = _grouping(found, noun if has_noun else "", documents)
        if by and len(groups := grouped(documents, by)) > 1:
            end = found.end() if has_noun or noun.lower() == "one" else found.end() - len(f" {noun}".rstrip())
            is_other_thing = by is Grouping.SUBJECT and PARTIES.isdisjoint(terms_of(noun))  # "for each share"
            rest = _of_one(text, found.start(), end, noun if has_noun else "", is_other_thing)
            yield Pick(f"Each {by} in turn", documents, rest), groups


def grouped(documents: Sequence[Document], by: Grouping) -> list[Group]:
    """The documents in groups. One that lacks the subject or period to group by stands alone."""
    labels = labels_of(documents)
    members = defaultdict(list)
    for document in documents:
        shared = {
            Grouping.SUBJECT: document.subject,
            Grouping.PERIOD: document.period,
            Grouping.FOLDER: document.file_source.rpartition("/")[0] or _FOLDER_OF_ALL,
        }
        members[shared.get(by) or labels[document.source]].append(document)
    groups = [Group(label, tuple(each.source for each in own)) for label, own in members.items()]
    if by is Grouping.PERIOD or not any(each.subject for each in documents):
        groups.sort(key=lambda group: end_of(members[group.label][0].period))
    return groups


def labels_of(documents: Sequence[Document]) -> dict[str, str]:
    """A label for each source: its title or identity if no other document shares that, else the source."""
    names = {
        each.source: [
            each.title if each.subject in each.title and not each.period else "",
            each.identity,
            each.title,
        ]
        for each in documents
    }
    uses = Counter(name for own in names.values() for name in set(own))
    return {
        source: next((name for name in own if name and uses[name] == 1), source)
        for source, own in names.items()
    }


def _is_noun(word: str, found: re.Match[str], documents: Sequence[Document]) -> bool:
    """Whether the word is a noun. After "which of these" or a bare "each", it may be the verb."""
    if not word or word.lower() in (*STOP_WORDS, "one") or found[0].lower().split()[1:3] == ["of", "them"]:
        return False
    is_known = (
        is_any_document(word) or not PARTIES.isdisjoint(terms_of(word)) or is_their_kind(word, documents)
    )
    return is_known or found["of"] is None or " of the " in found[0].lower()


def _grouping(found: re.Match[str], noun: str, documents: Sequence[Document]) -> Grouping | None:
    """What "each" or "which" ranges over. None if it is not documents, as in "each ticket"."""
    word, terms = found["word"].lower(), set(terms_of(noun))
    has_subjects = len({each.subject or (each.is_notice and each.source) for each in documents} - {False}) > 1
    if not noun:
        is_of_all = found["of"] is not None or (word == "each" and (found["noun"] or "").lower() != "other")
        return (Grouping.SUBJECT if has_subjects else Grouping.DOCUMENT) if is_of_all else None
    if terms & _PERIODS:
        is_several = len({each.period for each in documents} - {""}) > 1
        by = Grouping.DOCUMENT if has_subjects else Grouping.PERIOD
        return by if is_several and word != "which" else None
    if noun.lower().startswith("folder"):
        return Grouping.FOLDER
    is_news = 2 * sum(map(is_told, documents)) > len(documents)
    if is_any_document(noun):
        return Grouping.DOCUMENT if word != "which" or not is_news or "of" in found[0] else None
    if has_subjects and terms & PARTIES:
        return Grouping.SUBJECT
    if not is_news and (is_their_kind(noun, documents) or (terms & PARTIES and word != "which")):
        return Grouping.DOCUMENT
    is_owner = word == "each" or found["of"] is not None or all(each.is_notice for each in documents)
    return Grouping.SUBJECT if has_subjects and is_owner and not terms & _OTHER_TIMES else None


def _of_one(text: str, start: int, end: int, noun: str, is_other_thing: bool) -> str:
    """The question reworded for one group, without its "each" or "which"."""
    before, after = text[:start], text[end:]
    if text[start:].lower().startswith("which"):
        verb = _AUXILIARY.match(after)
        rest = (
            f"{verb[1]} they{after[verb.end() :]}"
            if verb
            else f"do they{after.replace(' has ', ' have ', 1)}"
        )
        return before + (rest if before else rest[0].upper() + rest[1:])
    is_owner = re.search(
        r"(?i)\b(?:do|does|did|is|was|has|will|can|must) $", before
    ) and not after.startswith(("'", "’"))
    if is_owner or (
        re.search(r"(?i)\b(?:at|for|by|with) $", before) and not PARTIES.isdisjoint(terms_of(noun))
    ):
        return (
            f"{before}the {noun.lower() or 'company'}{after}"
            if noun or not is_owner
            else f"{before}it{after}"
        )
    is_theirs = not noun or after.startswith(("'", "’")) or not re.search(r"(?i)\b(?:for|per|on) $", before)
    return without(text, start, end) if is_theirs or not is_other_thing else text
