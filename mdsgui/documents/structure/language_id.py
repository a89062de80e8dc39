"""A document's language. The identifier is slow to load, so it sees only text that may not be English."""

from functools import cache
from typing import Any

from mdsgui.documents.cleaning import word_set

# Common words of English that are rare in other languages, and the reverse.
_ENGLISH = word_set(
    "the and that with this from have has had were been they their which would you your not but for it "
    "its his she very are of to my at great good was best"
)
_FOREIGN = word_set(
    "der das und ist nicht ein eine mit sehr ich wurde auf le les des est et une du pas très dans pour el "
    "los las una que por muy es del para il che di della è molto não uma com em muito foi de la en het "
    "een niet zijn och är att det og ikke på nie jest się na je ve bir bu çok dan yang ini ja ei oli az "
    "és și este"
)
_SAMPLE = 700  # characters: about a paragraph, so that a long document costs no more
_FEW_WORDS = 12  # so short a text may be English and have none of those words
_WORDS_PER_ENGLISH = 15  # English prose has one of them more often than this
# An accent counts as this much of a foreign word, since names bring accents into English.
_ACCENT_WEIGHT = 0.5
_OTHER_SCRIPT_SHARE = 0.25  # a greater share of non-ASCII letters than accents would explain
_SURE = 0.9  # high, because the identifier sees mostly short and doubtful texts


def identify_language(prose: str) -> str:
    middle = max(0, len(prose) // 2 - _SAMPLE // 2)  # a title page or abstract may be in another language
    sample = prose[middle : middle + _SAMPLE]
    words = sample.lower().split()
    english = sum(map(_ENGLISH.__contains__, words))
    foreign = sum(map(_FOREIGN.__contains__, words))
    if english > max(foreign, len(words) / _WORDS_PER_ENGLISH):
        return "en"
    accented = 0 if sample.isascii() else sum(letter > "\x7f" and letter.isalpha() for letter in sample)
    if foreign + _ACCENT_WEIGHT * accented <= english + 1 and (english or len(words) < _FEW_WORDS):
        return "en"
    language, chance = _identifier().classify(sample)
    # A short review that names a dish is still English; another script never is.
    other_script = accented > _OTHER_SCRIPT_SHARE * len(sample)
    lacks_english = len(words) >= _FEW_WORDS and not english
    return str(language) if chance >= _SURE or other_script or lacks_english else "en"


def guess_language(text: str) -> str:
    return str(_identifier().classify(text)[0])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
