import datetime
import random
import subprocess
import sys
import time
import unicodedata
from pathlib import Path

import pytest
from documents.samples import of_kind, prose, read_one, spans, wrap

from mdsgui.documents.content import Content
from mdsgui.documents.document import Kind
from mdsgui.documents.formats.common.plain_text import read_plain_file
from mdsgui.documents.structure.assembly import assemble
from mdsgui.documents.structure.dates import find_date
from mdsgui.documents.structure.line_joining import LineJoiner
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.support.errors import MdsguiError


def read(text):
    return assemble("a.txt", Path("a.txt"), Content(split_paragraphs(text)))


def test_a_report_keeps_its_furniture_apart():
    expected = [
        (Kind.HEADING, "Why did the bridge close?"),
        (Kind.BYLINE, "By Ann van Lee, transport correspondent"),
        (Kind.DATELINE, "Published 3 May 2021, 14:05 GMT"),
        (Kind.OTHER, "EDITOR'S NOTE: This story was updated. It now has costs."),
        (Kind.HEADING, "1. Findings so far"),
        (Kind.BODY, "By Monday the piers had moved.[1]"),
        (Kind.CAPTION, "Figure 2: The north pier. Cracks are in red."),
        (Kind.BODY, "Figure 2 shows what is needed:"),
        (Kind.LIST_ITEM, "New bearings"),
        (Kind.LIST_ITEM, "Fresh concrete"),
        (Kind.TABLE, "Pier | Cost | Weeks"),
        (Kind.TABLE, "North | 120 | 6"),
        (Kind.BODY, "Work starts in June."),
        (Kind.FOOTNOTE, "[1] Measured by laser."),
        (Kind.HEADING, "References"),
        (Kind.REFERENCE, "Roy, A. (2004). Piers. Oslo: Fjord Press."),
    ]
    document = read("\n\n".join(text for _, text in expected))
    assert spans(document) == [(kind, " ".join(text.split())) for kind, text in expected]
    assert (document.title, document.date) == ("Why did the bridge close?", datetime.date(2021, 5, 3))


@pytest.mark.parametrize(
    "marks", [("-", "-", "-"), ("•", "•", "•"), ("1.", "2.", "3."), ("(a)", "(b)", "(c)")]
)
def test_list_items_are_not_glued(marks):
    items = [
        "replace the bearings of the north pier before the first frost comes",
        "paint the rails",
        "Reopen",
    ]
    lines = [
        f"{mark} {wrap([item], 48, subsequent_indent='  ')}" for mark, item in zip(marks, items, strict=True)
    ]
    document = read(
        "The council has agreed on the following steps:\n" + "\n".join(lines) + "\nWork starts soon."
    )
    assert of_kind(document, Kind.LIST_ITEM) == items
    assert of_kind(document, Kind.OTHER) == list(marks)


@pytest.mark.parametrize(
    "dateline",
    [
        "LIMA, Peru (AP) _ ",
        "BEIJING, May 3 (Xinhua) -- ",
        "WEST PALM BEACH, Fla.—",
        "SÃO PAULO/LONDON, 3 June 2020 (Reuters) - ",
        "Washington (CNN)",
        "(CNN) - ",
        "Oslo, May 3, 2020 — ",
        "ST. LOUIS – ",
        "Cold Lake, Alberta – ",
        "Monday, May 3, 2021",
        "Monday, May 3, 2021 ",
        "SARAJEVO, Bosnia and Herzegovina (AP) _ ",
        "ABOARD A SHIP IN THE NORTH SEA (AP) _ ",
    ],
)
def test_datelines(dateline):
    assert spans(read(f"{dateline}The dam held.")) == [
        (Kind.DATELINE, dateline.strip()),
        (Kind.BODY, "The dam held."),
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "In Las Vegas — Nevada's largest city — the vote was close.",
        "NASA—America's space agency—said so.",
        "Ed: I think the dam is safe.",
        "Picture: sharp, but the sound is thin.",
        "NATO-led forces left.",
        "Yesterday, Reed — Peru's envoy to the talks on trade — went home.",
        "Monday, May 3, 2021 Council business is cancelled.",
        "The World Health Organization (WHO) said so.",
        "By Friday, Smith had left.",
        "Table 3 lists the costs.",
        "Great kettle",
    ],
)
def test_sentences_that_only_resemble_furniture(sentence):
    assert spans(read(sentence)) == [(Kind.BODY, sentence)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "reviews",
    [
        ["the battery lasts for days and days", "screen is too dim", "would not buy this one again", "ok"],
        ["Long Battery Life", "The screen is dim .", "the keys stick .", "Very Light", "It was cheap !"],
        ["I love the screen.", "The battery is great", "My keys stick", "It arrived on time, well packed."],
    ],
)
def test_reviews_are_body_text_however_they_end(reviews, gap):
    assert prose(read(gap.join(reviews))) == reviews


