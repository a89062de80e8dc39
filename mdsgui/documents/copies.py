"""Which documents repeat an earlier one, in time linear in the amount of text."""

import re
import string
from collections import Counter
from collections.abc import Sequence

from mdsgui.documents.document import PROSE, Document
from mdsgui.support.progress import Progress

# A copy keeps nearly all of the shorter text, and adds no more than a header or footer would.
_KEPT_SHARE = 0.9
_ADDED_SHARE = 0.15
_ADDED_BYTES = 200
_HOLDERS = 4  # bounds the work on a sentence that every document has
_COMPARED = 3

_TYPOGRAPHY = re.compile("[\u2010-\u2025«»]")
_STOPS = bytes.maketrans(b"!?", b"..")
_IGNORED = (" " + re.sub(r"[.!?]", "", string.punctuation)).encode()


def find_copies(documents: Sequence[Document], progress: Progress) -> dict[str, str]:
    copies: dict[str, str] = {}
    originals: list[tuple[str, frozenset[bytes]]] = []
    exact: dict[frozenset[bytes], str] = {}
    holders: dict[bytes, tuple[int, ...]] = {}
    for document in documents:
        progress.check()
        pieces = _pieces(document)
        votes = Counter(number for piece in pieces for number in holders.get(piece, ()))
        likely = (originals[number] for number in sorted(votes, key=lambda n: (-votes[n], n))[:_COMPARED])
        original = exact.get(pieces) or next((name for name, own in likely if _alike(pieces, own)), None)
        if original:
            copies[document.source] = original
            continue
        exact[pieces] = document.source
        for piece in pieces:
            if len(known := holders.get(piece, ())) < _HOLDERS:
                holders[piece] = (*known, len(originals))
        originals.append((document.source, pieces))
    return copies


def _pieces(document: Document) -> frozenset[bytes]:
    """Rough sentences, without the case, spaces and punctuation that saving in another format changes."""
    prose = ".".join([document.text[start:end] for start, end, kind in document.blocks if kind in PROSE])
    if not prose.isascii():
        prose = _TYPOGRAPHY.sub("", prose).replace("…", ".").replace("。", ".")
    return frozenset(prose.encode().lower().translate(_STOPS, _IGNORED).split(b".")) - {b""}


def _alike(one: frozenset[bytes], other: frozenset[bytes]) -> bool:
    shared = sum(map(len, one & other))
    shorter, longer = sorted(sum(map(len, pieces)) for pieces in (one, other))
    allowance = max(_ADDED_SHARE * longer, min(_ADDED_BYTES, shared / 2))
    return shared >= _KEPT_SHARE * shorter and longer - shared <= allowance
