import datetime

import pytest

from mdsgui.summary.periods import typed_period
from mdsgui.support.errors import MdsguiError


def test_a_month_by_name_counts_whole():
    assert typed_period("Feb. 2020") == (datetime.date(2020, 2, 1), datetime.date(2020, 2, 29))


def test_a_month_of_no_real_year_is_refused_in_the_words_that_were_typed():
    with pytest.raises(MdsguiError, match="“May 0019” is not a date"):
        typed_period("May 0019")
