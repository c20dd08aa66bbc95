"""No hit, request, fight or hold outlasts its purpose."""

import pytest

from bot.model.fights import Fight, Hit
from bot.model.records import Request
from tests.buttons import tap

DEADLY_HIT = "dice 5 5 5 5 5 2 2 2\n/hit droid:Rhea amount:5D"
FIGHT = "as gm\n/npc add model:thug name:Thug\ndice 5 5 5 2 2\n/fight start foes:Thug"
BACTA = """
    as gm
    /gm set target:Rhea field:wound value:wounded
    as pilot
    /heal who:Rhea how:bacta
    as gm
    /gm set target:Rhea field:wound value:none
"""


async def test_moving_on_lands_several_hits_of_which_the_first_kills(crew):
    await crew(f"{FIGHT}\n{DEADLY_HIT}\n{DEADLY_HIT}\n/fight next\n/fight next\n/fight next")
    [fight] = await crew.records(Fight)
    assert (fight.round, await crew.records(Hit)) == (2, [])


async def test_the_first_cards_buttons_serve_a_players_second_hit_too(crew):
    await crew("as gm\n/npc add model:stormtrooper name:Trooper count:2\ndice 2 2 2 5 5")
    await crew("/fight start foes:Trooper crew:Rhea\n/fight order who:Rhea order:stand")
    volley = await crew(f"dice {'3 3 3 3 3 3 3 3 3 3 3 ' * 2}\n/attack target:Rhea")
    assert len(await crew.records(Hit)) == 2
    for _ in range(2):
        await tap(crew.standin.seat("pilot"), "take_hit", volley.turn.exchange.message)
    assert await crew.records(Hit) == []


async def test_a_hit_goes_when_its_target_is_killed_another_way(crew):
    await crew(f"as gm\n{DEADLY_HIT}\n/gm set target:Rhea field:wound value:killed")
    assert await crew.records(Hit) == []


async def test_a_hit_goes_when_its_target_is_undone(play):
    await play("as gm\n/gm award to:Box cp:2\ndice 5 5 5 5 2\n/hit droid:Box amount:4D")
    await play("undo add_droid\ntap undo")
    assert await play.records(Hit) == []


async def test_a_request_that_no_longer_applies_is_closed_by_its_approval(crew):
    await crew(f"{BACTA}\ntap approve")
    assert await crew.records(Request) == []
    assert len(await crew.notices()) == 1


async def test_nobody_is_reminded_of_a_request_that_no_longer_applies(crew):
    assert (await crew(f"{BACTA}\nwait 25h")).pings == []
    assert await crew.records(Request) == []


async def test_a_request_that_only_lacks_credits_goes_on_waiting(play):
    await play("/pay to:hunter amount:4000\ntap pay\n/spend amount:2000\ntap spend")
    assert (await play("as gm\ntap approve\nwait 25h")).pings == ["gm"]
    await play("/gm award to:pilot credits:1000\ntap approve")
    assert await play.credits("hunter") == 9000


async def test_a_fight_that_is_won_ends_by_itself_a_day_later(crew):
    await crew(f"{FIGHT}\n/hit droid:Box amount:6 kind:ion\nwait 20h")
    await crew("/gm set target:Thug field:wound value:killed\nwait 23h")
    assert len(await crew.records(Fight)) == 1
    await crew("wait 2d")
    assert (await crew.records(Fight), (await crew.droid()).ic) == ([], 4)


async def test_a_fight_goes_on_if_a_foe_gets_up_or_joins(crew):
    await crew(f"{FIGHT}\n/gm set target:Thug field:wound value:killed\nwait 20h")
    await crew("/npc add model:thug name:Goon\n/fight add who:Goon\nwait 5d")
    assert len(await crew.records(Fight)) == 1


async def test_a_forgotten_fight_stays_but_lets_its_droids_recharge(crew):
    await crew(f"{FIGHT}\n/hit droid:Box amount:6 kind:ion\nwait 15d")
    assert "Box" in await crew("/time skip by:1d")
    assert (await crew("wait 3d")).pings[0] == "gm"
    assert (len(await crew.records(Fight)), (await crew.droid()).ic) == (1, 4)


@pytest.mark.parametrize("before", ["", "/time release droid:Box"])
async def test_a_hold_given_during_a_fight_outlasts_it(crew, before):
    await crew(f"{FIGHT}\n{before}\n/time hold droid:Box\n/fight end")
    assert (await crew.droid()).clock.paused
