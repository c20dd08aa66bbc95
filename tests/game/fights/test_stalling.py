"""A fight goes on, or the GM hears of it, when someone forgets."""

import pytest

from tests.fighting import faces, fight_card, the_fight, turn_of, waiting_hits

MISS = '/attack target:"Trooper 1" mod:-30'


async def test_a_turn_ends_an_hour_after_its_last_shot_with_the_idle_droids(bay):
    await bay(f"{MISS}\nwait 59m")
    assert "Rhea Voss: has acted" in fight_card(bay)
    assert (await bay("wait 1m")).pings == ["gm"]
    assert (await the_fight(bay)).side == "foes"


async def test_a_declared_shot_that_is_still_to_come_keeps_the_turn_open(bay):
    await bay(f"{MISS} actions:2\nwait 2h")
    assert (await the_fight(bay)).side == "crew"


async def test_a_droids_shot_does_not_end_its_players_turn(bay):
    await bay(f"{MISS} who:Box\nwait 2h")
    turns = [await turn_of(bay, actor) for actor in (await bay.character(), await bay.droid())]
    assert [turn.done for turn in turns] == [False, True]


async def test_one_npcs_shot_does_not_end_anothers_turn(bay):
    await bay('as gm\n/fight next\n/attack who:"Trooper 1" target:Box mod:-30\nwait 2h')
    assert not (await turn_of(bay, await bay.npc("Trooper 2"))).done
    assert "Trooper 1 is done" in await bay("as pilot\n/log show:timers")


async def test_undoing_the_shot_takes_back_the_end_of_the_turn_too(bay):
    await bay(f"{MISS}\nwait 1h\nas gm\n/undo entry:Rhea Voss misses\ntap undo\nwait 2h")
    assert (await the_fight(bay)).side == "crew"


@pytest.mark.parametrize(
    "ended_and_undone",
    [
        "tap done\nas gm\n/undo entry:Rhea Voss and Box are done",
        "as gm\n/fight next\n/undo",
        "as gm\n/fight end\n/undo",
    ],
)
async def test_a_turn_that_an_undo_brings_back_ends_an_hour_later(bay, ended_and_undone):
    await bay(f"{MISS}\nwait 30m\n{ended_and_undone}\ntap undo\nwait 59m")
    assert (await the_fight(bay)).side == "crew"
    await bay("wait 1m")
    assert (await the_fight(bay)).side == "foes"


async def test_a_turn_that_ends_by_itself_is_no_news_for_the_daily_post(bay):
    await bay(f"as gm\n/gm post\nas pilot\n{MISS}\nwait 1h")
    assert "done" not in await bay("as gm\n/gm post")


async def test_after_the_players_reminder_the_gm_is_asked_once(bay):
    assert [(await bay("wait 1d")).pings for _ in range(4)] == [["pilot"], ["gm"], [], []]
    assert "Rhea Voss, to take a turn in Bay 12" in await bay("as gm\n/status")
    await bay("tap move_on")
    assert (await the_fight(bay)).side == "foes"


async def test_the_gm_is_offered_to_land_a_hit_that_holds_up_the_round(bay):
    await bay(
        f"as gm\n{faces((4, 5), (2, 3))}\n/hit droid:Rhea amount:5D\n/fight next\n/fight next"
    )
    assert sorted((await bay("wait 1d")).pings) == ["gm", "pilot"]
    await bay("tap move_on")
    assert (await waiting_hits(bay), (await bay.character()).health.is_hurt) == ([], True)


async def test_the_daily_post_names_the_hurt_and_the_droids_that_were_shot(bay):
    await bay("as gm\n/gm post\n/fight next\n/gm set target:Rhea field:wound value:wounded")
    await bay(f'{faces((4, 3), (2, 5), (4, 1))}\n/attack who:"Trooper 1" target:Box')
    said = await bay("/gm post")
    assert "Box (Rhea Voss) is running, but is lightly damaged" in said
    assert "Rhea Voss is wounded" in said
    assert "Rhea Voss is wounded" in await bay("/status")


async def test_a_turn_that_an_undo_brings_back_is_reminded_of_again(bay):
    await bay("as gm\n/fight next\nwait 30h\n/undo\ntap undo")
    assert (await bay("wait 1d")).pings == ["pilot"]


async def test_the_gm_hears_when_a_late_player_has_their_data_removed(bay):
    await bay("wait 1d\nwait 1d\n/privacy forget")
    assert (await bay("tap remove")).pings == ["gm"]


async def test_a_death_pings_its_player_and_is_in_the_next_daily_post_alone(bay):
    await bay("as gm\n/hit droid:Rhea amount:13\n/gm set target:Rhea field:rounds dying value:12")
    await bay("/gm post\n/fight next")
    said = await bay("dice 3 3 2 2 5 5\n/fight next")
    assert ("💀 Rhea Voss has died" in said, "pilot" in said.pings) == (True, True)
    assert ["has died" in await bay("/gm post") for _ in range(2)] == [True, False]


async def test_an_early_attack_by_the_gm_is_told_whose_turn_it_is(bay):
    await bay('as gm\n/hit droid:"Trooper 1" amount:16')
    assert "turn of the crew" in await bay.refused("/attack target:Rhea")


async def test_the_gm_is_told_of_a_foe_that_is_renumbered(crew):
    await crew("as gm\n/npc add model:thug name:Thug count:3")
    assert "Thug 3 is now Thug 1" in await crew('/fight start foes:"Thug 3"')
    assert "Thug 3" not in crew.read_in("general", "pilot")
