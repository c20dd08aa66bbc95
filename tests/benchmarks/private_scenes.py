"""Everyday commands while a fifth of the droids are in a private scene, so that many run twice."""

from statistics import median

from tests.benchmarks import campaigns
from tests.benchmarks.campaigns import GM, droid_name, server_name
from tests.benchmarks.figures import Figure, p99, shown
from tests.benchmarks.members import Members, carried_out, milliseconds
from tests.benchmarks.processes import running

ROUNDS = 5


async def measure(folder):
    for droids in (30, 1000):
        path = await campaigns.make(folder / f"{droids}.db", droids=droids, entries=droids + 90)
        in_the_open = droids * 4 // 5
        async with running(path, 1) as bot:
            await bot.settle()
            gm = bot.standin.seat(GM, "general/private den", server_name(0))
            gm.post("@Droidbay")
            for number in range(in_the_open, droids):
                carried_out(await gm.command("droid task", text="Spying", droid=droid_name(number)))
            members = Members(bot, range(1), in_the_open)
            rounds = [milliseconds(await members.commands(25)) for _ in range(ROUNDS)]
        yield Figure(
            f"A command's p99, with {droids - in_the_open} of {droids:,} droids in a private scene",
            median(map(p99, rounds)),
            "ms",
            f"median {shown(median(map(median, rounds)), 'ms')}",
            at_most=20,
        )
