"""What members do while they are timed. Every answer is checked, as a refusal would be quick."""

import asyncio
from random import Random

from tests.benchmarks.campaigns import HURT, SKILLS, droid_name, player_of

PAUSE = 0.1  # seconds between the commands that probe a busy bot


def carried_out(exchange):
    """A refusal is the one card with no title."""
    assert exchange.message, "the command wasn't answered"
    assert "title" in exchange.message.embeds[0], exchange.message.embeds
    return exchange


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
        return [quote, carried_out(await seat.press("Buy and install", quote.message))]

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

    async def during(self, work):
        """Roll until the work is done. Returns its result and the slowest answer, in seconds."""
        task, done = asyncio.ensure_future(work), []
        while not task.done():
            seat, droid = self._pick()
            exchange = await seat.command("roll", what="search", droid=droid)
            done.append(exchange if exchange.message.loading else carried_out(exchange))
            await asyncio.wait([task], timeout=PAUSE)
        return task.result(), max(exchange.seconds for exchange in done)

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
