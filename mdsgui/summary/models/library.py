"""Models and object types by name: the shipped ones, and those that the analyst has saved."""

import os
import re
from pathlib import Path

from mdsgui.features.object_type import ObjectType
from mdsgui.summary.models.model import Model
from mdsgui.summary.options import DEFAULT_MODEL
from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import data_folder, private_folder, resource

_MODELS = "models"
_OBJECT_TYPES = "object-types"


def _files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.json"), key=lambda path: path.stem)}


def _model_files() -> dict[str, Path]:
    shipped = _files(resource(_MODELS))
    return {DEFAULT_MODEL: shipped[DEFAULT_MODEL], **shipped, **_files(data_folder() / _MODELS), **shipped}


def _find(name: str | os.PathLike[str], files: dict[str, Path], kind: str) -> Path:
    path = files.get(name, Path(name)) if isinstance(name, str) else Path(name)
    if not path.exists():
        raise MdsguiError(
            f"No {kind} or file is called “{name}”. Saved {kind}s: {', '.join(files) or 'none'}."
        )
    return path


def checked_name(name: str) -> str:
    """A name that every system accepts as a file's or a folder's."""
    if not re.fullmatch(r"\w[\w .,()+'-]{0,79}(?<![ .])", name):
        raise MdsguiError(
            "A name needs up to 80 letters, digits, spaces or hyphens, and no / \\ : * ? or quotes."
        )
    return name


def _place(folder: str, name: str) -> Path:
    return private_folder(data_folder() / folder) / f"{checked_name(name)}.json"


def model_names() -> list[str]:
    return list(_model_files())


def load_model(name: str | os.PathLike[str]) -> Model:
    return Model.load(_find(name, _model_files(), "model"))


def is_shipped(name: str) -> bool:
    return name.lower() in _files(resource(_MODELS))


def save_model(model: Model) -> None:
    if is_shipped(model.name):
        raise MdsguiError(f"“{model.name}” is a built-in model. Choose another name.")
    model.save(_place(_MODELS, model.name))


def object_type_names() -> list[str]:
    return list(_files(data_folder() / _OBJECT_TYPES))


def load_object_type(name: str) -> ObjectType:
    return ObjectType.load(_find(name, _files(data_folder() / _OBJECT_TYPES), "object type"))


def save_object_type(object_type: ObjectType) -> None:
    object_type.save(_place(_OBJECT_TYPES, object_type.name))
