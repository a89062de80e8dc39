"""The data of a chart in Word or PowerPoint, as a table with a column for each series."""

from mdsgui.documents.cleaning import visible
from mdsgui.documents.formats.common.elements import Element, add_child, attribute, is_true
from mdsgui.documents.formats.common.number_formats import formatted
from mdsgui.documents.sources import limits

Values = dict[int, str]  # a series' values, by the number of each point


def add_chart(part: Element, into: Element) -> None:
    """Add a chart's data to `into`. Series whose categories differ get separate tables."""
    is_1904 = is_true(part.find("{*}date1904"), "val")
    tables: dict[tuple[tuple[int, str], ...], list[tuple[str, Values]]] = {}
    categories: Values = {}
    for series in part.iterfind("{*}chart/{*}plotArea/*/{*}ser"):
        if values := _values(_first(series, "{*}val", "{*}yVal"), _label_format(series), is_1904):
            categories = _categories(_first(series, "{*}cat", "{*}xVal"), is_1904) or categories
            tables.setdefault(tuple(categories.items()), []).append((_words(series.find("{*}tx")), values))
    title = _words(part.find("{*}chart/{*}title"))
    every_series = [name for columns in tables.values() for name, _ in columns]
    if not title and len(every_series) == 1:  # Office titles such a chart with its one series
        title = every_series[0]
    axes = [axis for axis in part.iterfind(".//{*}valAx") if not is_true(axis.find("{*}delete"), "val")]
    units = [_words(axis.find("{*}title")) for axis in axes]
    unit = "; ".join(filter(None, units))
    caption = f"{title} ({unit})" if title and unit else title or unit
    corner = _words(_first(part, ".//{*}catAx/{*}title", ".//{*}dateAx/{*}title"))
    for labels, columns in tables.items():
        table = add_child(into, "table")
        add_child(table, "caption", caption)
        heads = add_child(add_child(table, "thead"), "tr")
        for head in (corner, *(name for name, _ in columns)):
            add_child(heads, "th", head)
        names = dict(labels)
        points = sorted({point for _, values in columns for point in values})
        limits.check(len(points), limits.MAX_ROWS, "rows")
        for point in points:
            row = add_child(table, "tr")
            for cell in (names.get(point, ""), *(values.get(point, "") for _, values in columns)):
                add_child(row, "td", cell)


def _first(element: Element, *paths: str) -> Element | None:
    return next((found for path in paths for found in element.iterfind(path)), None)


def _words(element: Element | None) -> str:
    """The text of a title or a name, whether it was typed in or taken from cells."""
    if element is None:
        return ""
    typed = ("".join(run.text or "" for run in each.iter("{*}t")) for each in element.iter("{*}p"))
    return visible(" ".join([*typed, *(cell.text or "" for cell in element.iter("{*}v"))])).strip()


def _label_format(series: Element) -> str:
    own = _first(series, "{*}dLbls/{*}numFmt", "../{*}dLbls/{*}numFmt")
    return "" if is_true(own, "sourceLinked") else attribute(own, "formatCode")


def _values(source: Element | None, code: str, is_1904: bool) -> Values:
    if source is None:
        return {}
    cells_code = source.findtext(".//{*}formatCode") or ""
    return {
        int(point.get("idx")): visible(formatted(text, code or point.get("formatCode", cells_code), is_1904))
        for point in source.iter("{*}pt")
        if (text := point.findtext("{*}v")) and text != "#N/A"
    }


def _categories(source: Element | None, is_1904: bool) -> Values:
    """An outer category, such as a year over its quarters, is stored only at its first point."""
    levels = [] if source is None else [_values(level, "", is_1904) for level in source.iter("{*}lvl")]
    if not levels:
        return _values(source, "", is_1904)
    names = [""] * len(levels)
    categories = {}
    for point in sorted(levels[0]):
        names = [level.get(point, name) for level, name in zip(levels, names, strict=True)]
        categories[point] = " ".join(reversed(names)).strip()
    return categories
