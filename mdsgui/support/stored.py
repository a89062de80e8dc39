"""Immutable records, and versioned JSON files that are checked against them."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from mdsgui.support.atomic import write_atomically
from mdsgui.support.errors import MdsguiError

Fields = dict[str, Any]


class Value(BaseModel):
    """An immutable record that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", ser_json_inf_nan="strings", defer_build=True)

    def changed(self, **changes: object) -> Self:
        """A changed copy. It is checked, so a misspelt name or a wrong value raises ValidationError."""
        return self.model_validate({**vars(self), **changes})


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    message = first["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


def at_version_1(part: Fields | None) -> Fields | None:
    """For migrations: in files of version 1, the records inside carry no version of their own."""
    return part and {**part, "version": 1}


class Stored(Value):
    """A record that carries its own version into any file that holds it, and migrates itself when read."""

    KIND: ClassVar[str]
    MIGRATIONS: ClassVar[Sequence[Callable[[Fields], Fields]]] = ()  # the nth takes version n to n + 1

    version: int = 0  # always the newest, once the record exists

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        newest = len(cls.MIGRATIONS) + 1
        version = fields.get("version", newest)
        if not isinstance(version, int) or version < 1:
            raise ValueError("it has no valid version number")
        if version > newest:
            raise ValueError(
                f"it comes from a newer version of mdsgui (format {version}; this reads {newest})"
            )
        try:
            for migrate in cls.MIGRATIONS[version - 1 :]:
                fields = migrate(fields)
        except (AttributeError, KeyError, TypeError) as error:
            raise ValueError(f"it is damaged, or lacks a part ({error})") from error
        return {**fields, "version": newest}

    def save(self, path: Path) -> None:
        # Not pydantic's own JSON, which refuses the surrogates that stand for a name that is not UTF-8.
        fields = {"format": f"mdsgui {self.KIND}", **self.model_dump(mode="json")}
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
        try:
            return cls.model_validate({"version": None, **fields})
        except ValidationError as error:
            raise refusal(explain(error)) from error
