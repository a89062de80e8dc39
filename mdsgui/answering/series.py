"""A sentence that gives a figure for each of several years, as in "3, 4 and 5 in 2020, 2021 and 2022"."""

import re
from collections.abc import Collection

from mdsgui.language.english.vocabulary import MONTH
from mdsgui.language.quantities import Figure, figures_in

_BETWEEN = r"(?:,? and |, )"
_YEAR = r"(?:19|20)\d\d"
_DAY = rf"(?:fiscal |FY ?|{MONTH} \d\d?, )?"
_YEARS = re.compile(rf"\b{_YEAR}(?:{_BETWEEN}{_DAY}{_YEAR})+\b")


def for_asked_year(text: str, pointed: tuple[int, int], terms: Collection[str]) -> tuple[int, int]:
    """The figure of the year among `terms`, or else of the latest. The reader tends to point at the first."""
    runs = [list(map(int, re.findall(_YEAR, each))) for each in _YEARS.findall(text)]
    series = _series_at(text, pointed[0])
    if len(runs) != 1 or len(series) != len(runs[0]):
        return pointed
    years = runs[0]
    asked = [each for each in years if str(each) in terms] or [max(years)]
    return series[years.index(asked[0])][:2] if len(asked) == 1 else pointed


def _series_at(text: str, start: int) -> list[Figure]:
    series: list[Figure] = []
    for figure in figures_in(text):
        if series and not re.fullmatch(_BETWEEN, text[series[-1].end : figure.start]):
            if series[-1].end > start:
                break
            series = []
        series.append(figure)
    return series if series and series[0].start <= start + 1 and start < series[-1].end else []
