"""Each subcommand: its options, and the one call that it makes."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from mdsgui.cli import console
from mdsgui.features.mode import Mode
from mdsgui.summary.options import DEFAULT_CELL_WORDS, DEFAULT_MODEL, DEFAULT_WORDS, Format, GridFormat, Order
from mdsgui.support.errors import MdsguiError
from mdsgui.support.grouping import Grouping
from mdsgui.trimming.variant import Trim

app = typer.Typer(
    help="Cited, explained summaries of your documents. `mdsgui [PATH...]` opens the window.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Report(StrEnum):
    TEXT = "text"
    JSON = "json"


class Metric(StrEnum):
    ROUGE_2 = "rouge-2"
    ROUGE_SU4 = "rouge-su4"


CorpusArgument = Annotated[Path, Argument(help="A folder of topics, each with docs/ and references/.")]
ModelOption = Annotated[str, Option(metavar="NAME|FILE", help="A built-in or saved model, or a model file.")]
ModeOption = Annotated[Mode, Option(help="A* with jumps, or the Multi-Document Trimmer.")]
TrimOption = Annotated[
    Trim, Option(help="How far sentences may be shortened; full can change their meaning.")
]
Paths = Annotated[list[str], Argument(metavar="PATH...", help="Folders and files.")]
Words = Annotated[int, Option(help="The most words.")]
MinWords = Annotated[
    int | None, Option(help="The fewest words; by default none with a query, else 80% of the most.")
]
_FORMAT_HELP = "By default that of --output's extension, or text."
FormatOption = Annotated[Format | None, Option(help=_FORMAT_HELP)]
Candidates = Annotated[bool, Option("--candidates", help="List every candidate (json and csv).")]
Output = Annotated[Path | None, Option(help="Write to this file.")]
OrderOption = Annotated[Order, Option(help="The order of the sentences.")]
CutLast = Annotated[bool, Option("--cut-last", help="MDT: cut the last sentence at the limit.")]
ObjectTypeOption = Annotated[str | None, Option(metavar="NAME|FILE", help="A saved object type.")]
TextColumn = Annotated[str | None, Option(help="The column of a table that holds the text.")]
AsText = Annotated[bool, Option("--as-text", help="Read files of no known type as plain text, if they are.")]
Since = Annotated[
    str | None, Option(metavar="DATE", help="Only documents from 2019-02-04, 2019-02 or 2019 on.")
]
Until = Annotated[str | None, Option(metavar="DATE", help="Only documents up to this day, month or year.")]
Undated = Annotated[bool, Option("--undated", help="With a date range, use the undated documents too.")]
KnownPaths = Annotated[
    list[str] | None, Option(metavar="PATH", help="Documents already read: say only what they do not.")
]
Threshold = Annotated[
    float | None, Option(metavar="R", help="The repetition allowed, from 0 to 1 (A* only).")
]
LanguageOption = Annotated[
    str, Option(metavar="CODE|all", help="Only documents in this language, such as es.")
]
TopicWords = Annotated[int | None, Option(min=1, help="The word limit; by default the references' median.")]
ReportOption = Annotated[Report, Option("--format")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("mdsgui", version("mdsgui"))
        raise typer.Exit


def _typed_options(context: typer.Context) -> dict[str, Any]:
    """The options that were typed, except the output's. A project refuses any, so defaults stay out."""
    return {
        name: value
        for name, value in context.params.items()
        if getattr(context.get_parameter_source(name), "name", "") == "COMMANDLINE"
        and name not in ("format", "output", "candidates")
    }


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


@app.command("open")
def open_window(paths: Annotated[list[Path] | None, Argument(metavar="[PATH]...")] = None) -> None:
    """Open the window, on these folders, files or this project."""
    if missing := [path for path in paths or () if not path.exists()]:
        raise MdsguiError(f"“{missing[0]}” is no folder, file or command. See mdsgui --help.")
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):  # Qt would abort
        raise MdsguiError("There is no display for the window. “mdsgui summarize PATH” needs none.")
    from mdsgui.gui.app import run

    raise typer.Exit(run(paths or []))


