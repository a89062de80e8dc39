"""Which characters of a sentence are someone's exact words. In doubt, they are."""

import re
from functools import lru_cache

_QUOTATION = re.compile(
    r"""
      (?: [“„«] | `` | (?<!\S)(?:"|'') | "(?=\w) | (?<=[(\[—–:-])" )
      .*? (?: [”»] | (?<=\S)(?:"|'') | (?:"|'')(?!\S) | $ )
    # An apostrophe after s or in' may be a possessive or an elision, so it closes nothing.
    | (?<![\w.,!?)\]]) ['‘`] (?!\d\ds|s\b) .*? (?: (?<![s\s])(?<!in)['’](?!\w) | $ )
    | (?P<stray> [”»] | (?<!\d)(?:"|'') | (?<=[,!?])['’](?!\w) )
    """,
    re.VERBOSE | re.DOTALL,
)


@lru_cache(maxsize=256)  # every rule asks about the same sentence in turn
def quotations(text: str) -> tuple[tuple[int, int], ...]:
    """Ranges that include their marks. One left open runs to the end; one never opened, from the start."""
    return tuple((0 if found["stray"] else found.start(), found.end()) for found in _QUOTATION.finditer(text))


def touches_quotation(text: str, start: int, end: int) -> bool:
    return any(start < closes and opens < end for opens, closes in quotations(text))


def splits_quotation(text: str, start: int, end: int) -> bool:
    return any(opens < edge < closes for opens, closes in quotations(text) for edge in (start, end))
