"""Every feature timed through Python, the command line and the window, beside sumy in the same run."""

import json
import os
import tempfile
from pathlib import Path
from statistics import median

from rouge_score.rouge_scorer import RougeScorer

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.summary.options import Format, suffix_of
from mdsgui.training.rouge import Scorer

from . import inputs, peers
from .common import output_of, prepare_topics, seconds, table, topics_of

SEEDS = (0, 2, 4, 6, 40, 80, 120)
_ALONE = """
import resource, sys, time, mdsgui
mdsgui.summarize(mdsgui.support.locations.resource("sample"))
for _ in range(2):
    start = time.perf_counter()
    mdsgui.summarize(sys.argv[1])
    print(time.perf_counter() - start)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""


def against_sumy(corpora, scratch):
    mdsgui.summarize(warm := inputs.articles(corpora, scratch / "warm", 3, seed=200))
    peers.sumy_on_folder("Luhn", warm)
    rows = []
    newswire = sorted(corpora.glob("dev/neus/*/docs"))
    inputs_by_name = {
        "10 articles": [inputs.articles(corpora, scratch / f"10-{seed}", 10, seed) for seed in SEEDS],
        "10 short reports": [
            inputs.gathered(newswire[start : start + 4], scratch / f"short-{start}", 10)
            for start in range(0, 20, 4)
        ],
        "80 articles": [inputs.articles(corpora, scratch / "80-0", 80)],
    }
    for documents, folders in inputs_by_name.items():
        theirs = {
            name: median(seconds(peers.sumy_on_folder, name, f) for f in folders) for name in peers.SUMY
        }
        fastest = min(theirs, key=theirs.get)
        for label, options in (
            ("trimming on", {}),
            ("trimming off", {"trim": "none"}),
            ("MDT, trimming on", {"mode": "mdt"}),
        ):
            ours = median(seconds(mdsgui.summarize, folder, **options) for folder in folders)
            ratios = [
                f"{theirs[name] / ours:.1f}x ({name}, {theirs[name]:.2f} s)" for name in ("LexRank", fastest)
            ]
            rows.append([f"{documents}, {label}", f"{ours:.3f}", *ratios])
    table(
        "Python, program already started",
        ["Work", "Seconds", "Against LexRank", "Against sumy's fastest"],
        rows,
    )


def large_folders(scratch):
    rows = [
        [f"{count:,}", *map(float, output_of("-c", _ALONE, scratch / str(count)).split())]
        for count in (1000, 10_000)
    ]
    table("Python, large folders", ["Documents", "Seconds", "Reopened", "Peak GB"], rows)


def formats(scratch):
    """Eighty articles go out through each exporter as one long brief, and that is read back."""
    brief, rows = mdsgui.summarize(scratch / "10-0", trim="none"), []
    long = mdsgui.summarize(scratch / "80-0", words=30_000, trim="none", model="aker-jrt")
    for format in Format:
        render(brief, format)
        path = scratch / f"long{suffix_of(format)}"
        path.write_bytes(render(long, format))
        readable = format not in (Format.JSON, Format.CSV)
        reads = [seconds(mdsgui.summarize, path, trim="none") if readable else "" for _ in range(2)]
        rows.append([format.value, f"{1000 * seconds(render, brief, format):.0f}", *reads])
    table(
        "Formats", ["Format", "Export a brief, ms", f"Summarize a {long.words:,}-word file, s", "Again"], rows
    )


def command_line(corpora, scratch):
    corpus, references = (
        inputs.training_corpus(corpora, scratch / "corpus", 30),
        scratch / "corpus/0/references/1.txt",
    )
    commands = {
        "`--help`": ["--help"],
        "`summarize`, 10 documents": ["summarize", scratch / "10-2"],
        "`summarize --trim none`, 10 documents": ["summarize", scratch / "10-2", "--trim", "none"],
        "`summarize`, 1,000 documents": ["summarize", scratch / "1000"],
        "`rouge`": ["rouge", references, references],
        "`evaluate`, 30 topics of 10 articles": ["evaluate", corpus],
        "`train`, the same": ["train", corpus, "--output", scratch / "model.json"],
        "`train --mode mdt`, the same": [
            "train",
            corpus,
            "--output",
            scratch / "model.json",
            "--mode",
            "mdt",
        ],
    }
    rows = [[label, seconds(output_of, "-m", "mdsgui", *arguments)] for label, arguments in commands.items()]
    table("Command line, whole process", ["Command", "Seconds"], rows)


def scoring(corpora):
    lists = []
    for prepared in prepare_topics(topics_of(corpora, "dev", ["multiling"])):
        matrix, best = prepared.trials(prepared.settings.method.model, 50)
        lists.append(
            (
                prepared.topic.references,
                [" ".join(matrix.pool.wordings.texts[c] for c in found) for found in best],
            )
        )

    def ours():
        return [
            [scorer.score(text, "rouge-2") for text in texts]
            for refs, texts in lists
            for scorer in [Scorer(refs)]
        ]

    peer = RougeScorer(["rouge2"], use_stemmer=True)
    theirs = seconds(
        lambda: [peer.score_multi(references, text) for references, texts in lists for text in texts]
    )
    mine = seconds(ours)
    table(
        "ROUGE-2 of 200 n-best summaries",
        ["mdsgui, s", "`rouge-score`, s", "Ratio"],
        [[f"{mine:.3f}", theirs, f"{theirs / mine:.0f}x"]],
    )


def window(scratch):
    rows, peak = json.loads(output_of("-m", f"{__package__}.window", scratch))
    table("Window", ["Work", "ms"], [[label, round(1000 * value)] for label, value in rows.items()])
    print(f"\nThe window's peak memory was {peak:.2f} GB.")


def run(corpora):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["MDSGUI_CACHE"] = str(scratch / "cache")
        for count in (25, 1000, 10_000):
            inputs.articles(corpora, scratch / str(count), count, seed=1)
        against_sumy(corpora, scratch)
        large_folders(scratch)
        formats(scratch)
        command_line(corpora, scratch)
        scoring(corpora)
        inputs.printed_book(corpora, scratch / "900 pages", 900)
        inputs.as_pdfs(scratch / "1000", scratch / "pdf")
        window(scratch)
