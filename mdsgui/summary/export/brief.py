"""What every form of brief says: quoted sentences with marked cuts, and numbered sources."""

import re
from dataclasses import dataclass

from mdsgui.documents.document import Document
from mdsgui.language.words import TOKEN
from mdsgui.summary.result import Quote, Summary

CUT_MARK = "[…]"
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def marked(quote: Quote) -> str:
    """The quote's text with a mark wherever words were cut. Trims add no word, so tokens line up."""
    removed = [
        any(cut.start <= token.start() < cut.end for cut in quote.cuts)
        for token in TOKEN.finditer(quote.original)
    ]
    gaps = {removed[:place].count(False) for place, gone in enumerate(removed) if gone}
    text, tokens = quote.text, list(TOKEN.finditer(quote.text))
    for gap in sorted(gaps, reverse=True):
        if gap < len(tokens):
            at = text.rfind(" ", 0, tokens[gap].start()) + 1
            text = f"{text[:at]}{CUT_MARK} {text[at:]}"
        elif not text.endswith("…"):
            at = len(text) - (text[-1] in ".!?" and "." not in text.rsplit(" ", 1)[-1][:-1])
            text = f"{text[:at]} {CUT_MARK}{text[at:]}"
    return text


def citation(summary: Summary, quote: Quote) -> str:
    page = f", p. {quote.page}" if quote.page else ""
    return f"[{summary.sources[quote.source]}{page}]"


def describe(document: Document) -> str:
    about = ", ".join(filter(None, [document.title, str(document.date or "")]))
    return one_line(f"{document.source} ({about})" if about else document.source)


@dataclass(frozen=True)
class Brief:
    title: str
    sentences: list[tuple[str, str]]  # each with its citation
    sources: list[str]  # the first is number 1
    note: str

    @classmethod
    def of(cls, summary: Summary) -> "Brief":
        documents = {quote.source: quote.document for quote in summary.sentences}
        sentences = [(one_line(marked(quote)), citation(summary, quote)) for quote in summary.sentences]
        read = len(summary.pool.index.documents)
        note = f"{summary.words} words quoted from {len(documents)} of {read} document{'s' * (read > 1)}."
        if any(quote.cuts for quote in summary.sentences):
            note += f" {CUT_MARK} marks words left out."
        title = one_line(summary.settings.query) if summary.pool.focus.active else "Summary"
        return cls(title, sentences, [describe(documents[source]) for source in summary.sources], note)
