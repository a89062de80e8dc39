"""The systems that mdsgui is measured against."""

import re
from collections import Counter
from itertools import pairwise

import highspy
import numpy as np
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.luhn import LuhnSummarizer
from sumy.summarizers.sum_basic import SumBasicSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from mdsgui.language.words import STOP_WORDS, terms_of

SUMY = {
    "LexRank": LexRankSummarizer,
    "TextRank": TextRankSummarizer,
    "SumBasic": SumBasicSummarizer,
    "Luhn": LuhnSummarizer,
}


class Tokenizer:
    """sumy's English tokenizer, with an untrained Punkt because the trained one is a separate download."""

    language = "english"
    _sentences, _words = PunktSentenceTokenizer(), NLTKWordTokenizer()

    def to_sentences(self, paragraph):
        return self._sentences.tokenize(paragraph)

    def to_words(self, sentence):
        return tuple(
            word
            for word in self._words.tokenize(sentence)
            if re.fullmatch(r"[^\W\d_](?:[^\W\d_]|['-])*", word)
        )


def _ranked(name, document):
    summarizer, ranked = SUMY[name](Stemmer("english")), []
    summarizer.stop_words = get_stop_words("english")
    summarizer(document, lambda best_first: ranked.extend(best_first) or [])
    return [str(entry.sentence) for entry in ranked]


def _joined(ranked, words):
    """All of them, for the scorer to cut at the limit; or with `words`, only whole ones that fit."""
    taken = []
    for text in ranked:
        if words is None or len(text.split()) <= words:
            taken.append(text)
            words = words and words - len(text.split())
    return " ".join(taken)


def sumy_on_sentences(name, index, words=None):
    sentences = [Sentence(text, Tokenizer()) for text in index.sentences.texts]
    return _joined(_ranked(name, ObjectDocumentModel([Paragraph(sentences)])), words)


def sumy_on_folder(name, folder):
    text = "\n\n".join(path.read_text("utf-8") for path in sorted(folder.iterdir()))
    return _ranked(name, PlaintextParser.from_string(text, Tokenizer()).document)


def lead(index, words=None):
    """Sentences of six or more words from each document in turn."""
    turns, seen = [], Counter()
    for sentence in np.flatnonzero(index.sentences.words >= 6):
        seen[index.document_of[sentence]] += 1
        turns.append((seen[index.document_of[sentence]], sentence))
    return _joined((index.sentences.texts[sentence] for _, sentence in sorted(turns)), words)


def solve_binary(gains, rows):
    """Maximise gains · x over 0/1 vectors, where each row is (lowest, highest, columns, coefficients)."""
    solver = highspy.Highs()
    for option, value in {"output_flag": False, "mip_rel_gap": 0.0, "time_limit": 20.0, "threads": 1}.items():
        solver.setOptionValue(option, value)
    columns = np.arange(len(gains), dtype=np.int32)
    solver.addVars(len(gains), np.zeros(len(gains)), np.ones(len(gains)))
    solver.changeColsCost(len(gains), columns, -np.array(gains, float))
    solver.changeColsIntegrality(len(gains), columns, np.ones(len(gains), np.uint8))
    for lowest, highest, used, coefficients in rows:
        solver.addRow(lowest, highest, len(used), np.array(used, np.int32), np.array(coefficients, float))
    solver.run()
    return np.array(solver.getSolution().col_value) > 0.5


def bigram_program(index, words):
    """Cover the most bigrams, each worth the documents that hold it (in a single document, the sentences)."""
    texts, holders = index.sentences.texts, {}
    for sentence, text in enumerate(texts):
        for bigram in dict.fromkeys(pairwise(terms_of(text))):
            if not set(bigram) <= STOP_WORDS and index.sentences.words[sentence] >= 5:
                holders.setdefault(bigram, []).append(sentence)
    several = len(index.documents) > 1
    worth = {
        bigram: len(set(index.document_of[held])) if several else len(held)
        for bigram, held in holders.items()
    }
    # Rare bigrams are dropped, as is usual, unless too few would be left to fill the summary.
    least = next(
        least for least in (3, 2, 1) if least == 1 or sum(w >= least for w in worth.values()) >= words / 3
    )
    kept = [bigram for bigram in holders if worth[bigram] >= least]
    rows = [(0, words, range(len(texts)), index.sentences.words)]
    rows += [
        (0, highspy.kHighsInf, [*holders[bigram], len(texts) + place], [1] * len(holders[bigram]) + [-1])
        for place, bigram in enumerate(kept)
    ]
    gains = [*(1e-3 * index.sentences.words), *(worth[bigram] for bigram in kept)]
    return " ".join(text for text, taken in zip(texts, solve_binary(gains, rows), strict=False) if taken)
