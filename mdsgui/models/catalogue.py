"""Every pretrained model that mdsgui uses, and getting them all at once."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from mdsgui.models.installing import store
from mdsgui.models.installing.download import PinnedFile
from mdsgui.models.installing.hub import HubModel
from mdsgui.models.installing.pretrained import ModelFault, PretrainedModel
from mdsgui.models.installing.t5_conversion import convert_t5
from mdsgui.models.ocr_model import OCR_MODEL
from mdsgui.models.parser_model import PARSER
from mdsgui.support.errors import MdsguiError
from mdsgui.support.progress import SILENT, Progress

EMBEDDER = HubModel(
    title="embedding model",
    repository="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    config=PinnedFile("config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
    tokenizer=PinnedFile(
        "tokenizer.json", 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"
    ),
    weights=PinnedFile(
        "model.safetensors", 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
    ),
)
RERANKER = HubModel(
    title="reranking model",
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    config=PinnedFile("config.json", 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"),
    tokenizer=PinnedFile(
        "tokenizer.json", 711_396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"
    ),
    weights=PinnedFile(
        "model.safetensors", 90_870_598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"
    ),
)
READER = HubModel(
    title="reading model",
    repository="deepset/tinyroberta-squad2",
    revision="12b287c9df677e28b07f0a023850dba68c997dbf",
    config=PinnedFile("config.json", 835, "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67"),
    tokenizer=PinnedFile(
        "tokenizer.json", 1_355_881, "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd"
    ),
    weights=PinnedFile(
        "model.safetensors", 326_133_904, "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80"
    ),
)
JUDGE = HubModel(
    title="judging model",
    repository="google/flan-t5-base",
    revision="7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    config=PinnedFile(
        "config.json", 1404, "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940"
    ),
    tokenizer=PinnedFile(
        "tokenizer.json", 2_424_064, "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a"
    ),
    weights=PinnedFile(
        "model.safetensors", 990_345_061, "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8"
    ),
    convert=convert_t5,
)
INFERENCE = HubModel(
    title="inference model",
    repository="cross-encoder/nli-MiniLM2-L6-H768",
    revision="b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    config=PinnedFile("config.json", 875, "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3"),
    tokenizer=PinnedFile(
        "tokenizer.json", 1_356_048, "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6"
    ),
    weights=PinnedFile(
        "model.safetensors", 328_499_560, "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35"
    ),
)
MULTILINGUAL = HubModel(
    title="multilingual model",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    config=PinnedFile("config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
    tokenizer=PinnedFile(
        "tokenizer.json", 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"
    ),
    weights=PinnedFile(
        "model.safetensors", 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
    ),
)
MODELS: tuple[PretrainedModel, ...] = (
    PARSER,
    EMBEDDER,
    RERANKER,
    READER,
    JUDGE,
    INFERENCE,
    OCR_MODEL,
    MULTILINGUAL,
)


class Installation(NamedTuple):
    """One model's failure does not stop the others."""

    folders: dict[PretrainedModel, Path]
    failures: list[str]

    def raise_failures(self) -> None:
        if self.failures:
            raise MdsguiError(" ".join(self.failures))


def fetch_models(progress: Progress = SILENT, multilingual: bool = False) -> Installation:
    store.forget_failures()
    return _install_each(
        lambda model: store.ensure(model, progress) if multilingual or model is not MULTILINGUAL else None
    )


def add_models(folder: Path | str, progress: Progress = SILENT) -> Installation:
    """Install whichever models are within the folder."""
    installation = _install_each(lambda model: store.add(model, Path(folder), progress))
    if not installation.folders and not installation.failures:
        names = ", ".join(model.folder_name for model in MODELS)
        raise MdsguiError(f"{folder} does not hold an unpacked copy of any of the models: {names}.")
    return installation


def _install_each(install: Callable[[PretrainedModel], Path | None]) -> Installation:
    installation = Installation(folders={}, failures=[])
    for model in MODELS:
        try:
            if folder := install(model):
                installation.folders[model] = folder
        except ModelFault as fault:
            installation.failures.append(f"The {model.title} was not added: {fault}.")
    return installation
