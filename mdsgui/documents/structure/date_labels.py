"""Whether the words before a date say that it is the document's own."""

import re

from mdsgui.documents.cleaning import word_set

# What a document calls itself, or its own making.
_OWN = word_set(
    "dated published publication issued issue posted sent written prepared created updated update modified "
    "revised released release filed held decided delivered minutes meeting report letter memo memorandum "
    "notice statement news newsletter bulletin edition version draft notes"
)
_LIMITS = word_set("deadline deadlines due until till by before effective expiry cutoff")
_OTHER_EVENT = _LIMITS | word_set(
    "close closes closing expires expiration valid next previous start starts starting begins opens opening "
    "end ends ending renewal birth born died delivery departure arrival rsvp"
)
_FILLERS = word_set("date of on the")


def names_other_event(words: str) -> bool:
    return not _OTHER_EVENT.isdisjoint(_words(words))


def is_other_label(words: str) -> bool:
    """Whether words that may be a title label another date: "Closing date" does, "Bridge closes" not."""
    found = _words(words)
    if found[-1:] == ["date"]:
        return not labels_own_date(words)
    is_only_label = names_other_event(words) and set(found) <= _OTHER_EVENT | _FILLERS
    return is_only_label or not _LIMITS.isdisjoint(found[-1:])


def labels_own_date(label: str) -> bool:
    """Whether a label means the document's own date. An unknown label is taken to mean another."""
    words = [word for word in _words(label) if word not in _FILLERS]
    return not words or (words[-1] in _OWN and not names_other_event(label))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())
