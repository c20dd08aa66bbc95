"""What a full campaign's long work costs an ordinary campaign in the same process."""

import asyncio
import shutil
from statistics import median
from time import perf_counter

from bot.rules.clock import HOUR, YEAR
from tests.benchmarks import campaigns, full_campaign
from tests.benchmarks.campaigns import NOW
from tests.benchmarks.figures import Figure, ratio, shown
from tests.benchmarks.full_campaign import FULL, ORDINARY, STACK, TOP_OF_THE_STACK
from tests.benchmarks.members import Members, in_the_end
from tests.benchmarks.processes import running
from tests.buttons import tap, taps_on

ROUNDS = 3
LEAD = 8  # seconds from a start to the timer that is watched; the bot's own next tick is later


async def measure(folder):
    many = await full_campaign.make(folder / "300.db", journeys=300)
    few = await full_campaign.make(folder / "30.db", journeys=30)
    async for figure in _slowest_commands(_copy(many), folder):
        yield figure

    alone = [await _timer_post(_copy(many), skipping=False) for _ in range(ROUNDS)]
    beside = [await _timer_post(_copy(many), skipping=True) for _ in range(ROUNDS)]
    yield Figure(
        "Another campaign's timer post in a full one's 180-day skip, later than alone by",
        max(0, median(beside) - median(alone)),
        "s",
        f"{shown(median(beside), 's')} against {shown(median(alone), 's')}",
        at_most=2,
    )
    skips = [[await _skip_time(_copy(path)) for path in (many, few)] for _ in range(ROUNDS)]
    yield ratio(
        "That skip with 300 journeys, against 30", *zip(*skips, strict=True), "s", at_most=12
    )
    yield Figure(
        "Entries that ten sound, idle droids add in a year",
        await _idle_growth(folder),
        "entries",
        at_most=0,
    )


async def _slowest_commands(path, folder):
    async with running(path, 3) as bot:
        await bot.settle()
        gm, others, archive = bot.owner(FULL), Members(bot, [ORDINARY]), folder / "full.jsonl.gz"
        for doing, work in {
            f"shows a stack of {STACK} droids": lambda: _do(
                gm, "droid sheet", droid=TOP_OF_THE_STACK
            ),
            "previews a skip with 300 journeys": lambda: _do(gm, "time skip", by="180d"),
            "makes that skip": lambda: _press(gm, "skip"),
            "previews undoing it": lambda: _do(gm, "undo"),
            "undoes it": lambda: _press(gm, "undo"),
            "exports": lambda: _export(bot, archive),
            "is imported": lambda: _do(bot.owner(2), "gm campaign import", file=archive),
        }.items():
            started = perf_counter()
            _, slowest = await others.during(work(), pause=0.02)
            took = f"in {shown(perf_counter() - started, 's')} of work"
            name = f"Another campaign's slowest command, while a full one {doing}"
            yield Figure(name, slowest, "s", took, at_most=0.25)


async def _timer_post(path, *, skipping):
    """Time a timer's post from the scheduler's tick. Grit gives the skip thousands of entries."""
    async with running(path, 2, now=NOW + 20 * HOUR - LEAD) as bot:
        due = perf_counter() - bot.seconds_to_ready + LEAD + 1.5
        gm, channel = bot.owner(FULL), bot.owner(ORDINARY).channel
        await _do(gm, "gm climate", harsh=True)
        await _do(gm, "time skip", by="180d")
        await asyncio.sleep(due - perf_counter())
        assert not _woken(channel)
        if skipping:
            await in_the_end(await tap(gm, "skip"))
        started, tick = perf_counter(), asyncio.create_task(bot.run_job("timers"))
        await _until(lambda: _woken(channel))
        seconds = perf_counter() - started
        await tick
    return seconds


async def _skip_time(path):
    async with running(path, 2) as bot:
        await bot.settle()
        await _do(bot.owner(FULL), "time skip", by="180d")
        started = perf_counter()
        await _press(bot.owner(FULL), "skip")
        return perf_counter() - started


async def _idle_growth(folder):
    path = folder / "idle.db"
    async with running(path, 1) as bot:
        gm = bot.owner(0)
        await _do(gm, "gm setup")
        for number in range(10):
            await _do(gm, "droid add", model="r2", name=f"Unit {number}", owner=campaigns.GM)
    async with running(path, 1, now=NOW + 49 * HOUR) as bot:
        await bot.settle()  # The first check adds wear, as there was play before it.
    before = campaigns.count(path, "entries")
    async with running(path, 1, now=NOW + YEAR) as bot:
        await bot.settle()
    assert campaigns.checks_passed(path) == 10 * 182
    return campaigns.count(path, "entries") - before


async def _do(seat, command, /, **options):
    return await in_the_end(await seat.command(command, **options))


async def _press(seat, button):
    """Press a button, and then run a command, which waits for the campaign to catch up."""
    await _until(lambda: button in taps_on(seat))  # a long card's buttons are on its last page
    await in_the_end(await tap(seat, button))
    await _do(seat, "me")


async def _export(bot, path):
    await _do(bot.owner(FULL), "gm campaign export")
    [file] = next(
        message.attachments for message in bot.owner(FULL).visible() if message.attachments
    )
    path.write_bytes(bot.standin.world.uploads[file.id].data)


async def _until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 (the stand-in has no event for it)
            await asyncio.sleep(0.01)


def _woken(channel):
    return any(
        "switched on again" in f"{message.content} {message.embeds}"
        for message in channel.messages.values()
    )


def _copy(path):
    return shutil.copy(path, path.with_name(f"{perf_counter()}.db"))
