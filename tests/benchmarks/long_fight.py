"""Undoing a long fight, whose history grows with its combatants and its rounds together."""

from time import perf_counter

from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure
from tests.benchmarks.members import carried_out, in_the_end
from tests.benchmarks.processes import running

SIDE, ROUNDS = 50, 50


async def measure(folder):
    path = await campaigns.make(folder / "bot.db")
    async with running(path, 1) as bot:
        await bot.settle()
        gm = bot.owner(0)
        for name in ("Red", "Blue"):
            carried_out(await gm.command("npc add", model="stormtrooper", name=name, count=SIDE))
        carried_out(await gm.command("fight start", name="Siege", foes="Red", crew="Blue"))
        for _ in range(2 * ROUNDS):
            # Every shot misses, so that nobody drops out. With no cover, 0 would hit a dodge of 0.
            volley = {"target": "everyone", "mod": "-100", "cover": "three quarters"}
            carried_out(await gm.command("attack", **volley))
            carried_out(await gm.command("fight next"))
        started = perf_counter()
        await in_the_end(await gm.command("undo", entry="Siege has begun"))
        yield Figure(
            f"Peak resident memory, previewing the undo of {ROUNDS} rounds of {2 * SIDE} NPCs",
            bot.peak_megabytes,
            "MB",
            f"in {perf_counter() - started:.1f} s",
            at_most=200,
        )
