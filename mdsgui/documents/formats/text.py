"""Plain text."""

from mdsgui.documents.content import Content, RawFile
from mdsgui.documents.formats.common.plain_text import decode
from mdsgui.documents.sources import limits
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.documents.structure.transcripts import timed_turns

NAME = "plain text"
EXTENSIONS = (".txt", ".text", ".vtt", ".srt")
LIBRARIES = ("chardet", "ftfy")


def read(file: RawFile) -> Content:
    text = decode(file.data)
    limits.check_characters(len(text))
    return Content(timed_turns(text) or split_paragraphs(text))
