"""Dodges, parries, grenades, surprise and points, with the core book's examples where it has them.

Rhea has blaster 5D, dodge 4D, Strength 3D, a vest, 6 CP and a Force Point. After their armor's
penalty, the troopers roll 3D for blaster, dodge and brawling parry.
"""

import pytest

from tests.fighting import faces, the_fight, thrown, turn_of, waiting_hits

pytestmark = pytest.mark.slow

FOES_TURN = "as gm\n/fight next"
SHOT_AT_RHEA = '/attack who:"Trooper 1" target:Rhea'
STAND = "as gm\n/fight order order:stand who:Trooper"
GRENADE = "as gm\n/gm grant droid:Rhea item:frag grenade\nas pilot"


async def hits(play, script):
    """Return whether the script's one attack got as far as rolling damage."""
    return "against resistance" in await play(script)


@pytest.mark.parametrize(("dice", "is_hit"), [("4 4 4", False), ("5 4 4", True)])
async def test_a_dodge_that_the_player_rolled_holds_for_the_round_with_its_cp(bay, dice, is_hit):
    await bay("dice 2 2 2 2 5\n/roll dodge\ntap add_cp")
    assert await hits(bay, f"{FOES_TURN}\ndice {dice}\n{SHOT_AT_RHEA}") == is_hit
    assert (await turn_of(bay, await bay.character())).reactions == {"dodge": 13}


async def test_a_dodge_cannot_be_rolled_again_in_its_round(bay):
    assert "already has a dodge of 8" in await bay.refused("dice 2 2 2 2\n/roll dodge\n/roll dodge")


@pytest.mark.parametrize("what", ["dodge", "con with a Force Point"])
async def test_what_would_show_on_the_fights_card_cannot_be_secret(bay, what):
    assert "can't be secret" in await bay.refused(f"/roll {what} secret:true")


async def test_a_standing_order_spends_only_the_cp_that_a_dodge_needs(bay):
    await bay("/fight order cp:3")
    # A dodge of 8 against 12 takes a 3 and then a 2.
    assert not await hits(bay, f"{FOES_TURN}\ndice 2 2 2 2 4 4 4 3 2\n{SHOT_AT_RHEA}")
    assert (await bay.character()).cp == 4
    # Only one more is allowed in this round, and it isn't enough.
    assert await hits(bay, 'dice 5 5 5 2\n/attack who:"Trooper 2" target:Rhea')
    assert (await bay.character()).cp == 3


@pytest.mark.parametrize("order", ["/fight order order:full dodge", "tap act\nchoose Full dodge"])
async def test_a_full_dodge_is_open_to_a_side_that_acts_second(crew, order):
    await crew('as gm\n/fight start foes:"a stormtrooper" first:foes range:medium\nas pilot')
    # The book's full dodge of 27 adds to the range's difficulty.
    await crew(f"dice 6 6 3 4 4 4 5 5 5\n{order}")
    assert "needed 38" in await crew("as gm\n/attack target:Rhea")
    assert (await turn_of(crew, await crew.character())).full


@pytest.mark.parametrize(("dice", "is_hit"), [("5 5 4 2 2 2 2", False), ("5 4 4 2 2 2 2", True)])
async def test_a_weapon_gets_10_against_a_bare_handed_parry(bay, dice, is_hit):
    await bay("as gm\n/gm grant droid:Rhea item:vibro-ax\nas pilot")
    attack = '/attack target:"Trooper 1" weapon:vibro-ax mod:-6'  # She rolls 3, and so has 13.
    assert await hits(bay, f"dice {dice}\n{attack}") == is_hit


@pytest.mark.parametrize(("dice", "is_hit"), [("4 3 3", False), ("4 4 3", True)])
async def test_an_armed_parry_gets_5_against_fists(bay, dice, is_hit):
    await bay("as gm\n/gm grant droid:Rhea item:knife\n/fight order order:react who:Rhea")
    punch = f"{SHOT_AT_RHEA} weapon:fists mod:+1"  # Her parry is 7.
    assert await hits(bay, f"/fight next\ndice 2 2 2 {dice}\n{punch}") == is_hit


