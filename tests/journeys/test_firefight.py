"""A firefight by post, from the first shot to the last."""

import pytest

from bot.rules.actors.wounds import Wound
from tests.fighting import the_fight
from tests.random_play import FIGHTER, REFEREE, check_invariants, game_state, play_at_random
from tests.sheets import RHEA, move_in, saved


async def test_one_exchange_of_fire(empty, tmp_path):
    await empty(f"""
        as gm
        /gm setup
        as sam
        /character import file:{saved(tmp_path)}
        tap import
        as gm
        tap approve
        /npc add model:stormtrooper name:Trooper count:2
        dice 4 4 4 2 2
    """)
    started = await empty('/fight start name:"Bay 12" foes:Trooper')
    assert ("12 against 4" in started, (await the_fight(empty)).side) == (True, "crew")

    shot = await empty('as sam\ndice 2 2 2 3 3 3 3 3 4 4 4 4 2 4 4 3\n/attack target:"Trooper 1"')
    assert (await empty.npc("Trooper 1")).health.wound is Wound.WOUNDED
    assert ("15, needed 6 (dodge)" in shot, "Damage 18 against resistance 11" in shot) == (
        True,
        True,
    )

    await empty("tap done\nas gm\ndice 3 3 3 4 5 5 4 4 3 3 3 3 3 4")
    back = await empty('/attack who:"Trooper 2" target:Rhea')
    assert ("Dodge 3D" in back, "14, needed 9 (dodge)" in back) == (True, True)
    assert ("Damage 17 against resistance 11" in back, back.pings) == (True, ["sam"])

    saving = await empty("as sam\ndice 6 2\ntap add_cp")
    assert "against resistance 19" in saving
    await empty("as gm\n/fight end")
    sam = await empty.character("sam")
    assert (sam.health.wound, sam.cp, await the_fight(empty)) == (Wound.NONE, 5, None)


async def test_ten_rounds_take_the_gm_one_command_each(empty, tmp_path):
    players = ("ana", "ben", "cy", "dee")
    await empty("as gm\n/gm setup")
    for member in players:
        # Tough enough that the fight lasts, whatever the dice do.
        sheet = RHEA.replace("Rhea", member.title()).replace("STRENGTH 3D", "STRENGTH 8D")
        await move_in(empty, tmp_path, member, sheet)
        await empty(f"/droid add model:r2 name:R-{member}")
    tough = saved(tmp_path, RHEA.replace("STRENGTH 3D", "STRENGTH 9D"))
    await empty(f"as gm\n/npc add file:{tough} name:Pirate count:8\ntap add")
    await empty("/fight start foes:Pirate")

    commands = dict.fromkeys(range(1, 11), 0)
    while (fight := await the_fight(empty)).round <= 10:
        if fight.side == "foes":
            commands[fight.round] += 1
            await empty("as gm\n/attack target:everyone\ntap done")
        for member in players:
            while "resist" in (await empty(f"as {member}\n/status")).taps:
                await empty("tap resist\ntap take_hit")
            now = await the_fight(empty)
            if (now.round, now.side) == (fight.round, "crew") and "your turn" in await empty(
                "/status"
            ):
                await empty("/attack target:Pirate\ntap done")

    assert set(commands.values()) == {1}
    await empty("as gm\n/fight end")
    await check_invariants(empty)


@pytest.mark.parametrize("seed", range(2))
async def test_a_random_fight_is_undone_entry_by_entry(crew, seed):
    await crew("as third\n/me\nas gm\n/npc add model:stormtrooper name:Trooper count:2")
    before, first = await game_state(crew), (await crew.entries())[-1].number
    await crew("/fight start foes:Trooper")
    referee = [line for line in REFEREE if not line.startswith("/undo")]
    await play_at_random(crew, seed, 80, lambda: check_invariants(crew), FIGHTER[:-1], referee)

    await crew("as gm\n/time pause")
    for entry in reversed((await crew.entries())[first:-1]):
        if "undo" in (await crew(f"/undo entry:{entry.ref}")).taps:
            await crew("tap undo")
            await check_invariants(crew)
    after = await game_state(crew)
    people = [it for it, fields in before.items() if "health" in fields]
    assert (after.keys(), [after[it] for it in people]) == (
        before.keys(),
        [before[it] for it in people],
    )
