"""Dependency parses of single sentences, from one shared spaCy pipeline."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mdsgui.models.parser_model import ParserUnavailable, ensure_parser_model
from mdsgui.support.encoding import encodable
from mdsgui.support.progress import SILENT, Progress

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH = 64  # sentences between two chances to cancel, or to give another thread its turn
_ENTITY_COMPONENTS = ["attribute_ruler", "lemmatizer", "ner"]
_lock = threading.Lock()  # one thread at a time uses spaCy
_pipelines: dict[bool, "Language"] = {}


def load_parser(progress: Progress = SILENT) -> None:
    """Pay for the import and the model now, so that the first parse does not."""
    _pipeline(False, progress)


def parse(texts: Sequence[str], progress: Progress = SILENT, *, entities: bool = False) -> list["Doc"]:
    """Tag and parse each text as one sentence. `entities` adds lemmas, coarse tags and named entities."""
    docs: list[Doc] = []
    for start in range(0, len(texts), _BATCH):
        nlp = _pipeline(entities, progress)
        progress.report("Parsing sentences", start, len(texts))
        with progress.holding(_lock):
            batch = [nlp.make_doc(encodable(text)) for text in texts[start : start + _BATCH]]
            for doc in batch:
                for token in doc:
                    token.is_sent_start = token.i == 0
            docs += nlp.pipe(batch)
    return docs


def _pipeline(entities: bool, progress: Progress) -> "Language":
    with progress.holding(_lock):
        if entities not in _pipelines:
            model = ensure_parser_model(progress)
            progress.report("Loading the parser")
            import spacy

            unused = ["senter"] if entities else ["senter", *_ENTITY_COMPONENTS]
            try:
                _pipelines[entities] = spacy.load(model, exclude=unused)
            except Exception as error:  # each damaged file fails in its own reader's way
                raise ParserUnavailable.because(f"its model in {model} is damaged") from error
        return _pipelines[entities]
