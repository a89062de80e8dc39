"""Work on topics, on every core. In training, each topic stays in the process that prepared it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from mdsgui.documents.document import Skipped
from mdsgui.models.encoders import MeaningUnavailable, encoders_are_installed, load_encoders
from mdsgui.models.parser_model import ParserUnavailable, ensure_parser_model
from mdsgui.models.readers import load_readers, readers_are_installed
from mdsgui.summary.settings import Settings
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress
from mdsgui.support.workers import Failure, Workers, attempt, worker_count, worker_name
from mdsgui.training.corpus import Corpus, Topic, no_topics
from mdsgui.training.topics import PreparedTopic
from mdsgui.trimming.variant import Trim

Result = TypeVar("Result")
_WORTH_WORKERS = 16  # topics; fewer are summarized once before the processes would have started
_hosted: list[PreparedTopic] = []  # filled in a worker


@dataclass(frozen=True, eq=False)
class HostedTopic:
    """Stands for a prepared topic in a worker, where it takes no time from the window."""

    workers: Workers
    host: str
    place: int
    topic: Topic
    notices: list[str]


TrainingTopic = PreparedTopic | HostedTopic


def map_topics(
    function: Callable[..., Result], corpus: Corpus, settings: Settings, progress: Progress, label: str
) -> tuple[list[Result], list[Skipped]]:
    """`function(topic, settings, progress)` for each. Topics that fail join those left out."""
    _fetch_models(corpus, settings, progress)
    work = partial(function, settings=settings)
    results: list[Result | Failure] = []
    if len(corpus.topics) >= _WORTH_WORKERS and worker_count() > 1:
        with closing(Workers(len(corpus.topics))) as workers:
            results = _in_workers(workers, work, corpus.topics, progress, label)
    else:
        for topic in corpus.topics:
            progress.report(label, len(results), len(corpus.topics))
            results.append(attempt(partial(work, progress=progress.muted()), topic))
    progress.check()
    return _usable(corpus, results)


@contextmanager
def prepared_for_training(
    corpus: Corpus, settings: Settings, progress: Progress
) -> Iterator[tuple[Sequence[TrainingTopic], list[Skipped]]]:
    """Yields the prepared topics and those left out. The workers that hold them last for the block."""
    label = "Preparing topics"
    if worker_count() == 1:
        yield map_topics(PreparedTopic, corpus, settings, progress, label)
        return
    _fetch_models(corpus, settings, progress)
    with closing(Workers(len(corpus.topics))) as workers:
        replies = _in_workers(workers, partial(_host, settings=settings), corpus.topics, progress, label)
        results: list[HostedTopic | Failure] = []
        for topic, reply in zip(corpus.topics, replies, strict=True):
            if isinstance(reply, Failure):
                results.append(reply)
                continue
            host, place, notices = reply
            lost = Failure("another topic crashed the process that held it")
            results.append(
                HostedTopic(workers, host, place, topic, notices) if host in workers.names else lost
            )
        yield _usable(corpus, results)


def for_each(
    function: Callable[[PreparedTopic], Result], topics: Sequence[TrainingTopic], progress: Progress
) -> list[Result]:
    """Applies a picklable function to each topic, in the process that holds it."""
    results: dict[TrainingTopic, Result] = {}
    by_host = defaultdict[str, list[HostedTopic]](list)
    for topic in topics:
        if isinstance(topic, HostedTopic):
            by_host[topic.host].append(topic)
            workers = topic.workers
        else:
            progress.check()
            results[topic] = function(topic)
    if by_host:
        places = {host: [topic.place for topic in guests] for host, guests in by_host.items()}
        replies = workers.ask(partial(_apply, function), places, progress)
        for guests, reply in zip(by_host.values(), replies, strict=True):
            if isinstance(reply, Failure):
                raise MdsguiError(f"Training failed on a topic: {reply.reason}")
            results.update(zip(guests, reply, strict=True))
    return [results[topic] for topic in topics]


def _host(topic: Topic, settings: Settings) -> tuple[str, int, list[str]]:
    _hosted.append(PreparedTopic(topic, settings))
    return worker_name(), len(_hosted) - 1, _hosted[-1].notices


def _apply(function: Callable[[PreparedTopic], Result], places: Sequence[int]) -> list[Result]:
    return [function(_hosted[place]) for place in places]


def _in_workers(
    workers: Workers,
    function: Callable[[Topic], Result],
    topics: Sequence[Topic],
    progress: Progress,
    label: str,
) -> list[Result | Failure]:
    """Neighbours often share their documents. Taken apart in time, the second finds its vectors cached."""
    stretch = math.ceil(len(topics) / worker_count())
    order = sorted(range(len(topics)), key=lambda number: number % stretch)
    results = dict(
        zip(order, workers.map(function, [topics[each] for each in order], progress, label), strict=True)
    )
    return [results[number] for number in range(len(topics))]


def _fetch_models(corpus: Corpus, settings: Settings, progress: Progress) -> None:
    """Fetches the models before the workers start, once and with progress. Each summary reports a failure."""
    if any(topic.query for topic in corpus.topics) and not (
        encoders_are_installed() and readers_are_installed()
    ):
        with suppress(MeaningUnavailable):
            load_encoders(progress)
            load_readers(progress)
    if settings.method.trim is not Trim.NONE:
        with suppress(ParserUnavailable):
            ensure_parser_model(progress)


def _usable(corpus: Corpus, results: Sequence[Result | Failure]) -> tuple[list[Result], list[Skipped]]:
    pairs = zip(corpus.topics, results, strict=True)
    failed = (Skipped(topic.name, result.reason) for topic, result in pairs if isinstance(result, Failure))
    left_out = [*corpus.left_out, *failed]
    if not (usable := [result for result in results if not isinstance(result, Failure)]):
        raise no_topics("the corpus", left_out)
    return usable, left_out
