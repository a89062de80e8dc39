import pytest

from mdsgui.language.quantities import figures_in, times_in


@pytest.mark.parametrize("amount", ["SIX MILLION", "SİX MİLLİON", "6 mıllıon", "ſix million"])
def test_an_amount_is_read_in_any_letters_that_differ_only_by_case(amount):
    assert [figure.value for figure in figures_in(f"It serves {amount} people.")] == [6e6]


def test_a_word_that_begins_like_a_month_is_none():
    text = "The Mayor of Augusta thanked 30 Marchers."
    assert times_in(text) == [] and [each.value for each in figures_in(text)] == [30]
