"""A deadline runs only while whoever it waits for could answer."""

import pytest

from bot.engine.outages import Outages
from bot.model.fights import Fight, Hit
from bot.model.records import Request
from bot.rules.actors.wounds import Wound

pytestmark = pytest.mark.slow

DEADLY_HIT = "as gm\ndice 5 5 5 5 5 2 2 2\n/hit droid:Rhea amount:5D"
SALE = "as pilot\n/sell what:medpacs price:5"


async def is_alive(play):
    return (await play.character()).health.wound is not Wound.KILLED


@pytest.mark.parametrize(
    "interruption",
    [
        "down 9d",
        "down 20h\ndown 20h\ndown 20h",
        "/gm campaign archive\nwait 9d\n/gm campaign archive reopen:true",
        "/gm campaign archive\nwait 9d\n/gm campaign archive reopen:true\ndown 3d",
        "/gm campaign archive\ndown 9d\n/gm campaign archive reopen:true",
        "as pilot\n/me away:true\nwait 9d\n/me away:false",
        "/gm set target:pilot field:away value:yes\ndown 9d\nas pilot\n/me away:false",
        "/gm bench member:pilot\nwait 9d\n/undo\ntap undo",
    ],
)
async def test_a_hit_gets_exactly_48_hours_in_which_its_player_could_answer(crew, interruption):
    await crew(f"{DEADLY_HIT}\nwait 30h\n{interruption}\nwait 17h59m")
    assert await is_alive(crew)
    await crew("wait 2m")
    assert not await is_alive(crew)


@pytest.mark.parametrize(
    "departure",
    ["leave pilot", "leave pilot\n/gm ask who:everyone what:search", "private"],
    ids=["left unnoticed", "left and noticed", "shut out of the channel"],
)
async def test_a_hit_waits_for_the_gm_once_its_player_cannot_read_it(crew, departure):
    await crew(f"{DEADLY_HIT}\n{departure}\nwait 25h\nwait 9d")
    assert await is_alive(crew)
    await crew("tap take_hit")
    assert not await is_alive(crew)


@pytest.mark.parametrize("blocked_for", ["47h", "4d"])
async def test_a_hits_last_day_starts_when_its_reminder_reaches_its_player(crew, blocked_for):
    await crew(f"{DEADLY_HIT}\ndeny send_messages\nwait {blocked_for}\nallow send_messages")
    await crew("wait 23h59m")
    assert await is_alive(crew)
    await crew("wait 2m")
    assert not await is_alive(crew)


async def test_a_hit_with_a_short_wait_is_still_reminded_of_before_it_lands(crew):
    await crew('as gm\n/gm table set table:figures row:"hit hours" value:10')
    assert (await crew(f"{DEADLY_HIT}\nwait 1m\nwait 9h")).pings == ["pilot"]
    assert await is_alive(crew)
    await crew("wait 1h")
    assert not await is_alive(crew)


@pytest.mark.parametrize("waited", ["1h", "30h"])
async def test_a_hit_waits_for_the_gm_once_its_players_data_is_removed(crew, waited):
    await crew(f"{DEADLY_HIT}\nwait {waited}\nas pilot\n/privacy forget\ntap remove\nwait 3d")
    assert len(await crew.records(Hit)) == 1


async def test_a_press_that_comes_before_the_first_tick_after_a_suspend_is_in_time(crew):
    await crew(f"{DEADLY_HIT}\nwait 47h30m")
    runner = crew.host.bot.runner
    runner.outages = Outages(alive_at=runner.clock())
    crew.table.clock.advance(3600)
    await crew("as pilot\ndice 2\ntap add_cp")
    assert (await crew.character()).cp == 5


async def test_no_timer_runs_while_the_gateway_is_down(crew, monkeypatch):
    await crew(DEADLY_HIT)
    monkeypatch.setattr(crew.host.bot.scheduler, "_is_connected", lambda: False)
    crew.table.clock.advance(48 * 3600 + 60)
    await crew.host.bot.scheduler.run_now("timers")
    assert await is_alive(crew)


async def test_a_hit_whose_time_ran_out_unwatched_starts_again_with_a_reminder(crew):
    await crew(DEADLY_HIT)
    crew.table.clock.advance(9 * 86400)
    assert (await crew("wait 47h")).pings == ["pilot"]
    assert await is_alive(crew)


async def test_a_hit_on_an_absent_player_goes_to_the_gm_and_never_lands_by_itself(crew):
    said = await crew(f"/me away:true\n{DEADLY_HIT}")
    assert said.pings == ["gm"]
    await crew("wait 30d")
    assert "resist" in (await crew("/status")).taps
    await crew("dice 2\ntap add_cp")
    assert ((await crew.character()).cp, await is_alive(crew)) == (5, True)


async def test_the_gm_is_reminded_of_a_round_that_an_absent_players_hit_holds_up(crew):
    await crew("/me away:true\nas gm\n/npc add model:thug name:Thug\ndice 5 5 5 2 2")
    await crew(f"/fight start foes:Thug\n{DEADLY_HIT}\n/fight next\n/fight next")
    said = await crew("wait 25h")
    assert (said.pings, "move_on" in said.taps) == (["gm"], True)


@pytest.mark.parametrize(
    ("answer", "action"), [("as pilot\ntap take_hit\nwait 3d", "take_hit"), ("wait 3d", "timer")]
)
async def test_a_hit_that_an_undo_brings_back_waits_its_whole_time_again(crew, answer, action):
    await crew(f"{DEADLY_HIT}\n{answer}\nas gm\nundo {action}\ntap undo\nwait 47h")
    assert await is_alive(crew)
    await crew("wait 2h")
    assert not await is_alive(crew)


async def test_a_request_that_an_undo_brings_back_is_reminded_of_and_lapses(crew):
    await crew(f"{SALE}\nas gm\ntap deny\nwait 25h\nundo decline\ntap undo")
    assert (await crew("wait 25h")).pings == ["gm"]
    await crew("wait 14d")
    assert await crew.records(Request) == []


@pytest.mark.parametrize(
    ("asked", "absent"), [("as gm\n/gm ask who:pilot what:con", "pilot"), (SALE, "gm")]
)
async def test_a_request_does_not_lapse_while_whoever_owes_it_is_away(crew, asked, absent):
    await crew(f"{asked}\nwait 2d\nas {absent}\n/me away:true\nwait 60d\n/me away:false\nwait 12d")
    assert len(await crew.records(Request)) == 1
    await crew("wait 2d")
    assert await crew.records(Request) == []


async def test_an_outage_does_not_end_a_players_turn_for_their_droid(crew):
    await crew("as gm\n/npc add model:thug name:Thug\ndice 5 5 5 2 2\n/fight start foes:Thug")
    await crew("as pilot\ndice 2 1 1 1 1\n/attack target:Thug mod:-4D\ndown 5h")
    assert [fight.side for fight in await crew.records(Fight)] == ["crew"]
    await crew("wait 1h")
    assert [fight.side for fight in await crew.records(Fight)] == ["foes"]


async def test_a_hit_keeps_its_time_through_an_export_and_an_import(crew):
    [archive] = (await crew(f"{DEADLY_HIT}\nwait 30h\n/gm campaign export")).files
    await crew(f"/gm campaign delete\ntap delete\nwait 9d\n/gm campaign import file:{archive}")
    await crew("wait 17h")
    assert len(await crew.records(Hit)) == 1
    await crew("wait 2h")
    assert not await is_alive(crew)
