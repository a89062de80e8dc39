"""Tesseract's language data, from conda-forge's build. The data is the same on every platform."""

import shutil
from pathlib import Path

from mdsgui.models.installing.conda import fetch_package
from mdsgui.models.installing.download import PinnedFile
from mdsgui.support.locations import resource
from mdsgui.support.progress import Progress

LANGUAGES = {
    "en": "eng", "ar": "ara", "de": "deu", "es": "spa", "fr": "fra", "it": "ita",
    "ja": "jpn", "nl": "nld", "pt": "por", "ru": "rus", "tr": "tur", "zh": "chi_sim",
}  # fmt: skip
ORIENTATION = "osd"
_FILES = [f"{name}.traineddata" for name in (ORIENTATION, *LANGUAGES.values())]
_PACKAGE = PinnedFile(
    "tesseract-5.5.3-h7618cdf_0.conda",
    181_031_586,
    "62ccb114986026a75329b3060f1a77327a699644c8fb5aed322c14fd949b5273",
)


class _OcrModel:
    title = "OCR model"
    folder_name = "tessdata-5"

    def shipped_copies(self) -> list[Path]:
        return [resource(self.folder_name)]

    def is_in(self, folder: Path) -> bool:
        return all((folder / name).is_file() for name in _FILES)

    def fetch(self, scratch: Path, progress: Progress) -> Path:
        unpacked = fetch_package(self.title, "linux-64", _PACKAGE, scratch, progress)
        model = self.take_from(unpacked, scratch, progress)
        assert model  # the checksum fixes the contents
        return model

    def take_from(self, folder: Path, scratch: Path, progress: Progress) -> Path | None:
        places = [folder, *folder.glob("tessdata*"), *folder.glob("*/tessdata*")]
        found = next(filter(self.is_in, places), None)
        if found is None:
            return None
        (scratch / "model").mkdir()
        for name in _FILES:
            shutil.copyfile(found / name, scratch / "model" / name)
        return scratch / "model"


OCR_MODEL = _OcrModel()
