"""Deadlines are fields of records. A timer names one, and says what happens when it comes."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from bot.model.records import Record
from bot.rules.droid import Droid

if TYPE_CHECKING:
    from bot.engine.scene import Scene

R = TypeVar("R", bound=Record)

TIMER = "timer"  # the action of a timer's entry
ROUTINE = "routine"  # the same, for one that nobody needs to hear of


@dataclass(frozen=True)
class Event:
    text: str
    news: bool = True
    ping: tuple[str | None, ...] = ()  # characters
    secret: bool = False


@dataclass(frozen=True)
class Timer:
    due: Callable[[Any], int | None]
    fire: Callable[["Scene", Any], Event]


_TIMERS: dict[type, list[Timer]] = defaultdict(list)


def timer(
    kind: type[R], due: Callable[[R], int | None]
) -> Callable[[Callable[["Scene", R], Event]], Timer]:
    """Declare a timer, which must move on or clear its deadline. Ties go by declaration."""

    def declare(fire: Callable[["Scene", R], Event]) -> Timer:
        _TIMERS[kind].append(declared := Timer(due, fire))
        return declared

    return declare


def next_timer(record: Record) -> tuple[int, Timer] | None:
    """The record's first deadline, on the campaign's clock."""
    first: tuple[int, Timer] | None = None
    for each in _TIMERS[type(record)]:
        due = each.due(record)
        if due is not None and (first is None or due < first[0]):
            first = (due, each)
    if first and isinstance(record, Droid):
        due = record.clock.reaches(first[0])
        return None if due is None else (due, first[1])
    return first
