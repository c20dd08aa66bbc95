"""A turn given ahead. Rhea has blaster 5D and a pistol of 25 shots."""

import pytest

from tests.fighting import faces, fight_card, the_fight, thrown
from tests.sheets import RHEA, move_in

PLAN = '/attack target:"Trooper 1"'
AGREE = "tap plan_attack"
MISS = faces((5, 3), (2, 5))  # a dodge of 15, and a shot of 10
FOES_ARE_DONE = "as gm\n/fight show\ntap done"


@pytest.fixture
async def waiting(crew):
    """The foes have won the initiative, so the crew's turn is still to come in round 1."""
    await crew("as gm\n/npc add model:stormtrooper name:Trooper count:2")
    await crew('dice 2 2 2 5 5\n/fight start name:"Bay 12" foes:Trooper\nas pilot')
    return crew


async def shots_fired(play):
    [pistol] = (it for it in (await play.character()).gear if it.weapon)
    return pistol.weapon.fired


async def has_dodged(play, name):
    """Return whether a trooper has been shot at, since it then rolls its dodge."""
    return bool((await play.npc(name)).combat.turn.reactions)


async def plan_of(play):
    return (await play.character()).combat.plan


async def awaits(play, *actors):
    """Return whether it is the crew's turn, and none of these actors has had it."""
    fight = await the_fight(play)
    return fight.side == "crew" and not any(actor.turn_in(fight.round).done for actor in actors)


async def test_a_plan_throws_no_dice_until_the_turn_and_then_ends_it(waiting):
    assert (await waiting.refused(PLAN)).taps[0] == "plan_attack"
    assert "your whole turn in round 1, for Box too" in await waiting(AGREE)
    assert "Rhea Voss: has a plan" in fight_card(waiting)
    assert await shots_fired(waiting) == 0

    said = await waiting(f"{MISS} 2 2 2 5 5\n{FOES_ARE_DONE}")
    assert await has_dodged(waiting, "Trooper 1")
    assert said.pings == ["gm"]
    fight = await the_fight(waiting)
    assert (fight.round, fight.side, await shots_fired(waiting)) == (2, "foes", 1)


async def test_a_plan_is_made_once(waiting):
    await waiting(f"{PLAN}\n{AGREE}\n{MISS} 4 4 4 2 2\n{FOES_ARE_DONE}")
    assert await awaits(waiting, await waiting.character())
    assert await shots_fired(waiting) == 1


async def test_only_those_without_a_plan_are_pinged(waiting, tmp_path):
    await move_in(waiting, tmp_path, "hunter", RHEA.replace("Rhea Voss", "Dex Orlo"))
    await waiting(f"as gm\n/fight add who:Dex\nas pilot\n{PLAN}\n{AGREE}\n{MISS}")
    assert (await waiting(FOES_ARE_DONE)).pings == ["hunter"]
    assert "Waiting for Dex Orlo\n" in fight_card(waiting)


async def test_each_declared_action_is_a_shot_and_a_dodge_before_them_counts(waiting):
    await waiting(f"{PLAN} actions:2\n{AGREE}\nas gm\n{faces((5, 4), (2, 3))}")
    await waiting('/attack who:"Trooper 2" target:Rhea')
    codes = await thrown(waiting, f"{faces((5, 3), (2, 6))}\n{FOES_ARE_DONE}")
    assert codes.split()[1:3] == ["3D", "3D"]
    assert await shots_fired(waiting) == 2


async def test_a_plan_from_after_ones_turn_is_for_the_next_round(bay):
    await bay(f"{MISS}\n{PLAN}\ntap done")
    await bay(f"{PLAN}\n{AGREE}")
    assert (await plan_of(bay)).round == 2
    codes = await thrown(bay, f"dice 4 4 4 2 2 5 5 5 2 2 2 2 2\n{FOES_ARE_DONE}")
    assert codes.split()[2:] == ["3D", "5D"]


async def test_it_uses_the_range_that_the_fight_has_by_then(waiting):
    await waiting(f"{PLAN}\n{AGREE}\nas gm\n/fight range range:long")
    await waiting("/fight order order:stand who:Trooper")
    assert "16 (Difficult)" in await waiting(FOES_ARE_DONE)


