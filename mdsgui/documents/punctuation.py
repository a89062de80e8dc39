"""The marks that end a sentence or open a list item."""

import re

STOPS = ".!?…。！？؟۔।॥։።"
OPENERS = "\"'`“‘„«‹([{¿¡「『（"
CLOSERS = "\"'”’“»›)]}」』）"
BULLET = re.compile(r"[•◦▪▫■□●○‣⁃·➢➤►✓✔\uf0a7\uf0b7]\s*|(?:[-*+–]|\(?(?:\d\d?|[a-z]|[ivx]{2,4})[.)])\s+")
_ENDINGS = tuple(STOPS)
_TRAILING = CLOSERS + " \f"


def ends_sentence(text: str) -> bool:
    return text.rstrip(_TRAILING).endswith(_ENDINGS)
