"""One figure of a record: how it is shown, and how it is set from what was typed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.engine.context import Context
from bot.rules.cells import read_whole
from bot.rules.names import pick_word
from bot.rules.values import replace
from bot.rules.wording import listed

T = TypeVar("T")
Read = Callable[[str], object]


@dataclass(frozen=True)
class Field(Generic[T]):
    get: Callable[[T], object]
    set: Callable[[Context, T, str], T]

    def show(self, record: T) -> str:
        match self.get(record):
            case bool(flag):
                return "yes" if flag else "no"
            case int(number):
                return f"{number:,}"
            case float(measure):
                return f"{measure:g}"
            case tuple(names):
                return listed(names) or "none"
            case other:
                return str(other or "none")


def as_typed(name: str, read: Read = read_whole) -> Field[Any]:
    """A field that is stored as typed. The record's validation checks its range."""
    return Field(
        lambda record: getattr(record, name),
        lambda _, record, typed: replace(record, **{name: read(typed)}),
    )


def one_of(choices: Iterable[str], what: str) -> Read:
    return lambda typed: pick_word(typed, choices, what)
