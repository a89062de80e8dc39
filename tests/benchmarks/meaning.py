"""Questions timed through Python and the command line, beside sentence-transformers in the same run."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import mdsgui

from . import inputs
from .common import output_of, seconds, table

QUESTION = "Why did the police make arrests?"
_OURS = """
import resource, sys, time, mdsgui
from mdsgui.support.locations import resource as shipped
mdsgui.summarize(shipped("sample"), query="Who will pay?")
for _ in range(2):
    start = time.perf_counter()
    mdsgui.summarize(sys.argv[1], query=sys.argv[2])
    print(time.perf_counter() - start)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""
_PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
sentences = json.load(sys.stdin)
model.encode(sentences[:32])
start = time.perf_counter()
model.encode(sentences)
print(time.perf_counter() - start)
"""


def forget():
    shutil.rmtree(os.environ["MDSGUI_CACHE"], ignore_errors=True)


def command(folder):
    return seconds(output_of, "-m", "mdsgui", "summarize", folder, "--query", QUESTION)


def against_the_peer(folder):
    """PyTorch has an environment of its own, since spaCy would import it and slow mdsgui down."""
    if not (python := os.environ.get("MDSGUI_PEER_PYTHON")):
        print("Set MDSGUI_PEER_PYTHON to a Python that has sentence-transformers, to compare with it.")
        return
    sentences = json.dumps([quote.text for quote in mdsgui.summarize(folder, trim="none").candidates()])
    theirs = float(subprocess.check_output([python, "-c", _PEER], input=sentences, text=True))
    forget()
    started = float(output_of("-c", _OURS, folder, QUESTION).split()[0])
    forget()
    ours = {"Python, program already started": started, "Command line, whole process": command(folder)}
    rows = [[label, taken, theirs, f"{theirs / taken:.1f}x"] for label, taken in ours.items()]
    table("A first question on 150 articles", ["mdsgui through", "Seconds", "The peer", "Ratio"], rows)


def large_folders(folders):
    rows = []
    for label, folder in folders.items():
        forget()
        first, again, peak = map(float, output_of("-c", _OURS, folder, QUESTION).split())
        rows.append([label, first, again, command(folder), peak])
    header = ["Folder", "First question, s", "Reopened, s", "Reopened, whole command, s", "Peak GB"]
    table("A question on a large folder", header, rows)


def run(corpora):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["MDSGUI_CACHE"] = str(scratch / "cache")
        texts = {
            count: inputs.articles(corpora, scratch / str(count), count, 3) for count in (150, 1000, 10_000)
        }
        against_the_peer(texts[150])
        large_folders(
            {
                "1,000 texts": texts[1000],
                "1,000 PDFs": inputs.as_pdfs(texts[1000], scratch / "pdf"),
                "1,000 Word files": inputs.as_word_files(texts[1000], scratch / "docx"),
                "10,000 texts": texts[10_000],
            }
        )
