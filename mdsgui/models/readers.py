"""The two larger models that read a passage for a question. Neither can write a word."""

import math
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from mdsgui.models.catalogue import JUDGE, READER
from mdsgui.models.encoders import is_loaded, load_once
from mdsgui.models.installing import store
from mdsgui.models.installing.bert_conversion import CLASSIFIER
from mdsgui.models.installing.t5_conversion import YES
from mdsgui.models.transformer import load_tokenizer
from mdsgui.support.encoding import encodable
from mdsgui.support.progress import SILENT, Progress
from mdsgui.support.workers import worker_count

_LABEL = "Reading the best passages"
_MOST_TOKENS = 128  # the limit for each of the question, the sentence and what stands before it
_LONGEST_ANSWER = 40  # tokens
_OPENS, _CLOSES = 0, 2  # RoBERTa's marks around a text
_T5_END = 1
_REMEMBERED = 4096  # passages; after a change of scope, most of a question's best are the same
_SUREST = -1e-7  # a log probability; float32 rounds anything nearer to 0

Result = TypeVar("Result")


class Passage(NamedTuple):
    context: str  # its title and headings
    before: str  # the sentence before it
    text: str


class AnswerSpan(NamedTuple):
    """The words of a passage's `text` that are likeliest to be the answer."""

    start: int
    end: int
    logit: float
    over_none: float  # `logit` less the logit for there being no answer


class Reader:
    """An extractive reader, which points at words."""

    def __init__(self, folder: Path) -> None:
        import ctranslate2

        self._tokenizer = _Tokenizer(folder)
        self._encoder = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=worker_count(), intra_threads=1
        )
        with np.load(folder / CLASSIFIER) as classifier:
            self._weight = classifier["weight"]
            self._bias = classifier["bias"]
        self._remembered = lru_cache(_REMEMBERED)(self._span)

    def spans(
        self, question: str, passages: Sequence[Passage], progress: Progress = SILENT
    ) -> list[AnswerSpan]:
        return _on_every_core(partial(self._remembered, question), passages, progress)

    def _span(self, question: str, passage: Passage) -> AnswerSpan:
        opening = [_OPENS, *self._tokenizer.ids(question), _CLOSES, _CLOSES]
        lead = _joined(passage.context, passage.before)
        gap = " " if lead else ""
        own = self._tokenizer.ids(gap + passage.text)
        ids = [*opening, *self._tokenizer.ids(lead), *own, _CLOSES]
        output = self._encoder.forward_batch([ids], token_type_ids=[[0] * len(ids)])
        logits = np.asarray(output.last_hidden_state)[0] @ self._weight.T + self._bias
        starts, ends = logits[-1 - len(own) : -1].T
        lengths = np.subtract.outer(np.arange(len(own)), np.arange(len(own))).T
        scores = np.where((lengths >= 0) & (lengths < _LONGEST_ANSWER), np.add.outer(starts, ends), -np.inf)
        first, last = divmod(int(scores.argmax()), len(own))
        start, end = (
            self._tokenizer.characters(gap + passage.text, own[:count]) for count in (first, last + 1)
        )
        words = _whole_words(passage.text, max(0, start - len(gap)), end - len(gap))
        return AnswerSpan(*words, float(scores.max()), float(scores.max() - logits[0].sum()))


class Judge:
    """Flan-T5, of whose words only "yes" and "no" are left."""

    def __init__(self, folder: Path) -> None:
        import ctranslate2

        self._tokenizer = _Tokenizer(folder)
        self._translator = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=worker_count(), intra_threads=1
        )
        self._remembered = lru_cache(_REMEMBERED)(self._log_odds)

    def log_odds(self, question: str, passages: Sequence[Passage], progress: Progress = SILENT) -> np.ndarray:
        """For each passage, the log-odds of "yes" to whether it answers the question."""
        return np.array(_on_every_core(partial(self._remembered, question), passages, progress))

    def _log_odds(self, question: str, passage: Passage) -> float:
        asking = self._tokenizer.ids(f'Does this answer the question "{question}"?')
        ids = [*self._tokenizer.ids(_joined(passage.context, passage.text)), *asking, _T5_END]
        [scored] = self._translator.score_batch([list(map(str, ids))], [[YES]])
        log_yes: float = min(scored.log_probs[0], _SUREST)
        return log_yes - math.log(-math.expm1(log_yes))


class _Tokenizer:
    def __init__(self, folder: Path) -> None:
        self._compiled = load_tokenizer(folder, _MOST_TOKENS)

    def ids(self, text: str) -> list[int]:
        return list(
            self._compiled.encode(encodable(text), add_special_tokens=False, encode_special_tokens=True).ids
        )

    def characters(self, text: str, ids: Sequence[int]) -> int:
        """How many of its characters these first tokens cover. A RoBERTa token has a letter for each byte."""
        size = sum(len(self._compiled.id_to_token(each) or "") for each in ids)
        return len(text.encode(errors="replace")[:size].decode(errors="ignore"))


def _joined(context: str, text: str) -> str:
    return ". ".join(filter(None, [context, text]))


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    start += text[start : start + 1].isspace()
    while 0 < start < len(text) and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    if text[end - 1 : end].isupper() and re.match(r"[-+](?!\w)", text[end:]):  # a grade such as "AA-"
        end += 1
    return (start, end) if any(map(str.isalnum, text[start:end])) else (start, start)


def _on_every_core(
    read: Callable[[Passage], Result], passages: Sequence[Passage], progress: Progress
) -> list[Result]:
    """Read each passage by itself, since padding would make a result depend on its batch."""
    results: list[Result] = []
    threads = ThreadPoolExecutor(worker_count(), thread_name_prefix="reader")
    try:
        for result in threads.map(read, passages):
            results.append(result)
            progress.report(_LABEL, len(results), len(passages))
    finally:
        threads.shutdown(cancel_futures=True)
    return results


def load_readers(progress: Progress = SILENT) -> tuple[Reader, Judge]:
    return load_once(READER, Reader, progress), load_once(JUDGE, Judge, progress)


def readers_are_loaded() -> bool:
    return is_loaded(READER) and is_loaded(JUDGE)


def readers_are_installed() -> bool:
    return all(store.find(model) for model in (READER, JUDGE))
