"""Classes of English words that decide what a sentence claims."""

import re

from mdsgui.documents.structure.dates import MONTH_NAMES, WEEKDAY_NAME


def any_of(words: str) -> str:
    """A pattern for one of these space-separated patterns. An underscore stands for a space."""
    return "(?:" + "|".join(words.split()).replace("_", r"\s") + ")"


def whole_words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(words)}\b", re.IGNORECASE)


WEEKDAY = WEEKDAY_NAME
MONTH = any_of(" ".join([*(rf"{name}\b" for name in MONTH_NAMES), r"(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\b\.?"]))
NEGATION = whole_words(
    r"""not \w+n['’]t (?:do|does|did|is|was|ca|wo|could|would)nt cannot no never none nor neither
    nobody nothing nowhere without hardly barely scarcely rarely seldom few"""
)
SPEECH = whole_words(
    r"""say says said saying tells? told telling according claim(?:s|ed|ing)? stat(?:ed|ing)
    report(?:s|ed|ing)? announc\w+ add(?:s|ed) argu\w+ insist\w* warn\w* assert\w* alleg\w+ accus\w+ writes?
    wrote tweet\w* testif\w+ confirm\w* cit(?:es?|ed|ing) quot\w+ explain\w* not(?:es|ed) suggest\w*
    predict\w* estimat\w+ believ\w+ thinks? thought finds found show(?:s|ed) conclud\w+ acknowledg\w+
    admit\w* den(?:y|ie[sd]|ying|ial) describ\w+ contend\w* maintain(?:s|ed) recall(?:s|ed) recount(?:s|ed)
    declar\w+ indicat\w+"""
)
# Modals, hedges, frames, conditions, exceptions, disputes, reversals, pretence and licence, in that order.
QUALIFICATION = whole_words(
    r"""may might could would should must can \w+['’]d
    apparent\w* suspect\w* possib\w+ probab\w+ potential\w* perhaps maybe likely seem\w* appear\w* suppos\w+
    purport\w* presum\w+ reput\w+ ostensib\w+ so-called self-\w+ would-be rumou?r\w* expect\w*
    hop(?:e[sd]?|ing) guess\w* preliminary provisional\w* tentative\w*
    un(?!ited)\w+(?:ed|ly|able|en|ain|ear|own|rue) leak\w* secret(?:ly)? privat\w+ anonym\w+
    opinion view theory account version words eyes story legend dream\w* on_paper officially nominal\w* per
    initial\w* at_first for_now temporar\w+ average
    if unless until till provided providing assuming pending subject_to depend\w* whether long_as when once
    condition\w* contingent
    except\w* exclud\w+ apart aside other_than save barring but although though however despite spite only
    just merely instead rather yet while whereas otherwise even still least
    disput\w+ contest\w* reject\w* refus\w+ retract\w* recant\w* contradict\w* question\w* doubt\w* fail\w*
    fals\w+ wrong\w* mistak\w+ errors? accident\w*
    acquit\w+ cleared exonerat\w+ innocen\w+ overturn\w* revers\w+ withdr\w+ suspend\w* cancel\w* revis\w+
    correct\w* appeal\w* delet\w+ later since then back formerly
    fake\w* hoax\w* fraud\w* impost\w+ satir\w+ parod\w+ fiction\w* imagin\w+ pretend\w* jok\w+
    sarcas\w+ lying forc\w+ coerc\w+ duress sham front shell undercover
    (?:il)?legal\w* lawful\w* licen[cs]ed allow\w* permit\w* authori[sz]ed"""
)
# Verbs that pass on their clause as it stands, unlike "denied", "doubted" or "asked".
RELAYS = whole_words("said says told announced confirmed reported stated added wrote")
# Links that leave their sentence's claim alone. Not "so", "then", "instead" or "for example", which limit it,
# nor "also" and "moreover", without which a second rule or amount would read as the only one.
CONNECTIVE = any_of(
    """however meanwhile nevertheless nonetheless indeed in_fact of_course on_the_other_hand by_contrast
    in_contrast incidentally by_the_way needless_to_say"""
)
