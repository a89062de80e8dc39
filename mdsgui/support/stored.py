"""Versioned JSON files, checked against a pydantic model."""

import json
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from mdsgui.support.atomic import write_atomically
from mdsgui.support.errors import MdsguiError


class Value(BaseModel):
    """An immutable record that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", ser_json_inf_nan="strings", defer_build=True)

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    message = first["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


class Stored(Value):
    KIND: ClassVar[str]
    VERSION: ClassVar[int]

    def save(self, path: Path) -> None:
        # Not pydantic's own JSON, which refuses the surrogates that stand for a name that is not UTF-8.
        fields = {"format": f"mdsgui {self.KIND}", "version": self.VERSION, **self.model_dump(mode="json")}
        fields = json.loads(json.dumps(fields), parse_constant=str)  # JSON has no number for infinity
        text = json.dumps(fields, indent=1, ensure_ascii=False) + "\n"
        write_atomically(path, text.encode(errors="backslashreplace"))  # which is JSON's escape too

    @classmethod
    def load(cls, path: Path) -> Self:
        def refusal(cause: str) -> MdsguiError:
            return MdsguiError(f"Cannot open the {cls.KIND} file {path}: {cause.rstrip('.')}.")

        try:
            fields = json.loads(path.read_bytes())
        except OSError as error:
            raise refusal(error.strerror or str(error)) from error
        except (ValueError, RecursionError) as error:
            raise refusal(f"it is damaged or is not JSON ({error})") from error
        if not isinstance(fields, dict) or fields.pop("format", None) != f"mdsgui {cls.KIND}":
            raise refusal(f"it is not an mdsgui {cls.KIND} file")
        version = fields.pop("version", None)
        if not isinstance(version, int) or version < 1:
            raise refusal("it has no valid version number")
        if version > cls.VERSION:
            raise refusal(
                f"it comes from a newer version of mdsgui (format {version}; this reads {cls.VERSION})"
            )
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise refusal(explain(error)) from error
