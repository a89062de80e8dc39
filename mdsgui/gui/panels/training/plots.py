"""Live plots of R, ROUGE, the line search in hand and the weights."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from mdsgui.features.mode import Mode
from mdsgui.gui.widgets.builders import column, having, holding, label, row, zoomed_font
from mdsgui.gui.widgets.line_plot import LinePlot, Series
from mdsgui.training.outcome import THRESHOLD_LABEL, Round, weight_paths
from mdsgui.training.watch import Line

_COLOURS = ("#3b82d6", "#2fa36b", "#d9821a", "#c8559b", "#8a7be0")  # these read on light and on dark
_LARGE_TYPE = 2.2
_NO_LINE = "Line search"


class TrainingPlots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.threshold = LinePlot(f"{THRESHOLD_LABEL} (R) by round", always_spans=(0, 1))
        self.rouge = LinePlot("ROUGE")
        self.line = LinePlot(_NO_LINE)
        self.weights = LinePlot("Weights that moved")
        centred = Qt.AlignmentFlag.AlignCenter
        self.threshold_value = having(
            label(), font=zoomed_font(_LARGE_TYPE), alignment=centred, accessibleName=THRESHOLD_LABEL
        )
        self._threshold_caption = having(label(muted=True), alignment=centred)
        value = column(None, self._threshold_caption, self.threshold_value, None)
        self._threshold_part = holding(row(value, self.threshold, grow=self.threshold))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(self._threshold_part, 0, 0)
        self._grid.addWidget(self.line, 1, 0)
        self._grid.addWidget(self.weights, 1, 1)
        for place in range(2):
            self._grid.setRowStretch(place, 1)
            self._grid.setColumnStretch(place, 1)
        self.show_rounds([], Mode.ASTAR)

    def show_rounds(self, rounds: Sequence[Round], mode: Mode) -> None:
        training = Series("training", _COLOURS[0], [done.training for done in rounds])
        held_out = [done.held_out for done in rounds if done.held_out is not None]
        self.rouge.show_series([training, Series("held out", _COLOURS[1], held_out)])
        self._threshold_part.setVisible(mode.has_threshold)
        self._grid.addWidget(self.rouge, 0, int(mode.has_threshold), 1, 2 - mode.has_threshold)
        self.threshold.show_series([Series("", _COLOURS[0], [done.model.threshold for done in rounds])])
        self.show_threshold(rounds[-1].model.threshold if rounds else None, "now")
        if not rounds:
            self.line.show_series([], _NO_LINE)
        paths = weight_paths(rounds, mode)
        furthest = sorted(paths, key=lambda name: -np.ptp(paths[name]))
        self.weights.show_series(
            [Series(name, colour, paths[name]) for name, colour in zip(furthest, _COLOURS, strict=False)]
        )

    def show_threshold(self, threshold: float | None, when: str) -> None:
        self._threshold_caption.setText(f"R {when}")
        self.threshold_value.setText("–" if threshold is None else f"{threshold:.2f}")

    def show_line(self, line: Line) -> None:
        self.line.show_series(
            [Series("", _COLOURS[2], line.scores, line.places)], f"ROUGE along “{line.along}”"
        )
