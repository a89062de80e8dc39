"""Running one installed BERT model on every core, so that no result depends on its batch."""

import math
from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mdsgui.models.installing.bert_conversion import TOKENIZER
from mdsgui.support.encoding import encodable
from mdsgui.support.workers import worker_count

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer, Encoding

Input = str | tuple[str, str]
Batches = Generator[tuple[list[int], np.ndarray], None, None]  # positions among the inputs, and their results

_BATCH_TOKENS = 512  # larger batches are no faster, and make a cancel wait
_WINDOW = 4096  # inputs tokenized at once: enough to fill batches of each length, in little memory


def load_tokenizer(folder: Path, max_tokens: int) -> "CompiledTokenizer":
    import tokenizers

    tokenizers.set_max_threads(worker_count())
    tokenizer = tokenizers.Tokenizer.from_file(folder / TOKENIZER)
    tokenizer.padding = None
    # Cutting the longer of a pair first leaves a passage half the room, however long the question.
    tokenizer.truncation = tokenizers.Truncation(max_tokens, strategy="longest_first")
    return tokenizer.compile()


class Transformer:
    def __init__(self, folder: Path, max_tokens: int) -> None:
        import ctranslate2

        self._workers = worker_count()
        self._tokenizer = load_tokenizer(folder, max_tokens)
        # A batch for each core is faster than all cores on one batch, and its sums keep one order.
        self._encoder = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=self._workers, intra_threads=1
        )

    def run(self, inputs: Sequence[Input], read_output: Callable[[Any], np.ndarray]) -> Batches:
        """Yield batches as they finish. Close the generator to drop those that have not begun."""

        def forward(batch: list["Encoding"]) -> np.ndarray:
            ids = [encoding.ids for encoding in batch]
            type_ids = [encoding.type_ids for encoding in batch]
            return read_output(self._encoder.forward_batch(ids, token_type_ids=type_ids))

        threads = ThreadPoolExecutor(self._workers, thread_name_prefix="transformer")
        try:
            for start in range(0, len(inputs), _WINDOW):
                window = [_encodable(each) for each in inputs[start : start + _WINDOW]]
                encodings = self._tokenizer.encode_batch(window, encode_special_tokens=True)
                batches = self._batches_of_one_length(encodings)
                results = threads.map(forward, [[encodings[row] for row in rows] for rows in batches])
                for rows, result in zip(batches, results, strict=True):
                    yield [start + row for row in rows], result
        finally:
            threads.shutdown(cancel_futures=True)

    def _batches_of_one_length(self, encodings: list["Encoding"]) -> list[list[int]]:
        """Padding would change the last bits of a result. The longest go first, so the cores end together."""
        rows_by_length = defaultdict(list)
        for row, encoding in enumerate(encodings):
            rows_by_length[len(encoding)].append(row)
        share_of_one_core = math.ceil(len(encodings) / self._workers)
        batches = []
        for length, rows in sorted(rows_by_length.items(), reverse=True):
            size = min(math.ceil(_BATCH_TOKENS / length), share_of_one_core)
            batches += [rows[start : start + size] for start in range(0, len(rows), size)]
        return batches


def _encodable(texts: Input) -> str | list[str]:
    return encodable(texts) if isinstance(texts, str) else list(map(encodable, texts))
