"""Limits that are far above real use, and stop one file from taking the machine."""

import math

from mdsgui.support.errors import MdsguiError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_CHARACTERS = 20_000_000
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
