"""What members do while they are timed. Every answer is checked, as a refusal would be quick."""

import asyncio
from random import Random
from time import perf_counter

from tests.benchmarks.campaigns import HURT, SKILLS, droid_name, player_of
from tests.buttons import tap

PAUSE = 0.1  # seconds between the commands that probe a busy bot


def carried_out(exchange):
    """Return the exchange, and fail if its card has no title, which marks a refusal."""
    assert "title" in _cards(exchange)[0] or exchange.message.content, _cards(exchange)
    return exchange


async def in_the_end(exchange):
    """Wait for an answer that may come after a defer."""
    async with asyncio.timeout(300):
        while not _cards(exchange):  # noqa: ASYNC110 (the stand-in has no event for it)
            await asyncio.sleep(0.01)
    return carried_out(exchange)


def _cards(exchange):
    assert exchange.message, "the command wasn't answered"
    return [card for message in (exchange.message, *exchange.followups) for card in message.embeds]


def milliseconds(exchanges):
    return [exchange.seconds * 1000 for exchange in exchanges]


class Members:
    """Each action is by the player of a random droid in a random campaign."""

    def __init__(self, bot, servers, droids=10):
        self._bot, self._servers, self._droids = bot, servers, droids
        self._random = Random(1)

    async def roll(self):
        return await self._command("roll", what="search", vs="moderate")

    async def buy_and_install(self):
        seat, droid = self._pick()
        skill = self._random.choice(SKILLS)
        quote = carried_out(await seat.command("buy", item=skill, dice=1, droid=droid))
        return [quote, carried_out(await tap(seat, "install", quote.message))]

    async def commands(self, times):
        """Eight commands, that many times over."""
        done = []
        for turn in range(times):
            done += await self.roll()
            done += await self._command("roll", what="5D+2")
            done += await self._command("odds", what="search", vs="difficult")
            done += await self._command("status")
            done += await self._command("droid task", text=f"Guarding bay {turn}")
            done += await self.buy_and_install()
            done += await self._command("log")
        return done

    async def autocompletes(self):
        return [
            await self._suggest("roll", what="se"),
            await self._suggest("status", droid="un"),
            await self._suggest("buy", item="sen"),
            await self._suggest("undo", entry=""),
        ]

    async def during(self, work, pause=PAUSE):
        """Roll until the work is done. Returns its result and the slowest answer, in seconds."""
        task, slowest = asyncio.ensure_future(work), 0
        while not task.done():
            seat, droid = self._pick()
            started = perf_counter()
            await in_the_end(await seat.command("roll", what="search", droid=droid))
            slowest = max(slowest, perf_counter() - started)
            await asyncio.wait([task], timeout=pause)
        return task.result(), slowest

    async def _command(self, name, **options):
        seat, droid = self._pick()
        return [carried_out(await seat.command(name, **options, droid=droid))]

    async def _suggest(self, name, **options):
        exchange = await self._pick()[0].autocomplete(name, **options)
        assert exchange.choices
        return exchange

    def _pick(self):
        server = self._random.choice(self._servers)
        droid = self._random.randrange(HURT, self._droids)
        return self._bot.seat(player_of(droid), server), droid_name(droid)
