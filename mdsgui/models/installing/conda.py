"""Packages of conda-forge, which holds some models that no hub does.

py-rattler is large for one download, but it knows where the channel is, and has wheels for every system.
"""

from pathlib import Path

from mdsgui.models.installing.download import PinnedFile, download
from mdsgui.models.installing.pretrained import ModelFault
from mdsgui.models.installing.transfer import Server
from mdsgui.support.progress import Progress

_CHANNEL = "conda-forge"
_STALL_SECONDS = 8.0  # longer than a slow link's pauses, and short enough to wait for with no network


def fetch_package(title: str, platform: str, package: PinnedFile, scratch: Path, progress: Progress) -> Path:
    """Returns the folder within `scratch` that it was unpacked in."""
    from rattler.package_streaming import extract

    channel = Server(_CHANNEL, _STALL_SECONDS)
    folder = download(title, channel, {package: _url(platform, package)}, scratch, progress)
    try:
        extract(folder / package.name, scratch / "unpacked")
    except Exception as error:  # rattler's errors have no common class
        raise ModelFault(f"it could not be unpacked in {scratch.parent}") from error
    return scratch / "unpacked"


def _url(platform: str, package: PinnedFile) -> str:
    from rattler import Channel

    return f"{Channel(_CHANNEL).base_url}{platform}/{package.name}"
