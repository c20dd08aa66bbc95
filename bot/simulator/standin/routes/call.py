"""A request as a route sees it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.simulator.standin.messages import Draft, File
from bot.simulator.standin.model import Json


@dataclass(frozen=True, slots=True)
class Call:
    path: Mapping[str, str]
    query: Mapping[str, str]
    body: Any
    files: dict[int, File]

    def id(self, name: str) -> int:
        return int(self.path[f"{name}_id"])

    def wants(self, flag: str) -> bool:
        return self.query.get(flag, "").casefold() in ("1", "true")

    def draft(self) -> Draft:
        return Draft(self.body, self.files)


# A handler that returns None answers 204.
Handler = Callable[[Call], Json | list[Json] | None]
Route = tuple[str, str, Handler]
