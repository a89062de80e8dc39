"""Rich Text Format."""

import re
from collections.abc import Callable

from mdsgui.documents.content import Block, Content
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.markup import superscript
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.support.errors import MdsguiError

NAME = "Rich Text Format"
EXTENSIONS = (".rtf",)
LIBRARIES = ("striprtf",)

_BRACE = re.compile(r"\\.|[{}]")
_OPENING = r"(?<!\\)\{(?:\\[a-z]++-?\d*+\s*+)*?"
# striprtf would keep tracked deletions, hidden text and link targets, and drop notes and list marks.
_UNSEEN = re.compile(_OPENING + r"\\(?:deleted|v|\*\\fldinst)\b")
_NOTE = re.compile(r"\{(?:\\\*)?\\footnote\b")
_LIST_MARK = re.compile(r"\{\\(?:listtext|pntext)\b")
# It also flattens raised text. Private-use characters mark that, and each note, on the way through it.
_RAISED = re.compile(_OPENING + r"\\super(?:\s*\\[a-z]++-?\d*+){0,30}+\s+([-\d,*]+)\}")
_BRACKETED = re.compile("\ue000([-\\d,*]+)\ue001")
_NOTED = re.compile("\ue002([^\ue002\ue003]*)\ue003")

_HEADER_REACH = 20  # characters, which allow for a byte-order mark or blank lines before the header
_LOOK_BACK = 9  # characters before raised text, which hold the number or unit that it may be a power of


def read(data: bytes) -> Content:
    from striprtf.striprtf import rtf_to_text

    source = data.decode("cp1252", errors="replace")  # RTF is ASCII, with its own escapes for the rest
    if "{\\rtf" not in source[:_HEADER_REACH]:
        raise MdsguiError(f"damaged, or not really {NAME} (no header)")
    source = _LIST_MARK.sub("{", _replace_groups(_UNSEEN, source, lambda _: ""))
    source = _replace_groups(_NOTE, source, lambda note: rf"{{\uc0\u-8190}}{{{note}{{\uc0\u-8189}}")
    source = _RAISED.sub(r"{\\u-8192?\1\\u-8191?}", source)
    source = re.sub(r"(?<!\\)\\par\b", r"\\par\\par", source)
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    text = _BRACKETED.sub(_raised, text)
    # A character outside the basic plane is written as its two UTF-16 halves.
    parts = _NOTED.split(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    notes = [Block(note, Kind.FOOTNOTE) for note in parts[1::2]]
    return Content(split_paragraphs("".join(parts[::2])) + notes)


def _raised(found: re.Match[str]) -> str:
    before = found.string[max(0, found.start() - _LOOK_BACK) : found.start()]
    return superscript(found[1], before)


def _replace_groups(opening: re.Pattern[str], source: str, replace: Callable[[str], str]) -> str:
    """`replace` is given what follows the opening, up to and with the brace that closes it."""
    parts = list[str]()
    end = 0
    while found := opening.search(source, end):
        depth = 1
        for brace in _BRACE.finditer(source, found.end()):
            if brace[0] == "{":
                depth += 1
            elif brace[0] == "}":
                depth -= 1
            if not depth:
                break
        else:
            raise MdsguiError(f"damaged, or not really {NAME} (cut short)")
        parts.append(source[end : found.start()])
        parts.append(replace(source[found.end() : brace.end()]))
        end = brace.end()
    return "".join(parts) + source[end:]
