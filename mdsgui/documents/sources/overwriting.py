"""The rule that nothing is ever written over a file among the inputs."""

import os
from collections.abc import Sequence
from pathlib import Path

from mdsgui.documents.sources.finding import find_files
from mdsgui.support.errors import MdsguiError


def refuse_to_overwrite(target: Path, inputs: Sequence[Path]) -> None:
    """Raise if `target` is any file under `inputs`, read or not, by whatever name or link."""
    written = Path(os.path.realpath(target))  # as saving resolves it
    if not os.path.isfile(written):  # noqa: PTH113 (Path.is_file raises where it may not look)
        return
    for file in find_files(inputs):
        if is_same_file(written, file.path):
            raise MdsguiError(
                f"{target} is one of the input files ({file.source}), which are never overwritten. "
                "Choose a place outside the inputs."
            )


def is_same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False
