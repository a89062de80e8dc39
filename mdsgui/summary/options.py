"""Choices and limits that front ends offer. This module imports nothing heavy."""

from enum import StrEnum

DEFAULT_MODEL = "general"
DEFAULT_WORDS = 250
MOST_WORDS = 100_000
MOST_ALTERNATIVES = 20  # next-best summaries
LONGEST_QUERY = 20_000  # characters


class Order(StrEnum):
    STORY = "story"
    DOCUMENT = "document"
    SCORE = "score"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "md"
    HTML = "html"
    CSV = "csv"
    DOCX = "docx"
    PDF = "pdf"

    @property
    def suffix(self) -> str:
        return ".txt" if self is Format.TEXT else f".{self}"
