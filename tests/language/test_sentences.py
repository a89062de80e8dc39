import random
from pathlib import Path

import pytest

from mdsgui.documents.document import Document, Kind, Span
from mdsgui.documents.sources import limits
from mdsgui.language.sentences import split_sentences


def split(text, language="en"):
    document = Document("a.txt", Path("a.txt"), text, (Span(0, len(text), Kind.BODY),), language=language)
    return [text[start:end] for start, end, _ in split_sentences(document)]


# A bar marks each boundary.
@pytest.mark.parametrize(
    "marked",
    [
        "Old fuels (e.g. diesel) cost 3.5% more. |Dr. Lee of the U.S. Army drew Fig. 3 for them.",
        "Roy et al. [2004] found it. |So did Roy et al. (2005) and Kim et al. in Seoul.",
        "The talks ended.|Next came the vote.|I left.",
        'The talks ended.|"Next," she said.',
        '"The talks ended."|Next came the vote.',
        "See www.example.Org, ASP.NET, Node.js and ann.Lee@example.org for report.PDF files.",
        'She left. |"It is not safe. |Stay away," the mayor said. |“Why not? |Go!” |They went.',
        "``It is over. |We lost,'' he said. |``Go home.'' |They did.",
        '"Why?" he asked. |"Stop!" Ann Lee shouted. |"Really?" |Smith opened the door.',
        'He said "it is fine. |Nobody agreed. |The vote (a close one. |It failed.',
        "The vote (it was close. Very close) failed. |(It was the third. |All failed.) |They left.",
        "Sen. Jo Kim, R-Ariz., met Lt. Col. Ray at St. Mary on Jan. 5. |Kim, of Ariz. said no. |Ray left.",
        "Kim (D-N.Y.) and Wu (R–Ill.) Tuesday met Roe, D–N.Y. Senator. |So did Ray (D-Pa.) |He left.",
        "They moved to the U.S. |The rest stayed at Acme Inc. |But not Acme Inc. Chairman J. A. Roe.",
        "It opens at 5 p.m. Monday. |It shuts at 9 p.m. |He knew.",
        "He said no. |Lee wore No. 5 and filed Docket No. FAA-2020 on p. 4. |It was Roe v. Wade.",
        "It is true.[1] |It is known.[2][3] |It was measured.12 |Others agree.",
        "Wait . . . what is it... nothing... |Then it came!!! |Yahoo! said so.",
        "i love it. |it weighs 3 oz. and lasts approx. ten hours! |great buy",
        "the battery is fine . |the screen is not ! |iPhones are better .",
        "1. The first step is easy. |He came 2. |Then he won.",
        "It cost $5. |10 people paid. |eBay did not.",
    ],
)
def test_english_boundaries(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("de", "Am 3. Oktober kam z. B. Dr. Müller. |„Es ist alt.“ |Im 19. Jahrhundert stand es schon."),
        ("fr", "M. Dupont est là. |« Bonjour ! » dit-il. |« C’est fini. » |Il part."),
        ("es", "¿Quién vino? |¡El Sr. Gómez! |Él llegó tarde."),
        ("ru", "Мост закрыт. |Об этом сказал А. С. Петров."),
        ("el", "Τι κάνεις; |Είμαι καλά."),
        ("zh", "桥关闭了。|他说：“不安全！”|大家走了。"),
        ("ja", "「危ない。」と彼は言った。|橋は閉鎖された。"),
        ("hi", "पुल बंद है। |मरम्मत जारी है।"),
        ("ar", "هل الجسر مغلق؟ |نعم إنه مغلق. |سيفتح غدا."),
    ],
)
def test_other_languages(language, marked):
    assert split(marked.replace("|", ""), language) == [part.strip() for part in marked.split("|")]


def test_a_block_that_is_not_prose_stays_whole():
    text = "Fig. 1. A pier. It cracked.\n\nIt fell. It sank."
    blocks = (Span(0, 27, Kind.CAPTION), Span(29, len(text), Kind.LIST_ITEM))
    assert split_sentences(Document("a", Path("a"), text, blocks)) == [
        blocks[0],
        Span(29, 37, Kind.LIST_ITEM),
        Span(38, 46, Kind.LIST_ITEM),
    ]


@pytest.mark.parametrize("text", ["and so on " * 900 + "end", "x" * 5000, "." * 5000, "a, " * 2000 + "b"])
def test_text_without_stops_is_cut_at_the_limit(text):
    sentences = split(text)
    assert max(map(len, sentences)) <= limits.MAX_SENTENCE_CHARACTERS
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "")


def test_no_character_is_lost_whatever_the_punctuation():
    pieces = [
        *".!?…。\"“”'()[];«»",
        *" " * 12,
        "Dr",
        "U.S",
        "ended",
        "Next",
        "é",
        "3",
        "[1]",
        "''",
        "😀",
        "I",
    ]
    chance = random.Random(6)
    for _ in range(4000):
        text = " ".join("".join(chance.choices(pieces, k=chance.randint(1, 30))).split()) or "x"
        sentences = split(text, chance.choice(["en", "en", "de", "el", "zh"]))
        assert all(sentence and sentence == sentence.strip() for sentence in sentences), text
        assert "".join(sentences).replace(" ", "") == text.replace(" ", "")
