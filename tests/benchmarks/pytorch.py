"""The peer for questions: the same models on PyTorch, given the very texts that mdsgui gave its own."""

import json
import os
import subprocess
import time
from contextlib import ExitStack, contextmanager
from unittest import mock

from mdsgui.models import catalogue, encoders, readers

HOW_TO_COMPARE = "To compare with PyTorch, set MDSGUI_PEER_PYTHON to a Python that has sentence-transformers."
# PyTorch has an environment of its own, since spaCy would import it and slow mdsgui down.
PYTHON = os.environ.get("MDSGUI_PEER_PYTHON")

_PEER = """
import json, sys, time, torch, transformers as hf
from sentence_transformers import SentenceTransformer
(embedder, *names), calls = json.load(sys.stdin)
embedder = SentenceTransformer(embedder, device="cpu")
kinds = hf.AutoModelForSequenceClassification, hf.AutoModelForQuestionAnswering, hf.AutoModelForSeq2SeqLM
tokenizers = list(map(hf.AutoTokenizer.from_pretrained, names))
models = [kind.from_pretrained(name) for name, kind in zip(names, kinds)]
@torch.inference_mode()
def run(number, question, texts):
    if number == 3:
        return embedder.encode(texts)
    tokenizer, model = tokenizers[number], models[number]
    texts = sorted(texts, key=len)
    for batch in (texts[start : start + 4] for start in range(0, len(texts), 4)):
        if number < 2:
            model(**tokenizer([question] * len(batch), batch, padding=True, return_tensors="pt"))
        else:
            asked = [f'{text} Does this answer the question "{question}"?' for text in batch]
            first = torch.zeros(len(batch), 1, dtype=torch.long)
            model(**tokenizer(asked, padding=True, return_tensors="pt"), decoder_input_ids=first)
[run(number, "Who?", ["Nobody."]) for number in range(4)]
start = time.perf_counter()
[run(*call) for call in calls]
print(time.perf_counter() - start)
"""
_MODELS = catalogue.EMBEDDER, catalogue.RERANKER, catalogue.READER, catalogue.JUDGE
# Each method, with how the peer is to read one of its passages.
_METHODS = [
    (encoders.PairClassifier, "rerank", str),
    (readers.Reader, "spans", lambda each: ". ".join(filter(None, each))),
    (readers.Judge, "log_odds", lambda each: f"{each.context}. {each.text}"),
]


@contextmanager
def recording():
    """Gives a list that afterwards holds each call to a model: its number, the question and the texts."""
    calls = []
    with ExitStack() as patches:

        def spy(kind, name):
            patch = mock.patch.object(kind, name, autospec=True, side_effect=getattr(kind, name))
            return patches.enter_context(patch)

        spies = [(spy(kind, name), as_text) for kind, name, as_text in _METHODS]
        embedding = spy(encoders.Embedder, "embed_in_batches")
        yield calls
    for number, (each, as_text) in enumerate(spies):
        calls += [(number, call.args[1], list(map(as_text, call.args[2]))) for call in each.call_args_list]
    calls += [(len(spies), "", list(call.args[1])) for call in embedding.call_args_list]


def replayed(calls):
    """The seconds that PyTorch takes over the calls alone, and as a whole process."""
    work = json.dumps([[each.repository for each in _MODELS], calls])
    start = time.perf_counter()
    alone = float(subprocess.check_output([PYTHON, "-c", _PEER], input=work, text=True))
    return alone, time.perf_counter() - start