@app.command()
def summarize(
    context: typer.Context,
    paths: Paths,
    query: Annotated[str, Option(help="A question or keywords.")] = "",
    words: Words = DEFAULT_WORDS,
    min_words: MinWords = None,
    mode: ModeOption = Mode.ASTAR,
    trim: TrimOption = Trim.SAFE,
    model: ModelOption = DEFAULT_MODEL,
    format: FormatOption = None,
    candidates: Candidates = False,
    output: Output = None,
    order: OrderOption = Order.STORY,
    cut_last: CutLast = False,
    object_type: ObjectTypeOption = None,
    text_column: TextColumn = None,
    as_text: AsText = False,
    since: Since = None,
    until: Until = None,
    undated: Undated = False,
    known: KnownPaths = None,
    threshold: Threshold = None,
    language: LanguageOption = "",
) -> None:
    """Summarize folders and files."""
    from mdsgui.briefs import api
    from mdsgui.cli.delivery import Delivery
    from mdsgui.search.astar import expect_one_search

    delivery = Delivery(format, output, candidates, [*paths, *(known or ())], [model, object_type])
    expect_one_search()
    delivery.deliver(api.summarize(progress=console.progress(), **_typed_options(context)))


@app.command()
def brief(
    context: typer.Context,
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Folders and files, or one project.")],
    queries: Annotated[
        list[str] | None, Option("--query", help="One section's question; give it once for each.")
    ] = None,
    questions: Annotated[str | None, Option(metavar="FILE", help="A saved set of questions.")] = None,
    title: Annotated[str, Option(help="The title of the brief.")] = "",
    choose_again: Annotated[
        bool, Option("--choose-again", help="For a project: replace its stored quotes, unless locked.")
    ] = False,
    words: Words = DEFAULT_WORDS,
    min_words: MinWords = None,
    mode: ModeOption = Mode.ASTAR,
    trim: TrimOption = Trim.SAFE,
    model: ModelOption = DEFAULT_MODEL,
    format: FormatOption = None,
    candidates: Candidates = False,
    output: Output = None,
    order: OrderOption = Order.STORY,
    cut_last: CutLast = False,
    object_type: ObjectTypeOption = None,
    text_column: TextColumn = None,
    as_text: AsText = False,
    since: Since = None,
    until: Until = None,
    undated: Undated = False,
    known: KnownPaths = None,
    threshold: Threshold = None,
    language: LanguageOption = "",
) -> None:
    """Answer several questions in one brief, or export a saved project's. --words is each section's."""
    from mdsgui.cli.delivery import Delivery
    from mdsgui.project import api

    delivery = Delivery(format, output, candidates, [*paths, *(known or ())], [model, object_type, questions])
    delivery.deliver(
        api.brief(progress=console.progress(), with_candidates=candidates, **_typed_options(context))
    )


@app.command()
def grid(
    context: typer.Context,
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Folders and files, or one project.")],
    queries: Annotated[
        list[str] | None, Option("--query", help="One column's question; give it once for each.")
    ] = None,
    questions: Annotated[
        str | None, Option(metavar="FILE", help="A saved set of questions, or a text file with one a line.")
    ] = None,
    by: Annotated[Grouping, Option(help="What has a row.")] = Grouping.DOCUMENT,
    words: Annotated[int, Option(help="The most words in a cell.")] = DEFAULT_CELL_WORDS,
    mode: ModeOption = Mode.ASTAR,
    trim: TrimOption = Trim.SAFE,
    model: ModelOption = DEFAULT_MODEL,
    format: Annotated[GridFormat | None, Option(help=_FORMAT_HELP)] = None,
    output: Output = None,
    text_column: TextColumn = None,
    as_text: AsText = False,
    since: Since = None,
    until: Until = None,
    undated: Undated = False,
    known: Annotated[
        list[str] | None, Option(metavar="PATH", help="Documents already read, which get no row.")
    ] = None,
    language: LanguageOption = "",
) -> None:
    """Put the same questions to every document, or export a saved project's grid."""
    from mdsgui.cli.delivery import Delivery
    from mdsgui.project import api

    delivery = Delivery(format, output, False, [*paths, *(known or ())], [model, questions], GridFormat)
    delivery.deliver(api.grid(progress=console.progress(), **_typed_options(context)))


