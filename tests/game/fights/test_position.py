"""Range bands, cover, fleeing, bystanders, the GM's conditions, and starting a fight."""

import pytest

from bot.model.fights import Fight
from bot.rules.actors.person import Npc
from tests.fighting import conditions_of, fight_card, the_fight, thrown

pytestmark = pytest.mark.slow

STAND = "as gm\n/fight order order:stand who:Trooper"
NEXT_ROUND = "as gm\n/fight next\ndice 5 5 5 5 2 2\n/fight next"
SHOOT = "/attack target:Trooper 1 mod:-99"


async def test_closing_in_is_an_action_and_changes_the_range_both_ways(bay):
    await bay(f"{STAND}\n/fight order order:stand who:Rhea\n/fight range range:long\nas pilot")
    await bay("tap act\nchoose Close in")
    said = await bay(SHOOT)
    assert ("needed 11" in said, "Blaster 4D" in said) == (True, True)
    assert "needed 11" in await bay("as gm\n/fight next\n/attack who:Trooper 1 target:Rhea")
    assert "needed 16" in await bay("/attack who:Trooper 2 target:Box")


@pytest.mark.parametrize(("distance", "reaches"), [("100", False), ("medium", False), ("8", True)])
async def test_melee_needs_short_range_whatever_the_player_says(bay, distance, reaches):
    await bay(f"as gm\n/fight range range:{distance}\nas pilot")
    assert (await bay("/attack target:Trooper 1 weapon:fists range:short")).public == reaches


async def test_cover_lasts_until_its_taker_moves(bay):
    await bay("tap act\nchoose Take cover")
    assert (await bay.character()).combat.cover == "a half"
    await bay("/fight show\ntap act\nchoose Fall back")
    assert await conditions_of(bay, await bay.character()) == []
    assert "Rhea Voss: at medium range" in fight_card(bay)


async def test_falling_back_from_long_range_leaves_the_fight_and_can_be_undone(bay):
    await bay("as gm\n/fight range range:long\nas pilot\ntap act\nchoose Fall back")
    assert (await bay.character()).fight is None
    await bay("as gm\nundo move_in_fight\ntap undo")
    assert (await bay.character()).fight == (await the_fight(bay)).id


async def test_one_who_flees_can_be_shot_until_the_round_ends(bay):
    await bay("tap act\nchoose Flee\nas gm\n/fight next")
    assert (await bay("/attack who:Trooper 1 target:Rhea mod:-99")).public
    await bay("/fight next")
    assert (await bay.character()).fight is None


async def test_a_fight_whose_foes_have_fled_is_won(bay):
    assert "end_fight" in (await bay("as gm\n/fight next\ntap act\nchoose Flee")).taps
    await bay("wait 24h")
    assert await the_fight(bay) is None


async def test_everyone_spares_an_unarmed_droid_but_not_an_armed_one(bay):
    volley = "/attack target:everyone mod:-99"
    assert "misses Box" not in await bay(f"as gm\n/fight next\n{volley}")
    assert "misses Box" in await bay(f"/gm grant droid:Box item:onboard blaster\n{volley}")


async def test_an_unarmed_droid_can_spot_for_an_ally(bay):
    await bay(f"{STAND}\nas pilot\ntap act\nchoose Box\ndice 4 4\nchoose Spot for Rhea")
    assert await thrown(bay, f"{SHOOT} who:Rhea") == "6D-99"
    assert await thrown(bay, f"{NEXT_ROUND}\nas pilot\n{SHOOT}") == "5D-99"


async def test_a_condition_shows_reaches_every_roll_and_runs_out(bay):
    await bay("as gm\n/fight condition who:Rhea name:Blinded rounds:2 mod:-2D")
    assert "blinded (-2D, to round 2)" in fight_card(bay)
    assert await thrown(bay, "as pilot\n/roll con") == "2D"
    assert await thrown(bay, f"{NEXT_ROUND}\nas pilot\n/roll dodge") == "2D"
    assert "no longer blinded" in await bay(NEXT_ROUND)
    assert await thrown(bay, "as pilot\n/roll con") == "4D"


async def test_a_condition_on_one_who_has_acted_counts_from_their_next_turn(bay):
    await bay("as gm\n/fight next\n/fight condition who:Rhea name:dazed rounds:1 mod:-1D")
    assert await thrown(bay, "dice 5 5 5 2 2\n/fight next\nas pilot\n/roll con") == "3D"


async def test_a_condition_is_removed_with_0_rounds_and_only_once(bay):
    await bay("as gm\n/fight condition who:Trooper name:prone")
    await bay("/fight condition who:Trooper name:prone rounds:0")
    assert await conditions_of(bay, await bay.npc("Trooper 2")) == []
    await bay.refused("/fight condition who:Trooper name:prone rounds:0")


async def test_a_condition_on_an_ambusher_is_secret(bay):
    await bay("as gm\n/npc add model:thug name:Lurk\n/fight add who:Lurk ambush:true")
    assert (await bay("/fight condition who:Lurk name:prone")).private


async def test_a_missed_turn_is_skipped_after_a_warning_if_the_gm_wants(bay):
    await bay("as gm\n/gm settings turn_hours:12 skip_missed_turns:true\n" + NEXT_ROUND)
    assert (await bay("wait 6h")).pings == ["pilot"]
    assert (await bay("wait 6h")).pings == ["gm"]
    fight = await the_fight(bay)
    assert (fight.round, fight.side) == (2, "foes")
    await bay("wait 9d")
    assert (await the_fight(bay)).side == "foes"


@pytest.mark.parametrize(
    ("foes", "names"),
    [
        ("3 stormtroopers", ["Stormtrooper 1", "Stormtrooper 2", "Stormtrooper 3"]),
        ("two thugs and Grr", ["Grr", "Thug 1", "Thug 2"]),
    ],
)
async def test_starting_a_fight_makes_its_foes_and_an_undo_unmakes_them(crew, foes, names):
    await crew(f'as gm\n/npc add model:thug name:Grr\n/fight start foes:"{foes}"')
    assert sorted(npc.name for npc in await crew.records(Npc) if npc.fight) == names
    await crew("undo start_fight\ntap undo")
    assert ([npc.name for npc in await crew.records(Npc)], await the_fight(crew)) == (["Grr"], None)


async def test_with_no_foes_it_asks(crew):
    assert (await crew("as gm\n/fight start name:Dock first:foes")).turn.form
    assert await crew.records(Fight) == []
    await crew('fill Foes:"2 thugs"')
    fight = await the_fight(crew)
    assert (fight.name, fight.side, len(await crew.records(Npc))) == ("Dock", "foes", 2)


async def test_the_gm_can_give_the_other_side_the_first_turn(bay):
    await bay("as gm\ntap act\nchoose Let the foes act first\ntap done")
    fight = await the_fight(bay)
    assert (fight.round, fight.side) == (1, "crew")
    assert "first option" in await bay.refused("/gm set target:Rhea field:initiative value:5D")
