"""Saved commands a second, against a bare handler that makes one durable transaction."""

import asyncio
from time import perf_counter

from tests.benchmarks import campaigns
from tests.benchmarks.figures import ratio
from tests.benchmarks.members import Members
from tests.benchmarks.processes import running

SERVERS = 100
AT_ONCE = 16
COMMANDS = 640  # in a round
ROUNDS = 9


async def measure(folder):
    path, bare_path = await campaigns.make(folder / "bot.db", campaigns=SERVERS), folder / "bare.db"
    async with running(path, SERVERS) as bot, running(bare_path, SERVERS, program="bare") as bare:
        await bot.settle()
        members, seat = Members(bot, range(SERVERS)), bare.owner(0)

        async def baseline():
            exchange = await seat.command("roll", what="search")
            assert exchange.message.content == "search"
            return [exchange]

        for name, act in (
            ("`/roll`", members.roll),
            ("`/buy` and install", members.buy_and_install),
        ):
            rounds = [
                (*await _round(bot, act), *await _round(bare, baseline)) for _ in range(ROUNDS)
            ]
            rates, costs, bare_rates, bare_costs = zip(*rounds, strict=True)
            yield ratio(
                f"{name}, against a bare handler", rates, bare_rates, "a second", at_least=0.5
            )
            yield ratio(f"{name}: the bot's CPU time for each", costs, bare_costs, "ms")


async def _round(bot, act):
    """Commands a second, and the bot's milliseconds of CPU for each."""
    done = []

    async def keep_acting():
        while len(done) < COMMANDS:
            done.extend(await act())

    started, spent = perf_counter(), bot.cpu_seconds
    await asyncio.gather(*(keep_acting() for _ in range(AT_ONCE)))
    return len(done) / (perf_counter() - started), (bot.cpu_seconds - spent) * 1000 / len(done)