@app.command()
def changes(
    context: typer.Context,
    old: Annotated[str, Argument(help="The earlier edition.")],
    new: Annotated[str, Argument(help="The later edition, in any format.")],
    section: Annotated[str, Option(metavar="HEADING", help="Only what changed under this heading.")] = "",
    query: Annotated[str, Option(help="Only the changes that bear on this.")] = "",
    words: Annotated[int, Option(help="The most words in the summary.")] = DEFAULT_WORDS,
    mode: ModeOption = Mode.ASTAR,
    model: ModelOption = DEFAULT_MODEL,
    format: FormatOption = None,
    candidates: Candidates = False,
    output: Output = None,
) -> None:
    """List what was added, removed and reworded between two editions, after a summary of it."""
    from mdsgui.briefs import api
    from mdsgui.cli.delivery import Delivery
    from mdsgui.search.astar import expect_one_search

    delivery = Delivery(format, output, candidates, [old, new], [model])
    expect_one_search()
    delivery.deliver(api.changes(progress=console.progress(), **_typed_options(context)))


@app.command()
def overview(
    paths: Paths,
    query: Annotated[str, Option(help="Only the documents that have these words.")] = "",
    since: Since = None,
    until: Until = None,
    undated: Undated = False,
    text_column: TextColumn = None,
    as_text: AsText = False,
    format: ReportOption = Report.TEXT,
) -> None:
    """List the themes, the timeline and the disagreements of folders and files."""
    from mdsgui.briefs import api

    progress = console.progress()
    found = api.overview(
        paths,
        query=query,
        since=since,
        until=until,
        undated=undated,
        text_column=text_column,
        as_text=as_text,
        progress=progress,
    )
    found.all_disagreements(progress)
    console.tell_all(found.notices, found.collection.skipped)
    if format is Report.JSON:
        console.print_json(found.to_dict())
    else:
        print(found)


@app.command()
def train(
    corpus: CorpusArgument,
    output: Annotated[Path, Option(help="The model file to write.")],
    mode: ModeOption = Mode.ASTAR,
    metric: Metric = Metric.ROUGE_2,
    start: ModelOption = DEFAULT_MODEL,
    words: TopicWords = None,
    seed: Seed = 0,
    trim: TrimOption = Trim.SAFE,
    refit_salience: Annotated[bool, Option("--refit-salience", help="Refit the salience model too.")] = False,
) -> None:
    """Learn weights and the threshold R from example summaries."""
    from mdsgui.documents.sources.overwriting import refuse_to_overwrite
    from mdsgui.summary.models.library import load_model
    from mdsgui.summary.settings import Settings
    from mdsgui.training import trainer
    from mdsgui.training.corpus import FEWEST_TRAINING_WORDS, read_corpus

    if output.is_dir() or not output.parent.is_dir():  # now, rather than after the training
        raise MdsguiError(f"Cannot save {output}: it must name a file in a folder that exists.")
    refuse_to_overwrite(output, [corpus])
    settings = Settings.of(model=load_model(start), mode=mode, trim=trim)
    result = trainer.train(
        read_corpus(corpus, words, FEWEST_TRAINING_WORDS, console.progress()),
        settings,
        trainer.Plan(metric.value, seed, refit_salience=refit_salience),
        console.progress(),
        lambda done: console.tell(done.describe(settings.method.active_mode)),
    )
    console.tell_all(result.notices)
    result.model(output.stem).save(output)
    print(result.verdict, f"Saved {output}.")


