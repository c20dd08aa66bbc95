"""When a campaign's status post goes out, in its own time zone."""

from datetime import datetime, time, timedelta
from enum import StrEnum
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field

from bot.rules.values import value

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Every(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    OFF = "off"


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, OSError):
        raise ValueError("isn't a known time zone") from None


@value
class Schedule:
    every: Every = Every.DAILY
    at: time = time(9)
    weekday: Annotated[int, Field(ge=0, le=6)] = 0
    zone: Annotated[str, AfterValidator(_known_zone)] = "UTC"

    def next_after(self, real_time: int) -> int | None:
        """Return the real time of the next status post, or None if those are off.

        Each local day has one slot, so a clock change neither doubles a post nor drops one.
        """
        if self.every is Every.OFF:
            return None
        zone = ZoneInfo(self.zone)
        today = datetime.fromtimestamp(real_time, zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(9))
        slots = (
            int(datetime.combine(day, self.at, zone).timestamp())
            for day in days
            if self.every is Every.DAILY or day.weekday() == self.weekday
        )
        return next(slot for slot in slots if slot > real_time)

    def __str__(self) -> str:
        days = "daily" if self.every is Every.DAILY else f"on {WEEKDAYS[self.weekday]}s"
        return "off" if self.every is Every.OFF else f"{days} at {self.at:%H:%M} {self.zone}"
