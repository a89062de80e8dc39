"""A set of questions, as pasted or as saved to be put to another folder."""

import re
from pathlib import Path

from mdsgui.documents.formats.common.plain_text import read_plain_file
from mdsgui.summary.settings import Section
from mdsgui.support.errors import MdsguiError
from mdsgui.support.stored import Stored

SUFFIX = ".mdsquestions"
_BULLET = re.compile(r"(?:[-*•–·]|\(?[Qq]?\d{1,2}[.):]|\(?[a-z]\))\s+")
_WRAPPED_CHARACTERS = 40  # a shorter line was ended on purpose


class QuestionSet(Stored):
    KIND = "question set"

    title: str = ""
    sections: tuple[Section, ...]


def as_question(section: Section) -> Section:
    """The section's question and lengths, without anything that quotes the documents."""
    heading = "" if section.is_heading_quoted else section.heading
    return Section(
        heading=heading, **section.model_dump(include={"query", "words", "min_words", "order", "is_timeline"})
    )


def questions_in(text: str) -> list[str]:
    """The questions in pasted text: one a line, with wrapped lines joined and bullets removed."""
    questions: list[str] = []
    is_open = False
    lines = list(map(str.strip, text.splitlines()))
    has_bullets = sum(bool(_BULLET.match(line)) for line in lines) > 1
    for line in lines:
        if bullet := _BULLET.match(line):
            questions.append(line[bullet.end() :])
        elif line and is_open:
            questions[-1] += f" {line}"
        elif line and not (has_bullets and line.endswith(":")):
            questions.append(line)
        is_open = bool(questions) and len(line) > _WRAPPED_CHARACTERS and not line.endswith(("?", ".", ":"))
    return questions


def questions_from(path: Path) -> list[str]:
    """The questions of a saved set, or of a text file with one a line."""
    try:
        is_saved_set = path.suffix.lower() == SUFFIX or path.read_bytes().lstrip().startswith(b"{")
        if is_saved_set:
            return [each.query for each in QuestionSet.load(path).sections]
        return questions_in(read_plain_file(path))
    except OSError as error:
        raise MdsguiError(f"Cannot open the questions in {path}: {error.strerror}.") from error
