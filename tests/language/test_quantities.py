import pytest

from mdsgui.language.quantities import figures_in


@pytest.mark.parametrize("amount", ["SIX MILLION", "SİX MİLLİON", "6 mıllıon", "ſix million"])
def test_an_amount_is_read_in_any_letters_that_differ_only_by_case(amount):
    assert [figure.value for figure in figures_in(f"It serves {amount} people.")] == [6e6]
