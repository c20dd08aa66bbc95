"""10,000 campaigns against a tenth of that."""

from statistics import median

from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, p99, ratio, shown
from tests.benchmarks.members import Members, milliseconds
from tests.benchmarks.processes import running

LARGE, SMALL = 10_000, 1000
ROUNDS = 9


async def measure(folder):
    large_path = await campaigns.make(folder / "large.db", campaigns=LARGE)
    small_path = await campaigns.make(folder / "small.db", campaigns=SMALL)
    async with running(large_path, LARGE) as large, running(small_path, SMALL) as small:
        sides = [(large, Members(large, range(LARGE))), (small, Members(small, range(SMALL)))]
        for bot, _ in sides:
            await bot.settle()
        # The commands come last, as they leave boards waiting to be drawn.
        for name, sample, times, summary in (
            ("A wake-up with nothing due", _wake_up, 50, median),
            ("Autocomplete's p99", _autocompletes, 80, p99),
            ("A command's p99", _commands, 40, p99),
        ):
            rounds = [map(summary, await _in_turns(sides, sample, times)) for _ in range(ROUNDS)]
            name += f", at {LARGE:,} campaigns against {SMALL:,}"
            yield ratio(name, *zip(*rounds, strict=True), "ms", at_most=1.3)
        name = f"Peak resident memory, at {LARGE:,} campaigns"
        tenth = f"{shown(small.peak_megabytes, 'MB')} at {SMALL:,}"
        yield Figure(name, large.peak_megabytes, "MB", tenth, at_most=300)
        size = f"a file of {shown(large_path.stat().st_size / 1e6, 'MB')}"
        yield Figure(f"Start to ready, at {LARGE:,} campaigns", large.seconds_to_ready, "s", size)


async def _in_turns(sides, sample, times):
    """Sample the sides in short turns, as a p99 picks up any disturbance."""
    samples = [[] for _ in sides]
    for _ in range(times):
        for side, taken in zip(sides, samples, strict=True):
            taken += await sample(*side)
    return samples


async def _wake_up(bot, members):
    return [await bot.run_job("timers") * 1000]


async def _commands(bot, members):
    return milliseconds(await members.commands(1))


async def _autocompletes(bot, members):
    return milliseconds(await members.autocompletes())
