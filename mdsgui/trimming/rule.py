"""What a trimming rule is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span


@dataclass(frozen=True)
class Rule:
    label: str  # shown to the analyst beside the removed words
    find: Callable[[str, Doc], Iterable[Span]]  # the words to remove, without the commas around them
    might_apply: Callable[[str], bool] = lambda text: True  # decided without a parse
