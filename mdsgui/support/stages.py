"""Remembering the last result of each step of a computation."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar, cast

Result = TypeVar("Result")


class Stages:
    """One slot a name. A stage is built again only when its inputs differ from the last ones."""

    def __init__(self) -> None:
        self._slots: dict[str, tuple[tuple[object, ...], object]] = {}

    def has(self, name: str, inputs: tuple[object, ...]) -> bool:
        return name in self._slots and self._slots[name][0] == inputs

    def get(self, name: str, inputs: tuple[object, ...], build: Callable[[], Result]) -> Result:
        slot = self._slots.get(name)  # held, since another thread may fill the slot meanwhile
        if slot is None or slot[0] != inputs:
            del slot
            self._slots.pop(name, None)  # free the old one first
            slot = self._slots[name] = inputs, build()
        return cast(Result, slot[1])


class RecentResults(Generic[Result]):
    """The last few results, by key. Any thread may ask."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._results: dict[Hashable, Result] = {}

    def get(self, key: Hashable, build: Callable[[], Result]) -> Result:
        result = self._results.pop(key, None)
        self._results[key] = result = build() if result is None else result
        for oldest in list(self._results)[: -self._most]:
            self._results.pop(oldest, None)
        return result
