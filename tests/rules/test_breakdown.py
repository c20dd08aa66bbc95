from random import Random

import pytest

from bot.rules.actors.droid import Checks, Window
from bot.rules.clock import HOUR
from bot.rules.droids.breakdown import pass_checks


@pytest.mark.parametrize("seed", range(40))
def test_passing_many_checks_at_once_equals_counting_the_hours(book, seed):
    random = Random(seed)
    active, since = random.randrange(30), random.choice([None, random.randrange(30, 48)])
    hours = random.randrange(400)
    window = Window(closes=48 * HOUR, active=active * HOUR, since=since and since * HOUR)
    passed = []
    for hour in range(1, hours + 1):
        active += since is not None and hour > since
        if hour % 48 == 0:
            passed += [hour * HOUR] * (active > 24)
            active = 0
    checks = pass_checks(book, Checks(window=window), hours * HOUR)
    assert (checks.passed, checks.last_passed) == (len(passed), max(passed, default=None))
    still_open = since is not None or hours < 48
    next_close = (hours // 48 + 1) * 48 * HOUR if still_open else None
    assert (checks.window and checks.window.closes) == next_close
