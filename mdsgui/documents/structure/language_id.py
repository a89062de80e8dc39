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
_SAMPLE = 700
_FEW_WORDS = 12
_SURE = 0.9


def identify_language(prose: str) -> str:
    middle = max(0, len(prose) // 2 - _SAMPLE // 2)  # a title page or abstract may be in another language
    sample = prose[middle : middle + _SAMPLE]
    words = sample.lower().split()
    english = sum(map(_ENGLISH.__contains__, words))
    foreign = sum(map(_FOREIGN.__contains__, words))
    if english > max(foreign, len(words) / 15):
        return "en"
    accented = 0 if sample.isascii() else sum(letter > "\x7f" and letter.isalpha() for letter in sample)
    if foreign + accented / 2 <= english + 1 and (english or len(words) < _FEW_WORDS):
        return "en"
    language, chance = _identifier().classify(sample)
    # A short review that names a dish is still English; another script never is.
    return (
        language
        if chance >= _SURE or accented > len(sample) / 4 or (len(words) >= _FEW_WORDS and not english)
        else "en"
    )


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
