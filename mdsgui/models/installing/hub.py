"""A model from the Hugging Face hub, which is installed in its 8-bit form."""

import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mdsgui.models.installing.bert_conversion import convert_bert
from mdsgui.models.installing.download import PinnedFile, download
from mdsgui.models.installing.manifest import is_damaged, recorded_model
from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.models.installing.transfer import Server
from mdsgui.support.locations import resource
from mdsgui.support.progress import Progress

_SEARCH_DEPTH = 4  # the hub's own cache keeps a model in hub/models--NAME/snapshots/REVISION
_SHORT_REVISION = 8  # characters, which are enough to tell one model's revisions apart


@dataclass(frozen=True)
class HubModel:
    title: str
    repository: str
    revision: str
    config: PinnedFile
    tokenizer: PinnedFile
    weights: PinnedFile
    # Converts the published folder into a new one, and returns that.
    convert: Callable[[Path, Path], Path] = field(default=convert_bert, repr=False)

    @property
    def files(self) -> tuple[PinnedFile, ...]:
        return self.config, self.tokenizer, self.weights

    @property
    def folder_name(self) -> str:
        return f"{self.repository.partition('/')[2]}-{self.revision[:_SHORT_REVISION]}"

    def shipped_copies(self) -> list[Path]:
        return [resource(self.folder_name)]

    def is_in(self, folder: Path) -> bool:
        return recorded_model(folder) == self.folder_name

    def fetch(self, scratch: Path, progress: Progress) -> Path:
        # Not hf_hub_download: it cannot be cancelled, starts afresh after a kill, and describes the machine.
        from huggingface_hub import constants, hf_hub_url

        if constants.is_offline_mode():
            raise ModelFault("HF_HUB_OFFLINE forbids downloading it")
        hub = Server("the Hugging Face hub", constants.HF_HUB_DOWNLOAD_TIMEOUT)
        urls = {file: hf_hub_url(self.repository, file.name, revision=self.revision) for file in self.files}
        published = download(self.title, hub, urls, scratch, progress)
        return self._convert(published, scratch, progress)

    def take_from(self, folder: Path, scratch: Path, progress: Progress) -> Path | None:
        """The folder may hold the model as it was published, or as it was installed on another machine."""
        rejected = None
        for candidate in _folders_within(folder):
            progress.check()
            if self.is_in(candidate):
                if not is_damaged(candidate, read_files=True):
                    return shutil.copytree(candidate, scratch / "model", copy_function=shutil.copyfile)
                rejected = candidate
            elif self.config.is_in(candidate):
                if all(file.is_in(candidate) for file in self.files):
                    return self._convert(candidate, scratch, progress)
                rejected = candidate
        if rejected:
            raise ModelFault(f"the copy in {rejected} is incomplete, damaged or of another revision")
        return None

    def _convert(self, published: Path, scratch: Path, progress: Progress) -> Path:
        progress.report(f"Installing the {self.title}")
        return self.convert(published, scratch / "model")


def _folders_within(top: Path) -> Iterator[Path]:
    for name, subfolders, _ in os.walk(top, followlinks=True):
        folder = Path(name)
        yield folder
        is_deepest = len(folder.relative_to(top).parts) == _SEARCH_DEPTH
        subfolders[:] = [] if is_deepest else sorted(subfolders)
