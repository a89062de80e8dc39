"""Live plots of ROUGE, R and the weights. Importing this is slow, so the panel does it late."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from mdsgui.features.catalogue import FEATURES
from mdsgui.features.mode import Mode
from mdsgui.gui.theme import colours
from mdsgui.training.trainer import Round

_MOST_WEIGHTS = 5
_WEIGHT_COLOURS = ("#3b82d6", "#e08a1e", "#2fa36b", "#c8559b", "#8a7be0")


class TrainingPlots(pg.GraphicsLayoutWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Training plots")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rouge, self.threshold = self.addPlot(0, 0), self.addPlot(1, 0)
        self.weights = self.addPlot(0, 1, rowspan=2)
        self.ci.layout.setRowStretchFactor(0, 3)
        self.ci.layout.setRowStretchFactor(1, 2)
        for plot in (self.rouge, self.threshold, self.weights):
            plot.setMenuEnabled(False)
            plot.setMouseEnabled(False, False)
            plot.hideButtons()
            plot.getAxis("bottom").setTickSpacing(1, 1)
            plot.getAxis("left").setWidth(44)
        self.threshold.setYRange(0, 1)

    def show_rounds(self, rounds: Sequence[Round], mode: Mode) -> None:
        scheme = colours()
        self.setBackground(scheme.page)
        for plot in (self.rouge, self.threshold, self.weights):
            plot.clear()
            plot.setXRange(0, max(4, len(rounds) - 1))
            for side in ("left", "bottom"):
                plot.getAxis(side).setPen(scheme.line)
                plot.getAxis(side).setTextPen(scheme.muted)

        def draw(plot: pg.PlotItem, title: str, lines: Sequence[tuple[str, str, Sequence[float]]]) -> None:
            entries = [f"<span style='color:{colour}'>● {name}</span>" for name, colour, _ in lines if name]
            key = "".join(
                f"<br>{' '.join(entries[first : first + 2])}" for first in range(0, len(entries), 2)
            )
            plot.setTitle(title + key, color=scheme.text, size="9pt")
            height = self.fontMetrics().height() * (key.count("<br>") + 1) + 8
            plot.titleLabel.setMaximumHeight(height)
            plot.layout.setRowFixedHeight(0, height)
            for _, colour, values in lines:
                plot.plot(
                    list(values),
                    pen=pg.mkPen(colour, width=2),
                    symbol="o",
                    symbolSize=5,
                    symbolPen=None,
                    symbolBrush=colour,
                    antialias=True,
                )

        held_out = [done.held_out for done in rounds if done.held_out is not None]
        scores = [
            ("training", scheme.accent, [done.training for done in rounds]),
            ("held out", scheme.good, held_out),
        ]
        draw(self.rouge, "ROUGE by round", [line for line in scores if line[2]])
        thresholds = (
            [("", scheme.accent, [done.model.threshold for done in rounds])] if mode is Mode.ASTAR else []
        )
        draw(self.threshold, "Threshold R" if thresholds else "MDT has no threshold", thresholds)
        paths = {
            name: np.nan_to_num([done.model.weights[mode][name] for done in rounds], neginf=0)
            for name in (rounds[0].model.weights[mode] if rounds else ())
        }
        moved = sorted(paths, key=lambda name: -np.ptp(paths[name]) / FEATURES[name].span)[:_MOST_WEIGHTS]
        lines = [
            (FEATURES[name].label, colour, paths[name].tolist())
            for name, colour in zip(moved, _WEIGHT_COLOURS, strict=False)
        ]
        draw(self.weights, "The weights that moved most", lines)
