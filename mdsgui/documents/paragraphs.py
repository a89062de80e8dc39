"""Lines of plain text to blocks: which line ends are the author's, and which only wrapping."""

from itertools import pairwise
from typing import NamedTuple

from mdsgui.documents.content import Block
from mdsgui.documents.punctuation import BULLET, ends_sentence


class _Line(NamedTuple):
    text: str
    indent: int
    blanks_before: int


def split_paragraphs(text: str) -> list[Block]:
    lines, blanks = [], 0
    for raw in text.splitlines():
        if stripped := raw.strip():
            lines.append(_Line(stripped, len(raw) - len(raw.lstrip()), blanks))
            blanks = 0
        else:
            blanks += 1
    broken = [(a, b) for a, b in pairwise(lines) if b.text[0].islower() and not ends_sentence(a.text)]
    widths = sorted(len(a.text) for a, _ in broken)
    width = widths[len(widths) * 3 // 4] if widths else 10**9
    spacing = int(len(broken) > len(lines) / 5 and all(b.blanks_before for _, b in broken))
    groups = [[line.text] for line in lines[:1]]
    for a, b in pairwise(lines):
        full = len(a.text) + len(b.text.split()[0]) > 0.9 * width
        runs_on = b.text[0].islower() and not ends_sentence(a.text)
        if b.blanks_before <= spacing and not BULLET.match(b.text) and (full or runs_on):
            groups[-1].append(b.text)
        else:
            groups.append([b.text])
    return [Block(" ".join(group)) for group in groups]
