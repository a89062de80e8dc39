"""Documents to sentences.

Given a paragraph, sentencex never splits inside quotes or brackets, and does split "Ariz. went", "ASP.NET"
and "et al. [2004] found". So each stop is judged here, and sentencex is asked about it with only the words
beside it, for its knowledge of each language's abbreviations.
"""

import re
from collections.abc import Iterator

import sentencex

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.document import PROSE, Document, Span
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.punctuation import (
    CLOSERS,
    EMPTY_BOXES,
    NOTE_MARK,
    OPENERS,
    SPACELESS_STOPS,
    STOPS,
    UNTICKED,
    opens_sentence,
)

_STOP = re.compile(
    rf"(?P<marks>[{STOPS}](?: ?[.!?…]|[{SPACELESS_STOPS}])*+)"
    rf"(?P<closers>(?:[{re.escape(CLOSERS)}]| (?:''|[”»)])(?= |$))*+)"
    rf"(?:{NOTE_MARK})?"
    rf"(?=(?P<gap> ?)(?P<openers>[{re.escape(OPENERS)} ]{{0,4}}+)(?P<next>[^ ]{{1,30}}))"
)
_GREEK_STOP = re.compile(_STOP.pattern.replace(STOPS, STOPS + ";", 1))

# These lead into a name or a phrase, and so never end a sentence.
_LEADING = word_set(
    "Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Gen Lt Col Maj Capt Cmdr Adm Sgt Cpl Pvt Pfc Spc "
    "Brig Sen Sens Rep Reps Gov Pres Amb Atty Supt Det Insp Mt Ft MR MRS MS DR mr mrs dr e.g E.g i.e I.e "
    "eg ie cf Cf viz vs v approx Approx incl esp"
)
_BEFORE_NUMBER = word_set(
    "no nos fig figs eq eqs p pp vol ch chap sec art para ref refs tab ext tel ca c est max min op pt rs "
    "arts secs paras cl sch subs reg regs"
)
# These end a sentence only when a typical first word follows.
_EITHER = word_set(
    "Inc Corp Co Ltd Bros Jr Sr St Ave Blvd Rd Dept Univ Assn Govt Jan Feb Mar Apr Jun Jul Aug Sep Sept "
    "Oct Nov Dec Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont "
    "Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wyo al dept govt "
    "Supp Cir App Ct Stat Reg Regs Civ Crim Proc Evid Cal Pub Const Amend Cong Sess Dist Bankr Admin Comm"
)
_BEFORE_LOWER_CASE = word_set(
    "etc oz lb lbs ft mi sq yr yrs hr hrs min mins sec misc avg temp est max inc co mln bln cert cmt"
)
_WHOLE_WORDS = word_set("May Fed Art Ken Bart Penn")  # sentencex takes these for abbreviations
_FOREIGN_TITLES = word_set("Sr Sra Srta Dra Sig Dott Hr Mgr MM St")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}|\d+[ap]\.m")
_LIST_NUMBER = re.compile(r"(?:\d{1,3}\.)*\d{1,3}|[IVX]{1,4}")
_NUMBER = re.compile(r"[A-Z–-]*\d|[\W_]|[IVX]{2,}\b|[B-Z]\b(?<!I)")
_SPEAKER = re.compile(
    r" (?:(?:[A-Z][\w'’.-]*) ){1,3}(?:\w+ed|said|asks|says|told \w+|cried|thought|wrote)(?: \w+ly)?[.,;]"
)
_SHORT_FORM = r"[A-Z][\w'’]{0,6}"
# Stops within a legal citation: what stands before such a stop, and what follows it.
_CITATIONS = [
    (re.compile(rf"(?:^|[ (]){before}$"), re.compile(onward))
    for before, onward in (
        (_SHORT_FORM, rf" (?:§|& |(?:{_SHORT_FORM}\. )+(?:(?:[A-Z]\w*\.? ){{0,2}}§|v\. ))"),
        (rf"(?:{_SHORT_FORM}\.|&) {_SHORT_FORM}", r" (?:[A-Z]\w*\.? ){1,3}§"),
        (rf"\d+ (?:{_SHORT_FORM}\. )*{_SHORT_FORM}", rf" (?:{_SHORT_FORM}\. ){{2,}}\d"),
    )
]
_GLUED_BEFORE = re.compile(r"[\w'’-]*[^\W_A-Z]{2}[%)]?|\d+%")
_GLUED_AFTER = re.compile(r"(?!(?:Com|Net|Org|Js|Txt)\b)(?:[^\W\d_]{2,}|[AI])(?:['’]\w+|-\w+)*[,;:.!?\"”]*")
_ORDINAL_LANGUAGES = word_set("de da no nb nn fi et lv cs sk sl hr sr hu pl tr is")
_LONGEST_ORDINAL = 2  # digits; a longer number before a stop is a year or an amount
_REACH = 40  # characters before a stop, which hold any word that matters
_LONGEST_ASIDE = 200  # characters; longer brackets hold sentences of their own
# A longer capitalised word is taken for a name, and not for an unlisted abbreviation.
_LONGEST_ABBREVIATION = 5
_LONGEST_ABBREVIATION_BEFORE_LOWER_CASE = 4


