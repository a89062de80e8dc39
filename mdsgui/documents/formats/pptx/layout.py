"""A slide's shapes in reading order: the title, and then each column under its own head."""

import re
from collections.abc import Iterator, Sequence

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.pptx.paragraphs import Point, items_of
from mdsgui.documents.formats.pptx.shapes import Shape

_HEAD_WORDS = 8
_FIGURE = re.compile(r"(?!\d{4}$)\W*\d[\d.,]*(?: ?(?:%|[a-z]+)|[A-Z])?\+?")  # a year names its column
_MOST_SHAPES = 200  # more are a map or a drawing, and comparing each with each would be slow


def slide_blocks(shapes: Sequence[Shape]) -> Iterator[Block]:
    shapes = sorted(shapes, key=lambda shape: (shape.frame.top, shape.frame.left))
    titles = [shape for shape in shapes if shape.is_title] or _typed_title(shapes)
    if titles:
        yield Block(" ".join(block.text for title in titles for block in title.blocks), Kind.HEADING, 1)
    rest = [shape for shape in shapes if shape not in titles]
    if len(rest) > _MOST_SHAPES:
        yield from (block for shape in rest for block in shape.blocks)
        return
    for first, *others in _columns(rest):
        if not others:
            is_column = any(first.frame.is_beside(other.frame) for other in rest)
            yield from _under_own_heads(first) if is_column and first.points else first.blocks
        elif _is_figure(first.points[0]) and _is_label(others[0]):  # "94%" above "Punctuality"
            label, *below = others
            yield from _under(label.points[0], [block for shape in (first, *below) for block in shape.blocks])
        else:
            yield from _under(first.points[0], [block for shape in others for block in shape.blocks])


def _typed_title(shapes: Sequence[Shape]) -> list[Shape]:
    """The title of a slide with no title placeholder: one paragraph above all else, in stronger type."""
    if len(shapes) < 2 or len(shapes[0].points) != 1:
        return []
    top, *others = shapes
    title = top.points[0]
    is_alone = not any(top.frame.is_beside(other.frame) for other in others)
    is_strongest = all(
        title.size > point.size or (title.size == point.size and title.is_bold > point.is_bold)
        for point in others[0].points
    )
    return [top] if is_alone and is_strongest and (title.size or title.is_bold) else []


def _columns(shapes: Sequence[Shape]) -> list[list[Shape]]:
    """Each head with the shapes under it, and each other shape alone."""
    likely = [shape for shape in shapes if _may_head(shape, shapes)]
    heads = [head for head in likely if any(head.frame.is_beside(other.frame) for other in likely)]
    columns: list[list[Shape]] = []
    open_columns: list[list[Shape]] = []
    for shape in sorted(shapes, key=lambda shape: shape.frame.middle):
        above = [column for column in open_columns if column[0].frame.shares_column(shape.frame)]
        if len(above) == 1 and shape not in heads:
            above[0].append(shape)
            continue
        # A new head, or a shape across several columns, ends those above it.
        open_columns = [column for column in open_columns if column not in above]
        columns.append([shape])
        if shape in heads:
            open_columns.append(columns[-1])

    def corner(column: list[Shape]) -> tuple[float, float]:
        frame = column[0].frame
        row = [head.frame.top for head in heads if column[0] in heads and head.frame.is_beside(frame)]
        return min([frame.top, *row]), frame.left

    return sorted(columns, key=corner)


def _may_head(shape: Shape, shapes: Sequence[Shape]) -> bool:
    """Whether a shape is a label above one column, and not just the first of several like it."""
    frame = shape.frame
    if not _is_label(shape):
        return False
    below = [each for each in shapes if each.frame.top > frame.top and each.frame.shares_column(frame)]
    if not below:
        return False
    first = below[0]
    if any(first.frame.is_beside(other.frame) for other in below):
        return False
    if not _is_label(first) or (shape.is_placeholder and first.frame.height > frame.height):
        return True
    head, point = shape.points[0], first.points[0]
    return head.stands_out_from(point) or _is_figure(head) != _is_figure(point)


def _is_label(shape: Shape) -> bool:
    return len(shape.points) == 1 and _is_short(shape.points[0])


def _is_short(point: Point) -> bool:
    return len(point.text.split()) <= _HEAD_WORDS and not point.text.endswith(".")


def _is_figure(point: Point) -> bool:
    return bool(_FIGURE.fullmatch(point.text))


def _under_own_heads(shape: Shape) -> Iterator[Block]:
    """A column may hold its head as its first paragraph, and further heads that look the same."""
    first, *others = points = shape.points
    if not (others and _is_short(first) and first.stands_out_from(others[0])) or _is_figure(first):
        yield from shape.blocks
        return
    starts = [at for at, point in enumerate(points[:-1]) if _is_short(point) and point[1:] == first[1:]]
    for start, end in zip(starts, [*starts[1:], len(points)], strict=True):
        yield from _under(points[start], list(items_of(points[start + 1 : end])))


def _under(head: Point, blocks: Sequence[Block]) -> Iterator[Block]:
    """A column's head and blocks. The head is each block's label, so it reaches no further than them."""
    label = head.text.rstrip(":")
    yield Block(head.text, Kind.HEADING, 2, label)
    yield from (block._replace(label=", ".join(filter(None, [label, block.label]))) for block in blocks)
