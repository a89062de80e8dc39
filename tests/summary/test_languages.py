"""The texts here are model-written."""

import io
import random

import docx
import pypdfium2
import pytest

import mdsgui
from mdsgui.briefs.export import render
from mdsgui.claims.foreign import by_figures
from mdsgui.claims.judge import Relation
from mdsgui.language.languages import is_stop, language, language_of_question
from mdsgui.language.words import count_words
from mdsgui.models import encoders
from mdsgui.models.catalogue import MULTILINGUAL
from mdsgui.summary.options import Format

ENGLISH = (
    "The harbour board met on Tuesday and approved the new timetable for the winter. "
    "The inspectors found that the old crane had not been tested for three years. "
    "The market hall will be painted in the spring, and its roof will be mended at the same time. "
    "The library is to stay open until nine on two evenings of each week."
)
SPANISH = (
    "El puente fue cerrado el martes porque los inspectores encontraron grietas en las vigas. "
    "Las obras de reparación costarán seis millones de euros según el ayuntamiento. "
    "Los comerciantes de la orilla norte han perdido un tercio de sus ventas desde entonces."
)
CHINESE = (
    "港口委员会周二开会，批准了冬季渡轮的新时间表。北码头的维修工作将于三月开始，预计持续六周。"
    "2019年，港口的货运量增长了百分之十二。"
)
HEBREW = "ועדת הנמל התכנסה ביום שלישי ואישרה את לוח הזמנים של Acme לחורף הקרוב."


@pytest.mark.parametrize(
    ("code", "one", "other", "small"),
    [
        ("ar", "المدينة", "مدينة", "في"),
        ("de", "Brücken", "Brücke", "die"),
        ("es", "puentes", "puente", "los"),
        ("fr", "ponts", "pont", "les"),
        ("it", "ponti", "ponte", "gli"),
        ("ja", "橋", "橋", "の"),
        ("nl", "boeken", "boek", "het"),
        ("pt", "pontes", "ponte", "uma"),
        ("ru", "мосты", "моста", "это"),
        ("tr", "köprüler", "köprü", "ve"),
        ("zh", "桥", "桥", "的"),
    ],
)
def test_each_language_has_stems_stop_words_and_frequencies(code, one, other, small):
    first, second, stop = language(code).terms_for([one, other, small])
    assert first == second and is_stop(stop) and not is_stop(first)
    assert language(code).frequencies[small] > 1e-4


@pytest.mark.parametrize(
    ("question", "documents", "code"),
    [
        ("¿Cuánto costarán las obras?", ["en"], "es"),
        ("Когда закрыли мост?", ["en"], "ru"),
        ("costes obras", ["es"], "es"),
        ("What did Hernán de la Cruz say?", ["es"], "en"),
        ("Kowalczyk Nakamura Zurich", ["en"], "en"),
        ("hepatorenal tacrolimus dosing nomogram", ["en"], "en"),
    ],
)
def test_the_language_of_a_question(question, documents, code):
    assert language_of_question(question, documents).code == code


@pytest.mark.parametrize("options", [{}, {"mode": "mdt", "cut_last": True}])
def test_the_length_limit_holds_without_spaces(folder_of, options):
    assert count_words("北码头的维修工作 GDP 3.5。") == 7
    folder = folder_of(CHINESE)
    for words in random.Random(2).sample(range(14, 40), 8):
        summary = mdsgui.summarize(folder, words=words, **options)
        characters = sum("一" <= character <= "鿿" for character in summary.text)
        assert 0 < characters <= 1.6 * words and summary.words <= words


@pytest.mark.parametrize(
    ("text", "query", "answer"),
    [
        (SPANISH, "¿Cuánto dinero hace falta para la reparación?", "seis millones"),
        (SPANISH, "How much will the repairs cost?", "seis millones"),
        (CHINESE, "How much did cargo grow?", "百分之十二"),
        (CHINESE, "维修什么时候开始？", "三月"),
        (SPANISH, "¿Hasta qué hora está abierta la biblioteca?", "until nine"),
        (SPANISH, "When is the library open?", "until nine"),
    ],
)
def test_a_question_finds_its_answer_in_any_language(folder_of, text, query, answer):
    summary = mdsgui.summarize(folder_of(ENGLISH, f"{text} {text}"), query=query, words=20)
    assert answer in summary.sentences[0].text and summary.answer is not None


