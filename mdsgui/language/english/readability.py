"""Signs, from a sentence's text alone, that it would read badly out of its document."""

import re
from enum import IntFlag

from mdsgui.language.english.references import plain_reference

MIN_CONTENT_WORDS = 6  # Zajic et al., section 3.1
_MIN_WORDS = 4  # fewer are a fragment, whatever they say
_SHORT_WORDS = MIN_CONTENT_WORDS + 1  # up to here, a sentence must show a verb
_MIN_UNSTOPPED_WORDS = 2 * MIN_CONTENT_WORDS  # a shorter line with no stop is likely a heading
_MIN_WORD_SHARE = 1 / 4  # with fewer real words, a line is a citation or a row of numbers
_ENDING_CHARACTERS = 16  # room for a stop, closing quotes and a note mark


class Flaw(IntFlag):
    FRAGMENT = 1
    DANGLING = 2
    UNSTATED = 4
    BROKEN_QUOTE = 8


_VERB = re.compile(
    r"(?:n't|'s|'re|[a-z]{2}ed|\b(?:is|are|was|were|am|has|have|had|do|does|did|will|would|can|could|may|might|must"
    r"|should|said|says|rose|fell|grew|went|came|took|made|won|lost|left|led|began|found|got|gave|held|paid|sold))\b"
)
# Scripts in which a run of letters is a clause.
_UNSPACED = re.compile("[\\u0e00-\\u109f\\u1780-\\u17ff\\u2e80-\\u9fff]")
_END = re.compile(r"""([.!?…。！？।؟:;,—]?)[\s"'”’»)\]]*(?:\[[\d, –-]+\])*$""")
_LEADS_ON = re.compile(r" (?:an?|the|and|or|but|that|which|who|of|to|with|for|from|by|its|their)$")
_WORD = re.compile(r"[^\W\d_]{3,}")


def flaws_of(text: str, word_count: int) -> int:
    ending = _END.search(text, max(0, len(text) - _ENDING_CHARACTERS))
    stop = ending[1] if ending else ""
    is_spaced = text.isascii() or not _UNSPACED.search(text)
    short = is_spaced and word_count <= _SHORT_WORDS
    broken_off = not stop and (word_count < _MIN_UNSTOPPED_WORDS or _LEADS_ON.search(text))
    figures = is_spaced and text[0].isdigit() and len(_WORD.findall(text)) < _MIN_WORD_SHARE * word_count
    flaws = 0
    if broken_off or figures or stop in (":", ";", ",", "—") or (short and word_count < _MIN_WORDS):
        flaws |= Flaw.FRAGMENT.value
    if plain_reference(text):
        flaws |= Flaw.DANGLING.value
    if stop in ("?", "…", "") or text[0].islower() or "..." in text or (short and not _VERB.search(text)):
        flaws |= Flaw.UNSTATED.value
    if text.count('"') % 2 or text.count("“") != text.count("”") or text.count("``") != text.count("''"):
        flaws |= Flaw.BROKEN_QUOTE.value
    return flaws
