"""What every form of brief says: quoted sentences with marked cuts, and numbered sources."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mdsgui.documents.document import Document, Skipped
from mdsgui.language.words import TOKEN
from mdsgui.summary.quote import Quote
from mdsgui.summary.result import Summary
from mdsgui.support.wording import counted

CUT_MARK = "[…]"
UNREAD = "Not read"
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
    text = quote.text
    tokens = list(TOKEN.finditer(quote.text))
    for gap in sorted(gaps, reverse=True):
        if gap < len(tokens):
            at = text.rfind(" ", 0, tokens[gap].start()) + 1
            text = f"{text[:at]}{CUT_MARK} {text[at:]}"
        elif not text.endswith("…"):
            last_word = text.rsplit(" ", 1)[-1]
            ends_on_stop = last_word[-1] in ".!?" and "." not in last_word[:-1]  # not the stop of "U.S."
            at = len(text) - 1 if ends_on_stop else len(text)
            text = f"{text[:at]} {CUT_MARK}{text[at:]}"
    return text


def citation(summary: Summary, quote: Quote) -> str:
    parts = [str(summary.sources[quote.source]), one_line(quote.place), "OCR" if quote.is_recognised else ""]
    return f"[{', '.join(filter(None, parts))}]"


def describe(document: Document) -> str:
    about = ", ".join(filter(None, [document.title, document.stated_date]))
    return one_line(f"{document.source} ({about})" if about else document.source)


def other_version(summary: Summary, quote: Quote) -> str:
    other = summary.other_version(quote)
    return one_line(f"Another version, {other.source}, has instead: “{other.original}”") if other else ""


class Entry(NamedTuple):
    text: str
    citation: str
    remark: str  # not a quote: the brief's own words about it


@dataclass(frozen=True)
class Brief:
    title: str
    caveat: str  # what the reader must know before the quotes
    entries: list[Entry]
    sources: list[str]  # the first is number 1
    unread: list[str]
    ending: str  # why the answer is short; the note holds it too
    note: str

    @classmethod
    def of(cls, summary: Summary) -> "Brief":
        documents = {quote.source: quote.document for quote in summary.sentences}
        return cls(
            title=one_line(summary.settings.section.query) or "Summary",
            caveat=one_line(summary.caveat),
            entries=[
                Entry(one_line(marked(quote)), citation(summary, quote), other_version(summary, quote))
                for quote in summary.sentences
            ],
            sources=[describe(documents[source]) for source in summary.sources],
            unread=_unread(summary.collection.skipped),
            ending=summary.ending,
            note=_note(summary),
        )


def _unread(skipped: Iterable[Skipped]) -> list[str]:
    """A line for each cause, so that a hundred photographs make one line."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for file in skipped:
        by_reason[file.reason].append(file.source)
    return [one_line(f"{', '.join(sources)}: {reason}") for reason, sources in by_reason.items()]


def _note(summary: Summary) -> str:
    read = counted(len(summary.documents), "document")
    note = f"{summary.words} words quoted from {len(summary.sources)} of {read}."
    if summary.ending:
        note = f"{summary.ending} {note}"
    if any(quote.cuts for quote in summary.sentences):
        note += f" {CUT_MARK} marks words left out."
    return note