async def test_a_target_that_is_down_gives_way_to_another_of_its_batch(waiting):
    await waiting(f'{PLAN}\n{AGREE}\nas gm\n/hit droid:"Trooper 1" amount:16')
    await waiting(f"{MISS}\n{FOES_ARE_DONE}")
    assert await has_dodged(waiting, "Trooper 2")


async def test_a_lone_target_that_is_down_hands_the_turn_back(waiting):
    await waiting("as gm\n/npc add model:thug name:Boss\n/fight add who:Boss\nas pilot")
    await waiting(f"/attack target:Boss\n{AGREE}\nas gm\n/hit droid:Boss amount:16")
    said = await waiting(FOES_ARE_DONE)
    assert "planned turn couldn't" in said
    assert (said.pings, await shots_fired(waiting)) == (["pilot"], 0)
    assert "Trooper 2" in await waiting('as pilot\n/attack target:"Trooper 2"')


async def test_whoever_is_up_passes_over_one_who_is_down(waiting):
    await waiting("tap attack\nchoose Whoever is up")
    await waiting('as gm\n/hit droid:"Trooper 1" amount:16')
    await waiting(f"{MISS}\n{FOES_ARE_DONE}")
    assert await has_dodged(waiting, "Trooper 2")


async def test_a_wound_that_loses_the_round_loses_the_plan(waiting):
    await waiting(f"{PLAN}\n{AGREE}\nas gm\n/hit droid:Rhea amount:4")
    assert "has a plan" not in fight_card(waiting)
    await waiting(f"{FOES_ARE_DONE}\n/fight next\n/fight next\n/fight next")
    assert await shots_fired(waiting) == 0


async def test_a_hit_that_waits_is_settled_before_any_shot(waiting):
    await waiting(f"{PLAN}\n{AGREE}\nas gm\n{faces((4, 5), (2, 3))}\n/hit droid:Rhea amount:5D")
    assert "A hit on Rhea Voss is waiting" in await waiting(FOES_ARE_DONE)
    assert await shots_fired(waiting) == 0


@pytest.mark.parametrize(
    ("options", "why"), [("range:60", "reaches 50 m"), ("actions:6", "no dice to throw")]
)
async def test_what_could_not_work_is_refused_as_it_is_planned(waiting, options, why):
    await waiting(f"{PLAN} {options}")
    assert why in await waiting.refused(AGREE)


async def test_a_dropped_plan_is_not_made(waiting):
    await waiting(f"{PLAN}\n{AGREE}\ntap drop_plan")
    assert (await waiting(FOES_ARE_DONE)).pings == ["pilot"]
    assert await shots_fired(waiting) == 0


async def test_undoing_the_turn_before_it_brings_the_plan_back(waiting):
    await waiting(f"{PLAN}\n{AGREE}\n{MISS}\n{FOES_ARE_DONE}\n/undo\ntap undo")
    assert await plan_of(waiting)
    assert await shots_fired(waiting) == 0


async def test_undoing_the_attack_itself_does_not_make_it_again(waiting):
    await waiting(f"{PLAN}\n{AGREE}\n{MISS}\n{FOES_ARE_DONE}")
    await waiting("/undo entry:Rhea Voss misses\ntap undo\nwait 1h")
    assert await shots_fired(waiting) == 0
    assert await awaits(waiting, await waiting.character())


async def test_one_in_a_private_thread_stays_out_of_the_others_log(crew):
    await crew("as gm\n/npc add model:stormtrooper name:Trooper count:2\nin general/private bay")
    await crew("post @Droidbay @pilot\ndice 2 2 2 5 5\n/fight start foes:Trooper crew:Rhea")
    await crew(f"as pilot\n{PLAN}\n{AGREE}\n{MISS}\n{FOES_ARE_DONE}")
    assert "misses" in crew.read_in("general/private bay", "pilot")
    assert "misses" not in await crew("as hunter\nin general\n/log")
    assert "misses" not in crew.read_in("general", "hunter")


async def test_the_gm_cannot_plan_for_an_npc(bay):
    assert "plan_attack" not in (await bay.refused("as gm\n/attack target:Rhea")).taps


