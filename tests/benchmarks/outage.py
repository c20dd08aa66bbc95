"""Catching up a week's outage, while members play."""

from bot.rules.clock import DAY
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure
from tests.benchmarks.members import Members
from tests.benchmarks.processes import running

SERVERS = 10_000
BACK_AT = campaigns.NOW + 7 * DAY


async def measure(folder):
    path = await campaigns.make(folder / "bot.db", campaigns=SERVERS)
    droids, events = campaigns.count(path, "droids"), "actor IS NULL"
    before, passed_before = campaigns.count(path, "entries", events), campaigns.checks_passed(path)
    async with running(path, SERVERS, now=BACK_AT) as bot:
        seconds, slowest = await Members(bot, range(SERVERS)).during(bot.run_job("timers"))
        memory = bot.peak_megabytes
    assert campaigns.count(path, "campaigns", f"wake_at <= {BACK_AT}") == 0
    entries, passed = campaigns.count(path, "entries", events), campaigns.checks_passed(path)
    fired = f"{entries - before:,} entries and {passed - passed_before:,} passed checks"
    yield Figure(f"Catching up a week for {droids:,} droids", seconds, "s", fired)
    yield Figure("The slowest command during that catch-up", slowest, "s", at_most=1)
    yield Figure("Peak resident memory during that catch-up", memory, "MB", at_most=300)
