"""The guards and side effects of adding, revealing, hiding and clearing NPCs."""

import pytest

from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Npc


@pytest.mark.parametrize("timers", [True, False])
async def test_a_hidden_droid_is_on_and_its_timers_run_only_if_asked(play, timers):
    await play(f"as gm\n/npc add model:k4 name:Guard timers:{timers}")
    guard = await play.droid("Guard")
    assert (guard.on, guard.clock.paused) == (True, not timers)


async def test_a_second_npc_of_a_kind_is_numbered(play):
    await play("as gm\n/npc add model:stormtrooper\n/npc add model:stormtrooper")
    assert [npc.numbered for npc in await play.records(Npc)] == [False, True]


@pytest.mark.parametrize(
    "script",
    [
        "/npc reveal droid:Thug name:Greedo",
        "/npc reveal droid:Thug shown:seen\n/npc reveal droid:Thug shown:seen",
        "/npc reveal droid:Box",
        "/npc hide droid:Thug",
        "/npc clear name:Box",
        "/npc add model:k4 name:Kay shown:known\n/droid retire droid:Kay\n/npc clear name:Kay",
    ],
)
async def test_a_change_that_fits_no_npc_is_refused(play, script):
    await play.refused(f"as gm\n/npc add model:thug name:Thug count:2\n{script}")


async def test_hiding_an_npc_takes_it_out_of_its_private_scene(play):
    await play("as gm\nin general/private den\npost @Droidbay")
    await play("/npc add model:thug name:Thug shown:seen")
    assert (await play.npc("Thug")).private_rooms
    await play("/npc hide droid:Thug")
    thug = await play.npc("Thug")
    assert (thug.hidden, thug.seen, thug.private_rooms, thug.last_seen) == (True, False, (), None)


async def test_clearing_by_name_leaves_the_other_npcs(play):
    await play("as gm\n/npc add model:thug name:Thug\n/npc add model:k4 name:Guard")
    await play("/npc clear name:gua\ntap clear")
    assert [droid.name for droid in await play.records(Droid)] == ["Box"]
    assert await play.npc("Thug")
