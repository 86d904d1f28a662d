"""A stored format's version, and the steps that bring older data up to it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from pyrules.errors import RulesError

Data: TypeAlias = dict[str, Any]


def unchanged(data: Data) -> Data:
    """The step to a version that can read the one before it as it is."""
    return data


def require_version(version: object, newest: int) -> int:
    if type(version) is not int or version < 1:
        raise RulesError("The text is damaged: it has no format version, which is a plain whole number.")
    if version > newest:
        raise RulesError(
            f"That was saved by a newer handbook, in format version {version}. Update this one to open it."
        )
    return version


class Versions(NamedTuple):
    """The first step turns version 1 into 2, and so on. Adding a step is what makes a new version."""

    upgrades: tuple[Callable[[Data], Data], ...] = ()

    @property
    def current(self) -> int:
        return len(self.upgrades) + 1

    def upgraded(self, data: Data) -> Data:
        for step in self.upgrades[require_version(data.get("version"), self.current) - 1 :]:
            data = step(data)
        return data
