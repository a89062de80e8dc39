"""Words that cannot both be true of one thing."""

import re
from functools import lru_cache
from typing import NamedTuple

from mdsgui.language.english.vocabulary import whole_words


class Opposites(NamedTuple):
    kind: str
    one: re.Pattern[str]
    other: re.Pattern[str]


_DIRECTIONS = [
    (
        r"""rises? rose risen rising increas\w+ gr[eo]w[sn]? growing growth climb\w* jump\w*
        surg(?:e[sd]?|ing) soar\w* gain(?:s|ed)? rais(?:e[sd]?|ing) doubled expand\w* improv\w+
        strengthen\w* widen\w* (?<=went\s)up (?<=was\s)up""",
        r"""falls? fell fallen falling decreas\w+ declin\w+(?!_to_[a-z]) drop\w* shr[aiu]nk\w* slump\w*
        plung\w+ slid slipped cuts? lower(?:s|ed|ing) reduc\w+ halved contracted worsen\w* weaken\w*
        narrowed (?<=went\s)down (?<=was\s)down""",
    ),
    (
        "more(?!_than_\\d) higher longer larger greater better faster above",
        "less(?!_than_\\d) fewer lower shorter smaller worse slower below",
    ),
    ("profits? surplus", "loss deficit lost_money"),
    ("before", "after"),
    ("ahead_of early", "behind late"),
]
_OUTCOMES = [
    (
        r"""approv(?:e[sd]?|ing) pass(?:e[sd])? accept(?:s|ed)? adopted granted upheld backed endorsed
        ratified allow(?:s|ed)? permitted authori[sz]ed support(?:s|ed) (?<=voted\s)for in_favou?r_of""",
        r"""reject(?:s|ed)? block(?:s|ed) defeated vetoed refused turned_down voted_down struck_down
        threw_out overturned dismissed bann?(?:s|ed) prohibited oppose[sd] failed (?<=voted\s)against
        (?<=is\s)against (?<=are\s)against quashed""",
    ),
    ("convicted (?<!not\\s)guilty", "acquitted cleared innocent exonerated not_guilty"),
    ("won wins? beat", "lost loses?"),
    ("survived alive unharmed unhurt rescued", "died dead killed perished drowned"),
    ("succeeded successful(?:ly)? success", "failed fails unsuccessful failure"),
    ("open reopened opened", "closed shut"),
    ("safe harmless", "unsafe dangerous toxic harmful contaminated"),
    ("deliberate(?:ly)? arson intentional(?:ly)? on_purpose", "accident(?:al|ally)?"),
    ("confirmed admitted acknowledged", "denied denies"),
    (
        "go(?:es)?_ahead went_ahead proceed(?:s|ed)? continued? resumed?",
        "cancell?ed called_off scrapped abandoned halted suspended",
    ),
    ("resigned resign quit step(?:ped)?_down", "stay(?:ed|s)? remain(?:ed|s)?"),
    ("legal lawful", "illegal unlawful"),
    ("positive", "negative"),
    ("true genuine authentic", "false forged fake"),
    ("hired? hiring", "fired lay_off laid_off"),
    ("arrested detained", "released freed"),
]
OPPOSITES = [
    Opposites(kind, whole_words(one), whole_words(other))
    for kind, pairs in (("direction", _DIRECTIONS), ("outcome", _OUTCOMES))
    for one, other in pairs
]


@lru_cache(maxsize=2000)
def sides_taken(text: str) -> dict[Opposites, tuple[int, tuple[int, int]]]:
    """For each pair of which the text has just one side: which side, and where it stands."""
    taken = {}
    for pair in OPPOSITES:
        found = [(side, match.span()) for side, words in enumerate(pair[1:]) if (match := words.search(text))]
        if len(found) == 1:
            taken[pair] = found[0]
    return taken
