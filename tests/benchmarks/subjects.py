"""Whose figure is quoted, with all the filings in one folder under names that say nothing."""

import random
import re
import shutil
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import mdsgui
from mdsgui.answering import fit, standing
from mdsgui.corpus.identity.naming import identified
from mdsgui.documents.collection import read_collection
from mdsgui.training.question_sets import STANDING_SET, half_of

from .answers import opened, share, summary_of
from .common import table

OF_EACH = [
    "How many employees does each company have?",
    "What was each company's net income?",
    "Where is each company headquartered?",
]


def first_is_right(summary, question):
    return any(question.is_answered_by(each.source, each.original) for each in summary.sentences[:1])


def wholes_and_parts(questions):
    """Each of its own report, with the shipped fit, and then with the signals of standing left out."""
    outcomes = defaultdict(list)
    shipped = dict(fit.shipped_fits())
    for has_standing in (True, False):
        for each in questions:
            summary = summary_of(each.path, each.text)
            for kind in (each.fields["kind"], "all"):
                outcomes[kind, has_standing].append(
                    (first_is_right(summary, each), summary.answer == "found")
                )
        for depth, own in shipped.items():
            kept = {name: value for name, value in own.coefficients.items() if name not in standing.SIGNALS}
            fit.shipped_fits()[depth] = own._replace(coefficients=kept) if has_standing else own
    rows = [
        [
            kind,
            len(found),
            share([right for right, _ in found]),
            share([right for right, _ in outcomes[kind, False]]),
            share([right for right, is_found in found if is_found]),
        ]
        for (kind, has_standing), found in sorted(outcomes.items())
        if has_standing
    ]
    table(
        "The first quote is right", ["Kind", "Questions", "mdsgui", "Without standing", "When `found`"], rows
    )


def picks(folder, names, questions):
    alone = []
    for each in questions:
        company, year, _ = each.path.stem.split("_")
        if company[:4].lower() in each.text.lower():
            is_of_year = year in each.text and len(set(re.findall(r"20\d\d", each.text))) == 1
            own = {
                name
                for file, name in names.items()
                if file.stem.startswith(company + f"_{year}" * is_of_year)
            }
            quoted = {quote.source for quote in summary_of(folder, each.text).sentences}
            alone.append(bool(quoted) and quoted <= own)
    table(
        "Questions that name a company", ["Questions", "From its report alone"], [[len(alone), share(alone)]]
    )


def of_each(folder):
    summaries = [summary_of(folder, query, 250) for query in OF_EACH]
    rows = [
        [query, len(set(map(summary.group_of, summary.sentences))), summary.caveat or "–"]
        for query, summary in zip(OF_EACH, summaries, strict=True)
    ]
    table("Each company", ["Question", "Companies quoted", "Caveat"], rows)


def cost(folders):
    rows = []
    for name, folder in folders.items():
        summary_of(folder, "Who is in charge?")  # so that the models are loaded and the vectors cached
        opened.cache_clear()
        start = time.perf_counter()
        summary_of(folder, "How large is the workforce?")
        asked = time.perf_counter()
        collection = read_collection([folder])
        read = time.perf_counter()
        identified(collection)
        rows.append([name, asked - start, f"{(time.perf_counter() - read) / (asked - start):.0%}"])
    table("Finding subjects", ["Documents", "First question, s", "Of which finding subjects"], rows)


def run(corpora):
    root = corpora.parent
    files = sorted((root / "filings").glob("*/*.pdf"))
    random.Random(0).shuffle(files)
    names = {file: f"{number}.pdf" for number, file in enumerate(files)}
    questions = half_of(root, STANDING_SET, fitting=False)
    wholes_and_parts(questions)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for file, name in names.items():
            shutil.copyfile(file, folder / name)
        picks(folder, names, questions)
        of_each(folder)
        folders = {"Eight filings": folder, "Twenty policies": root / "questions/policies/docs"}
        rows = [[name, len(mdsgui.overview(each).all_disagreements())] for name, each in folders.items()]
        table("Disputes", ["Documents", "Listed in the overview"], rows)
        cost({**folders, "397 articles": root / "questions/articles/docs"})
