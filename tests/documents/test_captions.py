"""Only speech is speech, and it has a speaker only where the file names one."""

import pytest
from documents import samples
from documents.samples import read_one

from mdsgui.documents.document import PROSE
from mdsgui.language.sentences import split_sentences

pytestmark = pytest.mark.usefixtures("in_process")

IDA = "Ida Marsh"
TOM = "Tom Reed"


def speech(document):
    return [
        (document.outline.speakers.at(start) or "", document.text[start:end])
        for start, end, kind in split_sentences(document)
        if kind in PROSE
    ]


def timing(number):
    return f"00:00:{number:02}.000 --> 00:00:{number + 1:02}.000"


def webvtt(*cues):
    return "WEBVTT\n\n" + "".join(f"{timing(number)}\n{cue}\n\n" for number, cue in enumerate(cues))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cue-ids.vtt", [("", "The council will not raise the toll this year.")]),
        ("space.srt", [("", "The toll will rise by percentage points this year.")]),
        (
            "voice.vtt",
            [
                (IDA, "The toll stays the same."),
                ("", "That is a lie and you know it."),
                (IDA, "We paid in full."),
                (TOM, "No payment ever arrived."),
            ],
        ),
    ],
)
def test_caption_files(data, name, expected):
    assert speech(read_one(data / "reading" / name)) == expected


def test_any_label_in_a_meeting_is_a_speaker(data):
    speakers = [speaker for speaker, _ in speech(read_one(data / "reading" / "speakers.vtt"))]
    assert speakers[1::2] == ["bob", "iPhone (2)", "j.smith@example.com", "Ann Lee | Norvik Ltd"]


@pytest.mark.parametrize(
    ("head", "form"),
    [
        ("", "{n}\n{time}\n{words}\n\n"),
        ("", " {n}\t\r\n{time} \r\n{words}\r\n \r\n"),
        ("", "{n}\n{time}\n{words}\n"),
        ("", "{n}\r\r\n{time}\r\r\n{words}\r\r\n\r\r\n"),
        ("", "{n}\n\n{time}\n{words}\n\n"),
        ("", "\ufeff{n}\n{time}\n{words}\n\n"),
        ("", "{time}\n{words}\n\n"),
        ("", "{time}\n{words}\n"),
        ("WEBVTT - A title\nKind: captions\n\n", "the cue after {n}\n{time} line:0\n{words}\n\n"),
        ("WEBVTT\n\n", "intro\n{time}\n{words}\n\nNOTE\nCheck this.\n\n"),
        ("WEBVTT\n\n", "9c1f/{n}-0\n{time}\n{words}\n"),
        ("WEBVTT\n\n", "{time}\n \n{words}\n\n"),
    ],
)
def test_an_identifier_is_no_speech_and_a_spoken_number_is(tmp_path, head, form):
    cues = ["The toll will rise by", "40", "", "pence in\n2026", "at the latest."]
    text = "".join(form.format(n=n, time=timing(n), words=words) for n, words in enumerate(cues, 1))
    assert speech(read_one(tmp_path / "a.srt", head + text)) == [
        ("", "The toll will rise by 40 pence in 2026 at the latest.")
    ]


def test_captions_pasted_into_word(tmp_path):
    lines = ["1", timing(1), "The toll will rise by", "2", timing(2), "ten pence."]
    samples.write_docx(tmp_path / "a.docx", "Meeting", lines)
    assert speech(read_one(tmp_path / "a.docx")) == [("", "The toll will rise by ten pence.")]


@pytest.mark.parametrize(
    ("cues", "speakers"),
    [
        ([f"<v.loud {IDA}>We paid.<v {TOM}>You did not."], [IDA, TOM]),
        ([f"<v {IDA}>We paid.</v> You did not."], [IDA, ""]),
        ([f"<v {IDA}>We paid.\nIt was late."], [IDA, IDA]),
        ([f"<v {IDA}>We will", "not pay.", "You must."], [IDA, ""]),
        ([f"<v {IDA}>We were going to", "That is a lie."], [IDA, ""]),
        ([f"<v {IDA}>Tom Reed: that is who paid."], [IDA]),
        ([f"{IDA}: We paid.", "You did not."], [IDA, ""]),
        ([f"{IDA}: We paid. {TOM}: You did not."], [IDA, TOM]),
        ([f"{IDA}: We paid.\n-You did not."], [IDA, ""]),
        ([f"{IDA}: We paid. >> You did not."], [IDA, ""]),
        ([f"- {IDA}: We paid. - You did not."], [IDA, ""]),
        ([f"{IDA}: We paid.", "It was late.", "bob: You did not.", "It rained."], [IDA, "", "bob", ""]),
        ([f"{IDA}:\nWe paid.", "NOTE that it rained."], [IDA, ""]),
        ([f"{IDA}\nWe paid.", "bob\nYou did not.", f"{IDA}\nWe did.", "bob\nNo."], [IDA, "bob", IDA, "bob"]),
        (
            [
                f"{IDA}: We paid.",
                "It was late.",
                f"{TOM}: Why?",
                "Tell us.",
                f"{IDA}: It rained.",
                "It blew.",
            ],
            [IDA, IDA, TOM, TOM, IDA, IDA],
        ),
    ],
)
def test_whose_words_they_are(tmp_path, cues, speakers):
    assert [speaker for speaker, _ in speech(read_one(tmp_path / "a.vtt", webvtt(*cues)))] == speakers


def test_a_colon_or_a_minus_in_speech_is_kept(tmp_path):
    cues = ["The answer is simple: we pay.", "There is one", "problem: it was", "-5 degrees."]
    assert speech(read_one(tmp_path / "a.vtt", webvtt(*cues))) == [
        ("", "The answer is simple: we pay."),
        ("", "There is one problem: it was -5 degrees."),
    ]


@pytest.mark.parametrize("form", ["[00:00:1{n}] {who}: {words}\n", "{who}   0:1{n}\n{words}\n"])
def test_an_odd_name_in_a_stamped_transcript_takes_its_own_turn(tmp_path, form):
    turns = [(IDA, "We paid."), ("bob", "I took it."), (TOM, "You did not."), (IDA, "We did.")]
    text = "".join(form.format(n=n, who=who, words=words) for n, (who, words) in enumerate(turns))
    assert speech(read_one(tmp_path / "a.txt", text)) == turns
