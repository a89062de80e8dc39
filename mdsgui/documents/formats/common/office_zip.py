"""The zip archives that Office and OpenDocument files are."""

import datetime
import io
import zipfile
from typing import Any

from mdsgui.documents.sources import limits
from mdsgui.documents.structure.dates import find_date
from mdsgui.support.errors import MdsguiError

LOCKED = "locked with a password"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def open_package(data: bytes) -> zipfile.ZipFile:
    if data.startswith(_COMPOUND_FILE):  # Office wraps an encrypted package in its older container
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise MdsguiError(LOCKED)
        raise MdsguiError("in the Office 97-2003 format, despite its name: save it anew")
    package = zipfile.ZipFile(io.BytesIO(data))
    # zipfile never unpacks more than a member declares.
    unpacked = sum(member.file_size for member in package.infolist())
    limits.check_bytes(unpacked, limits.MAX_UNPACKED_BYTES, "MB when unpacked")
    return package


def parse_part(package: zipfile.ZipFile, name: str) -> Any:
    """An empty element stands in for a part that is absent."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(package.read(name) if name in package.namelist() else b"<absent/>", parser)


def title_and_date(properties: Any, date_tag: str) -> tuple[str, datetime.date | None]:
    title = properties.findtext(".//{*}title") or ""
    date = properties.findtext(f".//{{*}}{date_tag}") or ""
    return title, find_date(date)
