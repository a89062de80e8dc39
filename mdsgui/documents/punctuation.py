"""The marks that end a sentence or open a list item."""

import re

SPACELESS_STOPS = "。！？"
STOPS = ".!?…؟۔।॥։።" + SPACELESS_STOPS
OPENERS = "\"'`“‘„«»‹([{¿¡「『（"
CLOSERS = "\"'”’“«»›)]}」』）"
# The private-use characters are Word's bullets in its Symbol and Wingdings fonts.
BULLET = re.compile(
    r"[•◦▪▫■□●○‣⁃·➢➤►✓✔\uf0a7\uf0b7\uf0d8]\s*|(?:[-*+–]|\(?(?:\d\d?|[a-z]|[ivx]{2,4})\)|(?:\d\d?|[a-uw-z])\.)\s+"
)
LEADER = "." * 10  # the dots that lead the eye across a table
_ENDINGS = tuple(STOPS)
_TRAILING = CLOSERS + " \f"
_CITATION = re.compile(r"(?:\[[\d, –-]+\])+$")


def ends_sentence(text: str) -> bool:
    if text.endswith("]"):
        text = _CITATION.sub("", text[-40:])
    return text.rstrip(_TRAILING).endswith(_ENDINGS)
