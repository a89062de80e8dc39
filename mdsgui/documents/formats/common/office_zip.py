"""The zip archives that Office and OpenDocument files are."""

import datetime
import io
import posixpath
import re
import zipfile

from mdsgui.documents.content import RawFile
from mdsgui.documents.formats.common.elements import Element
from mdsgui.documents.structure.dates import find_date
from mdsgui.support.errors import MdsguiError

LOCKED = "locked with a password"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def open_package(file: RawFile) -> zipfile.ZipFile:
    data = file.data
    if data.startswith(COMPOUND_FILE):  # Office wraps an encrypted package in its older container
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise MdsguiError(LOCKED)
        raise MdsguiError("in the Office 97-2003 format, despite its name: save it anew")
    package = zipfile.ZipFile(io.BytesIO(data))
    # zipfile never unpacks more than a member declares.
    file.budget.spend(size=sum(member.file_size for member in package.infolist()))
    return package


def as_transitional(package: zipfile.ZipFile) -> bytes | None:
    """A Strict Office package rewritten with the namespaces that libraries know. None if not Strict."""
    if not _STRICT.search(package.read("_rels/.rels")):
        return None

    def usual(strict: re.Match[bytes]) -> bytes:
        return b"http://schemas.openxmlformats.org/%b/2006/" % strict[1]

    converted = io.BytesIO()
    with zipfile.ZipFile(converted, "w") as copy:
        for name in dict.fromkeys(package.namelist()):
            data = package.read(name)
            copy.writestr(name, _STRICT.sub(usual, data) if name.endswith((".xml", ".rels")) else data)
    return converted.getvalue()


def parse_part(package: zipfile.ZipFile, name: str) -> Element:
    """Parse one XML part. An empty element stands in for a part that is absent."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    return etree.fromstring(package.read(name) if name in package.NameToInfo else b"<absent/>", parser)


def related_parts(package: zipfile.ZipFile, name: str) -> dict[str, tuple[str, str]]:
    """What a part refers to, by id: the last word of the relation's type, and the other part's name."""
    folder, base = posixpath.split(name)
    return {
        relation.get("Id"): (
            relation.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/"),
        )
        for relation in parse_part(package, posixpath.join(folder, "_rels", f"{base}.rels"))
    }


def core_title_and_date(package: zipfile.ZipFile) -> tuple[str, datetime.date | None]:
    """The title and date among the properties of a Word or PowerPoint file."""
    return title_and_date(parse_part(package, "docProps/core.xml"), "created")


def title_and_date(properties: Element, date_tag: str) -> tuple[str, datetime.date | None]:
    title = properties.findtext(".//{*}title") or ""
    date = properties.findtext(f".//{{*}}{date_tag}") or ""
    return title, find_date(date)
