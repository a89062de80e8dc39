"""Remembering the last result of each step of a computation."""

from collections.abc import Callable
from typing import TypeVar, cast

Result = TypeVar("Result")


class Stages:
    """One slot a name. A stage is built again only when its inputs differ from the last ones."""

    def __init__(self) -> None:
        self._slots: dict[str, tuple[tuple[object, ...], object]] = {}

    def get(self, name: str, inputs: tuple[object, ...], build: Callable[[], Result]) -> Result:
        slot = self._slots.get(name)  # held, since another thread may fill the slot meanwhile
        if slot is None or slot[0] != inputs:
            del slot
            self._slots.pop(name, None)  # free the old one first
            slot = self._slots[name] = inputs, build()
        return cast(Result, slot[1])
