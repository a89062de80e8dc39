"""Rich Text Format."""

import re

from mdsgui.documents.content import Content
from mdsgui.documents.markup import superscript
from mdsgui.documents.paragraphs import split_paragraphs
from mdsgui.support.errors import MdsguiError

NAME = "Rich Text Format"
EXTENSIONS = (".rtf",)
LIBRARIES = ("striprtf",)

_GROUP = r"(?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.)*+\})*+\}"
# striprtf would keep tracked deletions and hidden text, and drop the marks that tell a list's items.
_UNSEEN = re.compile(r"\{(?:\\[a-z]+-?\d* ?\s*)*?\\(?:deleted|v)\b" + _GROUP, re.DOTALL)
_LIST_MARK = re.compile(r"\{\\(?:listtext|pntext)\b")
# It also flattens raised text, so that passes through it between two private-use characters.
_RAISED = re.compile(r"\{(?:\\[a-z]+-?\d* ?\s*)*?\\super(?:\s*\\[a-z]+-?\d*)*\s+([-\d,*]+)\}")
_BRACKETED = re.compile("\ue000(.*?)\ue001")
_LINK_TARGET = re.compile(r"\{\\\*\\fldinst\b" + _GROUP, re.DOTALL)


def read(data: bytes) -> Content:
    from striprtf.striprtf import rtf_to_text

    source = data.decode("cp1252", errors="replace")  # RTF is ASCII, with its own escapes for the rest
    if "{\\rtf" not in source[:20]:
        raise MdsguiError(f"damaged, or not really {NAME} (no header)")
    source = _LIST_MARK.sub("{", _LINK_TARGET.sub("", _UNSEEN.sub("", source)))
    source = _RAISED.sub(r"{\\u-8192?\1\\u-8191?}", source)
    text = rtf_to_text(re.sub(r"(?<!\\)\\par\b", r"\\par\\par", source), errors="replace")
    text = _BRACKETED.sub(
        lambda found: superscript(found[1], text[max(0, found.start() - 9) : found.start()]), text
    )
    # A character outside the basic plane is written as its two UTF-16 halves.
    return Content(split_paragraphs(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")))
