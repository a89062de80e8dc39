"""The signs that a sentence ends or begins, or that a list item does."""

import re

from mdsgui.documents.cleaning import word_set

SPACELESS_STOPS = "。！？"
STOPS = ".!?…؟۔।॥։።" + SPACELESS_STOPS
OPENERS = "\"'`“‘„«»‹([{¿¡「『（"
CLOSERS = "\"'”’“«»›)]}」』）"
# The private-use characters are Word's bullets in its Symbol and Wingdings fonts.
BULLET = re.compile(
    r"[•◦▪▫■●○‣⁃·➢➤►✓✔\uf0a7\uf0b7\uf0d8]\s*"
    r"|(?:[-*+–]|\(?(?:\d\d?|[a-z]|[ivx]{2,4})\)|(?:\d{1,3}|[a-uw-z])\.)\s+"
)
CLAUSE_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,3})+\.?\s+")
EMPTY_BOXES = ("☐", "□", "❏", "❐", "❑", "❒", "◻", "▢")
TICKED_BOXES = ("☒", "☑", "⊠", "✅")
BOXES = (*EMPTY_BOXES, *TICKED_BOXES)
UNTICKED = (*EMPTY_BOXES, "[ ]", "✗", "✘", "❌")
TASK_MARKS = (*UNTICKED, *TICKED_BOXES)
LEADER = "." * 10  # the dots that lead the eye across a table
_FIRST_WORDS = word_set(
    "The A An This That These Those There Then He She It They We I You His Her Its Their Our My But And "
    "Yet So However Meanwhile In On At As If When While After Before Although Since For With Some Many "
    "Most Both What Why How Who Now Also Still No Not One Other During Under Because Despite According Mr "
    "Mrs Ms Dr"
)
_ENDINGS = tuple(STOPS)
_TRAILING = CLOSERS + " "
NOTE_MARK = r"(?:\[[\d, –-]{1,20}\])++|[¹²³⁰-⁹]++|(?<=[a-z]{4}\.)(?:\d{1,2}|/)(?= [A-Z]|$)"
_LAST_NOTE_MARK = re.compile(f"(?:{NOTE_MARK})$")

_ENDING_REACH = 40  # characters, which hold a last word and its note marks
_OPENING_REACH = 12  # characters, which hold an opening quote and the longest of the first words


def ends_sentence(text: str) -> bool:
    if text[-1:] == "]" or text[-1:].isdigit():
        text = _LAST_NOTE_MARK.sub("", text[-_ENDING_REACH:])
    return text.rstrip(_TRAILING).endswith(_ENDINGS)


def box_parts_lines(before: str, after: str) -> bool:
    """Whether a checkbox shows that two lines are separate items, and not a wrapped "Yes ☒ No ☐"."""
    if before.endswith(BOXES):
        return " " in after
    is_wrapped_row = after.endswith(BOXES) and before[-1:].isalpha() and not before.startswith(TASK_MARKS)
    return after.startswith(TASK_MARKS) and not is_wrapped_row


def opens_sentence(text: str) -> bool:
    """Whether its first word has a capital only because a sentence begins."""
    return re.split(r"[ ,.'’]", text[:_OPENING_REACH].lstrip(OPENERS))[0] in _FIRST_WORDS
