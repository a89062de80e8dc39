import random

import numpy as np
import pytest

from mdsgui.models.readers import Passage, load_readers

QUESTION = "How much did the pier cost?"
ANSWER = "Renée’s café says that the pier cost €4.2 million in the end."
ASIDE = "Gulls nest on the pier in spring."


def passages(*texts):
    return [Passage("Harbour report", "It was a long winter.", text) for text in texts]


def test_the_reader_points_at_the_answer_whatever_letters_stand_before_it():
    answer, aside = load_readers()[0].spans(QUESTION, passages(ANSWER, ASIDE))
    assert ANSWER[answer.start : answer.end] == "€4.2 million" and answer.over_none > 0 > aside.over_none


def test_the_span_lies_in_the_sentence_and_not_in_the_one_before():
    (span,) = load_readers()[0].spans(QUESTION, [Passage("", ANSWER, ASIDE)])
    assert span.end <= len(ASIDE) and span.over_none < 0


def test_the_judge_says_yes_to_an_answer_and_no_to_an_aside():
    yes, no = load_readers()[1].log_odds(QUESTION, passages(ANSWER, ASIDE))
    assert yes > 1 and no < -1


@pytest.mark.parametrize("seed", range(3))
def test_any_text_gives_a_span_within_it_and_finite_signals(seed):
    chance = random.Random(seed)
    pieces = ["pier", "€4", "日本", "\udce9", "</s>", "<pad>", " ", "🙂", "é", ".", "million"]
    texts = ["".join(chance.choices(pieces, k=count)) + "." for count in (1, 5, 20, 400)]
    reader, judge = load_readers()
    for text, span in zip(texts, reader.spans(texts[-1], passages(*texts)), strict=True):
        assert 0 <= span.start <= span.end <= len(text) and np.isfinite(span.logit)
    assert np.isfinite(judge.log_odds(texts[-1], passages(*texts))).all()