def split_sentences(document: Document) -> list[Span]:
    """Every block in order: prose as its sentences, and anything else whole."""
    spans = []
    for block in document.blocks:
        if block.kind not in PROSE:
            spans.append(block)
            continue
        text = document.text[block.start : block.end]
        start = 0
        # Without its box, a sentence of an open task or a form would read as a fact.
        has_box = text.startswith(UNTICKED) or any(box in text for box in EMPTY_BOXES)
        ends = () if has_box else _sentence_ends(text, document.language)
        for end in (*ends, len(text)):
            while start < end:
                cut = end if end - start <= limits.MAX_SENTENCE_CHARACTERS else _forced_cut(text, start)
                spans.append(Span(block.start + start, block.start + cut, block.kind))
                start = cut + 1 if text.startswith(" ", cut) else cut
    return spans


def _forced_cut(text: str, start: int) -> int:
    """Text with no stops, such as a raw transcript, is cut at the best pause within the limit."""
    limit = start + limits.MAX_SENTENCE_CHARACTERS
    for pause in ("; ", ", ", " "):
        if (at := text.rfind(pause, (start + limit) // 2, limit)) > 0:
            return at + len(pause) - 1
    return limit


def _sentence_ends(text: str, language: str) -> Iterator[int]:
    start = 0
    for stop in (_GREEK_STOP if language == "el" else _STOP).finditer(text):
        if _ends_here(text, start, stop, language) and not _in_aside(text, start, stop.end()):
            end = stop.end() - 1 if _quote_opens_next(text, start, stop, language) else stop.end()
            yield end
            start = end + len(stop["gap"])


def _quote_opens_next(text: str, start: int, stop: re.Match[str], language: str) -> bool:
    """In 'ended."Next', the quote opens the next sentence unless this one has left one open."""
    if stop["gap"] or language == "de":
        return False
    unpaired = stop["closers"] == '"' and text.count('"', start, stop.end()) % 2 == 1
    return unpaired or stop["closers"] == "“"


def _ends_here(text: str, start: int, stop: re.Match[str], language: str) -> bool:
    marks, closers, gap, openers, following = stop.groups()
    at = stop.start()
    first = following[0]
    if marks[0] in SPACELESS_STOPS:
        return not (closers and first in "とっ")  # 「…。」と言った
    before = text[max(start, at - _REACH) : at]
    if first in ",;:" or not before.strip(OPENERS + " "):
        return False
    word = before.rpartition(" ")[2].lstrip(OPENERS)
    if not gap:
        return _is_glued(word, following) and word not in _LEADING
    if first.islower() and not following[1:2].isupper():  # but "iPhone" may open a sentence
        return not closers and _ends_before_lower_case(word, marks, text[start].islower(), language)
    if marks != ".":
        if closers:  # '"Why?" Smith asked.'
            return not _SPEAKER.match(text, stop.end()) and (closers[-1] != ")" or first.isupper())
        return word != "Yahoo" and (first.isalpha() or marks[-1] in "!?")
    if closers == ")" and text[start] != "(" and _is_abbreviation(_last_part(word)):
        return opens_sentence(following)  # "Kim (D-N.Y.) Tuesday voted"
    if closers:
        return first.isupper() or not _is_abbreviation(word)
    if at - start == len(word) and _LIST_NUMBER.fullmatch(word):
        return False
    if _is_within_citation(text, before, stop.end()):
        return False
    if language != "en":
        return _ends_in_other_language(before, word, following, language)
    return _ends_in_english(word, openers, following)


def _is_within_citation(text: str, before: str, at: int) -> bool:
    """No list has every court, code and journal, but a citation's short forms lead on to its numbers."""
    return any(ending.search(before) and onward.match(text, at) for ending, onward in _CITATIONS)


def _ends_in_english(word: str, openers: str, following: str) -> bool:
    word = _last_part(word)
    if word in _LEADING or (word.lower() in _BEFORE_NUMBER and _NUMBER.match(following)):
        return False
    if word in ("Fed", "Ed") and re.match(r"[A-Z]\w{0,4}\.$|\d+d\b", following):  # "Fed. R. Civ. P."
        return False
    if not _is_abbreviation(word):
        may_be_unlisted = word[:1].isupper() and len(word) <= _LONGEST_ABBREVIATION
        return not may_be_unlisted or word in _WHOLE_WORDS or _sentencex_splits("en", word, following)
    if openers[:1] in ('"', "“", "`"):
        return following[0].isupper()
    is_initial = following[1:2] == "."
    return not is_initial and opens_sentence(following)


def _ends_in_other_language(before: str, word: str, following: str, language: str) -> bool:
    is_ordinal = language in _ORDINAL_LANGUAGES and word.isdigit() and len(word) <= _LONGEST_ORDINAL
    if is_ordinal or word in _LEADING or word in _FOREIGN_TITLES or (len(word) == 1 and word.isupper()):
        return False
    return _sentencex_splits(language, " ".join(before.split()[-2:]), following)


def _ends_before_lower_case(word: str, marks: str, began_in_lower_case: bool, language: str) -> bool:
    """Reviews and tickets are often typed without capitals."""
    if marks.count(".") > 1 or "…" in marks or (language != "en" and not began_in_lower_case):
        return False
    if marks != ".":
        return len(marks) > 1 or not word[:1].isupper()  # "Oh! how", "Yahoo! said"
    word = _last_part(word)
    may_be_unlisted = word.istitle() and len(word) <= _LONGEST_ABBREVIATION_BEFORE_LOWER_CASE
    shortened = word in _LEADING or word.lower() in _BEFORE_LOWER_CASE or may_be_unlisted
    return not (shortened or _is_abbreviation(word) or (len(word) == 1 and word.isalpha()))


def _last_part(word: str) -> str:
    return word.rpartition("—")[2].rpartition("–")[2].rpartition("-")[2]  # "R-Ariz.", "ex-Gov."


def _is_abbreviation(word: str) -> bool:
    return (
        word in _EITHER
        or (len(word) == 1 and word.isupper())
        or ("." in word and bool(_DOTTED.fullmatch(word)))
    )


def _is_glued(word: str, following: str) -> bool:
    """Whether a space is missing, as in "ended.Next", and it is not an address, a file name or code."""
    capitalised = following[0].isupper() and not following[1:2].isupper()
    return (
        capitalised
        and bool(_GLUED_BEFORE.fullmatch(word) and _GLUED_AFTER.fullmatch(following))
        and word not in (*_EITHER, "www")
    )


def _sentencex_splits(language: str, before: str, following: str) -> bool:
    return len(sentencex.segment(language, f"x {before}. {following} x")) > 1


def _in_aside(text: str, start: int, end: int) -> bool:
    """Whether a stop is in short brackets that opened in mid-sentence. An unclosed one holds nothing."""
    opened = text.rfind("(", max(start + 1, end - _LONGEST_ASIDE), end)
    if opened < 0:
        return False
    closed = text.find(")", opened, opened + _LONGEST_ASIDE)
    return closed >= end and "(" not in text[end:closed]
