"""A bot of ordinary size: 1,000 droids, in one campaign or spread over a hundred."""

from statistics import median

from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, p99, shown
from tests.benchmarks.members import Members, milliseconds
from tests.benchmarks.processes import running

DROIDS = 1000
ROUNDS = 7
STARTS = 3


async def measure(folder):
    starts, memory = [], []
    for servers, where in ((100, "100 campaigns"), (1, "one campaign")):
        droids = DROIDS // servers
        path = await campaigns.make(
            folder / f"{servers}.db", campaigns=servers, droids=droids, entries=droids + 90
        )
        async with running(path, servers) as bot:
            await bot.settle()
            members = Members(bot, range(servers), droids)
            rounds = [milliseconds(await members.commands(25)) for _ in range(ROUNDS)]
            memory.append(bot.peak_megabytes)
        typical = f"median {shown(median(map(median, rounds)), 'ms')}"
        name = f"A command's p99, with {DROIDS:,} droids in {where}"
        yield Figure(name, median(map(p99, rounds)), "ms", typical, at_most=20)
    for _ in range(STARTS):
        async with running(path, servers) as bot:
            starts.append(bot.seconds_to_ready)
            await bot.settle()
    yield Figure(f"Start to ready, with {DROIDS:,} droids", median(starts), "s", at_most=3)
    yield Figure(f"Peak resident memory, with {DROIDS:,} droids", max(memory), "MB", at_most=150)
