"""Picking, saving and building models and object types."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from mdsgui.documents.collection import read_collection
from mdsgui.features.object_type import ObjectType, build_object_type
from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets import dialogs
from mdsgui.models.catalogue import add_models
from mdsgui.project import edits
from mdsgui.summary.models import library
from mdsgui.summary.models.model import Model
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.support.progress import Progress

BUILD = "build object type"


class ModelActions(QObject):
    library_changed = Signal()
    done = Signal(str)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window

    def use(self, model: Model) -> None:
        self._session.edit("Model", self._session.project.with_model(model))

    def pick(self, name: str) -> None:
        with self._session.tasks.reporting():
            if name != self._session.project.settings.method.model.name:
                self.use(library.load_model(name))

    def reset(self) -> None:
        project = self._session.project
        self._session.edit("Reset weights", project.with_model(project.baseline))

    def save_current(self) -> None:
        project = self._session.project
        model = project.settings.method.model
        if project.is_adjusted:  # what was said of the model, such as a training's verdict, no longer holds
            model = model.changed(about=f"Adjusted from {model.name}.")
        if saved := self.save(model):
            self.use(saved)

    def save(self, model: Model) -> Model | None:
        suggestion = f"my {model.name}" if library.is_shipped(model.name) else model.name
        name = dialogs.ask_line(self._window, "Save model", "Name for the model:", suggestion)
        taken = name in library.model_names() and not library.is_shipped(name)
        if not name or (taken and not dialogs.confirm(self._window, f"Replace the model “{name}”?")):
            return None
        with self._session.tasks.reporting():
            library.save_model(saved := model.changed(name=name))
            self.library_changed.emit()
            self.done.emit(f"Saved the model “{name}”.")
            return saved
        return None

    def open_file(self) -> None:
        with self._session.tasks.reporting():
            if path := dialogs.ask_file(self._window, "Open a model file", "Models (*.json)"):
                self.use(library.load_model(path))

    def pick_object_type(self, name: str | None) -> None:
        present = self._session.project.settings.method.model.object_type
        with self._session.tasks.reporting():
            if not present or present.name != name:
                self._use_object_type(library.load_object_type(name) if name else None)

    def build_object_type(self) -> None:
        folder = dialogs.ask_folder(self._window, "Choose a folder of texts about one type of thing")
        prompt = "What are these texts about? For example: church, company, outbreak."
        if not folder or not (name := dialogs.ask_line(self._window, "Object type", prompt, folder.name)):
            return
        if name in library.object_type_names() and not dialogs.confirm(self._window, f"Replace “{name}”?"):
            return

        def work(progress: Progress) -> ObjectType:
            library.checked_name(name)
            index = AnalysedCollection(read_collection([folder], progress), progress).index(progress=progress)
            library.save_object_type(built := build_object_type(name, index, progress))
            return built

        self._session.tasks.start(BUILD, WorkQueue.TRAINING, work, self._on_built)

    def add_from_folder(self) -> None:
        folder = dialogs.ask_folder(self._window, "Choose the folder that holds the models")
        if not folder:
            return

        def add(progress: Progress) -> list[str]:
            installation = add_models(folder, progress)
            installation.raise_failures()
            return [model.title for model in installation.folders]

        self._session.tasks.start("add models", WorkQueue.FILES, add, self._on_added)

    def _on_added(self, titles: list[str]) -> None:
        self._session.scheduler.reload()
        self.done.emit(" ".join(f"Added the {title}." for title in titles))

    def _use_object_type(self, object_type: ObjectType | None) -> None:
        self._session.edit("Object type", edits.change_model(self._session.project, object_type=object_type))

    def _on_built(self, object_type: ObjectType) -> None:
        self._use_object_type(object_type)
        self.library_changed.emit()
