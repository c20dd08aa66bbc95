"""Kill the bot again and again under load, then audit what it kept. `make soak` runs this."""

import argparse
import asyncio
import signal
import sys
import time
from random import Random
from tempfile import TemporaryDirectory

from bot.simulator.standin import StandIn
from db import files
from tests.soak.audit import Audit
from tests.soak.brawl_audit import audit_brawls, play_once_more
from tests.soak.brawlers import PARTY_SIZES, Brawlers
from tests.soak.launcher import FastClock, database_in, launch, log_in
from tests.soak.members import MEMBERS, SERVERS, Members

SPEED = 12 * 3600  # the bot's seconds in a real one
PATIENCE = 60  # real seconds for any one step
LONGEST_START = 0.4
LONGEST_LIFE = 1.5


class Soak:
    def __init__(self, standin, folder, seed):
        self.standin, self.folder = standin, folder
        self.random = Random(seed)
        self.members = Members(standin, Random(seed))
        self.brawlers = Brawlers(standin, Random(seed))
        self.clock = FastClock(time.time(), SPEED)
        self.violations = []
        self.killed_starting = 0
        self._lives = 0
        self._playing = None
        standin.interactions.deadline = PATIENCE  # a busy machine is no violation

    async def begin(self):
        bot = await self._connected(self.clock)
        await self.members.begin()
        await self.brawlers.begin()
        await self._end(bot, signal.SIGTERM)

    async def kill_once(self):
        if self.random.random() < 0.15:
            bot = launch(self.standin.address, self.folder, self.clock)
            await asyncio.sleep(self.random.uniform(0, LONGEST_START))
            self.killed_starting += 1
        else:
            bot, over = await self._connected(self.clock), asyncio.Event()
            # The members never pause, so they would crowd the brawlers out if they always played.
            self._lives += 1
            groups = [self.members, self.brawlers] if self._lives % 2 else [self.brawlers]
            self._playing = asyncio.gather(*(group.play(over) for group in groups))
            await asyncio.sleep(self.random.uniform(0, LONGEST_LIFE))
            over.set()
        await self._end(bot, signal.SIGKILL)

    async def finish(self):
        """Let a last bot catch up with the clock stopped. Returns the time that it stopped at."""
        end = self.clock()
        bot = await self._connected(FastClock(end, 0))
        await _until(lambda: self._caught_up(end))
        self.violations += [violation async for violation in play_once_more(self.brawlers)]
        await self._end(bot, signal.SIGTERM)
        return end

    async def _connected(self, clock):
        self.standin.gateway.identifies = 0  # or the bot would rightly back off
        bot = launch(self.standin.address, self.folder, clock)
        await _until(lambda: self.standin.gateway.identifies or not bot.is_alive())
        return bot

    async def _end(self, bot, how):
        (bot.kill if how is signal.SIGKILL else bot.terminate)()
        await _until(lambda: not bot.is_alive())
        if bot.exitcode != (-how if how is signal.SIGKILL else 0):
            self.violations.append(f"After {how.name}, the bot ended with {bot.exitcode}")
        bot.close()
        await asyncio.sleep(0.05)  # for the answers that it had already sent
        while self._playing and not self._playing.done():
            for exchange in self.standin.interactions.by_token.values():
                exchange.closed.set()
            await asyncio.wait([self._playing], timeout=0.01)
        if self._playing:
            self._playing.result()
        self.standin.interactions.by_token.clear()
        self.standin.requests.clear()

    def _caught_up(self, now):
        with files.reading(database_in(self.folder)) as database:
            waiting = "SELECT 1 FROM outbox UNION SELECT 1 FROM campaigns WHERE wake_at <= ?"
            return not database.execute(waiting, (now,)).fetchall()


async def _until(happened):
    async with asyncio.timeout(PATIENCE):
        while not happened():  # noqa: ASYNC110 (it is another process that is waited for)
            await asyncio.sleep(0.005)


async def run(kills, seed, folder):
    began = time.monotonic()
    async with StandIn() as standin:
        soak = Soak(standin, folder, seed)
        await soak.begin()
        for _ in range(kills):
            await soak.kill_once()
        end = await soak.finish()
    audit = Audit(database_in(folder), soak.members, standin, end)
    errors = log_in(folder).read_text().splitlines()
    broken, brawling = await audit_brawls(database_in(folder), soak.brawlers)
    violations = [*soak.violations, *audit.violations, *broken, *standin.mistakes, *errors]
    members = SERVERS * MEMBERS + sum(size + 1 for size in PARTY_SIZES)
    print(f"{kills} kills ({soak.killed_starting} at start-up), {members} members")
    print(f"{(end - soak.clock.began) / 86400:.0f} game days in {time.monotonic() - began:.0f} s")
    for what, count in {**audit.counts, **brawling}.items():
        print(f"{count:>8,} {what}")
    print(f"{len(violations):>8,} violations", *violations[:20], sep="\n")
    return not violations


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory(prefix="droidbay-soak-") as scratch:
        sys.exit(not asyncio.run(run(options.kills, options.seed, scratch)))
