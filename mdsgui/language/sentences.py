"""Documents to sentences."""

import sentencex

from mdsgui.documents.document import PROSE, Document, Span


def split_sentences(document: Document) -> list[Span]:
    spans = []
    for block in document.blocks:
        if block.kind not in PROSE:
            spans.append(block)
            continue
        start = block.start
        for piece in sentencex.segment(document.language, document.text[block.start : block.end]):
            if piece.strip():
                start = document.text.index(piece.strip(), start)
                spans.append(Span(start, start + len(piece.strip()), block.kind))
                start = spans[-1].end
    return spans
