"""A question in the documents' own words: shorthand and acronyms spelt out, and typing errors mended."""

import re
from collections.abc import Container, Iterator
from itertools import combinations

from mdsgui.answering.words import QUOTED, phrase_is_nowhere
from mdsgui.corpus.index import Index
from mdsgui.language.languages import ENGLISH, language
from mdsgui.language.words import STOP_WORDS, terms_of
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import data_folder, resource

GLOSSARY = "glossary.txt"
_LETTERS_A_TYPO = 5  # a word may have one wrong letter in so many
_LONGEST_ACRONYM = 6
_OF_THE_READER = {
    "am i": "are you",
    "i am": "you are",
    "i": "you",
    "me": "you",
    "my": "your",
    "mine": "yours",
}
_OF_THE_AUTHOR = {"you": "we", "your": "our"}
_OPENS_ON_THEY = re.compile(
    r"(?i)^((?:(?:wh|how)\w*(?: \w+){0,3}? )?(?:do|did|will|can|may|must|have) )they\b"
)

Change = tuple[str, str]  # the words as typed, and what takes their place


def in_documents_words(
    question: str, index: Index, declined: Container[str] = ()
) -> tuple[str, tuple[str, ...]]:
    """The reworded question, and a line for each change. Quoted words are not looked up."""
    understood = []
    for find in (_typos, _acronyms, _shorthand):
        for typed, meant in dict(find(QUOTED.sub("", question), index)).items():
            if (line := f"“{typed}” as “{meant}”") not in declined:
                question = _replaced_outside_quotes(typed, meant, question)
                understood.append(line)
    return question, tuple(understood)


def in_a_notices_voice(question: str) -> str:
    """A notice says "we" and "you", and the models do not see that these are "they" and "I"."""
    swaps = _OF_THE_READER | (_OF_THE_AUTHOR if re.search(r"\b(?:I|[Mm]y|me)\b", question) else {})
    swapped = re.sub(rf"(?i)\b(?:{'|'.join(swaps)})\b", lambda found: swaps[found[0].lower()], question)
    # A later "they" may be the cookies that the question has just named.
    swapped = _OPENS_ON_THEY.sub(r"\1we", swapped)
    return question if QUOTED.search(question) else swapped


def _replaced_outside_quotes(typed: str, meant: str, question: str) -> str:
    quoted = [range(*found.span()) for found in QUOTED.finditer(question)]
    return _whole(typed).sub(
        lambda found: found[0] if any(found.start() in each for each in quoted) else meant, question
    )


def _whole(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w(]){re.escape(words)}(?![\w&])(?! \()")


def glossary() -> dict[str, list[str]]:
    """Each abbreviation with its long forms. The user's entries take the place of the shipped ones."""
    entries = {}
    for path in (resource(GLOSSARY), data_folder() / GLOSSARY):
        try:
            lines = path.read_text("utf-8-sig", errors="replace").splitlines() if path.exists() else []
        except OSError as error:
            raise MdsguiError(f"The glossary {path} cannot be read: {error.strerror}.") from error
        for short, _, forms in (line.partition("=") for line in lines if not line.startswith("#")):
            if short.strip() and forms.strip():
                entries[short.strip().lower()] = [each.strip() for each in forms.split("|") if terms_of(each)]
    return entries


def _shorthand(question: str, index: Index) -> Iterator[Change]:
    for short, forms in glossary().items():
        if found := _whole(short).search(question):
            used = [each for each in (*forms, found[0]) if not phrase_is_nowhere(index, each)]
            # A form that is part of a longer one adds nothing.
            first, *others = [
                each for each in used if not any(each != other and each in other for other in used)
            ] or [found[0]]
            if first != found[0]:
                yield found[0], f"{first} ({others[0]})" if others else first


def _acronyms(question: str, index: Index) -> Iterator[Change]:
    """Adds the other form of an acronym that the documents define, as in "Vessel Arrival Permit (VAP)"."""
    words = list(re.finditer(r"[^\W\d_]+", question))
    for word in words:
        if word[0].isupper() and (long_form := _definition(word[0], index)):
            yield word[0], f"{long_form} ({word[0]})"
    content = [word for word in words if word[0].lower() not in STOP_WORDS]
    for first, last in combinations(range(len(content)), 2) if len(content) < _LONGEST_ACRONYM**2 else ():
        typed = question[content[first].start() : content[last].end()]
        acronym = "".join(word[0][0] for word in content[first : last + 1]).upper()
        if terms_of(_definition(acronym, index)) == terms_of(typed):
            yield typed, f"{typed} ({acronym})"


def _definition(acronym: str, index: Index) -> str:
    if not (1 < len(acronym) <= _LONGEST_ACRONYM and index.lexicon.numbers_of(terms_of(acronym))):
        return ""
    long_form = r"[ -](?:(?:of|and|for|the|on|to|&) )*".join(rf"{letter}\w+" for letter in acronym)
    defining = re.compile(rf"\b((?i:{long_form})) \((?:the )?[\"“]?{acronym}s?[\"”]?\)")
    texts = (index.sentences.texts[each] for each in index.holding(terms_of(acronym)[0]).tolist())
    return next((found[1] for text in texts if acronym in text and (found := defining.search(text))), "")


def _typos(question: str, index: Index) -> Iterator[Change]:
    """Mends words that neither English nor the documents have. A name may be someone else's, so it stays."""
    for found in re.finditer(r"(?:^[A-Z](?=[a-z]+\W*$)|\b[a-z])[a-z]+\b", question):
        word = found[0].lower()
        is_known = word in language(ENGLISH).frequencies or index.lexicon.numbers_of(terms_of(word))
        if len(word) >= _LETTERS_A_TYPO and not is_known and word not in glossary():
            from rapidfuzz import distance, process

            spellings = [each.lower() for each in index.lexicon.spellings]
            most = round(len(word) / _LETTERS_A_TYPO)
            nearest = process.extractOne(word, spellings, scorer=distance.OSA.distance, score_cutoff=most)
            if nearest and len(index.holding(terms_of(nearest[0])[0])) and phrase_is_nowhere(index, word):
                yield found[0], nearest[0]
