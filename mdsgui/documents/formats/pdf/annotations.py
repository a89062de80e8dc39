"""What is drawn over a page: the fields of its forms, and the marks of its readers."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2

from mdsgui.documents.formats.pdf.checkboxes import Checkbox

_raw = pypdfium2.raw
# Annotations that add text to the page, or strike it out.
_PRINTED = (
    _raw.FPDF_ANNOT_WIDGET,
    _raw.FPDF_ANNOT_FREETEXT,
    _raw.FPDF_ANNOT_STRIKEOUT,
    _raw.FPDF_ANNOT_SQUARE,
)
_NOT_SHOWN = _raw.FPDF_ANNOT_FLAG_HIDDEN | _raw.FPDF_ANNOT_FLAG_NOVIEW
_PUSH_BUTTON = 1 << 16  # among a field's flags


class Annotations(NamedTuple):
    areas: np.ndarray  # left, bottom, right, top of each annotation that may draw something
    checkboxes: list[Checkbox]
    are_printed: bool  # whether some must be made part of the page before its text is read


def page_annotations(page: Any) -> Annotations:
    areas = []
    checkboxes = []
    are_printed = False
    for annotation in _shown(page):
        kind = _raw.FPDFAnnot_GetSubtype(annotation)
        # Links are on most pages, and paint nothing unless they bring an appearance of their own.
        if kind == _raw.FPDF_ANNOT_LINK and not _raw.FPDFAnnot_HasKey(annotation, b"AP"):
            continue
        areas.append(_area(annotation))
        are_printed |= kind in _PRINTED
        if kind == _raw.FPDF_ANNOT_WIDGET and _is_checkbox(annotation):
            state = _value(annotation, b"AS") or _value(annotation, b"V")
            checkboxes.append(Checkbox(areas[-1], is_ticked=state not in ("", "Off")))
    return Annotations(np.array(areas).reshape(-1, 4), checkboxes, are_printed)


def flatten(page: Any, has_stale_fields: bool) -> None:
    """Make the annotations part of the page, in memory. The page must then be loaded again."""
    for number in range(_raw.FPDFPage_GetAnnotCount(page)):
        annotation = _raw.FPDFPage_GetAnnot(page, number)
        if _raw.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN:  # flattening heeds only one of those flags
            _raw.FPDFAnnot_SetFlags(annotation, _raw.FPDF_ANNOT_FLAG_HIDDEN)
        elif has_stale_fields and _is_typed_in(annotation):
            _raw.FPDFAnnot_SetAP(annotation, _raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
        _raw.FPDFPage_CloseAnnot(annotation)
    page.render(scale=0.01)  # drawing gives an appearance to annotations that have none
    _raw.FPDFPage_Flatten(page, _raw.FLAT_NORMALDISPLAY)


def _shown(page: Any) -> Iterator[Any]:
    for number in range(_raw.FPDFPage_GetAnnotCount(page)):
        annotation = _raw.FPDFPage_GetAnnot(page, number)
        if not _raw.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN:
            yield annotation
        _raw.FPDFPage_CloseAnnot(annotation)


def _area(annotation: Any) -> np.ndarray:
    rectangle = _raw.FS_RECTF()
    _raw.FPDFAnnot_GetRect(annotation, rectangle)
    corners = [[rectangle.left, rectangle.bottom], [rectangle.right, rectangle.top]]
    return np.sort(corners, axis=0).ravel()


def _is_typed_in(annotation: Any) -> bool:
    is_widget = _raw.FPDFAnnot_GetSubtype(annotation) == _raw.FPDF_ANNOT_WIDGET
    return bool(is_widget) and _value(annotation, b"FT") != "Btn" and not _is_checkbox(annotation)


def _is_checkbox(widget: Any) -> bool:
    """Whether it is a checkbox or a radio button. One in a group has a state, but no type of its own."""
    flags = ctypes.c_float()
    _raw.FPDFAnnot_GetNumberValue(widget, b"Ff", flags)
    field_type = _value(widget, b"FT")
    is_button = field_type == "Btn" if field_type else _raw.FPDFAnnot_HasKey(widget, b"AS")
    return bool(is_button) and not int(flags.value) & _PUSH_BUTTON


def _value(annotation: Any, key: bytes) -> str:
    units = (ctypes.c_ushort * (_raw.FPDFAnnot_GetStringValue(annotation, key, None, 0) // 2))()
    _raw.FPDFAnnot_GetStringValue(annotation, key, units, ctypes.sizeof(units))
    return bytes(units).decode("utf-16-le", "replace").rstrip("\0")
