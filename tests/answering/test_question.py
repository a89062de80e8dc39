import pytest

from mdsgui.answering.question import Question


@pytest.mark.parametrize(
    ("query", "parts"),
    [
        ("Why did it close? Who pays?", ["Why did it close?", "Who pays?"]),
        (
            "What caused the cracks, and who pays for repairs?",
            ["What caused the cracks", "who pays for repairs?"],
        ),
        (
            "Who leads the council? What did she say about ferries?",
            ["Who leads the council?", "What did she say about ferries? (leads council)"],
        ),
        ("salt and lorries", ["salt and lorries"]),
        ("What did Dr. Lee find?", ["What did Dr. Lee find?"]),
        ('Who said "Stop now. Close the bridge"?', ['Who said "Stop now. Close the bridge"?']),
    ],
)
def test_parts(query, parts):
    assert list(Question.of(query).parts) == parts


def test_many_headings_are_one_description():
    assert len(Question.of("salt; cost; ferry; buses; shops; girders; review").parts) == 1


@pytest.mark.parametrize(
    ("query", "typed", "names"),
    [
        ("What does report AB-1234 say?", ["AB-1234"], []),
        ("Who said “false economy” in Wexmouth?", ["false economy"], ["Wexmouth"]),
        ("the 3rd rise of 2.5 in the 1990s or 2019-20", [], []),
        ("Repairs Planned For Cracked Girders After Spring Inspection", [], []),
    ],
)
def test_what_must_match_exactly(query, typed, names):
    literals = Question.of(query).literals
    assert [each.text for each in literals if not each.is_name] == typed
    assert [each.text for each in literals if each.is_name] == names


@pytest.mark.parametrize(
    ("query", "words"),
    [("Please describe the ferry", ["ferry"]), ("details", ["details"]), ("US", ["US"]), ("what is it?", [])],
)
def test_the_words_that_say_what_it_is_about(query, words):
    assert [word.lower() for word in Question.of(query).words.values()] == [word.lower() for word in words]


@pytest.mark.parametrize(
    ("query", "whole"),
    [("What are the main points?", True), ("Summarize", True), ("meeting", False), ('"key points"', False)],
)
def test_a_request_for_the_whole(query, whole):
    assert Question.of(query).asks_for_whole is whole


def test_a_question_on_a_meeting_s_time_does_not_ask_for_a_summary_of_it():
    assert Question.of("Summarize the meeting").asks_for_whole
    assert not Question.of("When do they meet again?").asks_for_whole
