"""The record of an installed model's files, by which later damage is noticed."""

import zlib
from pathlib import Path

from pydantic import BaseModel, ValidationError

MANIFEST = "mdsgui-manifest.json"


class _File(BaseModel):
    size: int
    crc32: int  # enough for accidents, and quick enough for every start


class _Manifest(BaseModel):
    model: str
    files: dict[str, _File]


def write_manifest(folder: Path, model: str) -> None:
    files = {
        path.relative_to(folder).as_posix(): _File(size=path.stat().st_size, crc32=_crc32(path))
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.name != MANIFEST
    }
    (folder / MANIFEST).write_text(_Manifest(model=model, files=files).model_dump_json(), "utf-8")


def recorded_model(folder: Path) -> str | None:
    try:
        return _read(folder).model
    except (OSError, ValidationError):
        return None


def is_damaged(folder: Path, *, read_files: bool) -> bool:
    """Sizes are always compared, and contents on request. A copy with no record gets the benefit of doubt."""
    try:
        files = _read(folder).files if (folder / MANIFEST).exists() else {}
        if any((folder / name).stat().st_size != file.size for name, file in files.items()):
            return True
        return read_files and any(_crc32(folder / name) != file.crc32 for name, file in files.items())
    except (OSError, ValidationError):
        return True


def _read(folder: Path) -> _Manifest:
    return _Manifest.model_validate_json((folder / MANIFEST).read_bytes())


def _crc32(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
