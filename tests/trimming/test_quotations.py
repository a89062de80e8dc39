import pytest

from mdsgui.trimming.quotations import quotations


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('He said "go" and "stay" to us.', ['"go"', '"stay"']),
        ("He said “go home” to us.", ["“go home”"]),
        ("He said ``go home'' to us.", ["``go home''"]),
        ("He said 'don't go' to us.", ["'don't go'"]),
        ("He said ‘go home’ to us.", ["‘go home’"]),
        ('He said,"go home" to us.', ['"go home"']),
        ('He said " go home " to us.', ['" go home "']),
        ('He said "go home now.', ['"go home now.']),
        ("He said 'the workers' deal is off.", ["'the workers' deal is off."]),
        ("go home,” he said.", ["go home,”"]),
        ('go home," he said.', ['go home,"']),
        ("The workers' union didn't like the '90s.", []),
        ('The 10" screen is bright.', []),
    ],
)
def test_finds_quotations(text, quoted):
    assert [text[start:end] for start, end in quotations(text)] == quoted


@pytest.mark.parametrize(
    "text", ['He said "the "big" plan failed" today.', "He said “the “big” plan failed” today."]
)
def test_a_nested_quotation_does_not_close_the_outer_one(text):
    assert any(start <= text.index("plan") < end for start, end in quotations(text))
