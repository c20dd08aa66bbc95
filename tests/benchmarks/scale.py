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
        # The wake-ups come first, while no board is waiting to be drawn.
        for name, sample in (
            ("A wake-up with nothing due", _wake_up),
            ("A command's p99", _commands),
            ("Autocomplete's p99", _autocompletes),
        ):
            rounds = [[await sample(*side) for side in sides] for _ in range(ROUNDS)]
            name += f", at {LARGE:,} campaigns against {SMALL:,}"
            yield ratio(name, *zip(*rounds, strict=True), "ms", at_most=1.3)
        name = f"Peak resident memory, at {LARGE:,} campaigns"
        tenth = f"{shown(small.peak_megabytes, 'MB')} at {SMALL:,}"
        yield Figure(name, large.peak_megabytes, "MB", tenth, at_most=300)
        size = f"a file of {shown(large_path.stat().st_size / 1e6, 'MB')}"
        yield Figure(f"Start to ready, at {LARGE:,} campaigns", large.seconds_to_ready, "s", size)


async def _wake_up(bot, members):
    return median([await bot.run_job("timers") * 1000 for _ in range(50)])


async def _commands(bot, members):
    return p99(milliseconds(await members.commands(40)))


async def _autocompletes(bot, members):
    return p99(milliseconds(await members.autocompletes(80)))
