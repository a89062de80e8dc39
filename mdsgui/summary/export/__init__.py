"""A summary as a brief or a table. Text from documents and file names stays text in every format."""

import json
from collections.abc import Sequence
from pathlib import Path

from mdsgui.documents.sources.overwriting import refuse_to_overwrite
from mdsgui.summary.export.brief import Brief
from mdsgui.summary.export.office import as_docx, as_pdf
from mdsgui.summary.export.table import as_csv
from mdsgui.summary.export.text import as_html, as_markdown, as_text
from mdsgui.summary.options import Format
from mdsgui.summary.result import Summary
from mdsgui.support.atomic import write_atomically

_BRIEFS = {Format.TEXT: as_text, Format.MARKDOWN: as_markdown, Format.HTML: as_html}
_BINARY_BRIEFS = {Format.DOCX: as_docx, Format.PDF: as_pdf}


def render(summary: Summary, format: Format, candidates: bool = False) -> bytes:
    if format is Format.JSON:
        return (
            json.dumps(summary.to_dict(candidates), indent=1, ensure_ascii=False).encode(errors="replace")
            + b"\n"
        )
    if format is Format.CSV:
        return as_csv(summary, candidates).encode()
    brief = Brief.of(summary)
    return _BRIEFS[format](brief).encode() if format in _BRIEFS else _BINARY_BRIEFS[format](brief)


def export(
    summary: Summary, path: Path, format: Format, candidates: bool = False, inputs: Sequence[Path] = ()
) -> None:
    """`inputs` are the paths that were opened: a summary does not know where its skipped files are."""
    refuse_to_overwrite(path, [*inputs, *{document.path for document in summary.collection.documents}])
    mark = b"\xef\xbb\xbf" if format is Format.CSV else b""  # without it, Excel misreads accents
    write_atomically(path, mark + render(summary, format, candidates))
