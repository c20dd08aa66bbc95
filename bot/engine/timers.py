"""Deadlines are fields of records. A timer names one, and says what happens when it comes."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, NamedTuple, TypeVar

from bot.rules.record import Record
from bot.rules.values import replace

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Event:
    text: str
    news: bool = True
    ping: tuple[str | None, ...] = ()  # characters
    secret: bool = False
    minor: bool = False  # the history shows it, but no summary does
    room: int | None = None  # the private room that alone hears of it, which the engine fills in


Fired = Event | Awaitable[Event | None] | None


@dataclass(frozen=True)
class Timer:
    kind: type[Record]
    path: tuple[str, ...]  # from the record to its deadline
    fire: Callable[[Any, Any], Fired]
    about: str  # what a GM is told was skipped, if it fails
    label: str
    cancel: Callable[[Any, Any], str] | None
    real_time: bool

    @property
    def field(self) -> str:
        return self.path[0]

    def due(self, record: Record) -> int | None:
        """On the record's own clock."""
        return _earliest(record, self.path)

    def moved(self, record: R, deadline: int) -> R:
        moved: R = _with(record, self.path, deadline)
        return moved

    def cleared(self, record: R) -> R:
        [default] = (each.default for each in fields(record) if each.name == self.field)
        cleared: R = _with(record, self.path[:1], default)
        return cleared


class Due(NamedTuple):
    at: int  # on the campaign's clock, or in real time if its timer is
    timer: Timer


def timer(
    kind: type[R],
    field: str,
    about: str,
    *,
    label: str = "",
    cancel: Callable[[Any, R], str] | None = None,
    real_time: bool = False,
) -> Callable[[Callable[[Any, R], Fired]], Timer]:
    """Declare a timer on a field such as "journey.arrives". It must move or clear that deadline.

    It returns what happened, or None to make no entry. With a `label`, /gm set can move it.
    `cancel` is for a timer that mustn't fire, where clearing the field isn't enough.
    One in `real_time` waits on people, so no pause or skip moves it. It posts its own news.
    """
    return lambda fire: Timer(kind, tuple(field.split(".")), fire, about, label, cancel, real_time)


class Timers:
    def __init__(self, timers: Iterable[Timer]) -> None:
        self._all = list(timers)
        self.of: Callable[..., list[Timer]] = cache(self._of)

    def __iter__(self) -> Iterator[Timer]:
        return iter(self._all)

    def _of(self, kind: type[Record], *, real_time: bool = False) -> list[Timer]:
        return [it for it in self._all if issubclass(kind, it.kind) and it.real_time == real_time]

    def first_due(self, record: Record, *, real_time: bool = False) -> Due | None:
        """A tie goes to the timer that was declared first."""
        first: tuple[int, Timer] | None = None
        for each in self.of(type(record), real_time=real_time):
            # Most are unset, and this runs at every change to a record.
            due = None if getattr(record, each.path[0]) is None else each.due(record)
            if due is not None and (first is None or due < first[0]):
                first = (due, each)
        if first is None:
            return None
        at = (record.in_real_time if real_time else record.on_campaign_clock)(first[0])
        return None if at is None else Due(at, first[1])


def _earliest(value: Any, path: tuple[str, ...]) -> int | None:
    """A path may lead through a tuple, such as the jobs on a bench."""
    value, rest = getattr(value, path[0]), path[1:]
    if not rest or value is None:
        deadline: int | None = value
        return deadline
    if isinstance(value, tuple):
        return min(_earliest(each, rest) or 0 for each in value) if value else None
    return _earliest(value, rest)


def _with(holder: Any, path: tuple[str, ...], value: object) -> Any:
    name, rest = path[0], path[1:]
    return replace(holder, **{name: _with(getattr(holder, name), rest, value) if rest else value})
