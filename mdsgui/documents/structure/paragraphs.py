"""Lines of plain text to blocks: which line ends are the author's, and which only wrapping."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mdsgui.documents.cleaning import visible
from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.furniture import TAG_LINE, dateline_length, is_title_case, recognise
from mdsgui.documents.structure.line_joining import LineJoiner
from mdsgui.documents.structure.punctuation import BULLET, ends_sentence, opens_sentence

_WIDTHS = range(18, 200)
_TYPED_WIDTH = 48  # editors and mail programs wrap no narrower
_CELL_GAP = re.compile(r"(?<![.!?:\"”\s])(?: {3,}| *\t)\s*|\|")
_INITIALS = re.compile(r"\w\.\w\.")  # "U.S.", "e.g."
_RULE = re.compile(rf"[-=_*~#+| ]{{3,}}|{TAG_LINE}")
_DANGLING = re.compile(r"(?:,|\w-|\b(?:the|an?|of|and|to|in|on|at|by|for|with|from|Mrs?\.|Ms\.|Dr\.))$")


class _Line(NamedTuple):
    text: str
    indent: int
    blanks_before: int
    closed: bool  # it ends as a sentence does


class _Wrapping(NamedTuple):
    width: int  # 0 when the text is not wrapped
    spacing: int = 0  # the blank lines between two lines of one paragraph


def split_paragraphs(text: str) -> list[Block]:
    lines = _lines(visible(text))
    wrapping = _wrapping(lines)
    tabular = _table_rows(lines)
    groups: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines):
        if (
            groups
            and number not in tabular
            and number - 1 not in tabular
            and _continues(lines, groups[-1][0], number, wrapping)
        ):
            groups[-1][1].append(line.text)
        else:
            groups.append((number, [line.text]))
    joiner = LineJoiner(text)
    return [
        Block(joiner.join(texts), Kind.TABLE if first in tabular else Kind.BODY) for first, texts in groups
    ]


def _lines(text: str) -> list[_Line]:
    lines = list[_Line]()
    blanks = 0
    if "\f" in text:  # the margins round a page break are not the end of a paragraph
        text = "\n".join(page.strip("\r\n") for page in text.split("\f"))
    for raw in text.splitlines():
        if stripped := raw.strip():
            indent = 0 if raw[0] == stripped[0] else len(raw[: raw.index(stripped[0])].expandtabs())
            if lines and lines[-1].closed and stripped[0].islower() and _INITIALS.search(lines[-1].text[-4:]):
                lines[-1] = lines[-1]._replace(closed=False)
            lines.append(_Line(stripped, indent, blanks, ends_sentence(stripped)))
            blanks = 0
        else:
            blanks += 1
    return lines


def _runs_on(line: _Line, following: _Line) -> bool:
    first = following.text[0]
    return not line.closed and (first.islower() or first in ",.;:?!)")


def _wrapping(lines: Sequence[_Line]) -> _Wrapping:
    """Wrapped lines stop in mid-sentence at about one length. Unpunctuated reviews stop at any length."""
    broken = [
        (len(line.text), following.blanks_before)
        for line, following in pairwise(lines)
        if not line.closed and _looks_broken(line.text, following)
    ]
    if not broken:
        return _Wrapping(0)
    width = sorted(broken)[len(broken) * 3 // 4][0]
    gaps = sorted(blanks for length, blanks in broken if 0.7 * width <= length <= 1.2 * width)
    regular = len(gaps) / len(broken)
    spacing = gaps[len(gaps) // 2]
    overlong = sum(len(line.text) > 1.3 * width for line in lines) / len(lines)
    punctuated = sum(line.closed or ". " in line.text for line in lines) / len(lines) > 0.1
    even = (
        not spacing
        and width > _TYPED_WIDTH
        and all(0.82 < len(line.text) / width < 1.15 for line in lines[:-1])
    )
    evident = regular >= 0.6 if punctuated else regular >= 0.95 and len(gaps) >= (2 if even else 8)
    # Blank lines part paragraphs unless proved not to. Part of a text may be wrapped, and part not.
    widespread = overlong < 0.3 and (not spacing or len(gaps) >= max(2, len(lines) / 8))
    wrapped = evident and width in _WIDTHS and (widespread or (regular >= 0.8 and len(gaps) >= 8))
    return _Wrapping(width, spacing) if wrapped else _Wrapping(0)


def _looks_broken(text: str, following: _Line) -> bool:
    first = following.text[0]
    if first.isalpha() and not first.isupper():  # lower case, or a script that has no case
        return len(text) > 12
    if following.blanks_before or len(text) < _TYPED_WIDTH or len(following.text) > 1.3 * len(text):
        return False
    return (
        (first.isalnum() or first in "“$(")
        and not opens_sentence(following.text)
        and not BULLET.match(following.text)
    )


def _table_rows(lines: Sequence[_Line]) -> set[int]:
    """Neighbouring lines that are each cut into cells by bars, tabs or wide gaps."""
    celled = {
        number
        for number, (text, _, _, closed) in enumerate(lines)
        if ("   " in text or "\t" in text or "|" in text)
        and len(_CELL_GAP.findall(text, bullet.end() if (bullet := BULLET.match(text)) else 0)) > closed
    }
    return {number for number in celled if {number - 1, number + 1} & celled or "|" in lines[number].text[-1]}


def _continues(lines: Sequence[_Line], first: int, number: int, wrapping: _Wrapping) -> bool:
    """Whether line `number` belongs to the paragraph that began at line `first`."""
    line = lines[number - 1]
    following = lines[number]
    width, spacing = wrapping
    if following.blanks_before > spacing:
        return not line.closed and _is_interrupted(line, following, width)
    text = following.text
    runs_on = _runs_on(line, following)
    if runs_on and 0.88 * width < len(line.text) < 1.3 * width and text[:4].replace(" ", "").isalpha():
        return True  # by far the commonest case, so it comes before the slower tests
    reach = (
        line.indent - min(line.indent, following.indent) + len(line.text) + len(text.partition(" ")[0]) + 1
    )
    full = 0.88 * width < reach and len(line.text) < 1.3 * width
    in_item = BULLET.match(lines[first].text)
    if BULLET.match(text):  # or a dash or a number that wrapping happened to put first
        after = lines[number + 1].text if number + 1 < len(lines) else ""
        return full and not (in_item or line.closed or line.text.endswith(":") or BULLET.match(after))
    if _RULE.fullmatch(text) or _RULE.fullmatch(line.text):
        return False
    if runs_on and not (first == number - 1 and recognise(line.text) and recognise(text)):
        if full or (following.indent > line.indent and in_item):
            return True
        # Short lines in lower case are a list or a set of reviews, unless a capital began a sentence.
        return not line.text.endswith(":") and (bool(spacing) or _is_one_sentence(lines, first, number))
    if following.indent > line.indent and not in_item:
        return False
    if first == number - 1 and not line.closed and _stands_alone(line, following, number == 1, reach > width):
        return False
    if full:
        new_speaker = spacing and text[0] in '"“' and line.text[-1] in '"”'
        return not (new_speaker or (line.closed and dateline_length(text)))
    if _DANGLING.search(line.text[-8:]):
        return len(line.text) > 30 or first < number - 1  # but not "Dear Ann,"
    if in_item and following.indent > lines[first].indent:
        return True
    # Text taken from a web page has a line for each run of italics: "The ship / Pandora / creaked".
    return bool(spacing) and not line.closed and len(text) < width / 2 and _is_inset(lines, number)


def _is_interrupted(line: _Line, following: _Line, width: int) -> bool:
    """A sentence that goes on after blank lines, as at a page break."""
    if len(line.text) < 30 or not following.text.lstrip('"“')[:1].islower() or BULLET.match(following.text):
        return False
    return 0.85 * width < len(line.text) < 1.2 * width or bool(_DANGLING.search(line.text[-8:]))


def _is_one_sentence(lines: Sequence[_Line], first: int, number: int) -> bool:
    if _DANGLING.search(lines[number - 1].text[-8:]):
        return True
    ahead = lines[number : number + 8]
    ends = any(line.closed or ". " in line.text for line in ahead) or len(ahead) == 1
    return ends and (first < number - 1 or not lines[first].text[0].islower())


def _is_inset(lines: Sequence[_Line], number: int) -> bool:
    return number + 1 < len(lines) and _runs_on(lines[number], lines[number + 1])


def _stands_alone(line: _Line, following: _Line, is_first: bool, overflows: bool) -> bool:
    """A headline, byline or date may be as long as a wrapped line."""
    if _DANGLING.search(line.text[-8:]) or dateline_length(line.text):
        return False
    if is_first and (not overflows or (is_title_case(line.text) and opens_sentence(following.text))):
        return True
    kinds = {recognise(line.text), recognise(following.text)}
    return bool(kinds & {Kind.BYLINE, Kind.DATELINE} or dateline_length(following.text))
