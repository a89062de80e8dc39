"""What documents can be grouped by. Front ends offer these, so this imports nothing heavy."""

from enum import StrEnum


class Grouping(StrEnum):
    DOCUMENT = "document"
    SUBJECT = "subject"
    PERIOD = "period"
    FOLDER = "folder"
