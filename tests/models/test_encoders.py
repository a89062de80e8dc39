import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mdsgui.models import encoders
from mdsgui.models.encoders import MeaningUnavailable, load_embedder, load_encoders, load_reranker
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import Progress

QUESTION = "How many people live in Berlin?"
ANSWER = "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers."
ASIDE = "Berlin is well known for its museums."


def varied_texts(count):
    chance = random.Random(0)
    return [" ".join(chance.choices(ANSWER.split(), k=chance.randint(1, 12))) for _ in range(count)]


def test_the_reranker_gives_its_published_scores():
    scores = load_reranker().rerank(QUESTION, [ANSWER, ASIDE])
    assert scores.dtype == np.float32
    assert scores == pytest.approx([8.6, -4.3], abs=0.2)


def test_vectors_are_unit_rows_that_put_a_paraphrase_closest():
    vectors = load_embedder().embed(
        ["The firm is being sued.", "A lawsuit was filed against the company.", ASIDE]
    )
    assert (vectors.shape, vectors.dtype) == ((3, 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-3)
    assert vectors[0] @ vectors[1] > 0.6 > 0.2 > vectors[0] @ vectors[2]


def test_no_result_depends_on_its_batch(monkeypatch):
    monkeypatch.setattr("mdsgui.models.transformer._WINDOW", 70)
    texts = varied_texts(100)
    assert np.array_equal(load_embedder().embed(texts), [load_embedder().embed([text])[0] for text in texts])
    alone = [load_reranker().rerank(QUESTION, [text])[0] for text in texts]
    assert np.array_equal(load_reranker().rerank(QUESTION, texts), alone)


def test_a_text_is_cut_at_128_tokens():
    texts = [" ".join(["word"] * count + [last]) for count in (125, 126) for last in ("cat", "dog")]
    vectors = load_embedder().embed(texts)
    assert not np.array_equal(vectors[0], vectors[1])
    assert np.array_equal(vectors[2], vectors[3])


def test_a_long_question_leaves_room_for_the_passage():
    scores = load_reranker().rerank(f"{QUESTION} " * 200, [ANSWER, ASIDE])
    assert scores[0] > scores[1]


def test_odd_input_is_plain_text():
    assert load_embedder().embed([]).shape == (0, 384)
    assert load_reranker().rerank(QUESTION, []).shape == (0,)
    odd = ["", " ", "\0", "caf\udce9"]
    assert np.isfinite(load_embedder().embed(odd)).all()
    assert all(np.isfinite(load_reranker().rerank(question, odd)).all() for question in odd)
    marked = ["a [SEP] b", "a [ sep ] b"]
    assert np.array_equal(*load_embedder().embed(marked))
    assert np.array_equal(*load_reranker().rerank(QUESTION, marked))


def test_work_can_be_cancelled():
    progress = Progress(lambda *_: progress.cancel.set())
    with pytest.raises(Cancelled):
        load_embedder().embed(varied_texts(100), progress)


def test_threads_share_one_load(monkeypatch):
    monkeypatch.setattr(encoders, "_loaded", {})
    assert encoders.encoders_are_installed()
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(load_embedder, [Progress(), Progress()])
    assert first is second


def test_without_the_models_it_names_the_cause_and_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr(encoders, "_loaded", {})
    monkeypatch.setenv("MDSGUI_DATA", str(tmp_path))
    monkeypatch.setenv("MDSGUI_OFFLINE", "1")
    assert not encoders.encoders_are_installed()
    with pytest.raises(MeaningUnavailable, match=r"MDSGUI_OFFLINE.*mdsgui models FOLDER"):
        load_encoders()