async def test_the_gm_cannot_plan_for_a_player(waiting):
    assert "plan_attack" not in (await waiting.refused(f"as gm\n{PLAN} who:Rhea")).taps


@pytest.fixture
async def two(waiting, tmp_path):
    await move_in(waiting, tmp_path, "hunter", RHEA.replace("Rhea Voss", "Dex Orlo"))
    await waiting("as gm\n/fight add who:Dex\nas pilot")
    return waiting


async def test_a_friend_who_starts_dying_hands_the_whole_turn_back(two):
    await two(f"{PLAN}\n{AGREE}\nas gm\n/hit droid:Dex amount:13")
    said = await two(FOES_ARE_DONE)
    assert ("no plan goes ahead for Rhea Voss" in said, said.pings) == (True, ["pilot"])
    assert await shots_fired(two) == 0
    assert await awaits(two, await two.character(), await two.droid())


async def test_first_aid_is_planned_with_its_odds_and_uses_the_medpac_on_the_turn(two):
    await two("as gm\n/hit droid:Dex amount:13\nas pilot")
    await two.refused("/heal who:Dex how:medpac")
    assert "% chance of going from mortally wounded" in await two("tap plan_treatment")
    await two(f"dice 4 4 4 4\n{FOES_ARE_DONE}")
    assert (await two.character("hunter")).health.wound == "incapacitated"
    assert [part.count for part in (await two.character()).gear if "medpac" in part.name] == [1]


async def test_planned_first_aid_for_one_who_is_well_again_hands_the_turn_back(two):
    await two("as gm\n/hit droid:Dex amount:4\nas pilot\ntap act\nchoose Treat Dex")
    await two("as gm\n/gm set target:Dex field:wound value:none")
    assert "would no longer help" in await two(FOES_ARE_DONE)


async def test_a_pass_given_ahead_lets_the_round_go_by_without_a_ping(waiting):
    await waiting("tap done\ntap plan_pass")
    assert (await waiting(f"dice 2 2 2 5 5\n{FOES_ARE_DONE}")).pings == ["gm"]
    assert (await the_fight(waiting)).round == 2


async def test_a_second_plan_says_that_it_replaces_the_first(waiting):
    assert "earlier plan" not in await waiting(f"{PLAN}\n{AGREE}")
    assert "earlier plan" in await waiting(f'/attack target:"Trooper 2"\n{AGREE}')


async def test_a_droid_that_changes_hands_loses_its_plan_and_takes_nobodys_turn(two):
    await two(f"{PLAN} who:Box\n{AGREE}\nas gm\n/gm reassign what:Box to:hunter\ntap reassign")
    assert sorted((await two(FOES_ARE_DONE)).pings) == ["hunter", "pilot"]
    assert await awaits(
        two, await two.character("hunter"), await two.character(), await two.droid()
    )


@pytest.mark.parametrize(
    "leaving", ["as gm\n/gm bench member:pilot", "/privacy forget\ntap remove"]
)
async def test_the_plan_of_a_player_who_is_out_of_play_is_not_made(waiting, leaving):
    said = await waiting(f"{PLAN}\n{AGREE}\n{leaving}\n{FOES_ARE_DONE}")
    assert (await has_dodged(waiting, "Trooper 1"), said.pings) == (False, ["gm"])


async def test_a_plan_outlasts_its_player_going_away_and_a_restart(waiting):
    await waiting(f"{PLAN}\n{AGREE}\n/me\ntap away\ndown 3h\n{MISS}\n{FOES_ARE_DONE}")
    assert await shots_fired(waiting) == 1


async def test_a_plan_that_is_put_aside_leaves_the_droids_their_turn(waiting):
    await waiting(f'{PLAN}\n{AGREE}\nas gm\n/hit droid:"Trooper 1" amount:16\n{FOES_ARE_DONE}')
    assert await awaits(waiting, await waiting.character(), await waiting.droid())


async def test_a_character_and_a_droid_each_make_their_own_plan(waiting):
    await waiting(f"{PLAN} mod:-30\n{AGREE}\n{PLAN} who:Box mod:-30\n{AGREE}")
    assert (await thrown(waiting, FOES_ARE_DONE)).count("-30") == 2


