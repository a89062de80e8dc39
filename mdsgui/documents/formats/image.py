"""Scans and photographs of pages."""

import io

from mdsgui.documents.content import Content, RawFile
from mdsgui.documents.ocr.scans import DOTS_A_POINT, LONGEST_SIDE, PrintedPages
from mdsgui.documents.sources import limits

NAME = "a picture"
EXTENSIONS = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")
LIBRARIES = ("pillow", "tesserocr")

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")


def read(file: RawFile) -> Content:
    from PIL import Image, ImageOps

    def on_white() -> Image.Image:
        limits.check(image.width * image.height, limits.MAX_PIXELS, "pixels")
        upright = ImageOps.exif_transpose(image).convert("LA")
        upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        paper = Image.new("L", upright.size, "white")
        paper.paste(upright, mask=upright)
        return paper

    Image.MAX_IMAGE_PIXELS = None  # the limit is checked above, with its own message
    image = Image.open(io.BytesIO(file.data), formats=_FORMATS)
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    limits.check(count, limits.MAX_PAGES, "pages")
    printed = PrintedPages(file.ocr_model, count)
    for index in range(count):
        image.seek(index)
        printed.add_scan(index + 1, on_white, DOTS_A_POINT)
    return printed.content([str(index + 1) for index in range(count)])
