"""Live plots of ROUGE, R and the weights."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from mdsgui.features.catalogue import FEATURES
from mdsgui.features.mode import Mode
from mdsgui.gui.widgets.builders import column, row
from mdsgui.gui.widgets.line_plot import LinePlot, Series
from mdsgui.training.trainer import Round

_COLOURS = ("#3b82d6", "#2fa36b", "#d9821a", "#c8559b", "#8a7be0")  # these read on light and on dark


class TrainingPlots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rouge = LinePlot("ROUGE by round")
        self.weights = LinePlot("Weights that moved most")
        self.threshold = LinePlot("Repetition allowed (R)", always_spans=(0, 1))
        self.setLayout(row(column(self.rouge, self.threshold, grow=self.rouge), self.weights))

    def show_rounds(self, rounds: Sequence[Round], mode: Mode) -> None:
        training = Series("training", _COLOURS[0], [done.training for done in rounds])
        held_out = Series(
            "held out", _COLOURS[1], [done.held_out for done in rounds if done.held_out is not None]
        )
        self.rouge.show_series([training, held_out])
        self.threshold.setVisible(mode.has_threshold)
        self.threshold.show_series([Series("", _COLOURS[0], [done.model.threshold for done in rounds])])
        paths = {
            name: np.nan_to_num([done.model.weights[mode][name] for done in rounds], neginf=0)
            for name in (rounds[0].model.weights[mode] if rounds else ())
        }
        moved = sorted(paths, key=lambda name: -np.ptp(paths[name]) / FEATURES[name].span)
        coloured = zip(moved, _COLOURS, strict=False)
        self.weights.show_series(
            [Series(FEATURES[name].label, colour, paths[name].tolist()) for name, colour in coloured]
        )