@pytest.mark.parametrize(
    "text",
    [
        "Engineers say that the harbour bridge will stay shut until New\nYear at the very least.",
        "Officials at the Ministry of Roads and Public Works of New South\nWales shut the bridge.",
        "The city has asked for advice on its bridge from several U.S.\nengineers.",
        "THE HARBOUR BRIDGE WAS SHUT ON MONDAY AFTER INSPECTORS FOUND\nCRACKS IN TWO PIERS.",
        "i got this kettle for my new flat and it boils really fast but\n"
        "the lid is a bit stiff and the cord could do with being longer\nso four stars",
    ],
)
def test_wrapping_with_little_to_go_on(text):
    assert prose(read(text)) == [text.replace("\n", " ")]


def test_a_memo_has_a_subject_and_a_signature():
    document = read(
        "To: All staff\nFrom: Ann Lee\nDate: 25/03/2024\nSubject: Parking\n\nDear all,\n\n"
        "The car park shuts on Monday.\n\nKind regards,\nAnn Lee\nHead of Estates"
    )
    assert prose(document) == ["The car park shuts on Monday."]
    assert (document.title, document.date) == ("Parking", datetime.date(2024, 3, 25))


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("We met at noon.|Notes", "The budget was agreed.", ""),
        ("We met at noon.|Notes", "Sales rose in 2021.", ""),
        ("We met at noon.|References", "Her referees were not reached.", ""),
        ("We met at noon.|Thank you.", "The dam is not safe", ""),
        ("Hi Bob,", "Our whole site went down today", "Please send somebody to look at it soon."),
        ("", "The dam failed.", "3 May 2021|Nobody was hurt."),
    ],
)
def test_prose_where_furniture_often_stands(before, sentence, after):
    assert sentence in prose(read(f"{before}|{sentence}|{after}".replace("|", "\n\n")))


def test_two_sentences_are_no_headline():
    assert prose(read("The dam failed. We need help\n\nNobody has died so far."))[0] == "The dam failed."


@pytest.mark.parametrize(
    ("head", "foot"),
    [
        (
            "APW19990503.0240\nBC-Norway-Dam, 1st Ld-Writethru,0560\nDam Holds\nEds: ADDS quotes.\n"
            "By ANN LEE\nAssociated Press Writer\n   OSLO, Norway (AP) _ ",
            "\n   ___\n   On the Net:\n   http://example.org\n   (al/pjm)",
        ),
        (
            "BC-NORWAY-DAM-NYT\nDam Holds\n(For use by News Service clients)\nBy ANN Q. LEE\n"
            "c.1999 N.Y. Times News Service\n   OSLO _ ",
            "\n   NYT-05-03-99 1234EDT",
        ),
        ("Dam Holds\nOSLO, May 3 (Xinhua) -- ", " Enditem"),
        ("<DOC>\n<DOCNO> X1 </DOCNO>\n<HEADLINE>\nDam Holds\n</HEADLINE>\n<TEXT>\n", "\n</TEXT>\n</DOC>"),
    ],
)
def test_newswire(head, foot):
    body = [
        "The old dam above the city held\nthrough a second night of rain, and engineers said on Monday that\n"
        "the worst of the danger had passed for the people who live in the\nvalley.",
        "``It is over,'' the mayor said.",
    ]
    document = read(head + "\n   ".join(body) + foot)
    assert (document.title, prose(document)) == ("Dam Holds", [text.replace("\n", " ") for text in body])


def test_numbered_headings_beside_lists():
    document = read(
        "We looked at all of the sites below.\n1. North Plant\n2. South Plant\n3. Harbour\n\n2. Findings\n\n"
        "Nothing of any note was found there.\n\n3. Next Steps\n- Paint the rails\n- Reopen"
    )
    assert of_kind(document, Kind.HEADING) == ["2. Findings", "3. Next Steps"]


@pytest.mark.parametrize(
    "credit", ["(AP Photo/Ann Lee)", "REUTERS/Ann Lee", "Photograph: Ann Lee/PA", "(Ann Lee/Getty Images)"]
)
def test_a_credit_tells_a_caption(credit):
    assert prose(read(f"The dam held.\n\nA man walks past the dam on Monday. {credit}")) == ["The dam held."]


def test_a_continued_table_title_is_a_caption():
    assert of_kind(read("It is dear.\n\nCOSTS—Continued\n\nIt is late."), Kind.CAPTION) == ["COSTS—Continued"]


