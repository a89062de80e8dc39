"""Wording that many kinds of document share: headings over a summary, and sentences that are only form."""

import re

_SUMMARY = "abstract|summary|overview|highlights|introduction|conclusions?|findings|recommendations"
_SUMMING_UP = re.compile(
    rf"[\W\d]*(?:[\w-]+ ){{0,2}}?(?:{_SUMMARY})(?: (?:and|&) .{{1,30}})?\W*", re.IGNORECASE
)
_POINTER = r"""
    ^\W*(?:see|refer|please|for\ (?:more|further|additional))\b
    | \b(?:note|item|exhibit|appendix|schedule|section|paragraph|part|rule|table|figure|form)s?
      \ \(?(?:\d|[IVX]+\b)
    | \b(?:described|discussed|set\ (?:out|forth)|included|defined|listed|presented|shown)
      \ (?:\w+\ )?(?:above|below|elsewhere)\b
    | \bth(?:is|e\ following|e\ accompanying)\ (?:annual\ )?(?:report|section|table|discussion|document)\b
    | https?://|www\.
"""
_LEGAL = r"""
    \b(?:pursuant\ to|here(?:in|by|to|under|of)|there(?:in|to|under|of)|by\ reference|check\ mark
    |registrants?|references?\ to|referred\ to|refers?\ to|we\ have\ audited
    |forward-looking|no\ (?:assurance|obligation)|in\ conjunction\ with|act\ of\ \d{4}
    |all\ rights\ reserved)\b
"""
_FORMULA = re.compile(f"{_POINTER}|{_LEGAL}", re.IGNORECASE | re.VERBOSE)


def heads_a_summary(heading: str) -> bool:
    """Whether it heads a summary of the document. "Summary of accounting policies" does not."""
    return bool(_SUMMING_UP.fullmatch(heading))


def is_formula(sentence: str) -> bool:
    """Whether it points to another place, or has the set phrases of a legal notice."""
    return bool(_FORMULA.search(sentence))
