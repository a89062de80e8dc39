"""What is said in a meeting only to keep it going."""

import re

from mdsgui.documents.cleaning import word_set
from mdsgui.language.words import LINKING, STOP_WORDS

_FEWEST_CONTENT_WORDS = 2
_FILLERS = STOP_WORDS | word_set(
    """um uh er erm mm hmm huh oh ah yeah yep yes okay ok right well like know mean think guess sort kind
    thing things stuff really actually maybe good great fine sure sorry alright thanks thank gonna got get
    go going see something anyway let one say exactly true nice cool cause kay"""
)
_CLAUSE_WORDS = LINKING | word_set("i we you they he she will must should can not t s")
_NOISE = re.compile(r"\{\w+\}")
_CHAIRING = re.compile(
    r"(?i)^\W*(?:(?:okay|ok|so|and|now|well|right)\W+)*(?:"
    r"thanks?(?: you)?\b(?:(?! but | because | that ).)*$|good (?:morning|afternoon|evening)|welcome\b"
    r"|order\W*$"
    r"|i (?:now )?call (?:this|the) meeting"
    r"|we(?:['’]ll| will| shall| are going to)? (?:now )?(?:go|move|turn|proceed|continue)"
    r"(?: now)?(?: on| back| over)? (?:to|with) (?:the next|the hon|item|m[rs]|dr|(?-i:[A-Z]))"
    r"|(?:the )?next (?:question|item|speaker)\b.{0,50}$|(?:can|could) (?:you|everyone) (?:hear|see) m[ey]"
    r"|(?:let['’]s|shall we) (?:move on|begin|start|get started)"
    r"|(?:are there )?any (?:other|more|further) (?:questions|business)"
    r"|(?:the|this) (?:meeting|committee|session) (?:is|stands) (?:now )?(?:adjourned|closed|suspended))"
    r"|\b(?:you(?:['’]re| are) (?:on mute|muted)|ha(?:s|ve) the floor|the floor is yours"
    r"|(?:please )?go ahead\W*$|over to you"
    r"|seconds (?:left|remaining|or less)|point of order|(?:your )?time (?:is up|has expired))"
)


def is_small_talk(text: str) -> bool:
    words = re.findall(r"\w+", _NOISE.sub("", text.lower()))
    content = {word for word in words if word not in _FILLERS and (len(word) > 1 or word.isdigit())}
    fewest = _FEWEST_CONTENT_WORDS + (1 if _CLAUSE_WORDS.isdisjoint(words) else 0)
    return len(content) < fewest or bool(_CHAIRING.search(text))
