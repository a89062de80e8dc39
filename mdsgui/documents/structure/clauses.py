"""The numbered clause that each block belongs to, whether its number is typed or automatic."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.content import Block
from mdsgui.documents.document import PROSE, Kind
from mdsgui.documents.structure.punctuation import opens_sentence

_NUMBERED = PROSE | {Kind.HEADING}
_LETTERS = r"[a-z]{1,2}|[ivxl]{3,7}|[A-Z]|[IVXL]{2,7}"
_MARK = re.compile(
    r"(?P<word>(?i:clause|section|article|rule|paragraph) |§ ?)?"
    r"(?:(?P<path>\d{1,3}(?:\.\d{1,3})+)\.?"
    rf"|(?P<open>\()?(?P<count>\d{{1,3}}|{_LETTERS})(?P<close>(?(open)\)|[.):]?)))"
    r"(?: ?(?P<items>(?:\((?:\d\d?|[a-z]{1,4})\))+))?(?: |$)"
)


class _Mark(NamedTuple):
    numeral: str  # "4.2", "a"
    form: str  # what one list's marks share, such as "(a)"; empty for a full number such as "4.2"
    items: Sequence[str] = ()  # the items typed with the number, as "(a)" is in "4.2(a)"


class _Open(NamedTuple):
    name: str
    mark: _Mark
    block: Block


def clauses_of(blocks: Sequence[Block]) -> Iterator[str]:
    marks = _marks(blocks)
    if not any(marks):
        yield from [""] * len(blocks)
        return
    later = iter([*filter(None, marks), None][1:])
    stack: list[_Open] = []
    for block, mark in zip(blocks, marks, strict=True):
        if mark:
            stack = _opened(stack, _told_from_roman(mark, stack, next(later)), block)
            for item in mark.items:
                form = "(1)" if item.isdecimal() else "(i)" if len(stack) > 1 and item[0] in "ivx" else "(a)"
                stack = _opened(stack, _Mark(item, form), block)
        elif block.kind in (Kind.HEADING, Kind.BODY) or block.is_on_slide:
            stack = [each for each in stack if _goes_on(each, block)]
        yield stack[-1].name if stack and block.kind not in (Kind.FOOTNOTE, Kind.REFERENCE) else ""


def _marks(blocks: Sequence[Block]) -> list[_Mark | None]:
    found = [_MARK.match(block.number or block.text) if block.kind in _NUMBERED else None for block in blocks]
    known = {
        match["path"] or match["count"]
        for match, block in zip(found, blocks, strict=True)
        if match and (block.number or not block.text[match.end() :][:1].islower())
    }
    marks: list[_Mark | None] = []
    for match, block in zip(found, blocks, strict=True):
        if match and (block.number or _is_typed_number(match, block, known)):
            marks.append(_mark(match, block))
        else:  # an automatic number may have any wording, such as "REQ-7", or be only a stop
            wording = block.number.strip(".: ")
            marks.append(_Mark(wording, "") if wording and block.kind in _NUMBERED else None)
    return marks


def _is_typed_number(match: re.Match[str], block: Block, known: set[str]) -> bool:
    """Whether it is a clause's number, unlike "4.2 million", "10 Downing Street" or "A. Smith"."""
    number = match["path"] or match["count"]
    rest = block.text[match.end() :]
    is_heading = block.kind is Kind.HEADING
    if match["word"]:
        return not number.islower() and (is_heading or rest[:1].isupper())
    if match["close"] == ")":
        return True
    if match["close"] == ".":
        return is_heading or not number.isupper()
    if not match["path"] and not (is_heading and number.isdecimal()):
        return False
    parent, dot, last = number.rpartition(".")
    if rest[:1].islower():
        return "." in parent
    beside = {f"{parent}{dot}{int(last) + step:0{len(last)}}" for step in (-1, 1)}
    return bool(known & {parent, f"{number}.1", *beside}) or bool(
        parent and (is_heading or opens_sentence(rest))
    )


def _mark(match: re.Match[str], block: Block) -> _Mark:
    count = match["path"] or match["count"]
    items = re.findall(r"\w+", match["items"] or "")
    is_section = block.kind is Kind.HEADING and count.isdecimal() and match["close"] != ")"
    if match["path"] or match["word"] or is_section:
        return _Mark(count, "", items)
    first = "1" if count.isdecimal() else "i" if re.fullmatch("(?i)[ivx][ivxl]*", count) else "a"
    form = f"{match['open'] or ''}{first.upper() if count.isupper() else first}{match['close']}"
    return _Mark(count, f"{form} {block.level}" if block.number else form, items)


def _told_from_roman(mark: _Mark, stack: Sequence[_Open], following: _Mark | None) -> _Mark:
    """Settle a mark that may be Roman: "(i)" after "(h)" is a letter, unless "(ii)" comes next."""
    lettered = mark.form.replace("i", "a").replace("I", "A")
    if len(mark.numeral) > 1 or (following and following.numeral == f"{mark.numeral}i"):
        return mark
    before = chr(ord(mark.numeral) - 1), lettered
    return mark._replace(form=lettered) if any(each.mark[:2] == before for each in stack) else mark


def _opened(stack: list[_Open], mark: _Mark, block: Block) -> list[_Open]:
    if not mark.form:
        outer = [each for each in stack if mark.numeral.startswith(f"{each.name}.")]
        return [*outer, _Open(mark.numeral, mark, block)]
    forms = [each.mark.form for each in stack]
    if block.kind is Kind.HEADING and mark.form not in forms and not mark.form.startswith("("):
        outer = [each for each in stack if _goes_on(each, block)]
    elif _is_next_section(mark, stack):
        outer = []
    else:
        outer = stack[: forms.index(mark.form)] if mark.form in forms else stack
    is_bare = not outer and ")" not in mark.form
    name = mark.numeral if is_bare else f"{outer[-1].name if outer else ''}({mark.numeral})"
    return [*outer, _Open(name, mark, block)]


def _is_next_section(mark: _Mark, stack: Sequence[_Open]) -> bool:
    """Whether a number such as "5." after "4.2" opens a section, and does not count on from an item."""
    if not mark.form.startswith("1.") or mark.numeral == "1":
        return False
    before = str(int(mark.numeral) - 1)
    return not any(
        each.mark.form == mark.form and each.mark.numeral in (before, mark.numeral) for each in stack
    )


def _goes_on(clause: _Open, block: Block) -> bool:
    """A section or a clause such as "4.2" goes on past a block without a number. A list's item does not."""
    opening = clause.block
    if block.is_on_slide and block.places != opening.places:
        return False
    if block.kind is Kind.HEADING:
        return opening.kind is Kind.HEADING and 0 < opening.level < block.level
    return opening.kind is Kind.HEADING or not clause.mark.form
