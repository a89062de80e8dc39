"""Themes on mixed stories, conflicts that were planted, and the time that an overview takes."""

import random
import resource
import tempfile
from collections import Counter
from functools import partial
from math import comb
from pathlib import Path
from statistics import mean

import mdsgui
from mdsgui.briefs.overview.result import Overview
from mdsgui.corpus.clusters import clusters
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Scope

from . import inputs
from .common import seconds, table


def adjusted_rand(first, second):
    both, one, other = (
        sum(comb(count, 2) for count in Counter(labels).values())
        for labels in (zip(first, second, strict=True), first, second)
    )
    chance = one * other / comb(len(first), 2)
    return (both - chance) / ((one + other) / 2 - chance)


def mixture(corpora, folder, rng, split):
    """Five to fifteen stories: some of two to ten full articles, and the others of three openings."""
    long, short = (sorted(corpora.glob(f"{split}/{name}/*")) for name in ("multiling", "neus"))
    long = rng.sample(long, rng.randint(3, len(long)))
    folder.mkdir()
    for story, topic in enumerate(
        [*long, *rng.sample(short, rng.randint(max(0, 5 - len(long)), 15 - len(long)))]
    ):
        files = sorted(topic.glob("docs/*"))
        for number, file in enumerate(rng.sample(files, rng.randint(2, len(files)))):
            (folder / f"{story}-{number}.txt").write_bytes(file.read_bytes())
    return folder


def index_of(folder):
    return AnalysedCollection(read_collection([folder])).index()


def themes(corpora, scratch, split):
    scores = []
    for seed in range(20):
        index = index_of(mixture(corpora, scratch / f"{split}-{seed}", random.Random(seed), split))
        pairs = [
            (label, index.documents[each].source.split("-")[0])
            for label, group in enumerate(clusters(index))
            for each in group
        ]
        scores.append(adjusted_rand(*zip(*pairs, strict=True)))
    folders = [
        each
        for name in ("multiling", "fewsum", "mediqa")
        for each in sorted(corpora.glob(f"{split}/{name}/*/docs"))[:20]
    ]
    whole = sum(len(clusters(index_of(folder))) == 1 for folder in folders)
    return [split, f"{mean(scores):.2f}", f"{min(scores):.2f}", f"{whole} of {len(folders)}"]


# Model-written. Each is planted in two articles.
_PLANTED = [
    (
        "The harbour authority put the cost of the new sea wall at 14 million euros.",
        "The new sea wall will cost 22 million euros, the harbour authority said.",
    ),
    (
        "Rescuers pulled 17 miners from the flooded shaft at Karsk.",
        "Eleven miners were pulled from the flooded Karsk shaft by rescuers.",
    ),
    (
        "Exports of Valdoran copper rose sharply in the spring quarter.",
        "In the spring quarter, exports of Valdoran copper fell sharply.",
    ),
    (
        "The Lenholt tribunal upheld the appeal of the ferry operator.",
        "The ferry operator's appeal was rejected by the Lenholt tribunal.",
    ),
    (
        "The Orwick viaduct was reopened to freight trains on 4 March.",
        "Freight trains returned when the Orwick viaduct was reopened on 19 March.",
    ),
    (
        "The governor of Tessaly signed the irrigation treaty.",
        "The governor of Tessaly did not sign the irrigation treaty.",
    ),
    (
        "About 3,000 nurses marched on the health ministry in Brava.",
        "Some 12,000 nurses marched on the health ministry in Brava.",
    ),
    ("Norvik Steel bought its rival Halden Forge.", "Halden Forge bought its rival Norvik Steel."),
    (
        "The jury found the Pelham pharmacist guilty of fraud.",
        "The Pelham pharmacist was found not guilty of fraud by the jury.",
    ),
    (
        "The fire at the Dunmore granary destroyed 600 tonnes of barley.",
        "A total of 950 tonnes of barley were destroyed in the Dunmore granary fire.",
    ),
]


def planted(corpora, folder):
    rng = random.Random(0)
    folder.mkdir()
    files = sorted(corpora.glob("*/multiling/*/docs/*"))
    texts = [file.read_text("utf-8").split("\n\n") for file in files]
    for pair in _PLANTED:
        for paragraphs, sentence in zip(rng.sample(texts, 2), pair, strict=True):
            paragraphs.insert(rng.randint(3, len(paragraphs)), sentence)
    for file, paragraphs in zip(files, texts, strict=True):
        (folder / file.name).write_text("\n\n".join(paragraphs), "utf-8")
    overview = mdsgui.overview(folder)
    taken = seconds(overview.all_disagreements)
    listed = [{version.quote.original for version in each.versions} for each in overview.disagreements]
    found = sum(any(set(pair) <= each for each in listed) for pair in _PLANTED)
    print(f"\n{found} of 10 planted conflicts are listed, among {len(listed)}, in {taken:.1f} s.")


def run(corpora):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        header = ["Topics", "Adjusted Rand index, mean", "Worst", "Folders on one thing left whole"]
        table("Themes", header, [themes(corpora, scratch, split) for split in ("train", "dev")])
        planted(corpora, scratch / "planted")
        for count in (100, 10_000):
            analysis = AnalysedCollection(
                read_collection([inputs.articles(corpora, scratch / str(count), count)])
            )
            taken = seconds(partial(Overview, analysis, Scope()))
            print(f"Themes and timeline of {count:,} articles take {taken:.1f} s, once they are read.")
        print(
            f"The process took {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB at most."
        )
