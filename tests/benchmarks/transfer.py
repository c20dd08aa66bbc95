"""One long campaign: importing it, reading its history, and exporting it again."""

import sqlite3
from contextlib import closing
from statistics import median
from time import perf_counter

from bot.game.registry import build_registry
from bot.game.transfer.campaign_export import Export, export_campaign
from tests.benchmarks import campaigns
from tests.benchmarks.campaigns import NOW, PLAYERS, droid_name, server_name
from tests.benchmarks.figures import Figure, shown
from tests.benchmarks.members import Members, carried_out, in_the_end, milliseconds
from tests.benchmarks.processes import running

DROIDS, ENTRIES = 500, 100_000
REPEATS = 15


async def measure(folder):
    archive = await _archive(folder)
    path = await campaigns.make(folder / "bot.db")
    async with running(path, 2) as bot:
        await bot.settle()
        others, gm, player = (
            Members(bot, [0]),
            bot.owner(1),
            bot.standin.seat(PLAYERS[0], server=server_name(1)),
        )
        seconds, slowest = await others.during(_finished(gm, "gm campaign import", file=archive))
        assert campaigns.count(path, "entries") > ENTRIES
        name = f"Importing {DROIDS} droids and {ENTRIES:,} entries"
        yield Figure(name, seconds, "s", at_most=30)
        yield Figure("Peak resident memory in that import", bot.peak_megabytes, "MB", at_most=500)
        yield Figure("Another campaign's slowest command in that import", slowest, "s", at_most=3)

        for name, options in {
            "`/log`": {},
            "`/log` of one droid": {"droid": droid_name(4)},
            "`/log` of credits": {"show": "credits"},
            "`/log`, searching for what isn't there": {"search": "kyber"},
        }.items():
            done = [carried_out(await player.command("log", **options)) for _ in range(REPEATS)]
            yield Figure(f"{name}, in that campaign", median(milliseconds(done)), "ms")
        for name, typed in {"": "", " for what isn't there": "kyber"}.items():
            done = [await player.autocomplete("undo", entry=typed) for _ in range(REPEATS)]
            assert bool(done[0].choices) != bool(typed)
            name = f"`/undo`'s autocomplete{name}, in that campaign"
            yield Figure(name, median(milliseconds(done)), "ms")

        seconds, slowest = await others.during(_finished(gm, "gm campaign export"))
        size = shown(next(gm.visible()).attachments[0].size / 1e6, "MB")
        yield Figure("Exporting that campaign", seconds, "s", size)
        yield Figure("Another campaign's slowest command in that export", slowest, "s", at_most=3)


async def _archive(folder):
    source = await campaigns.make(folder / "source.db", droids=DROIDS, entries=ENTRIES)
    with closing(sqlite3.connect(source)) as connection:
        (campaign_id,) = connection.execute("SELECT id FROM campaigns").fetchone()
    (file,) = await export_campaign(
        source, build_registry().timers, campaign_id, Export.ARCHIVE, NOW
    )
    (folder / file.name).write_bytes(file.data)
    return folder / file.name


async def _finished(seat, command, **options):
    started = perf_counter()
    await in_the_end(await seat.command(command, **options))
    return perf_counter() - started
