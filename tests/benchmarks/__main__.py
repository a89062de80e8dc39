"""`python packaging/run.py benchmark NAME [CORPORA]` prints the tables of docs/benchmarks.md."""

import argparse
import os
from importlib import import_module
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

options = argparse.ArgumentParser(prog="benchmark", description=__doc__)
options.add_argument(
    "name",
    choices=[
        "answers",
        "changes",
        "claims",
        "grid",
        "languages",
        "meaning",
        "overview",
        "quality",
        "papers",
        "reading",
        "speed",
        "search",
        "subjects",
        "training",
    ],
)
options.add_argument(
    "corpora", type=Path, nargs="?", default=Path("../shared/corpora"), help="holds train/ and dev/"
)
chosen = options.parse_args()
if not (chosen.corpora / "dev").is_dir():
    options.error(f"{chosen.corpora} holds no dev/ folder; docs/benchmarks.md says what it should hold")
import_module(f"{__package__}.{chosen.name}").run(chosen.corpora.resolve())