async def test_a_plan_cannot_ignore_cover_that_was_given_since(waiting):
    await waiting(f"{PLAN} cover:none\n{AGREE}\nas gm")
    await waiting('/gm set target:"Trooper 1" field:cover value:a half')
    codes = await thrown(waiting, f"{faces((3, 20))}\n{FOES_ARE_DONE}")
    assert codes.split()[1:3] == ["5D", "2D"]


async def test_a_target_that_has_changed_sides_is_not_shot(waiting):
    await waiting(f'{PLAN}\n{AGREE}\nas gm\n/gm set target:"Trooper 1" field:side value:crew')
    assert "pilot" in (await waiting(FOES_ARE_DONE)).pings
    assert (await plan_of(waiting), await shots_fired(waiting)) == (None, 0)


async def test_a_planned_shot_is_in_the_log_though_a_foe_rolls_for_life_after_it(waiting):
    await waiting(f'{PLAN}\n{AGREE}\nas gm\n/hit droid:"Trooper 2" amount:13')
    assert "Trooper 2 holds on" in await waiting(f"{MISS}\n{FOES_ARE_DONE}")
    assert "Rhea Voss misses Trooper 1" in await waiting("as hunter\n/log")


async def test_a_patient_who_has_been_hidden_since_is_neither_treated_nor_named(waiting):
    await waiting("as gm\n/npc add model:thug name:Vex shown:known\n/hit droid:Vex amount:5")
    await waiting("as pilot\n/heal who:Vex\ntap plan_treatment\nas gm\n/npc hide droid:Vex")
    said = await waiting(FOES_ARE_DONE)
    assert ("planned turn couldn't" in said, "Vex" in said) == (True, False)


async def test_a_droid_plans_the_first_aid_when_its_player_is_not_in_the_fight(two):
    await two("as gm\n/fight remove who:Rhea\n/hit droid:Dex amount:13\nas pilot\n/fight show")
    assert "Box will treat Dex Orlo" in await two("tap act\nchoose Treat Dex")


async def test_a_lender_cannot_drop_the_borrowers_plan(two):
    await two(f"{PLAN} who:Box\n{AGREE}\n/droid lend to:hunter droid:Box")
    await two(f"as hunter\n{PLAN} who:Box\n{AGREE}")
    assert "You don't play" in await two.refused("as pilot\ntap drop_plan")


async def test_first_aid_cannot_be_planned_for_an_npc_who_is_only_seen(waiting):
    await waiting("as gm\n/npc add model:thug name:Vex shown:known\n/hit droid:Vex amount:5")
    await waiting("as pilot\n/heal who:Vex\nas gm\n/npc hide droid:Vex\n/npc say who:Vex text:ow")
    assert "one of the crew" in await waiting.refused("as pilot\ntap plan_treatment")


@pytest.mark.parametrize("line", [PLAN, "tap done"])
async def test_one_who_has_to_wait_is_first_sent_to_a_hit_that_waits(waiting, line):
    await waiting(f"as gm\n{faces((4, 5), (2, 3))}\n/hit droid:Rhea amount:5D\nas pilot")
    assert (await waiting.refused(line)).taps == ["resist"]


async def test_a_planned_shot_is_in_the_log_but_not_in_the_daily_post(waiting):
    await waiting(f"as gm\n/gm post\nas pilot\n{PLAN}\n{AGREE}\n{MISS}\n{FOES_ARE_DONE}")
    assert "misses" not in await waiting("/gm post")
    assert "Rhea Voss misses" in await waiting("as hunter\n/log")


async def test_a_planned_second_shot_goes_to_another_when_the_first_drops_its_target(crew):
    await crew("as gm\n/npc add model:stormtrooper name:Trooper count:3")
    await crew("dice 2 2 2 2 5 5\n/fight start foes:Trooper crew:Rhea")
    await crew("as pilot\n/attack target:Trooper 1 actions:2 mod:+20\ntap plan_attack")
    await crew("as gm\n/gm set target:Trooper 1 field:strength value:1D")
    said = await crew(f"dice {'2 2 2 ' + '5 ' * 10}\n/fight next")
    assert "2 of the 2 attacks" in said
    assert "Hits Trooper 2" in said
