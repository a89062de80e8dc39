"""Questions timed through Python and the command line, beside the same models on PyTorch in the same run."""

import os
import shutil
import tempfile
from pathlib import Path

import mdsgui

from . import inputs, pytorch
from .common import output_of, seconds, table

QUESTION = "Why did the police make arrests?"
_OURS = """
import resource, sys, time, mdsgui
from mdsgui.models.encoders import load_inference
from mdsgui.support.locations import resource as shipped
mdsgui.summarize(shipped("sample"), query="Who will pay?")
load_inference()
for question in sys.argv[2:]:
    start = time.perf_counter()
    mdsgui.summarize(sys.argv[1], query=question)
    print(time.perf_counter() - start)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""


def forget():
    shutil.rmtree(os.environ["MDSGUI_CACHE"], ignore_errors=True)


def command(path, question):
    return seconds(output_of, "-m", "mdsgui", "summarize", path, "--query", question)


def first_question(label, path, question):
    forget()
    with pytorch.recording() as calls:
        mdsgui.summarize(path, query=question)
    theirs = pytorch.replayed(calls)
    forget()
    started, peak = map(float, output_of("-c", _OURS, path, question).split())
    forget()
    ours = {"Python, program already started": started, "Whole command": command(path, question)}
    return [
        [label, through, taken, peer, f"{peer / taken:.1f}x", peak]
        for (through, taken), peer in zip(ours.items(), theirs, strict=True)
    ]


def large_folder(label, folder):
    forget()
    first, other, peak = map(float, output_of("-c", _OURS, folder, QUESTION, "Who won the election?").split())
    return [label, first, other, command(folder, QUESTION), peak]


def run(corpora):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["MDSGUI_CACHE"] = str(scratch / "cache")
        few, many = (inputs.articles(corpora, scratch / str(count), count, 3) for count in (150, 1000))
        report = corpora.parent / "documents/annual-report-10k.pdf"
        if pytorch.PYTHON:
            pytorch.replayed([])  # so that no download is timed
            rows = first_question("150 articles", few, QUESTION)
            rows += first_question("An annual report", report, "How many people does it employ?")
            header = ["Documents", "Through", "mdsgui, s", "PyTorch, s", "Ratio", "Peak GB"]
            table("A first question", header, rows)
        else:
            print(pytorch.HOW_TO_COMPARE)
        rows = [large_folder("1,000 PDFs", inputs.as_pdfs(many, scratch / "pdf"))]
        header = ["Folder", "First question, s", "Another call, s", "Reopened, whole command, s", "Peak GB"]
        table("A question on a large folder", header, rows)