def test_piled_accents_take_linear_time():
    started = time.process_time()
    assert len(read("It is x" + "\u0301\u0316" * 100_000).text) == 200_007
    assert time.process_time() - started < 5


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        ("op-/posite", "opposite"),
        ("well-/known", "well-known"),
        ("long-/term", "long-term"),
        ("with-/out", "without"),
        ("state-of-/the-art", "state-of-the-art"),
        ("anti-/American", "anti-American"),
        ("COVID-/19", "COVID-19"),
        ("pre-/and post-war", "pre- and post-war"),
        ("thous-/and", "thousand"),
        ("to co-operate, co-/operate", "to co-operate, co-operate"),
        ("Der Brücken-/pfeiler ist nicht alt", "Der Brückenpfeiler ist nicht alt"),
        ("so-/called", "so-called"),
        ("a gap -/then", "a gap - then"),
        ("桥关/闭了", "桥关闭了"),
    ],
)
def test_hyphens_at_line_ends(lines, joined):
    assert LineJoiner(lines.replace("/", "\n")).join(lines.split("/")) == joined


@pytest.mark.parametrize(("elsewhere", "word"), [("opposite", "re-sign"), ("op-\nposite", "resign")])
def test_a_hyphen_stays_in_a_document_that_never_breaks_words(elsewhere, word):
    text = "The pier was closed for the whole of the winter.\n" * 70 + f"It stands {elsewhere} the mill.\n"
    lines = ["The keeper said that she would re-", "sign in May."]
    assert f" {word} " in LineJoiner(text + "\n".join(lines)).join(lines)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Sept. 3rd, 2021", (2021, 9, 3)),
        ("3-Sep-2021", (2021, 9, 3)),
        ("2021-09-03T10:00:00Z", (2021, 9, 3)),
        ("9/23/2021", (2021, 9, 23)),
        ("01/02/2024", None),
        ("February 30, 2021", None),
    ],
)
def test_dates(text, date):
    assert find_date(text) == (date and datetime.date(*date))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Die Brücke wurde am Montag gesperrt, weil sie nicht mehr sicher ist.", "de"),
        ("Le pont est fermé depuis lundi pour des travaux.", "fr"),
        ("El puente está cerrado desde el lunes por obras.", "es"),
        ("Мост закрыт с понедельника.", "ru"),
        ("大桥从星期一开始关闭。", "zh"),
        ("Fast delivery", "en"),
        ("Best pollo a la brasa in Las Vegas!", "en"),
        ("Crème brûlée was superb", "en"),
        (
            "Battery died. Screen cracked. Support never answered. Total waste. Zero stars. Never again.",
            "en",
        ),
    ],
)
def test_language(text, language):
    assert read(text).language == language


def letters(text):
    return "".join(unicodedata.normalize("NFD", text).replace("-", "").replace("|", "").split())


def test_no_letter_is_lost_and_spans_are_clean():
    pieces = [*'\n\n\r\f\t  \xa0.:|"é桥', "\n\n", "e\u0301", "The pier", "moved", "Dr.", "- ", "1. "]
    pieces += ["OSLO (AP) _ ", "By Ann", "References", "a long line of words " * 2]
    chance = random.Random(2)
    for _ in range(1500):
        text = "It began.\n\nIt went on.\n\n" + "".join(chance.choices(pieces, k=chance.randint(1, 40)))
        found = [sentence for _, sentence in spans(read(text))]
        assert all(sentence and sentence == " ".join(sentence.split()) for sentence in found), text
        assert letters("".join(found)) == letters(text), text


def test_read_plain_file_names_the_file_and_the_cause(tmp_path):
    (tmp_path / "query.txt").write_bytes("Why is the café – at £5 a cup – shut?".encode("cp1252"))
    assert read_plain_file(tmp_path / "query.txt") == "Why is the café – at £5 a cup – shut?"
    with pytest.raises(MdsguiError, match=r"absent\.txt: cannot be opened"):
        read_plain_file(tmp_path / "absent.txt")


def test_plain_english_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.txt").write_text("The bridge is shut.")
    (tmp_path / "b.png").write_text("x")
    script = (
        "import sys, pathlib; from mdsgui.documents.collection import read_collection;"
        "assert read_collection([pathlib.Path(sys.argv[1])]).documents; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert not {"lxml", "pdfminer", "mammoth", "openpyxl", "trafilatura", "py3langid", "wordfreq"} & set(
        loaded
    )


def test_the_corpora(shared):
    train = shared / "corpora" / "train"
    article = read_one(train / "multiling/M007/docs/M0074.txt")
    assert (len(article.title.split()), article.date) == (7, datetime.date(2006, 2, 15))
    reviews = read_one(train / "opinosis/battery-life_netbook_1005ha/docs/reviews.txt")
    assert {kind for kind, _ in spans(reviews)} == {Kind.BODY}
    story = prose(read_one(train / "squality/train-61052-q2/docs/story.txt"))
    assert not [sentence for sentence in story if sentence[0].islower()]