@pytest.mark.parametrize(
    ("scatter", "damage"), [("1 1", "5D"), ("2 2", "4D"), ("3 4", "2D"), ("5 6", None)]
)
async def test_a_grenade_that_misses_at_medium_range_scatters_2d_metres(bay, scatter, damage):
    """In the book, one that falls seven metres short does 2D."""
    await bay(f"{STAND}\n{GRENADE}\ndice 2 2 2 {scatter}")
    codes = await thrown(bay, '/attack target:"Trooper 1" weapon:frag range:medium')
    assert codes == (f"3D+1 {damage} 4D" if damage else "3D+1")


@pytest.mark.parametrize(("dodge", "is_hit"), [("6 4 4 3", True), ("6 4 4 4", False)])
async def test_a_dodge_of_18_avoids_a_throw_of_17_and_one_of_17_does_not(bay, dodge, is_hit):
    throw = '/attack target:"Trooper 1" weapon:frag range:medium'
    assert await hits(bay, f"{GRENADE}\ndice {dodge} 5 5 6\n{throw}") == is_hit


async def test_a_poor_dodge_does_not_help_the_thrower(bay):
    throw = '/attack target:"Trooper 1" weapon:frag range:long'
    assert not await hits(bay, f"{GRENADE}\ndice 2 1 1 3 2 2 4 4 4\n{throw}")


async def test_nobody_dodges_an_ambushers_first_attack_but_they_dodge_the_second(bay):
    await bay("as gm\n/npc add model:stormtrooper name:Lurk\n/fight add who:Lurk ambush:true")
    shot = f"{faces((2, 7))}\n/attack who:Lurk target:Rhea mod:-9"
    assert await thrown(bay, shot) == "3D-9"
    assert await thrown(bay, shot) == "4D 2D-9"


async def test_the_crew_can_surprise_the_foes(crew):
    await crew('as gm\n/fight start foes:"a stormtrooper" first:crew surprise:true\nas pilot')
    assert await thrown(crew, f"{faces((2, 5))}\n/attack target:Storm mod:-9") == "5D-9"


async def test_a_force_point_doubles_strength_against_every_hit_of_the_round(bay):
    await bay("as gm\n/gm set target:Rhea field:cp value:0")
    for _ in range(2):
        await bay(f"{faces((4, 4), (2, 3))}\n/hit droid:Rhea amount:4D")
    await bay(f"as pilot\n{faces((3, 6))}\ntap resist_with_force")
    rhea, [other] = await bay.character(), await waiting_hits(bay)
    assert (rhea.health.is_hurt, rhea.force_points, other.margin) == (False, 0, 0)


async def test_a_force_point_cannot_follow_cp_in_a_round(bay):
    await bay('dice 5 5 5 2 2 2 2\n/attack target:"Trooper 1" actions:2 cp:2')
    assert "has spent CP" in await bay.refused('/attack target:"Trooper 2" force_point:true')


async def test_cp_cannot_be_added_to_an_earlier_roll_after_a_force_point(bay):
    await bay("/roll con actions:2\n/attack target:Trooper 1 force_point:true")
    assert "Force Point this round" in await bay.refused("tap add_cp")


async def test_declared_actions_cannot_be_raised_or_outrun(bay):
    await bay('/attack target:"Trooper 1" actions:2 mod:-20')
    await bay.refused('/attack target:"Trooper 2" actions:3')
    await bay('/attack target:"Trooper 2" mod:-20')
    for more in ("/roll con", "/roll 3D droid:me", "tap done\n/roll con secret:true"):
        assert "no actions left" in await bay.refused(more)


