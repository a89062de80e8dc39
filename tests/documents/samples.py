"""Writers of real files in each format, and a short way to read them back."""

import hashlib
import io
import json
import struct
import textwrap
import zipfile
from email.message import EmailMessage
from functools import partial
from html import escape

from mdsgui.documents.collection import read_collection
from mdsgui.documents.document import PROSE
from mdsgui.language.sentences import split_sentences


def read_one(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    collection = read_collection([path])
    assert collection.skipped == ()
    (document,) = collection.documents
    return document


def read_all(path, content=None, **options):
    """Each document's sentences, and each cause of skipping, by source."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    collection = read_collection([path], **options)
    return {each.source: prose(each) for each in collection.documents} | {
        each.source: each.reason for each in collection.skipped
    }


def zipped(members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in members.items():
            package.writestr(name, data)
    return archive.getvalue()


def word(body, **parts):
    """A Word file from its markup, with other parts such as `styles`."""
    spaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc" xmlns:m="m"'
    )
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped({f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>" for name, xml in parts.items()})


def epub(*chapters, **others):
    items = "".join(f'<item id="c{n}" href="text/{n}%20a.xhtml"/>' for n in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    pages = {
        f"book/text/{n} a.xhtml": f"<html><head><title/></head><body>{chapter}</body></html>"
        for n, chapter in reversed(list(enumerate(chapters)))
    }
    container = '<container><rootfile full-path="book/a.opf"/></container>'
    book = f"<package><title>Tides</title><manifest>{items}</manifest><spine>{spine}</spine></package>"
    return zipped({"META-INF/container.xml": container, "book/a.opf": book, **pages, **others})


def raw_pdf(stream, page="", trailer="", encrypt=lambda data: data):
    """One page with Helvetica as /F. PDFium rebuilds the table of offsets."""
    data = encrypt(stream.encode("latin_1"))
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    symbol = "<</Type/Font/Subtype/Type1/BaseFont/Symbol>>"
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        f"/Resources<</Font<</F {font}/S {symbol}>>>>{page}>>endobj\n4 0 obj<</Length {len(data)}>>stream\n"
        f"{data.decode('latin_1')}\nendstream endobj\ntrailer<</Root 1 0 R{trailer}>>\n%%EOF"
    ).encode("latin_1")


def locked_pdf(sentence, password):
    """Under the PDF standard's oldest handler, which is 40-bit RC4."""
    padding = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
    owner = b"o" * 32
    key = hashlib.md5((password.encode() + padding)[:32] + owner + struct.pack("<i", -4) + b"id").digest()[:5]
    stream_key = hashlib.md5(key + bytes([4, 0, 0, 0, 0])).digest()[:10]
    lock = f"/Filter/Standard/V 1/R 2/P -4/O<{owner.hex()}>/U<{_rc4(key, padding).hex()}>"
    stream = f"BT /F 11 Tf 72 600 Td ({sentence}) Tj ET"
    return raw_pdf(stream, trailer=f"/ID[(id)(id)]/Encrypt<<{lock}>>", encrypt=partial(_rc4, stream_key))


def _rc4(key, data):
    state = list(range(256))
    other = 0
    for at in range(256):
        other = (other + state[at] + key[at % len(key)]) % 256
        state[at], state[other] = state[other], state[at]
    at = other = 0
    result = bytearray()
    for byte in data:
        at = (at + 1) % 256
        other = (other + state[at]) % 256
        state[at], state[other] = state[other], state[at]
        result.append(byte ^ state[(state[at] + state[other]) % 256])
    return bytes(result)


def picture_of(paragraphs):
    import typst
    from PIL import Image

    source = f"#set page(width: 14cm, height: 9cm)\n{typst_text(paragraphs)}"
    return Image.open(io.BytesIO(typst.compile(source.encode(), format="png", ppi=200))).convert("L")


def spans(document):
    return [(kind, document.text[start:end]) for start, end, kind in split_sentences(document)]


def prose(document):
    return [text for kind, text in spans(document) if kind in PROSE]


def of_kind(document, wanted):
    return [text for kind, text in spans(document) if kind is wanted]


def wrap(paragraphs, width=66, between="\n\n", **options):
    return between.join(textwrap.fill(paragraph, width, **options) for paragraph in paragraphs)


def write_pdf(path, source):
    import typst

    path.write_bytes(typst.compile(source.encode()))
    return path


def typst_text(paragraphs):
    return "\n\n".join("#" + json.dumps(paragraph, ensure_ascii=False) for paragraph in paragraphs)


def write_docx(path, title, paragraphs):
    import docx

    document = docx.Document()
    document.add_heading(title, 0)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)


