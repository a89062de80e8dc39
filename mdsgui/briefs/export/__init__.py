"""A summary as a brief or a table. Text from documents and file names stays text in every format."""

import json
from collections.abc import Sequence
from pathlib import Path

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.export.manuscript import Manuscript
from mdsgui.briefs.export.pdf import as_pdf
from mdsgui.briefs.export.table import as_csv
from mdsgui.briefs.export.text import as_html, as_markdown, as_text
from mdsgui.briefs.export.word import as_docx
from mdsgui.documents.sources.overwriting import refuse_to_overwrite
from mdsgui.summary.options import Format
from mdsgui.summary.result import Summary
from mdsgui.support.atomic import write_atomically

_BRIEFS = {Format.TEXT: as_text, Format.MARKDOWN: as_markdown, Format.HTML: as_html}
_BINARY_BRIEFS = {Format.DOCX: as_docx, Format.PDF: as_pdf}


def render(result: Summary | Brief, format: Format, candidates: bool = False) -> bytes:
    if format is Format.JSON:
        return (
            json.dumps(result.to_dict(candidates), indent=1, ensure_ascii=False).encode(errors="replace")
            + b"\n"
        )
    brief = as_brief(result)
    if format is Format.CSV:
        return as_csv(brief, candidates).encode()
    manuscript = Manuscript.of(brief)
    return _BRIEFS[format](manuscript).encode() if format in _BRIEFS else _BINARY_BRIEFS[format](manuscript)


def export(
    result: Summary | Brief, path: Path, format: Format, candidates: bool = False, inputs: Sequence[Path] = ()
) -> None:
    """`inputs` are the paths that were opened: a summary does not know where its skipped files are."""
    documents = as_brief(result).sections[0].collection.documents
    refuse_to_overwrite(path, [*inputs, *{document.path for document in documents}])
    mark = b"\xef\xbb\xbf" if format is Format.CSV else b""  # without it, Excel misreads accents
    write_atomically(path, mark + render(result, format, candidates))


def as_brief(result: Summary | Brief) -> Brief:
    return result if isinstance(result, Brief) else Brief.of(result)
