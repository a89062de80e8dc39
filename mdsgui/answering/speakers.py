"""The speakers whose words a question asks for."""

import re

import numpy as np

from mdsgui.corpus.index import Index
from mdsgui.documents.cleaning import word_set

_TITLES = word_set("mr mrs ms dr hon right rt sir the am mp professor prof speaker")
_NOT_THE_SPEAKER = r"(?<!about )(?<!\bof )(?<!\bon )(?<!(?<!according )\bto )(?<!\bwith )"
_SPEAKS = r"(?:['’]s| (?:say|said|think|thought|suggest|propose|recommend|want|ask|tell|mention|argue|agree))"


def asked_speakers(index: Index, query: str) -> tuple[np.ndarray, list[str]]:
    """Which sentences the speakers that are asked about spoke, and the words that name those speakers."""
    speakers = {
        name for each in index.documents if each.is_transcript for name in each.outline.speakers.values
    }
    named = {speaker: words for speaker in filter(None, speakers) if (words := _mention(speaker, query))}
    # "Ida Marsh" does not also ask for Tom Marsh.
    asked = {
        speaker
        for speaker, words in named.items()
        if not any(words != other and words in other for other in named.values())
    }
    spoke = np.zeros(len(index), bool)
    for sentence in np.flatnonzero(index.is_spoken).tolist() if asked else ():
        outline = index.document_at(sentence).outline
        spoke[sentence] = outline.speakers.at(index.spans[sentence].start) in asked
    return spoke, sorted({named[speaker] for speaker in asked})


def _mention(speaker: str, query: str) -> str:
    """The words that name the speaker: the whole name, the office in brackets, or a first or last name."""
    name, _, office = speaker.partition(" (")
    words = name.split()
    bare = [word for word in words if word.lower().rstrip(".") not in _TITLES]
    is_person = len(bare) > 1 and len(bare[-1]) > 1
    forms = [name, " ".join(bare), office.rstrip(")"), *([bare[-1], bare[0]] if is_person else [])]
    for form in (form for form in forms if len(form) > 1):
        # In lower case, "marketing" is more often a subject than a speaker.
        exact = re.escape(form) if " " not in form else f"(?i:{re.escape(form)})"
        pattern = rf"{_NOT_THE_SPEAKER}\b{exact}\b(?! [A-Z]\b)|\b(?i:{re.escape(form)})(?={_SPEAKS})"
        if (found := re.search(pattern, query)) and not _is_part_of_a_name(query, found):
            return found[0]
    return ""


def _is_part_of_a_name(query: str, found: re.Match[str]) -> bool:
    """Whether a capitalised word stands beside the match, which is then part of some other name."""
    before = query[: found.start()].split()[1:][-1:]
    after = query[found.end() :].split()[:1] if query[found.end() :].startswith(" ") else []
    return any(word.istitle() and word.lower().rstrip(".") not in _TITLES for word in (*before, *after))
