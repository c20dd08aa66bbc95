"""Who joins and leaves a fight, on which side, and whom its turns and its end concern."""

import pytest

from tests.fighting import faces, the_fight, thrown, waiting_hits

THUG = "as gm\n/npc add model:thug name:Grr"
HIT_RHEA = f"as gm\n{faces((4, 4), (2, 3))}\n/hit droid:Rhea amount:4D"


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(f"{THUG}\n/fight start crew:Grr", id="a second fight in the channel"),
        pytest.param("/fight add who:Rhea side:foes", id="joining twice"),
        pytest.param(
            "in general/dock\n/fight start crew:Rhea foes:nobody", id="being in two fights"
        ),
        pytest.param(f"{THUG} shown:seen\n/fight add who:Grr ambush:true", id="an ambush in view"),
        pytest.param(
            "/droid add model:r5 name:Five owner:hunter\n/gm seize droid:Five\n/fight add who:Five",
            id="a seized droid",
        ),
    ],
)
async def test_an_impossible_roster_is_refused(bay, script):
    await bay.refused(f"as gm\n{script}")


async def test_a_fight_needs_someone_who_is_standing(play):
    await play.refused("as gm\n/droid off droid:Box\n/fight start foes:nobody")


@pytest.mark.parametrize(
    ("change", "fighting"),
    [
        ("/droid off droid:Box", (True, False)),
        ("/gm set target:Rhea field:wound value:killed", (False, True)),
    ],
)
async def test_the_usual_crew_leaves_out_the_dead_and_droids_that_are_off(crew, change, fighting):
    await crew(f"{THUG}\n{change}\n/fight start foes:Grr")
    assert (bool((await crew.character()).fight), bool((await crew.droid()).fight)) == fighting


async def test_the_fallen_of_a_batch_join_only_when_named_alone(bay):
    await bay(f'{THUG} count:2\n/hit droid:"Grr 2" amount:16\n/fight add who:Grr')
    assert [bool((await bay.npc(f"Grr {number}")).fight) for number in (1, 2)] == [True, False]
    await bay('/fight add who:"Grr 2"')
    assert (await bay.npc("Grr 2")).fight


async def test_newcomers_take_their_usual_sides(bay):
    await bay(f"{THUG}\n/droid add model:r5 name:Five owner:hunter\n/fight add who:Grr, Five")
    sides = (await bay.npc("Grr")).combat.side, (await bay.droid("Five")).combat.side
    assert sides == ("foes", "crew")


async def test_an_ally_who_comes_out_of_ambush_stays_an_ally(bay):
    await bay(f"{THUG}\n/fight add who:Grr side:crew ambush:true\n/fight add who:Grr")
    ally = await bay.npc("Grr")
    assert (ally.combat.side, ally.out_of_sight) == ("crew", False)


async def test_a_droid_that_is_taken_out_gets_its_clock_back(bay):
    await bay("as gm\n/fight remove who:Box")
    box = await bay.droid()
    assert (box.combat, box.clock.paused) == (None, False)


async def test_the_end_releases_one_who_is_still_in_ambush(bay):
    await bay(f"{THUG}\n/fight add who:Grr ambush:true\n/fight end")
    lurker = await bay.npc("Grr")
    assert (lurker.combat, lurker.out_of_sight) == (None, True)


async def test_the_end_pings_nobody_whose_crew_is_unharmed(bay):
    said = await bay('as gm\n/hit droid:"Trooper 1" amount:4\n/fight end')
    assert (said.pings, "heal" in said.taps) == ([], False)


@pytest.mark.parametrize(("who", "offered"), [("Rhea", True), ("Box", False)])
async def test_the_end_offers_healing_only_for_a_person(bay, who, offered):
    said = await bay(f"as gm\n/hit droid:{who} amount:5\n/fight end")
    assert (said.pings, "heal" in said.taps) == (["pilot"], offered)


async def test_moving_on_at_a_rounds_end_lands_every_waiting_hit(bay):
    await bay(f"{HIT_RHEA}\n{HIT_RHEA}\n/fight next\n/fight next")
    assert len(await waiting_hits(bay)) == 2
    await bay("/fight next")
    assert (await waiting_hits(bay), (await the_fight(bay)).round) == ([], 2)
    assert (await bay.character()).health.wound == "mortally wounded"


async def test_a_new_range_holds_for_later_shots(bay):
    await bay.refused('as gm\n/fight range range:51\nas pilot\n/attack target:"Trooper 1"')


async def test_a_standing_order_reaches_the_whole_batch(bay):
    await bay("as gm\n/fight order order:stand who:Trooper")
    assert await thrown(bay, 'as pilot\n/attack target:"Trooper 2" mod:-50') == "5D-50"


async def test_a_player_may_name_more_cover_than_the_target_has(bay):
    await bay('as gm\n/gm set target:"Trooper 1" field:cover value:"a quarter"\nas pilot')
    assert await thrown(bay, '/attack target:"Trooper 1" cover:"a half" mod:-50') == "3D 5D-50 2D"


@pytest.mark.parametrize("options", ["weapon:pistol rings:1 2", "weapon:grenade rings:1"])
async def test_rings_take_a_blast_and_one_ring_for_each_target(bay, options):
    await bay('as gm\n/gm set target:Rhea field:"frag grenade" value:1\nas pilot')
    await bay.refused(f"/attack target:Trooper {options}")
