"""Scans and photographs of pages."""

import io
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from mdsgui.documents.content import Content, RawFile
from mdsgui.documents.ocr.scans import DOTS_A_POINT, LONGEST_SIDE, PrintedPages
from mdsgui.documents.sources import limits

if TYPE_CHECKING:
    from PIL import Image

NAME = "a picture"
EXTENSIONS = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")
LIBRARIES = ("pillow", "tesserocr")

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")


def read(file: RawFile) -> Content:
    image, count = open_picture(file.data)
    printed = PrintedPages(file.ocr_model, count)
    for index in range(count):
        printed.add_scan(index + 1, partial(on_white, image, index, "L"), DOTS_A_POINT)
    return printed.content([str(index + 1) for index in range(count)])


def open_picture(data: bytes) -> tuple["Image.Image", int]:
    """The picture and its number of pages."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # the limit is checked for each page, with its own message
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    limits.check(count, limits.MAX_PAGES, "pages")
    return image, count


def on_white(image: "Image.Image", index: int, mode: str) -> "Image.Image":
    """One page of a picture, upright, of bounded size, and on white where it is transparent."""
    from PIL import Image, ImageOps

    image.seek(index)
    limits.check(image.width * image.height, limits.MAX_PIXELS, "pixels")
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith(("I", "F")):  # Pillow would clip these to 8 bits, and not scale them
        levels = np.asarray(upright, np.float32)
        upright = Image.fromarray((levels * (255 / (levels.max() or 1))).clip(0).astype(np.uint8))
    upright = upright.convert(f"{mode}A")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new(mode, upright.size, "white")
    paper.paste(upright, mask=upright)
    return paper