@app.command()
def evaluate(
    corpus: CorpusArgument,
    model: ModelOption = DEFAULT_MODEL,
    mode: ModeOption = Mode.ASTAR,
    trim: TrimOption = Trim.SAFE,
    words: TopicWords = None,
    format: ReportOption = Report.TEXT,
    against: Annotated[str | None, Option(metavar="NAME|FILE", help="Compare with this model.")] = None,
    against_mode: Annotated[Mode | None, Option(help="Compare with this mode.")] = None,
    seed: Seed = 0,
) -> None:
    """Score a model on a corpus, or compare two models or modes."""
    from mdsgui.summary.models.library import load_model
    from mdsgui.summary.settings import Settings
    from mdsgui.training import evaluation
    from mdsgui.training.corpus import read_corpus

    sides = [Settings.of(model=load_model(model), mode=mode, trim=trim)]
    if against or against_mode:
        sides.append(Settings.of(model=load_model(against or model), mode=against_mode or mode, trim=trim))
    topics = read_corpus(corpus, words)
    results = [evaluation.evaluate(topics, side, console.progress()) for side in sides]
    ours, *others = results
    console.tell_all(
        dict.fromkeys(n for result in results for n in result.notices), ours.left_out, "Left out"
    )
    differences = evaluation.compare(ours, others[0], seed) if others else {}
    if format is Report.JSON:
        compared = {metric: difference._asdict() for metric, difference in differences.items()}
        console.print_json(
            ours.to_dict() | ({"against": others[0].to_dict(), "difference": compared} if others else {})
        )
        return
    for side, result in zip(sides, results, strict=True):
        rows = [*result.topics.items(), ("mean", result.mean)]
        print(f"{side.method.model.name}, {side.method.active_mode.label}")
        console.print_table(
            ["recall", *result.mean], ([name, *(s.recall for s in by.values())] for name, by in rows)
        )
        print()
    if differences:
        header = ["first less second", "mean", "95% from", "to", "p (paired t)"]
        console.print_table(header, ([metric, *difference] for metric, difference in differences.items()))


@app.command()
def rouge(
    summary: Path,
    references: Annotated[list[Path], Argument(metavar="REFERENCE...")],
    words: Annotated[int | None, Option(min=1, help="Cut the summary and references here.")] = None,
    no_stem: Annotated[bool, Option("--no-stem", help="Compare words as they are.")] = False,
    format: ReportOption = Report.TEXT,
) -> None:
    """Score a summary against reference summaries."""
    from mdsgui.training.corpus import read_text
    from mdsgui.training.rouge import Scorer, scores_to_dict

    texts = [read_text(path) for path in references]
    if empty := [path for path, text in zip(references, texts, strict=True) if not text.strip()]:
        raise MdsguiError(f"The reference {empty[0]} is empty.")
    scores = Scorer(texts, words, stem=not no_stem).score_all(read_text(summary))
    if format is Report.JSON:
        console.print_json(scores_to_dict(scores))
    else:
        console.print_table(
            ["", "recall", "precision", "f"], ([name, *score] for name, score in scores.items())
        )


@app.command()
def models(
    folder: Annotated[Path | None, Argument(help="A folder that holds any of them.")] = None,
    multilingual: Annotated[
        bool, Option("--multilingual", help="Fetch the one for other languages too (480 MB).")
    ] = False,
) -> None:
    """Fetch the pretrained models, or add them from a folder."""
    from mdsgui.models.catalogue import add_models, fetch_models

    installation = (
        add_models(folder, console.progress()) if folder else fetch_models(console.progress(), multilingual)
    )
    console.tell_all([])  # clears the line of progress
    for model, place in installation.folders.items():
        print(f"The {model.title} is in {place}.")
    installation.raise_failures()


@app.command()
def parser(folder: Annotated[Path | None, Argument(help="An unpacked en_core_web_sm.")] = None) -> None:
    """Add the English parser model from a folder, or fetch it."""
    from mdsgui.models.parser_model import add_parser_model, ensure_parser_model

    model = add_parser_model(folder) if folder else ensure_parser_model(console.progress())
    print(f"The parser model is in {model}.")


@app.command()
def rebuild(
    output: Annotated[Path, Option(help="The resources folder to write into.")],
    corpus: Annotated[Path | None, Argument(help="Topics to learn salience and the weights from.")] = None,
    dev: Annotated[Path | None, Argument(help="Other topics, which decide whether weights are kept.")] = None,
    questions: Annotated[Path | None, Option(help="The folder that holds the question sets.")] = None,
) -> None:
    """Rebuild the shipped salience and models from two corpora, or the chance of an answer from questions."""
    from mdsgui.training import answer_fit, shipped
    from mdsgui.training.corpus import read_corpus

    if bool(corpus) != bool(dev) or not (corpus or questions):
        raise MdsguiError("Give two corpora, or --questions, or both.")
    if questions:
        answer_fit.rebuild_fits(questions, output, console.progress())
    if corpus and dev:
        shipped.rebuild(read_corpus(corpus), read_corpus(dev), output, console.progress(), console.tell)


COMMANDS = {command.name or getattr(command.callback, "__name__", "") for command in app.registered_commands}
