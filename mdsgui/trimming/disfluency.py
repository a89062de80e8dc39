"""Hesitations, stutters and a transcriber's marks in speech. They need no parse, and would spoil one."""

import re

from mdsgui.language.english.vocabulary import any_of
from mdsgui.trimming.draft import is_long_enough, render
from mdsgui.trimming.variant import Cut, Variant

DISFLUENCY = "hesitation"
_MARK = r"\{(?:disfmarker|(?:non)?vocalsound|pause|gap|comment)\}"
_NO_UNIT = r"(?<!\d )"  # "10 um", "5 mm" and "£40 m more" are measures
# "Uh-huh" and "mm-hmm" are not listed, since they say yes.
_SOUND = rf"(?<![\w'’\"“-])(?:[Uu]h+|[Ee]rm|er|[Hh]mm+|{_NO_UNIT}(?:[Uu]m+|[Mm]m))(?![\w'’\"”-])"
_HESITATION = rf"(?:{_SOUND}|{_MARK})(?: ?,)?"
# Other words may be doubled on purpose: "had had", "log in in May", "if we do it, it will".
_NEVER_DOUBLED = any_of("i we he she they the (?-i:a) an and but if of my our")
_OPENS_CLAUSE = rf"(?:^|(?<=\band )|(?<=\bbut )|(?<=\bso )){any_of('it you this that so what')}"
_PHRASE = (
    rf"(?!and )(?:{_NEVER_DOUBLED}|{any_of('it you this to in on for with')})(?: ?['’]\w+| [\w'’]+){{1,2}}?"
)
_STUTTER = (
    rf"(?i:\b(?P<said>{_NEVER_DOUBLED}|{_OPENS_CLAUSE}|{_PHRASE})(?: ?,)?"
    rf"(?= (?:{_HESITATION} )*(?P=said)(?![\w'’-])))"
)
_FALSE_START = (
    r"(?<![\w'’-])(?:(?P<start>[a-z]{1,4})-(?= (?P=start))"
    rf"|{_NO_UNIT}(?P<letter>[b-hj-z])(?= (?P=letter)\w))"
)
_DISFLUENT = re.compile(rf"(?:(?:{_HESITATION}|{_STUTTER}|{_FALSE_START}) ?)+")
_NEEDS_NO_COMMA = re.compile(
    rf"(?i)\b(?:{_NEVER_DOUBLED}|{any_of('is was to in on for with will that')})( ?, )$"
)


def without_disfluencies(text: str) -> Variant | None:
    cuts = [_with_comma(text, found) for found in _DISFLUENT.finditer(text)]
    if not cuts:
        return None
    tidy = render(text, cuts)
    return Variant(tidy, tuple(cuts), 1, DISFLUENCY) if is_long_enough(tidy) else None


def _with_comma(text: str, found: re.Match[str]) -> Cut:
    """The cut, with the comma before it if that belongs to the pause, as in "we, um, agreed"."""
    start = found.start()
    end = start + len(found[0].rstrip())
    is_last = not text[end:].strip(" .?!")
    comma = re.search(r"( ?, )$", text[:start]) if is_last else _NEEDS_NO_COMMA.search(text[:start])
    return Cut(comma.start(1) if comma else start, end, DISFLUENCY)
