"""Writers of real files in each format, and a short way to read them back."""

import json
import struct
import textwrap
import zipfile
from email.message import EmailMessage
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
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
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
