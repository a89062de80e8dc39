"""Choices and limits that front ends offer. This module imports nothing heavy."""

from enum import StrEnum

DEFAULT_MODEL = "general"
DEFAULT_WORDS = 250
MOST_WORDS = 100_000
DEFAULT_CELL_WORDS = 100
MOST_CELL_WORDS = 1_000
MOST_CELLS = 50_000  # in one grid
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


class GridFormat(StrEnum):
    """A brief's formats, and a workbook."""

    TEXT = "text"
    JSON = "json"
    MARKDOWN = "md"
    HTML = "html"
    CSV = "csv"
    XLSX = "xlsx"
    DOCX = "docx"
    PDF = "pdf"


AnyFormat = Format | GridFormat


def suffix_of(format: AnyFormat) -> str:
    return ".txt" if format == Format.TEXT else f".{format}"
