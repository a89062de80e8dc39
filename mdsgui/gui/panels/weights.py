"""The model in use, and a slider and a number box for each of its weights and for R."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QFrame, QGridLayout, QSlider, QWidget

from mdsgui.features.catalogue import FEATURES, TASTE, features_of
from mdsgui.gui.actions.models import ModelActions
from mdsgui.gui.state.session import Session
from mdsgui.gui.widgets.builders import (
    button,
    column,
    combo,
    fill,
    having,
    label,
    quiet,
    row,
    scrolling,
    tooltip,
)
from mdsgui.gui.widgets.icons import tool
from mdsgui.project import edits
from mdsgui.project.state import Project
from mdsgui.summary.models.library import model_names, object_type_names
from mdsgui.summary.models.model import LARGEST_WEIGHT, MAY_BE_INFINITE
from mdsgui.training.outcome import THRESHOLD_LABEL

THRESHOLD = "threshold"
_STEPS = 200
_FOREMOST = {
    THRESHOLD,
    "answer",
    "meaning",
    "salience",
    "trims",
    "answer_per_word",
    "new_meaning",
    "new_salience",
}
_THRESHOLD_HELP = (
    "A sentence is left out if more than this share of its words and word pairs is already in the summary. "
    "At 1 nothing is. Aker et al. call it jumped, and this the threshold R (equation 5)."
)
_OBJECT_HELP = (
    "What the documents are about, such as a church or an outbreak. Without one, “Typical wording” and "
    "“Typical facts” are zero. Choose “Build from a folder…” to make one from example texts."
)
_NO_TYPE = "/none"  # no name has a slash
_BUILD = "/build"
_HEADROOM = 2.5  # a slider reaches this many times the model's own weight
_CLICKS = 30  # of a box's arrows, roughly, from 0 to the slider's end


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the list must not change a weight


class _Number(QDoubleSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 4).replace(self.locale().groupSeparator(), "")


class WeightControl:
    """One number as a caption, a slider and a box."""

    def __init__(
        self, session: Session, name: str, title: str, help: str, change: Callable[[Project, float], Project]
    ) -> None:
        self._session = session
        self._name = name
        self._title = title
        self._change = change
        self._low = 0.0
        self._high = 1.0
        self.caption = label(title)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, _STEPS)
        self.box = having(
            _Number(), decimals=6, keyboardTracking=False, focusPolicy=Qt.FocusPolicy.StrongFocus
        )
        self.box.setRange(*((0, 1) if name == THRESHOLD else (-LARGEST_WEIGHT, LARGEST_WEIGHT)))
        self.box.setFixedWidth(self.box.fontMetrics().horizontalAdvance("-0.00000") + 26)
        if name == MAY_BE_INFINITE:
            self.box.setSpecialValueText("−∞")
            help += " The far left is −∞, which forbids trimming."
        for widget in self.widgets:
            widget.setToolTip(tooltip(help))
            widget.setAccessibleName(title)
        self.slider.sliderPressed.connect(session.begin_drag)
        self.slider.sliderReleased.connect(session.end_gesture)
        self.slider.valueChanged.connect(self._slid)
        self.box.valueChanged.connect(lambda value: self._set(value, value == self.box.minimum()))
        self.box.editingFinished.connect(session.end_gesture)

    @property
    def widgets(self) -> tuple[QWidget, ...]:
        return self.caption, self.slider, self.box

    def show(self, value: float, baseline: float) -> None:
        if self._name != THRESHOLD and not self.slider.isSliderDown():
            usual = _HEADROOM * abs(baseline) if 0 < abs(baseline) < math.inf else FEATURES[self._name].span
            self._high = max(usual, abs(value) if math.isfinite(value) else 0)
            self._low = -self._high
        with quiet(self.slider, self.box):
            self.slider.setValue(
                round(_STEPS * (max(value, self._low) - self._low) / (self._high - self._low))
            )
            self.box.setSingleStep(10 ** round(math.log10(self._high / _CLICKS)))
            self.box.setValue(max(value, self.box.minimum()))

    def _slid(self, step: int) -> None:
        self._set(float(f"{self._low + (self._high - self._low) * step / _STEPS:.3g}"), step == 0)

    def _set(self, value: float, lowest: bool) -> None:
        value = -math.inf if lowest and self._name == MAY_BE_INFINITE else value
        self._session.edit(self._title, self._change(self._session.project, value), merge=True)


class WeightsPanel(QWidget):
    def __init__(self, session: Session, actions: ModelActions) -> None:
        super().__init__()
        self._session = session
        self._actions = actions
        self._listed: tuple[object, ...] = ()
        self.models = combo("Model", width=8)
        self.object_types = combo("Object type", help=_OBJECT_HELP, width=8)
        self.reset = button("Reset", actions.reset, "Back to the model's own weights")
        self.controls = {
            THRESHOLD: WeightControl(
                session,
                THRESHOLD,
                THRESHOLD_LABEL,
                _THRESHOLD_HELP,
                lambda project, value: edits.change_model(project, threshold=value),
            )
        }
        for name, feature in FEATURES.items():
            self.controls[name] = WeightControl(
                session,
                name,
                feature.label,
                feature.help,
                partial(edits.set_weight, name=name),
            )
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setColumnStretch(1, 1)
        for place, control in enumerate(self.controls.values()):
            for side, widget in enumerate(control.widgets):
                grid.addWidget(widget, place, side)
        self._type_caption = label("Object type")
        grid.addWidget(self._type_caption, len(self.controls), 0)
        grid.addWidget(self.object_types, len(self.controls), 1, 1, 2)
        self.more = tool("down", "Show every weight", self._show_controls, "More")
        self.more.setCheckable(True)
        area = scrolling(column(grid, None), QFrame.Shape.NoFrame)
        save = button("Save…", actions.save_current, "Save these weights as a model")
        self.setLayout(
            column(
                row(label("Model"), self.models, self.more, self.reset, save, grow=self.models),
                area,
                margin=6,
            )
        )

        self.models.activated.connect(self._pick_model)
        self.object_types.activated.connect(self._pick_object_type)
        actions.library_changed.connect(self._list)
        session.project_changed.connect(self._show)
        self._show()

    def _pick_model(self) -> None:
        self._actions.pick(self.models.currentData())
        self._list()  # a model that was refused must not stay on show

    def _pick_object_type(self) -> None:
        choice = self.object_types.currentData()
        if choice == _BUILD:
            self._actions.build_object_type()
        else:
            self._actions.pick_object_type(None if choice == _NO_TYPE else choice)
        self._list()

    def _list(self) -> None:
        model = self._session.project.settings.method.model
        fill(self.models, [(name, name) for name in dict.fromkeys([*model_names(), model.name])], model.name)
        self.models.setToolTip(tooltip(model.about))
        own = [model.object_type.name] if model.object_type else []
        names = [(name, name) for name in dict.fromkeys([*object_type_names(), *own])]
        fill(
            self.object_types,
            [("None", _NO_TYPE), *names, ("Build from a folder…", _BUILD)],
            [*own, _NO_TYPE][0],
        )

    def _show_controls(self) -> None:
        """Show the foremost weights, or all under More. A paper's preset shows every weight that it uses."""
        project = self._session.project
        method = project.settings.method
        mode = method.active_mode
        wanted = {feature.name for feature in features_of(mode)} | (
            {THRESHOLD} if mode.has_threshold else set()
        )
        if not self.more.isChecked():
            used = {name for name, weight in project.baseline.weights.get(mode, {}).items() if weight}
            foremost = _FOREMOST | used & {TASTE[mode]}
            wanted &= foremost if mode.answer_feature in used else {THRESHOLD, *used}
        for name, control in self.controls.items():
            for widget in control.widgets:
                widget.setVisible(name in wanted)
        for widget in (self._type_caption, self.object_types):
            widget.setVisible(mode.has_object_type and (self.more.isChecked() or "lm_prob" in wanted))

    def _show(self) -> None:
        project = self._session.project
        model = project.settings.method.model
        mode = project.settings.method.active_mode
        baseline = project.baseline
        if self._listed != (model.name, model.object_type, model.taste, mode):
            self._listed = model.name, model.object_type, model.taste, mode
            self._list()
            self._show_controls()
        self.controls[THRESHOLD].show(model.threshold, baseline.threshold)
        for name in (feature.name for feature in features_of(mode)):
            self.controls[name].show(
                model.weights[mode].get(name, 0.0), baseline.weights.get(mode, {}).get(name, 0.0)
            )
        self.reset.setEnabled(project.is_adjusted)
