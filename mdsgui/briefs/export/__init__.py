"""Any result as a file. Text from documents and file names stays text in every format."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from mdsgui.briefs.brief import Brief
from mdsgui.briefs.changes import Changes
from mdsgui.briefs.export.grids import grid_table
from mdsgui.briefs.export.manuscript import Manuscript
from mdsgui.briefs.export.pdf import as_pdf
from mdsgui.briefs.export.table import as_csv, changes_as_csv, grid_as_csv
from mdsgui.briefs.export.text import as_html, as_markdown, as_text
from mdsgui.briefs.export.word import as_docx
from mdsgui.briefs.export.workbook import as_xlsx
from mdsgui.briefs.grid.result import Grid
from mdsgui.documents.sources.overwriting import refuse_to_overwrite
from mdsgui.summary.options import AnyFormat, Format, GridFormat
from mdsgui.summary.result import Summary
from mdsgui.support.atomic import write_atomically

_BRIEFS: dict[str, Callable[[Manuscript], str]] = {
    Format.TEXT: as_text,
    Format.MARKDOWN: as_markdown,
    Format.HTML: as_html,
}
_BINARY_BRIEFS: dict[str, Callable[[Manuscript], bytes]] = {
    Format.DOCX: as_docx,
    Format.PDF: as_pdf,
    GridFormat.XLSX: as_xlsx,
}


Result = Summary | Brief | Grid | Changes


def render(result: Result, format: AnyFormat, candidates: bool = False, for_analyst: bool = False) -> bytes:
    """`for_analyst` keeps the closest passages, which only plain text can show as such."""
    if format == Format.JSON:
        fields = result.to_dict() if isinstance(result, Grid) else result.to_dict(candidates)
        return json.dumps(fields, indent=1, ensure_ascii=False).encode(errors="replace") + b"\n"
    brief = as_brief(result)
    if format == Format.CSV:
        if isinstance(result, Grid):
            return grid_as_csv(grid_table(result, brief.sources)).encode()
        if isinstance(result, Changes):
            return changes_as_csv(result.changes).encode()
        return as_csv(brief, candidates).encode()
    manuscript = (
        Manuscript.of_changes(result) if isinstance(result, Changes) else Manuscript.of(brief, for_analyst)
    )
    return _BRIEFS[format](manuscript).encode() if format in _BRIEFS else _BINARY_BRIEFS[format](manuscript)


def export(
    result: Result, path: Path, format: AnyFormat, candidates: bool = False, inputs: Sequence[Path] = ()
) -> None:
    """`inputs` are the paths that were opened: a summary does not know where its skipped files are."""
    documents = as_brief(result).sections[0].collection.documents
    refuse_to_overwrite(path, [*inputs, *{document.path for document in documents}])
    mark = b"\xef\xbb\xbf" if format == Format.CSV else b""  # without it, Excel misreads accents
    write_atomically(path, mark + render(result, format, candidates))


def as_brief(result: Result) -> Brief:
    return result if isinstance(result, Brief) else Brief.of(result)
