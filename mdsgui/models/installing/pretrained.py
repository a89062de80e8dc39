"""What the store needs to know of a model."""

from pathlib import Path
from typing import Protocol

from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import Progress


class ModelFault(MdsguiError):
    """Why a model cannot be had, as a clause for a message that also names the model and the remedy."""


class PretrainedModel(Protocol):
    @property
    def title(self) -> str:
        """What messages call it, after "the"."""

    @property
    def folder_name(self) -> str:
        """Its folder in the data folder. Another version has another name."""

    def shipped_copies(self) -> list[Path]:
        """The folders in which it may have come with the program. These are preferred to the data folder."""

    def is_in(self, folder: Path) -> bool:
        """Whether this very folder has the parts of an installed copy. It must be cheap."""

    def fetch(self, scratch: Path, progress: Progress) -> Path:
        """Download it, and return a folder within `scratch` that is ready to install."""

    def take_from(self, folder: Path, scratch: Path, progress: Progress) -> Path | None:
        """As `fetch`, but from somewhere within the user's folder. None if it is not there."""
