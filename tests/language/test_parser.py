from concurrent.futures import ThreadPoolExecutor

import pytest

from mdsgui.language import parser
from mdsgui.language.parser import load_parser, parse
from mdsgui.models.parser_model import ParserUnavailable
from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import Progress

TEXTS = [
    f"{subject} {verb} {rest}"
    for subject in ("The mayor", "Police in Oslo", "Nobody", "Ann Reed, 45,", "They")
    for verb in ("closed", "said it saw", "will watch", "never liked")
    for rest in (
        "it.",
        "the port with a crane on Monday.",
        "boats that sank",
        "the old man the boats carried.",
    )
]


def analysis(docs):
    return [[(token.tag_, token.dep_, token.head.i) for token in doc] for doc in docs]


def test_each_text_is_one_sentence_with_its_own_offsets():
    texts = [
        "The dam burst. The town flooded. Nobody died.",
        "  Two\nlines ",
        "A broken \ud800 character.",
        "",
    ]
    docs = parse(texts)
    assert [len(doc.text) for doc in docs] == list(map(len, texts))
    assert [sum(token.dep_ == "ROOT" for token in doc) for doc in docs] == [1, 1, 1, 0]


def test_lemmas_and_entities_come_only_on_request():
    text = "Ann Reed built churches in Norway."
    (plain,), (rich,) = parse([text]), parse([text], entities=True)
    assert (plain[2].lemma_, plain.ents) == ("", ())
    assert (rich[2].lemma_, rich[5].ent_type_) == ("build", "GPE")


def test_a_parse_depends_on_neither_its_batch_nor_other_threads():
    with ThreadPoolExecutor(4) as threads:
        alone = [doc for (doc,) in threads.map(lambda text: parse([text]), TEXTS)]
    assert analysis(alone) == analysis(parse(TEXTS)) == analysis(parse(TEXTS[::-1]))[::-1]


def test_cancel_stops_between_batches():
    load_parser()
    reports = []
    progress = Progress(lambda *report: (reports.append(report), progress.cancel.set()))
    with pytest.raises(Cancelled):
        parse(TEXTS, progress)
    assert reports == [("Parsing sentences", 0, len(TEXTS))]


def test_a_thread_that_waits_for_the_parser_can_be_cancelled():
    progress = Progress()
    progress.cancel.set()
    with parser._lock, pytest.raises(Cancelled):
        load_parser(progress)


def test_a_damaged_model_is_reported_plainly(tmp_path, monkeypatch):
    monkeypatch.setattr(parser, "_pipelines", {})
    monkeypatch.setattr(parser, "ensure_parser_model", lambda progress: tmp_path)
    with pytest.raises(ParserUnavailable, match=r"damaged.*mdsgui parser FOLDER"):
        load_parser()
