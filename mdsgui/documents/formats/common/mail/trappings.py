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
    r"|You don['’]t often get email from|This (?:e-?mail|message) (?:originated|came) from outside"
    r"|(?:This|The information (?:contained )?in this) (?:e-?mail|message)"
    r"(?: and any (?:attach|files)| \(including"
    r"| (?:is|may contain|contains) (?:confidential|privileged|intended (?:only|solely|exclusively|for the)))"
    r"|If you (?:are not the intended recipient|have received this (?:e-?mail|message) in error)"
)
# A gateway words its warning as it likes, but speaks of the message itself, and of its dangers.
_OF_THE_MESSAGE = re.compile(r"(?i)\bthis (?:e-?mail|message|sender)\b|^\W*external\b")
_DANGER = re.compile(
    r"(?i)\b(caution|careful|warning|external|outside|untrusted|unknown|suspicious|phishing|scanned|virus"
    r"|click|link|attachment|sender|originated)"
)
_PERSONAL = re.compile(r"\b(?:I|[Mm]y|me)\b")
_FEWEST_DANGERS = 2
_SIGNATURE_MARK = re.compile(r"(?m)^-- ?$")
_SIGNATURE_LINES = 10


def own_blocks(text: str, styled: Mapping[str, Block]) -> list[Block]:
    """A message's blocks, with its signature and notices marked as other matter.

    `styled` maps each text to its block in the markup, which restores the headings and rows that plain text
    loses.
    """
    body, signature = _split_signature(_CLUTTER.sub("", text))
    paragraphs = re.split(r"\n\s*\n", body.strip("\n"))
    banners = [each for each in dict.fromkeys([paragraphs[0], paragraphs[-1]]) if _is_banner(each)]
    blocks = [Block(" ".join(each.split()), Kind.OTHER) for each in banners if each == paragraphs[0]]
    signature = " ".join([signature, *(each for each in banners if each != paragraphs[0])]).strip()
    for each in banners:
        body = body.replace(each, "")
    for block in split_paragraphs(body):
        if _NOTICE.match(block.text):
            blocks.append(block._replace(kind=Kind.OTHER))
        else:
            blocks.append(styled.get(block.text, block) if block.kind is Kind.BODY else block)
    if not any(block.kind is not Kind.OTHER for block in blocks):
        return []
    return [*blocks, Block(signature, Kind.OTHER)]


def _is_banner(paragraph: str) -> bool:
    dangers = {word.lower() for word in _DANGER.findall(paragraph)}
    is_impersonal = bool(_OF_THE_MESSAGE.search(paragraph)) and not _PERSONAL.search(paragraph)
    return is_impersonal and len(dangers) >= _FEWEST_DANGERS


def _split_signature(text: str) -> tuple[str, str]:
    """The body and the signature. A "--" without its usual space may only part two subjects."""
    if not (marks := list(_SIGNATURE_MARK.finditer(text))):
        return text, ""
    mark = marks[-1]
    lines = [line for line in text[mark.end() :].split("\n") if line.strip()]
    has_prose = any(opens_sentence(line) and line.endswith(".") and not _NOTICE.match(line) for line in lines)
    if len(lines) > _SIGNATURE_LINES or (mark[0] == "--" and (has_prose or len(marks) > 1)):
        return text, ""
    return text[: mark.start()], " ".join(lines)