async def test_each_declared_shot_can_be_chosen_from_the_same_menu(bay):
    await bay("tap attack\nchoose 2 actions\nchoose Trooper 1\nchoose Trooper 2")
    assert len(await bay.entries_of("attack")) == 2


async def test_a_hit_that_would_only_stun_does_not_hold_up_the_round(bay):
    await bay(f"{FOES_TURN}\n{faces((3, 3), (2, 3))}\n/hit droid:Rhea amount:3D\ntap done")
    assert ((await the_fight(bay)).round, len(await waiting_hits(bay))) == (2, 1)


async def test_stuns_outside_a_fight_lower_rolls_add_up_and_wear_off(crew):
    stun = "as gm\n/hit droid:Rhea amount:2\nas pilot"
    assert await thrown(crew, f"{stun}\n{stun}\n/roll dodge") == "2D"
    await crew(stun)
    assert (await crew.character()).is_out
    assert await thrown(crew, "wait 24h\n/roll dodge") == "4D"


async def test_a_medpac_cannot_be_used_with_no_dice(crew):
    """In the book, someone with 2D who is wounded twice can't treat themself."""
    await crew('as gm\n/gm set target:Rhea field:"first aid" value:2D')
    assert "no dice" in await crew.refused(
        '/gm set target:Rhea field:wound value:"wounded twice"\nas pilot\n/heal'
    )


@pytest.mark.parametrize(("dice", "is_barred"), [("2 2 1 1", False), ("2 1 1 1", True)])
async def test_a_medpac_that_misses_by_over_10_bars_more_for_a_day(crew, dice, is_barred):
    await crew('as gm\n/gm set target:hunter field:wound value:"mortally wounded"\nas pilot')
    heal = "/heal who:hunter how:medpac"
    assert ("heal" not in (await crew(f"{heal}\ndice {dice}\ntap heal\n{heal}")).taps) == is_barred
    assert "needs 16" in await crew(f"wait 24h\n{heal}")


async def test_the_dying_are_offered_first_aid_when_a_medpac_is_a_long_shot(crew):
    await crew('as gm\n/gm set target:hunter field:wound value:"mortally wounded"\nas pilot')
    await crew("/heal who:hunter\ndice 4 4 4 4\ntap heal")
    assert (await crew.character("hunter")).health.stable
    assert "within the story's hour" in await crew("as gm\n/status")


async def test_only_the_armor_that_counts_has_its_penalty(crew):
    await crew("as gm\n/gm grant droid:Rhea item:stormtrooper armor")
    await crew("/gm grant droid:Rhea item:heavy battle armor\nas pilot")
    assert await thrown(crew, "/roll dodge") == "2D"


async def test_a_specialization_covers_its_weapons_and_goes_by_its_subject(bay):
    await bay('as gm\n/gm set target:Rhea field:"blaster: blaster carbine" value:7D')
    await bay(f"/gm grant droid:Rhea item:blaster carbine\n{STAND}\nas pilot")
    assert await thrown(bay, "/roll blaster carbine vs easy") == "7D"
    assert await thrown(bay, "/attack target:Trooper 1 weapon:carbine mod:-99") == "6D-99"


async def test_a_droid_that_is_switched_off_can_be_shot(bay):
    await bay(f"/droid off droid:Box\n{FOES_TURN}")
    assert await hits(bay, 'dice 4 4 4\n/attack who:"Trooper 1" target:Box')


async def test_a_player_is_offered_their_foes_as_targets_on_either_turn(bay):
    assert "Trooper 1" in str((await bay(f"{FOES_TURN}\nas pilot\n? /attack target:")).choices)


async def test_a_planned_shots_hidden_dice_reach_the_gm_channel(bay):
    await bay("as gm\nin screen\nprivate\nin general\n/gm settings gm_channel:screen\n/fight next")
    await bay(
        "as pilot\n/attack target:Trooper 1\ntap plan_attack\nas gm\ndice 5 5 5 2 2\ntap done"
    )
    assert "Dodge 3D" in bay.read_in("screen", "gm")
