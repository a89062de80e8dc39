"""Whole sentences that can be quoted alone."""

from mdsgui.corpus.antecedents import Antecedents
from mdsgui.corpus.index import Index
from mdsgui.features.candidates import fragments
from mdsgui.summary.quote import Quote
from mdsgui.trimming.variant import Variant

_WORDS = range(6, 61)


class Quoter:
    def __init__(self, index: Index) -> None:
        self.index = index
        self._antecedents = Antecedents(index)
        words = index.sentences.words
        self.is_usable = (
            ~fragments(index) & index.is_counted & (words >= _WORDS.start) & (words < _WORDS.stop)
        )

    def stands_alone(self, sentence: int) -> bool:
        return not self._antecedents.needs(sentence, self.index.sentences.texts[sentence])

    def quote(self, sentence: int) -> Quote:
        index = self.index
        text = index.sentences.texts[sentence]
        return Quote(
            candidate=sentence,
            sentence=sentence,
            wording=text,
            lead_in=index.lead_in(sentence),
            original=text,
            cuts=(),
            trims=0,
            document=index.document_at(sentence),
            start=index.spans[sentence].start,
            end=index.spans[sentence].end,
            score=0.0,
            features={},
            variant=Variant(text, (), 0, ""),
            is_trimmable=False,
        )
