"""Who is speaking, in text of the form "Ida Marsh: words"."""

import re
from collections.abc import Sequence

from mdsgui.documents.cleaning import word_set
from mdsgui.documents.structure.punctuation import opens_sentence

_LABEL = re.compile(r"([^\W\d_][^:!?]{0,130}): \S")
_NAME_WORDS = 7
_PARTICLES = word_set("of the and for de du da di van von der den la le al el bin y")
_SPOKEN_SHARE = 0.2  # labels open at least this share of the paragraphs from the first label on
# These label what is said, and not who says it.
_NOT_SPEAKERS = word_set(
    "to from cc bcc re subject date time title sent place venue present absent apologies by byline author "
    "note notes nb warning caution important tip example source sources update summary overview background "
    "myth fact claim verdict true false pros cons pro con do don't yes no before after problem issue cause "
    "risk impact result results status owner due deadline reason finding response comment comments step "
    "approved rejected denied agreed resolved deferred withdrawn pending proposed draft outcome cost name "
    "figure table section item day week phase goal answer review rating price address email phone"
)


def is_name(text: str) -> bool:
    words = text.partition("(")[0].replace(",", " ").split()
    if not 0 < len(words) <= _NAME_WORDS or words[0].lower() in _NOT_SPEAKERS or not words[0][0].isalpha():
        return False
    last = words[-1].lower()
    is_abstract = (last in _NOT_SPEAKERS and last != "day") or last.endswith(("tion", "sion"))
    return not is_abstract and all(not word[0].islower() or word in _PARTICLES for word in words)


def may_be_label(text: str) -> bool:
    """A looser test than `is_name` for where a speaker is expected. "bob" and "iPhone (2)" pass."""
    return is_name(text) or (0 < len(text.split()) <= _NAME_WORDS and not opens_sentence(text))


def speaker_label(text: str) -> str:
    found = _LABEL.match(text)
    return found[1] if found and is_name(found[1]) and not re.search(r"[a-z]{5}\. ", found[1]) else ""


def speakers_of(paragraphs: Sequence[str]) -> list[str]:
    """Each paragraph's speaker label, or an empty list unless people take turns."""
    labels = [speaker_label(text) if ": " in text else "" for text in paragraphs]
    turns = [label.partition(" (")[0] for label in labels if label]
    if not 1 < len(set(turns)) < len(turns):
        return []
    first = next(number for number, label in enumerate(labels) if label)
    return labels if len(turns) >= _SPOKEN_SHARE * (len(labels) - first) else []
