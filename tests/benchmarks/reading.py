"""Reading PDFs beside pdftotext, and scans. Each file is read in a process of its own."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from . import inputs
from .common import table

_READ = """
import resource, sys, time
from pathlib import Path
from mdsgui.documents.content import RawFile
from mdsgui.documents.formats import pdf
from mdsgui.models.ocr_model import OCR_MODEL
from mdsgui.documents.sources.limits import Budget
from mdsgui.documents.structure.assembly import assemble
from mdsgui.models.installing import store
path = Path(sys.argv[1])
model = store.ensure(OCR_MODEL) if sys.argv[2:] else None
start = time.process_time()
document = assemble("", path, pdf.read(RawFile(path.read_bytes(), Budget(), ocr_model=model)))
print(len(document.pages.labels), time.process_time() - start, resource.getrusage(0).ru_maxrss // 1024)
"""
_REPEATS = 3


def ours(path, *ocr):
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "MDSGUI_CACHE": cache}
        output = subprocess.check_output([sys.executable, "-c", _READ, path, *ocr], env=environment).split()
    return int(output[0]), float(output[1]), int(output[2])


def pdftotext(path):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(["pdftotext", path, "-"], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def printed_book(corpora, scratch, pages, columns):
    """Typst runs apart, or its memory would count towards every later process."""
    folder = inputs.book(corpora, scratch / f"{pages}-{columns}", pages)
    lines = (folder / "book.txt").read_text("utf-8").split("\n\n")
    paragraphs = (" ".join(filter(str.isprintable, line.split())) for line in lines)
    layout = f'#set page(height: 22cm, columns: {columns}, numbering: "1")\n#set par(justify: true)\n'
    source = layout + "\n\n".join(f"#{json.dumps(text, ensure_ascii=False)}" for text in paragraphs)
    (folder / "book.typ").write_text(source, "utf-8")
    compile_ = "import sys, typst; typst.compile(sys.argv[1], sys.argv[2])"
    subprocess.run([sys.executable, "-c", compile_, folder / "book.typ", folder / "book.pdf"], check=True)
    return folder / "book.pdf"


def run(corpora):
    documents = corpora.parent / "documents"
    with tempfile.TemporaryDirectory() as scratch:
        files = {
            "Short book": printed_book(corpora, Path(scratch), 150, 1),
            "Long book": printed_book(corpora, Path(scratch), 600, 1),
            "Book in two columns": printed_book(corpora, Path(scratch), 600, 2),
            "Annual report": documents / "annual-report-10k.pdf",
        }
        rows = []
        for name, path in files.items():
            pages, seconds, memory = min(ours(path) for _ in range(_REPEATS))
            theirs = min(pdftotext(path) for _ in range(_REPEATS))
            rows.append([name, pages, seconds, theirs, f"{seconds / theirs:.1f}x", memory])
    pages, seconds, memory = ours(documents / "loremipsum-flat.pdf", "ocr")
    rows.append(["A dense scan, by OCR", pages, seconds, "", "", memory])
    table("PDF", ["File", "Pages", "CPU, s", "pdftotext, s", "Ratio", "Peak memory, MB"], rows)