def write_odt(path, body, manifest=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table")
    )
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        package.writestr("META-INF/manifest.xml", f"<manifest>{manifest}</manifest>")
        package.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
        )
    return path


def write_xlsx(path, **sheets):
    """A cell may be a value with its number format."""
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for number, row in enumerate(rows, 1):
            sheet.append([cell[0] if isinstance(cell, tuple) else cell for cell in row])
            for column, cell in enumerate(row, 1):
                if isinstance(cell, tuple):
                    sheet.cell(number, column).number_format = cell[1]
    workbook.save(path)
    return path


def tagged(tag, paragraphs):
    return "".join(f"<{tag}>{escape(paragraph)}</{tag}>\n" for paragraph in paragraphs)


def rtf(paragraphs):
    body = "".join(paragraph + "\\par\n" for paragraph in paragraphs)
    escaped = "".join(character if character.isascii() else f"\\u{ord(character)}?" for character in body)
    return "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}\\f0 " + escaped + "}"


def eml(subject, body, subtype="plain"):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann <ann@example.org>", subject
    message["Date"] = "Fri, 15 Mar 2024 09:30:00 +0100"
    message.set_content(body, subtype, cte="quoted-printable")
    return bytes(message)


def msg(subject, body):
    """The smallest Outlook message: a compound file with a subject, a body and a time of sending."""
    texts = {0x0037: subject.encode("utf-16-le"), 0x1000: body.encode("utf-16-le")}
    properties = bytes(32) + struct.pack("<HHIQ", 0x40, 0x0039, 6, 133_549_686_000_000_000)  # 15 March 2024
    properties += b"".join(struct.pack("<HHIQ", 0x1F, key, 6, len(text) + 2) for key, text in texts.items())
    streams = {f"__substg1.0_{key:04X}001F": text for key, text in texts.items()}
    return _compound_file({**streams, "__properties_version1.0": properties})


def _compound_file(streams):
    """Three streams of under 4,096 bytes. Sectors 0 to 2 are the two allocation tables and the directory."""
    end = -2
    free = -1

    def chain(start, count):
        return [*range(start + 1, start + count), end]

    def table(links):
        return struct.pack("<128i", *links, *[free] * (128 - len(links)))

    def entry(name, kind, sibling, child, start, size):
        name = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", name, len(name), kind, 1, free, sibling, child, start, size)

    small = b""
    links = []
    entries = b""
    for number, (name, data) in enumerate(streams.items(), 1):
        entries += entry(name, 2, number + 1 if number < len(streams) else free, free, len(links), len(data))
        small += data + bytes(-len(data) % 64)
        links += chain(len(links), len(small) // 64 - len(links))
    root = entry("Root Entry", 5, free, 1, 3, len(small))
    small += bytes(-len(small) % 512)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x9i", 62, 3, 0xFFFE, 9, 6, 0, 1, 2, 0, 4096, 1, 1, end, 0
    )
    header += struct.pack("<109i", 0, *[free] * 108)
    return (
        header + table([-3, end, end, *chain(3, len(small) // 512)]) + table(links) + root + entries + small
    )
