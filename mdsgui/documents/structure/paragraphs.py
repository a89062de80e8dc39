"""Lines of plain text to blocks: which line ends are the author's, and which only wrapping."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from mdsgui.documents.cleaning import visible
from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.datelines import dateline_length
from mdsgui.documents.structure.furniture import TAG_LINE, is_title_case, recognise
from mdsgui.documents.structure.line_joining import LineJoiner
from mdsgui.documents.structure.punctuation import (
    BULLET,
    CLAUSE_NUMBER,
    box_parts_lines,
    ends_sentence,
    opens_sentence,
)
from mdsgui.documents.structure.speakers import speaker_label, speakers_of
from mdsgui.documents.structure.tabular.typed import typed_blocks

_WIDTHS = range(18, 200)  # narrower lines are a list, and wider ones whole paragraphs
_TYPED_WIDTH = 48  # editors and mail programs wrap no narrower

# Lengths of a line, as multiples of the width. Proportional type makes wrapped lines differ in characters.
_RAGGED = 0.7  # the least that counts as wrapped at that width
_NEARLY_FULL = 0.85
_FULL = 0.88
_OVERFULL = 1.2  # the most that counts as wrapped at that width
_OVERLONG = 1.3  # this line was not wrapped at all
_EVEN = (0.82, 1.15)  # lines that all lie within this are unlikely to be separate remarks

# The evidence that a text is wrapped. Without stops, more of its broken lines must be near one width.
# The width is this quantile of the broken lines: above short ones, and below a stray long one.
_WIDTH_QUANTILE = 0.75
_PUNCTUATED_SHARE = 0.1
_REGULAR_SHARE = 0.6
_REGULAR_SHARE_IN_PART = 0.8  # where only part of the text is wrapped
_REGULAR_SHARE_UNPUNCTUATED = 0.95
_SOME_BREAKS = 2  # a single break proves no width
_MANY_BREAKS = 8  # too many to agree by chance
_OVERLONG_SHARE = 0.3  # with more such lines, at most a part is wrapped
_SPACED_SHARE = 1 / 8  # if this share of the lines break across blank lines, the text is double-spaced

# Characters.
_WORD_OR_TWO = 12  # so short a line shows nothing about the width
_SHORT_LINE = 30  # a greeting or a label, which may end in a comma
_DANGLING_REACH = 8  # holds the longest dangling word

_LABEL_LINES = 2  # the most lines of labels between two rows of a table
_SENTENCE_LINES = 8  # a sentence in short lines ends within so many

_CELL_GAP = re.compile(r"(?<![.!?:\"”\s])(?: {3,}| *\t)\s*|\|")
_INITIALS = re.compile(r"\w\.\w\.")  # "U.S.", "e.g."
_RULE = re.compile(rf"[-=_*~#+| ]{{3,}}|{TAG_LINE}")
_DANGLING = re.compile(r"(?:,|\w-|\b(?:the|an?|of|and|to|in|on|at|by|for|with|from|Mrs?\.|Ms\.|Dr\.))$")


class _Line(NamedTuple):
    text: str
    indent: int
    blanks_before: int
    closed: bool  # it ends as a sentence does
    typed: str  # the line with the space round it


class _Wrapping(NamedTuple):
    width: int  # 0 when the text is not wrapped
    spacing: int = 0  # the blank lines between two lines of one paragraph


def split_paragraphs(text: str) -> list[Block]:
    lines = _lines(visible(text))
    wrapping = _wrapping(lines)
    tabular = _table_rows(lines)
    speakers = speakers_of([line.text for line in lines if line.closed or ": " in line.text])
    groups: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines):
        at_table = number in tabular or number - 1 in tabular
        is_new_turn = speakers and speaker_label(line.text)
        if groups and not (at_table or is_new_turn) and _continues(lines, groups[-1][0], number, wrapping):
            groups[-1][1].append(line.text)
        else:
            groups.append((number, [line.text]))
    joiner = LineJoiner(text)
    blocks: list[Block] = []
    for is_table, run in groupby(groups, lambda group: group[0] in tabular):
        if is_table:
            blocks += typed_blocks([lines[first].typed for first, _ in run])
        else:
            blocks += [Block(joiner.join(texts)) for _, texts in run]
    return blocks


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
            lines.append(_Line(stripped, indent, blanks, ends_sentence(stripped), raw))
            blanks = 0
        else:
            blanks += 1
    return lines


def _runs_on(line: _Line, following: _Line) -> bool:
    first = following.text[0]
    return not line.closed and (first.islower() or first in ",.;:?!)")


def _wrapping(lines: Sequence[_Line]) -> _Wrapping:
    """How the text is wrapped. Wrapped lines break at about one length, and unpunctuated ones at any."""
    broken = [
        (len(line.text), following.blanks_before)
        for line, following in pairwise(lines)
        if not line.closed and _looks_broken(line.text, following)
    ]
    if not broken:
        return _Wrapping(0)
    width, _ = sorted(broken)[int(_WIDTH_QUANTILE * len(broken))]
    gaps = sorted(blanks for length, blanks in broken if _RAGGED * width <= length <= _OVERFULL * width)
    wrapping = _Wrapping(width, spacing=gaps[len(gaps) // 2])
    regular_share = len(gaps) / len(broken)
    if width not in _WIDTHS or not _is_evident(lines, wrapping, len(gaps), regular_share):
        return _Wrapping(0)
    wrapped_in_part = regular_share >= _REGULAR_SHARE_IN_PART and len(gaps) >= _MANY_BREAKS
    return wrapping if wrapped_in_part or _is_widespread(lines, wrapping, len(gaps)) else _Wrapping(0)


def _is_evident(lines: Sequence[_Line], wrapping: _Wrapping, breaks: int, regular_share: float) -> bool:
    """Whether enough lines break near the width to show wrapping.

    `breaks` counts those lines, and `regular_share` is their share of all broken lines.
    """
    if sum(line.closed or ". " in line.text for line in lines) / len(lines) > _PUNCTUATED_SHARE:
        return regular_share >= _REGULAR_SHARE
    width, spacing = wrapping
    shortest, longest = _EVEN
    even = (
        not spacing
        and width > _TYPED_WIDTH
        and all(shortest < len(line.text) / width < longest for line in lines[:-1])
    )
    fewest_breaks = _SOME_BREAKS if even else _MANY_BREAKS
    return regular_share >= _REGULAR_SHARE_UNPUNCTUATED and breaks >= fewest_breaks


def _is_widespread(lines: Sequence[_Line], wrapping: _Wrapping, breaks: int) -> bool:
    """Whether the wrapping holds for the whole text. Double spacing needs many breaks to prove it."""
    if wrapping.spacing and breaks < max(_SOME_BREAKS, _SPACED_SHARE * len(lines)):
        return False
    overlong = sum(len(line.text) > _OVERLONG * wrapping.width for line in lines)
    return overlong / len(lines) < _OVERLONG_SHARE


def _looks_broken(text: str, following: _Line) -> bool:
    first = following.text[0]
    if first.isalpha() and not first.isupper():  # lower case, or a script that has no case
        return len(text) > _WORD_OR_TWO
    if following.blanks_before or len(text) < _TYPED_WIDTH or len(following.text) > _OVERLONG * len(text):
        return False
    return (
        (first.isalnum() or first in "“$£€(<>")
        and not opens_sentence(following.text)
        and not BULLET.match(following.text)
    )


def _table_rows(lines: Sequence[_Line]) -> set[int]:
    """Neighbouring lines that are each cut into cells by bars, tabs or wide gaps."""
    celled = {number for number, line in enumerate(lines) if _has_cells(line)}
    pairs = [
        (above, below) for above, below in pairwise(sorted(celled)) if _are_one_table(lines, above, below)
    ]
    rows = {number for above, below in pairs for number in range(above, below + 1)}
    return rows | {number for number in celled if lines[number].text.endswith("|")}


def _are_one_table(lines: Sequence[_Line], above: int, below: int) -> bool:
    """Whether two rows belong together. A rule, or the label of a group, may stand between them."""
    between = lines[above + 1 : below]
    if not between:
        return True
    is_unbroken = len(between) <= _LABEL_LINES and not any(
        line.blanks_before for line in lines[above + 2 : below + 1]
    )
    width = len(lines[below].text)
    return is_unbroken and all(
        _RULE.fullmatch(line.text) or (not line.closed and len(line.text) < width) for line in between
    )


def _has_cells(line: _Line) -> bool:
    text = line.text
    if "   " not in text and "\t" not in text and "|" not in text:
        return False
    bullet = BULLET.match(text) or CLAUSE_NUMBER.match(text)
    gaps = _CELL_GAP.findall(text, bullet.end() if bullet else 0)
    fewest_gaps = 2 if line.closed else 1  # a single gap in a sentence may be a slip
    return len(gaps) >= fewest_gaps


def _dangles(line: _Line) -> bool:
    return bool(_DANGLING.search(line.text[-_DANGLING_REACH:]))


def _continues(lines: Sequence[_Line], first: int, number: int, wrapping: _Wrapping) -> bool:
    """Whether line `number` belongs to the paragraph that began at line `first`."""
    line = lines[number - 1]
    following = lines[number]
    width, spacing = wrapping
    if following.blanks_before > spacing:
        return not line.closed and _is_interrupted(line, following, width)
    text = following.text
    if box_parts_lines(line.text, text) or (line.closed and CLAUSE_NUMBER.match(text)):
        return False
    runs_on = _runs_on(line, following)
    opens_with_word = text[:4].replace(" ", "").isalpha()  # so it has no bullet
    if runs_on and _FULL * width < len(line.text) < _OVERLONG * width and opens_with_word:
        return True  # by far the commonest case, so it comes before the slower tests
    extra_indent = max(0, line.indent - following.indent)
    next_word = text.partition(" ")[0]
    reach = extra_indent + len(line.text) + len(" ") + len(next_word)
    full = _FULL * width < reach and len(line.text) < _OVERLONG * width
    in_item = BULLET.match(lines[first].text)
    if BULLET.match(text):  # it may also be a dash or a number that wrapping put first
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
    if _dangles(line):
        return len(line.text) > _SHORT_LINE or first < number - 1  # but not "Dear Ann,"
    if in_item and following.indent > lines[first].indent:
        return True
    # Text taken from a web page has a line for each run of italics: "The ship / Pandora / creaked".
    return bool(spacing) and not line.closed and len(text) < width / 2 and _is_inset(lines, number)


def _is_interrupted(line: _Line, following: _Line, width: int) -> bool:
    """Whether a sentence goes on after blank lines, as at a page break."""
    in_lower_case = following.text.lstrip('"“')[:1].islower()
    if len(line.text) < _SHORT_LINE or not in_lower_case or BULLET.match(following.text):
        return False
    return _NEARLY_FULL * width < len(line.text) < _OVERFULL * width or _dangles(line)


def _is_one_sentence(lines: Sequence[_Line], first: int, number: int) -> bool:
    if _dangles(lines[number - 1]):
        return True
    ahead = lines[number : number + _SENTENCE_LINES]
    ends = any(line.closed or ". " in line.text for line in ahead) or len(ahead) == 1
    return ends and (first < number - 1 or not lines[first].text[0].islower())


def _is_inset(lines: Sequence[_Line], number: int) -> bool:
    return number + 1 < len(lines) and _runs_on(lines[number], lines[number + 1])


def _stands_alone(line: _Line, following: _Line, is_first: bool, overflows: bool) -> bool:
    """Whether a line is a headline, byline or date, which may be as long as a wrapped line."""
    if _dangles(line) or dateline_length(line.text):
        return False
    if is_first and (not overflows or (is_title_case(line.text) and opens_sentence(following.text))):
        return True
    kinds = {recognise(line.text), recognise(following.text)}
    return bool(kinds & {Kind.BYLINE, Kind.DATELINE} or dateline_length(following.text))
