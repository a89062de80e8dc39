"""Which documents repeat an earlier one, in time linear in the amount of text."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mdsgui.documents.document import PROSE, Document
from mdsgui.support.progress import Progress

# A copy keeps nearly all of the shorter text, and adds no more than a header or footer would.
_KEPT_SHARE = 0.9
_ADDED_SHARE = 0.15
_ADDED_BYTES = 200
_HOLDERS = 4  # bounds the work on a sentence that every document has
_COMPARED = 3
_EDGE = 6  # letters

_TYPOGRAPHY = re.compile("[\u2010-\u2025«»]")
_DASH = re.compile("[–−]")
_POINT, _MINUS = re.compile(rb"\.(?<=\d\.)(?=\d)"), re.compile(rb"-(?<=[ (]-)(?=\d)")
_FACT = re.compile(
    rb"(?:minus)?\d+|n't|\b(?:no|not|cannot|never|none|nobody|nothing|neither|nor|without|one|two|three|four"
    rb"|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    rb"|half|dozen|hundred|thousand|[mb]illion|trillion)s?\b"
)
_NAMED_A_COPY = re.compile(r"(?i)\bcopy\b|\(\d+\)\.\w+$")  # these come last, so that the original is cited
_STOPS = bytes.maketrans(b"!?", b"..")
_IGNORED = (" " + re.sub(r"[.!?]", "", string.punctuation)).encode()


class _Text(NamedTuple):
    document: Document
    pieces: frozenset[bytes]


def find_copies(documents: Sequence[Document], progress: Progress) -> dict[str, str]:
    copies: dict[str, str] = {}
    originals: list[_Text] = []
    exact: dict[frozenset[bytes], str] = {}
    holders: dict[bytes, tuple[int, ...]] = {}
    for document in sorted(documents, key=lambda each: bool(_NAMED_A_COPY.search(each.source))):
        progress.check()
        pieces = _pieces(".".join(_paragraphs(document)))
        text = _Text(document, pieces)
        votes = Counter(number for piece in pieces for number in holders.get(piece, ()))
        likely = (originals[number] for number in sorted(votes, key=lambda n: (-votes[n], n))[:_COMPARED])
        original = exact.get(pieces) or next(
            (each.document.source for each in likely if _alike(text, each)), None
        )
        if original:
            copies[document.source] = original
            continue
        exact[pieces] = document.source
        for piece in pieces:
            if len(known := holders.get(piece, ())) < _HOLDERS:
                holders[piece] = (*known, len(originals))
        originals.append(text)
    return copies


def _paragraphs(document: Document) -> list[str]:
    return [document.text[start:end] for start, end, kind in document.blocks if kind in PROSE]


def _plain(text: str) -> bytes:
    """In lower case, with a full stop between rough sentences and nowhere else."""
    if not text.isascii():
        text = (
            _TYPOGRAPHY.sub("", _DASH.sub("-", text).replace("’", "'")).replace("…", ".").replace("。", ".")
        )
    return _MINUS.sub(b"minus", _POINT.sub(b"p", text.encode().lower().translate(_STOPS)))


def _pieces(text: str) -> frozenset[bytes]:
    """Rough sentences, without the spaces and punctuation that saving in another format changes."""
    return frozenset(_plain(text).translate(None, _IGNORED).split(b".")) - {b""}


def _alike(one: _Text, other: _Text) -> bool:
    common = one.pieces & other.pieces
    shared = _size(common)
    shorter, longer = sorted((one, other), key=lambda text: _size(text.pieces))
    if shared < _KEPT_SHARE * _size(shorter.pieces):
        return False
    added = longer.pieces - common
    if _size(added) > _ADDED_SHARE * _size(longer.pieces):  # only a header or footer may add so much
        apart = (pieces for pieces in map(_pieces, _paragraphs(longer.document)) if not pieces & common)
        if _size(added) > min(_ADDED_BYTES, shared / 2) or added.difference(*apart):
            return False
    return _reworded_facts(one, other) == _reworded_facts(other, one)


def _size(pieces: frozenset[bytes]) -> int:
    return sum(map(len, pieces))


def _reworded_facts(text: _Text, other: _Text) -> list[bytes]:
    """The figures and negations of each sentence that the other begins or ends alike, but words otherwise."""
    theirs = other.pieces - text.pieces
    heads, tails = {piece[:_EDGE] for piece in theirs}, {piece[-_EDGE:] for piece in theirs}
    facts = []
    for sentence in _plain(".".join(_paragraphs(text.document))).split(b"."):
        piece = sentence.translate(None, _IGNORED)
        if piece not in other.pieces and (piece[:_EDGE] in heads or piece[-_EDGE:] in tails):
            facts += _FACT.findall(sentence)
    return facts
