"""Limits that are far above real use, and stop one file or folder from taking the machine."""

import math

from mdsgui.support.errors import MdsguiError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_MEMBERS = 20_000
MAX_DEPTH = 5
MAX_PIXELS = 150_000_000
MAX_CHARACTERS = 20_000_000
MAX_COLLECTION_CHARACTERS = 150_000_000  # 200 long annual reports, or 10,000 articles of 2,500 words
MAX_PAGES = 3000
MAX_ROWS = 200_000
MAX_SECONDS = 300
MAX_SENTENCE_CHARACTERS = 2000
MAX_CACHE_BYTES = 500 * MEGABYTE


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise MdsguiError(f"over the limit of {limit:,} {unit}")


def check_bytes(amount: int, limit: int, unit: str = "MB") -> None:
    check(math.ceil(amount / MEGABYTE), limit // MEGABYTE, unit)


def check_characters(amount: int) -> None:
    check(amount, MAX_CHARACTERS, "characters")


def check_collection(characters: int) -> None:
    if characters > MAX_COLLECTION_CHARACTERS:
        raise MdsguiError(
            f"These documents hold more text than the limit of {MAX_COLLECTION_CHARACTERS:,} characters. "
            "Open fewer of them at a time."
        )


class OverBudget(MdsguiError):
    """Refuses the whole file, and not only the member that went past the limit."""


class Budget:
    """What one file may unpack, at all depths together."""

    def __init__(self) -> None:
        self._members = 0
        self._bytes = 0
        self._characters = 0

    def foresee(self, characters: int) -> None:
        """Refuse text that is yet to be read, if it would not fit."""
        self.spend(characters=characters)
        self._characters -= characters

    def spend(self, members: int = 0, size: int = 0, characters: int = 0) -> None:
        self._characters += characters
        self._members += members
        self._bytes += size
        try:
            check(self._members, MAX_MEMBERS, "files or messages inside one file")
            check_bytes(self._bytes, MAX_UNPACKED_BYTES, "MB when unpacked")
            check(self._characters, MAX_COLLECTION_CHARACTERS, "characters in all documents together")
        except MdsguiError as error:
            raise OverBudget(str(error)) from error
