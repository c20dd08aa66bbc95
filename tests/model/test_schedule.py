from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.model.schedule import Every, Schedule

ZONE = ZoneInfo("America/New_York")


def slots(schedule, start, count):
    now, found = int(start.timestamp()), []
    for _ in range(count):
        now = schedule.next_after(now)
        found.append(f"{datetime.fromtimestamp(now, ZONE):%a %d %H:%M}")
    return found


@pytest.mark.parametrize(
    ("at", "start", "expected"),
    [
        (time(9), (2027, 3, 13), ["Sat 13 09:00", "Sun 14 09:00", "Mon 15 09:00"]),
        (time(2, 30), (2027, 3, 13), ["Sat 13 02:30", "Sun 14 03:30", "Mon 15 02:30"]),
        (time(1, 30), (2027, 11, 6), ["Sat 06 01:30", "Sun 07 01:30", "Mon 08 01:30"]),
    ],
)
def test_each_day_has_one_post_across_a_clock_change(at, start, expected):
    assert slots(Schedule(at=at, zone=ZONE.key), datetime(*start, tzinfo=ZONE), 3) == expected


def test_weekly_posts_keep_their_day():
    schedule = Schedule(every=Every.WEEKLY, weekday=6, zone=ZONE.key)
    assert slots(schedule, datetime(2027, 1, 3, 9, tzinfo=ZONE), 2) == [
        "Sun 10 09:00",
        "Sun 17 09:00",
    ]
