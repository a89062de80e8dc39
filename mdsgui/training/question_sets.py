"""Sets of questions with labelled answers. The second half of each is fitted to, and the first reported."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mdsgui.support.errors import MdsguiError
from mdsgui.support.locations import resource

# `policies` is left out, since its terms allow measuring on it and not shipping what is fitted to it.
ENGLISH_SETS = ("wikipedia", "articles", "papers", "xquad-en")
OWN_WORDS_SETS = ("own-words-one-report", "own-words-six-reports")  # model-written, in the resources
FIGURE_SETS = ("tables", "figures-six-reports")  # the second is model-written too
STANDING_SET = "wholes-and-parts"  # model-written, of reports with segments, forecasts and earlier years
FOREIGN_SETS = tuple(f"xquad-{code}" for code in ("ar", "de", "es", "ru", "tr", "zh"))
_ASKED_OF_ONE_DOCUMENT = ("papers", "policies", "meetings", "tables")


@dataclass(frozen=True, eq=False)
class LabelledQuestion:
    path: Path  # the file or folder that it is asked of
    fields: dict[str, Any]

    @property
    def text(self) -> str:
        return str(self.fields["question"])

    @property
    def is_answerable(self) -> bool:
        return any(self.fields.get(key) for key in ("answer", "answers", "passages", "figures"))

    def is_answered_by(self, source: str, text: str) -> bool:
        fields = self.fields
        if "passages" in fields:
            return any(text in " ".join(passage.split()) for passage in fields["passages"])
        if "figures" in fields:
            return any(has_figure(text, figure) for figure in fields["figures"])
        answers = filter(None, [fields.get("answer"), *fields.get("also", ()), *fields.get("answers", ())])
        is_from_its_source = self.path.is_file() or source == fields["source"]
        return is_from_its_source and any(answer in text for answer in answers)


def has_figure(text: str, figure: str) -> bool:
    """Whether the text has it as a whole figure: "650" is not in "3,650"."""
    return bool(re.search(rf"(?<![\d.,]){re.escape(figure.strip('$() '))}(?![.,]?\d)", text))


def half_of(root: Path, name: str, fitting: bool) -> list[LabelledQuestion]:
    """`root` holds `questions/`, and the `documents/` and `filings/` that the shipped sets are asked of."""
    questions = list(_questions(root, name))
    middle = len(questions) // 2
    return questions[middle:] if fitting else questions[:middle]


def _questions(root: Path, name: str) -> Iterator[LabelledQuestion]:
    shipped = resource("questions", f"{name}.jsonl")
    folder = root / "questions" / name
    try:
        lines = (shipped if shipped.exists() else folder / "questions.jsonl").read_text("utf-8").splitlines()
    except OSError as error:
        raise MdsguiError(f"{root} does not hold the question set {name}.") from error
    for fields in map(json.loads, lines):
        if shipped.exists():
            yield LabelledQuestion(root / fields["source"], fields)
        else:
            document = fields["source"] if name in _ASKED_OF_ONE_DOCUMENT else ""
            yield LabelledQuestion(folder / "docs" / document, fields)