def test_a_question_on_another_subject_is_not_called_answered(folder_of):
    folder = folder_of(SPANISH)
    assert mdsgui.summarize(folder, query="¿Por qué fue cerrado el puente?").answer == "found"
    assert mdsgui.summarize(folder, query="¿Quién ganó el mundial de fútbol?").answer == "none"


def test_a_stray_line_does_not_fetch_the_multilingual_model(folder_of, monkeypatch):
    monkeypatch.setattr(encoders, "_loaded", {})
    folder = folder_of(ENGLISH, "El puente fue cerrado el martes por la tarde y no se puede cruzar.")
    assert "crane" in mdsgui.summarize(folder, query="What was not tested?").text
    assert encoders._loaded and MULTILINGUAL not in encoders._loaded


def test_without_the_model_it_goes_by_stems_and_says_so(folder_of, without_models):
    summary = mdsgui.summarize(folder_of(SPANISH), query="¿Qué perdió el comerciante?", words=20, trim="none")
    assert "comerciantes" in summary.text and "words alone" in summary.caveat


def test_a_general_summary_keeps_to_the_main_language_and_marks_others(folder_of):
    folder = folder_of(ENGLISH, SPANISH)
    summary = mdsgui.summarize(folder)
    assert set(summary.sources) == {"1.txt"} and "leaves out 1 document in other languages" in summary.caveat
    both = mdsgui.summarize(folder, language="all")
    assert {each["language"] for each in both.to_dict()["sentences"]} == {"en", "es"}
    assert "in Spanish" in render(both, Format.TEXT).decode()
    assert set(mdsgui.summarize(folder, language="es").sources) == {"2.txt"}


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        (
            "Die Reparatur kostet 3,5 Millionen Euro.",
            "Die Reparatur kostet 35 Millionen Euro.",
            Relation.CONFLICT,
        ),
        ("Die Brücke trägt 1.200 Wagen am Tag.", "Die Brücke trägt 1200 Wagen am Tag.", Relation.SAME),
        ("Im Jahr 2020 kamen 40 Schiffe an.", "Im Jahr 2021 kamen 55 Schiffe an.", Relation.NEITHER),
        ("Der Rat hat den Plan gebilligt.", "Der Rat hat den Plan nicht gebilligt.", Relation.NEITHER),
    ],
)
def test_figures_are_compared_with_decimal_commas(first, second, relation):
    assert by_figures(first, second, language("de")).relation is relation


def test_a_figure_is_disputed_in_another_language(folder_of):
    others = (
        "Los vecinos de la ciudad están muy preocupados por el tráfico.",
        "El alcalde pidió ayuda a la región para las obras.",
    )
    texts = (
        f"La reparación del puente costará {cost} millones de euros. {other}"
        for cost, other in zip(("3,5", "35"), others, strict=True)
    )
    [quote] = mdsgui.summarize(folder_of(*texts), query="¿Cuánto costará?", words=10).to_dict()["sentences"]
    assert len(quote["disputed_by"]) == 1 and not quote["also_in"]


def test_right_to_left_text_is_set_so(folder_of):
    summary = mdsgui.summarize(folder_of(HEBREW))
    assert '<p dir="rtl">' in render(summary, Format.HTML).decode()
    quote = docx.Document(io.BytesIO(render(summary, Format.DOCX))).paragraphs[2]
    assert quote.runs[0].font.rtl and "<w:bidi/>" in quote.paragraph_format.element.xml


def test_a_pdf_never_has_boxes_for_letters(folder_of):
    letter = "\U00030000"  # so rare that no font has it
    with pytest.raises(mdsgui.MdsguiError, match=f"No font on this machine has the character “{letter}”"):
        render(
            mdsgui.summarize(folder_of(f"The sign over the old harbour gate reads {letter} in gold.")),
            Format.PDF,
        )


def test_a_symbol_that_no_font_has_is_named_in_its_place(folder_of):
    summary = mdsgui.summarize(folder_of("The sign over the old harbour gate shows \U0001fa00 in gold."))
    [page] = pypdfium2.PdfDocument(render(summary, Format.PDF))
    text = page.get_textpage().get_text_range()
    assert "[NEUTRAL CHESS KING]" in text or "\U0001fa00" in text
