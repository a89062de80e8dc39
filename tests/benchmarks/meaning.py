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
start = time.perf_counter()
mdsgui.summarize(sys.argv[1], query=sys.argv[2])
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


def run(corpora):
    if not pytorch.PYTHON:
        print(pytorch.HOW_TO_COMPARE)
        return
    pytorch.replayed([])  # so that no download is timed
    with tempfile.TemporaryDirectory() as name:
        os.environ["MDSGUI_CACHE"] = str(Path(name, "cache"))
        rows = first_question("150 articles", inputs.articles(corpora, Path(name, "150"), 150, 3), QUESTION)
        report = corpora.parent / "documents/annual-report-10k.pdf"
        rows += first_question("An annual report", report, "How many people does it employ?")
    table("A first question", ["Documents", "Through", "mdsgui, s", "PyTorch, s", "Ratio", "Peak GB"], rows)
