"""A clock that follows another, and can be paused or skipped ahead.

A campaign's clock follows real time, and each droid's follows its campaign's. Deadlines are kept
in their own clock's time, so pausing, skipping or holding never has to rewrite one.
"""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.rules.cells import DAY, HOUR
from bot.rules.values import value

# Whole seconds since 1970, up to a date that Python and Discord can both show.
Time = Annotated[int, Field(ge=-(10**11), le=10**11)]


@value
class Clock:
    offset: Time = 0
    paused_at: Time | None = None  # its own reading when it stopped

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def read(self, outer: int) -> int:
        return outer + self.offset if self.paused_at is None else self.paused_at

    def reaches(self, deadline: int) -> int | None:
        """The outer time at which it shows the deadline; None while it is paused."""
        return None if self.paused else deadline - self.offset

    def pause(self, outer: int) -> "Clock":
        return Clock(paused_at=self.read(outer))

    def resume(self, outer: int) -> "Clock":
        return Clock(offset=self.read(outer) - outer)

    def skip(self, seconds: int) -> "Clock":
        if self.paused_at is None:
            return replace(self, offset=self.offset + seconds)
        return replace(self, paused_at=self.paused_at + seconds)


def show_duration(seconds: int) -> str:
    days, rest = divmod(max(0, seconds), DAY)
    hours, rest = divmod(rest, HOUR)
    units = ((days, "d"), (hours, "h"), (rest // 60, "m"))
    return " ".join(f"{count}{unit}" for count, unit in units if count) or "under a minute"
