"""People: previewing an import, and a batch firing in a large fight."""

import asyncio
from statistics import median

from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, shown
from tests.benchmarks.members import carried_out, milliseconds
from tests.benchmarks.processes import running
from tests.buttons import tap
from tests.sheets import ASTROMECH, saved

COMBATANTS, BATCH = 100, 20
REPEATS = 15


async def measure(folder):
    path = await campaigns.make(folder / "bot.db")
    files = {
        "character": saved(folder),
        "droid": saved(folder, ASTROMECH.format(name="Probe"), "droid.txt"),
    }
    async with running(path, 1) as bot:
        await bot.settle()
        gm = bot.owner(0)
        for kind, file in files.items():
            done = [await gm.command(f"{kind} import", file=file) for _ in range(REPEATS)]
            yield _figure(f"Previewing a {kind}'s import", done, at_most=50)

        groups = {"Stormtrooper": BATCH, "Thug": 30, "Rebel": COMBATANTS - BATCH - 30}
        for name, count in groups.items():
            carried_out(await gm.command("npc add", model=name, name=name, count=count))
        sides = {"foes": "Stormtrooper, Thug", "crew": "Rebel", "first": "foes"}
        carried_out(await gm.command("fight start", **sides))
        done = []
        for _ in range(REPEATS):
            done.append(await gm.command("attack", who="Stormtrooper", target="Rebel"))
            assert f"of the {BATCH} attacks" in str(done[-1].message.embeds)
            preview = await gm.command("undo")
            await asyncio.sleep(0.1)  # a long preview has its buttons on a later page
            carried_out(await tap(gm, "undo", (preview.message, *preview.followups)[-1]))
        yield _figure(f"A batch of {BATCH} firing, in a fight of {COMBATANTS}", done, at_most=100)

        forms = [await tap(gm, "take_turn") for _ in range(REPEATS)]
        assert all(opened.form for opened in forms)
        times = milliseconds(forms)
        yield Figure(
            "Opening Take my turn for 50 foes, in that fight", median(times), "ms", at_most=100
        )


def _figure(name, exchanges, at_most):
    times = milliseconds(map(carried_out, exchanges))
    return Figure(name, median(times), "ms", f"slowest {shown(max(times), 'ms')}", at_most=at_most)
