"""Pictures of text in Word or on a slide. Each becomes a member of its file, as an attachment does."""

import io
import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from zipfile import ZipFile

from mdsgui.documents.content import Content, Member, Packed, Reading
from mdsgui.documents.formats.common.elements import Element, attribute
from mdsgui.documents.formats.image import on_white
from mdsgui.documents.ocr.lettering import LEAST_LETTERS, WORKING_SIDE, holds_text
from mdsgui.documents.sources import limits
from mdsgui.documents.sources.text_amount import characters_in
from mdsgui.documents.structure.articles import split_articles
from mdsgui.support.errors import MdsguiError
from mdsgui.support.workers import Failure

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF")
_SIDES = ("left", "top", "right", "bottom")
_METAFILE_TEXT = 84  # EMR_EXTTEXTOUTW
_METAFILE_COUNT_AT = 44  # where that record has its number of characters


class Picture(NamedTuple):
    part: str
    crop: tuple[float, ...]  # the share that is cut from each of `_SIDES`
    place: str = ""


def picture_at(image: Element, related: Mapping[str, tuple[str, str]]) -> list[Picture]:
    """The picture of a DrawingML `blip` or a VML `imagedata`. One that is only linked gives none."""
    kind, part = related.get(attribute(image, "embed") or attribute(image, "id"), ("", ""))
    cut = image.getparent().find("{*}srcRect")
    crop = (
        _share(attribute(cut, side[0]), 100_000) or _share(image.get(f"crop{side}", ""), 1) for side in _SIDES
    )
    return [Picture(part, tuple(crop))] if kind == "image" else []


def _share(text: str, whole: int) -> float:
    return max(0, float(text.rstrip("%f") or 0) / {"%": 100, "f": 65_536}.get(text[-1:], whole))


def picture_members(package: ZipFile, pictures: Iterable[Picture], budget: limits.Budget) -> list[Member]:
    """Pictures are numbered among all those of their slide or document. A repeated one is read once."""
    members = []
    counts = Counter[str]()
    seen = set[tuple[str, tuple[float, ...]]]()
    for part, crop, place in pictures:
        counts[place] += 1
        if (part, crop) in seen or part not in package.NameToInfo:
            continue
        seen.add((part, crop))
        if held := picture_with_text(package.read(part), crop):
            budget.spend(members=1, size=len(held.data) if isinstance(held, Packed) else 0)
            members.append(Member("/" + f"{place} picture {counts[place]}".lstrip(), held))
    return members


def with_members(content: Content, members: Sequence[Member]) -> Reading:
    def all_members() -> Iterator[Member]:
        if content.blocks:
            limits.check_characters(characters_in(content))
            for suffix, article in split_articles(content):
                assert isinstance(article, Content)
                yield Member(suffix, article)
        yield from members

    return all_members() if members else content


def picture_with_text(data: bytes, crop: Sequence[float] = (0, 0, 0, 0)) -> Packed | Failure | None:
    """The picture as it is cropped, or None if it has no text."""
    from PIL import Image, UnidentifiedImageError

    if data[40:44] == b" EMF":
        has_text = _metafile_letters(data) >= LEAST_LETTERS
        return (
            Failure("a drawing with text (.emf): paste it as text or as a PNG picture") if has_text else None
        )
    Image.MAX_IMAGE_PIXELS = None  # the limit is checked with its own message
    left, top, right, bottom = crop
    if left + right >= 1 or top + bottom >= 1:
        return None

    def shown(is_draft: bool, mode: str) -> "Image.Image":
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        limits.check(image.width * image.height, limits.MAX_PIXELS, "pixels")
        if is_draft:  # a JPEG can be decoded small, in a fraction of the time
            image.draft(mode, (WORKING_SIDE // 2, WORKING_SIDE // 2))
        whole = on_white(image, 0, mode)
        width, height = whole.size
        return whole.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))

    try:
        if not holds_text(shown(not any(crop), "L")):
            return None
        packed = io.BytesIO()
        shown(False, "RGB").save(packed, "PNG", compress_level=1)
    except UnidentifiedImageError:  # clip art in a vector format
        return None
    except MdsguiError as error:
        return Failure(str(error))
    except (OSError, ValueError, SyntaxError):
        return Failure("a damaged picture")
    return Packed(".png", packed.getvalue())


def _metafile_letters(data: bytes) -> int:
    letters = at = 0
    while at + _METAFILE_COUNT_AT + 4 <= len(data):
        kind, size = struct.unpack_from("<II", data, at)
        if kind == _METAFILE_TEXT:
            letters += struct.unpack_from("<I", data, at + _METAFILE_COUNT_AT)[0]
        at += size or len(data)
    return letters
