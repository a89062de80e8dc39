"""A message's own words, apart from its signature and what mail servers add."""

import re
from collections.abc import Mapping

from mdsgui.documents.content import Block
from mdsgui.documents.document import Kind
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.documents.structure.punctuation import opens_sentence

_CLUTTER = re.compile(r"(?<=\S)<(?:https?://|mailto:|tel:)[^<>\s]*>| ?\[cid:[^\[\]]*\]")
_NOTICE = re.compile(
    r"Sent from my \w+.{0,30}$|Get Outlook for |CONFIDENTIALITY NOTICE|DISCLAIMER:"
    r"|(?i:\W*(?:caution|warning|attention|external(?: e-?mail| sender)?)\W+"
    r"(?:this (?:e-?mail|message) (?:\w+ ){1,3}from (?:outside|an external)|do not click|external))"
    r"|This (?:e-?mail|message) (?:originated|came) from outside|You don['’]t often get email from"
    r"|(?:This|The information (?:contained )?in this) (?:e-?mail|message)"
    r"(?: and any (?:attach|files)| \(including"
    r"| (?:is|may contain|contains) (?:confidential|privileged|intended (?:only|solely|exclusively|for the)))"
    r"|If you (?:are not the intended recipient|have received this (?:e-?mail|message) in error)"
)
_SIGNATURE_MARK = re.compile(r"(?m)^-- ?$")
_SIGNATURE_LINES = 10


def own_blocks(text: str, styled: Mapping[str, Block]) -> list[Block]:
    """`styled` has the blocks of the markup by their words, since plain text keeps no headings or rows."""
    body, signature = _split_signature(_CLUTTER.sub("", text))
    blocks = []
    for block in split_paragraphs(body):
        if _NOTICE.match(block.text):
            blocks.append(block._replace(kind=Kind.OTHER))
        else:
            blocks.append(styled.get(block.text, block) if block.kind is Kind.BODY else block)
    if not any(block.kind is not Kind.OTHER for block in blocks):
        return []
    return [*blocks, Block(signature, Kind.OTHER)]


def _split_signature(text: str) -> tuple[str, str]:
    """People also type "--" between two subjects, but without the space that mail programs add."""
    if not (marks := list(_SIGNATURE_MARK.finditer(text))):
        return text, ""
    mark = marks[-1]
    lines = [line for line in text[mark.end() :].split("\n") if line.strip()]
    has_prose = any(opens_sentence(line) and line.endswith(".") and not _NOTICE.match(line) for line in lines)
    if len(lines) > _SIGNATURE_LINES or (mark[0] == "--" and (has_prose or len(marks) > 1)):
        return text, ""
    return text[: mark.start()], " ".join(lines)
