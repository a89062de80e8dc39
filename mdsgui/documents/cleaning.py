"""One spelling for text that looks the same: NFC, single spaces, no ligatures and nothing invisible."""

import hashlib
import re
import unicodedata

# Terminal colour codes, controls other than white space, zero-width marks, and halves of characters.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u2060\ufeff\ufffc\ufffe\uffff\ud800-\udfff]"
    r"(?:(?<=\x1b)\[[\d;]*[A-Za-z])?"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PILED_MARKS = re.compile(r"([^\w\s]{30})")  # ordering a letter's accents takes quadratic time


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def clean(text: str) -> str:
    if not text.isascii():
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    if not text.isprintable() or "  " in text:
        text = " ".join(visible(text).replace("\xad", "").split())
    if not unicodedata.is_normalized("NFC", text):
        text = "".join(unicodedata.normalize("NFC", part) for part in _PILED_MARKS.split(text))
    return text.strip()


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def digest_of(text: str) -> str:
    """A short digest of a text. Projects store these, so the form must not change."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]
