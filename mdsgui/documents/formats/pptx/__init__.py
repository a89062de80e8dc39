"""PowerPoint: the slides that are shown, each followed by its notes."""

import io
import zipfile
from collections.abc import Iterable

from mdsgui.documents.content import Block, Content, RawFile, Reading
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.office_zip import as_transitional, core_title_and_date, open_package
from mdsgui.documents.formats.common.pictures import Picture, picture_members, with_members
from mdsgui.documents.formats.pptx.layout import slide_blocks
from mdsgui.documents.formats.pptx.shapes import ShapeReader

NAME = "a PowerPoint presentation"
EXTENSIONS = (".pptx", ".pptm")
LIBRARIES = ("python-pptx", "pillow")


def read(file: RawFile) -> Reading:
    import pptx

    data = as_transitional(open_package(file)) or file.data
    package = zipfile.ZipFile(io.BytesIO(data))
    blocks = list[Block]()
    pictures = list[Picture]()
    deck = pptx.Presentation(io.BytesIO(data))
    size = deck.slide_width, deck.slide_height
    for number, slide in enumerate(deck.slides, 1):
        if slide.element.get("show") in ("0", "false"):
            continue
        place = f"slide {number}"
        reader = ShapeReader(package, slide, size)
        blocks += _placed((each._replace(is_on_slide=True) for each in slide_blocks(reader.shapes)), place)
        pictures += (picture._replace(place=place) for picture in reader.pictures)
        if slide.has_notes_slide:
            notes = ShapeReader(package, slide.notes_slide, (None, None), Kind.BODY).shapes
            blocks += _placed((block for shape in notes for block in shape.blocks), f"{place}, notes")
    title, date = core_title_and_date(package)
    content = Content(blocks, fallback_title=title, fallback_date=date)
    return with_members(content, picture_members(package, pictures, file.budget))


def _placed(blocks: Iterable[Block], place: str) -> list[Block]:
    return [block._replace(places=[(0, place)]) for block in blocks]
