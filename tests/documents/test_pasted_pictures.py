import io
import struct
from pathlib import Path

import docx
import numpy as np
import pptx
import pytest
from documents.samples import picture_of, read_all, zipped
from PIL import Image, ImageDraw, ImageFont, ImageOps

from mdsgui.documents.collection import read_collection
from mdsgui.documents.facsimiles import Facsimiles
from mdsgui.documents.ocr.lettering import holds_text

pytestmark = pytest.mark.usefixtures("in_process")

PASTED = Path(__file__).parents[1] / "data" / "faults" / "questions" / "pasted-a.docx"
OFFER = "The insurer will pay half of the cost of the pier."
OWN = "The board met on Tuesday."


def saved(picture, form="PNG"):
    data = io.BytesIO()
    picture.save(data, form)
    return io.BytesIO(data.getvalue())


def test_a_picture_of_text_is_a_member_that_is_marked_and_can_be_shown():
    _, picture = read_collection([PASTED]).documents
    at = picture.text.index("£31,600")
    assert picture.source == "pasted-a.docx/picture 1"
    assert picture.is_recognised(at, at + 1)
    assert Facsimiles().draw(picture, 1, 300, ()).width == 300


def test_without_ocr_it_is_listed():
    collection = read_collection([PASTED], ocr=False)
    assert [each.source for each in collection.documents] == ["pasted-a.docx"]
    assert [(each.source, each.awaits_ocr) for each in collection.skipped] == [
        ("pasted-a.docx/picture 1", True)
    ]


def test_on_slides_only_what_is_shown_is_read_and_only_once(tmp_path):
    deck = pptx.Presentation()
    light_on_dark = saved(ImageOps.invert(picture_of([OFFER])), "JPEG")
    for number in range(4):
        slide = deck.slides.add_slide(deck.slide_layouts[6])
        shape = slide.shapes.add_picture(light_on_dark, 0, 0)
        slide.element.set("show", "1" if number else "0")
        shape.crop_top = 0.5 if number == 1 else 0
    deck.save(tmp_path / "a.pptx")
    assert read_all(tmp_path / "a.pptx") == {"a.pptx/slide 3 picture 1": [OFFER]}


def test_logos_and_textures_ask_for_no_ocr(tmp_path):
    logo = Image.new("RGBA", (900, 240))
    pen = ImageDraw.Draw(logo)
    pen.ellipse((20, 20, 220, 220), "navy")
    pen.text((250, 80), "Holm Ferries", "navy", ImageFont.load_default(80))
    grain = Image.fromarray(np.random.default_rng(1).integers(0, 256, (300, 400), np.uint8))
    document = docx.Document()
    document.add_paragraph(OWN)
    for picture in (
        logo,
        logo.resize((16, 4)),
        grain,
        grain.resize((1600, 1200)),
        Image.linear_gradient("L"),
    ):
        document.add_picture(saved(picture))
    document.save(tmp_path / "a.docx")
    assert read_all(tmp_path / "a.docx", ocr=False) == {"a.docx": [OWN]}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (struct.pack("<II32x4s4xII36xI", 1, 48, b" EMF", 84, 48, 200), "a drawing with text"),
        (saved(Image.linear_gradient("L")).getvalue()[:200], "a damaged picture"),
    ],
)
def test_a_picture_that_cannot_be_read_costs_only_itself(tmp_path, data, reason):
    parts = {
        "word/document.xml": f'<document><body><p><r><t>{OWN}</t><pict><imagedata id="p"/></pict></r></p>'
        "</body></document>",
        "word/_rels/document.xml.rels": '<all><one Id="p" Type="a/image" Target="picture"/></all>',
        "word/picture": data,
    }
    found = read_all(tmp_path / "a.docx", zipped(parts))
    assert found["a.docx"] == [OWN]
    assert found["a.docx/picture 1"].startswith(reason)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda page: page.resize((500, 320)),
        lambda page: page.resize((3300, 2100)),
        lambda page: page.rotate(2, fillcolor=255),
        lambda page: page.point(lambda grey: 110 + grey // 2),
    ],
    ids=["small", "large", "tilted", "grey"],
)
def test_text_is_noticed_in_a_poor_picture(spoil):
    assert holds_text(Image.open(saved(spoil(picture_of([OFFER] * 2)), "JPEG")))
