from datetime import UTC, datetime

from bot.frontend.clock import CheckedClock


class Host:
    def __init__(self, wall):
        self.wall, self.monotonic = wall, 50.0
        self.clock = CheckedClock(lambda: self.wall, lambda: self.monotonic)

    def run(self, seconds):
        self.wall += seconds
        self.monotonic += seconds

    def hears(self, date):
        self.clock.hear(date, asked_at=self.monotonic - 0.1)


def test_a_right_clock_keeps_its_precision():
    host = Host(wall=1000.25)
    host.hears(1000)
    host.run(2)
    assert (host.clock.exact(), host.clock.host_has_jumped) == (1002.25, False)


def test_a_jump_counts_only_once_discord_confirms_it_as_after_a_suspend():
    host = Host(wall=1000)
    host.hears(1000)
    host.wall += 9000
    assert (host.clock(), host.clock.host_has_jumped) == (1000, True)
    host.hears(10_000)
    assert (host.clock(), host.clock.host_has_jumped) == (10_000, False)


def test_a_clock_that_is_a_little_out_makes_no_command_seem_old():
    host, made = Host(wall=1030), datetime.fromtimestamp(1000, UTC)
    assert host.clock.age_of(made) == 0
    host.hears(1000)
    assert host.clock.age_of(made) == 0
    host.run(5)
    assert host.clock.age_of(made) == 5
