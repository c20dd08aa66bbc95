"""A campaign at its limits in one server, and an ordinary one in the next."""

from bot.game.droids import acquiring, switching
from bot.game.field import carrying, travelling
from bot.game.gm import campaigns, editing, moderating, npcs
from bot.game.shop import models
from db.database import open_database
from tests.benchmarks.campaigns import GM, NOW, Template

FULL, ORDINARY = 0, 1  # servers
MEMBERS, DROIDS, STACK = 490, 1000, 500
TOP_OF_THE_STACK = f"Crate {STACK - 1}"


async def make(path, journeys):
    """Make a full campaign, with as many hidden droids as visible ones and all timers running."""
    async with open_database(path, NOW) as database:
        await Template(database, 10, ORDINARY).play(100)
        full = Template(database, 0, FULL)
        full.now = NOW
        await full.run(GM, campaigns.set_up("Coruscant"))
        for number in range(MEMBERS):
            await full.run(GM, moderating.bench_player(full.member(f"member {number}")))
        for number in range(DROIDS - STACK):
            owner = full.member(f"member {number % MEMBERS}")
            await full.run(GM, acquiring.add_droid("r2", f"Unit {number}", owner))
        await _stack_up(full)
        for batch in range(DROIDS // npcs.MAX_BATCH):
            await full.run(GM, npcs.add_npcs("k4", f"Squad {batch}", npcs.MAX_BATCH, timers=True))
        for number in range(journeys):
            await full.run(GM, travelling.travel("Town", 100, droid=f"Unit {number + 1}"))
    return path


async def _stack_up(full):
    """Stack weightless droids, so that each carries the one before."""
    for field, value in (("weight", "0"), ("volume", "0")):
        await full.run(GM, editing.set_field("Unit 0", field, value))
    await full.run(GM, models.change_model("Crate", "Unit 0"))
    for number in range(STACK):
        await full.run(GM, acquiring.add_droid("Crate", f"Crate {number}", full.member(GM)))
        if number:
            await full.run(GM, switching.switch_off_droid(f"Crate {number - 1}"))
            await full.run(GM, carrying.carry(f"Crate {number - 1}", droid=f"Crate {number}"))
