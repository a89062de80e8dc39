"""A mailbox in one file. The standard library's reader needs it on disk, and it may be in an archive."""

import re
from collections.abc import Iterator

from mdsgui.documents.content import Member, Packed, RawFile
from mdsgui.support.errors import MdsguiError

NAME = "a mailbox"
EXTENSIONS = (".mbox",)
LIBRARIES = ()

# A sender and a time, with a header on the next line: a sentence may also begin with "From".
_SEPARATOR = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?From (?:.*\d:\d\d.*|\S*\r?)\n(?=[\w-]+:)")


def read(file: RawFile) -> Iterator[Member]:
    _, *messages = _SEPARATOR.split(file.data)
    if not messages:
        raise MdsguiError(f"damaged, or not really {NAME} (no messages)")
    file.budget.spend(members=len(messages))
    for number, message in enumerate(messages, 1):
        yield Member(f"#{number}", Packed(".eml", re.sub(rb"(?m)^>(>*From )", rb"\1", message)))
