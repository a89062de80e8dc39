"""The questions that an FAQ or a transcript asks, and what replies to each."""

from collections.abc import Iterator, Sequence

from mdsgui.documents.document import Document, Span

_MOST_SENTENCES = 3  # the most in a reply, and in what the asker adds before the reply comes


def replies(document: Document, sentences: Sequence[Span]) -> Iterator[tuple[int, range]]:
    """Questions and replies, as sentence numbers.

    A reply is the next turn, or what follows in a paragraph.
    """
    text = document.text
    speakers = document.outline.speakers
    is_transcript = document.is_transcript

    def opens_paragraph(number: int) -> bool:
        return "\n" in text[sentences[number - 1].end : sentences[number].start]

    def asks(number: int) -> bool:
        return text[sentences[number].end - 1] in "?？؟"

    for question in filter(asks, range(len(sentences) - 1)):
        following = range(question + 1, min(len(sentences), question + 1 + _MOST_SENTENCES))
        asker = speakers.at(sentences[question].start)
        others = (
            each for each in following if not is_transcript or speakers.at(sentences[each].start) != asker
        )
        first = next(others, None)
        sections = document.outline.sections
        if (
            first is None
            or asks(first)
            or sections.at(sentences[first].start) != sections.at(sentences[question].start)
        ):
            continue
        later = range(first + 1, min(len(sentences), first + _MOST_SENTENCES))
        end = next((each for each in later if opens_paragraph(each) or asks(each)), later.stop)
        yield question, range(first, end)
