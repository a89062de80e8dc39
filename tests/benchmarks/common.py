"""The corpora with their word limits, and Markdown tables."""

import subprocess
import sys
import time

from mdsgui.summary.models.library import load_model
from mdsgui.summary.settings import Settings
from mdsgui.support.progress import SILENT
from mdsgui.training.corpus import Corpus, read_corpus
from mdsgui.training.hosting import map_topics
from mdsgui.training.topics import PreparedTopic

LIMITS = {"multiling": 250, "neus": 60, "opinosis": 25, "fewsum": 50, "squality": 200, "mediqa": 85}


def topics_of(corpora, split, names=LIMITS):
    return [topic for name in names for topic in read_corpus(corpora / split / name, LIMITS[name]).topics]


def prepare_topics(topics, **settings):
    settings = Settings.of(**{"model": load_model("general"), **settings})
    return map_topics(PreparedTopic, Corpus(topics), settings, SILENT, "")[0]


def kind(prepared):
    return prepared.topic.group.name


def table(title, header, rows):
    print(f"\n### {title}\n\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print(
            "| " + " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in row) + " |", flush=True
        )


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def output_of(*arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], check=True, capture_output=True, text=True
    ).stdout
