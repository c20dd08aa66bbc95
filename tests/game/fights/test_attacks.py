"""One command a shot. Rhea has blaster 5D, dodge 4D, and a 5D pistol; a trooper dodges at 3D."""

import pytest

from bot.rules.actors.wounds import Health
from tests.fighting import conditions_of, faces, fight_card, the_fight, thrown, waiting_hits
from tests.playing import Said
from tests.sheets import RHEA, move_in

SHOOT = '/attack target:"Trooper 1"'
FOES_ACT = "as pilot\ntap done\nas gm"


async def test_two_shots_are_4d_each_and_the_dodge_after_them_is_lower_still(bay):
    await bay("as gm\n/gm set target:Rhea field:dodge value:4D+1\nas pilot")
    assert await thrown(bay, f"{faces((5, 3), (2, 4))}\n{SHOOT} actions:2") == "3D 4D"
    assert await thrown(bay, f"{faces((2, 4))}\ntap again") == "4D"
    assert "again" not in Said(bay.turns[-1]).taps
    answer = await thrown(bay, f'{FOES_ACT}\n/attack who:"Trooper 1" target:Rhea')
    assert answer.startswith("2D+1 ")


async def test_a_shot_that_was_not_declared_is_the_gms_to_allow(bay):
    await bay(f"{faces((5, 3), (2, 5))}\n{SHOOT}")
    assert "no actions left" in await bay.refused(f"{SHOOT} actions:2")
    said = await bay(f"as gm\n{SHOOT} who:Rhea")
    assert ("Blaster 4D:" in said, "wasn't declared" in said) == (True, True)


async def test_a_player_cannot_take_a_targets_cover_away(bay):
    await bay('as gm\n/gm set target:"Trooper 1" field:cover value:half\nas pilot')
    assert await thrown(bay, f"{SHOOT} cover:none mod:-50") == "3D 5D-50 2D"


async def test_a_dodge_replaces_the_difficulty_for_the_round_even_if_it_is_lower(bay):
    # Against a dodge of 9, a shot of 10 hits though the range needs 16, and one of 8 misses.
    dice = faces((3, 3), (2, 3), (4, 1), (2, 5), (5, 3))
    assert await thrown(bay, f"{dice}\n{SHOOT} range:long actions:2") == "3D 4D 5D 3D"
    assert await thrown(bay, f"{faces((2, 4))}\n{SHOOT} range:long") == "4D"


async def test_a_full_dodge_adds_to_the_difficulty_and_is_the_rounds_only_action(bay):
    await bay("tap act\ndice 2 2 2 3\nchoose Full dodge")
    await bay.refused(SHOOT)
    said = await bay(f'{FOES_ACT}\n/attack who:"Trooper 1" target:Rhea range:long')
    assert "needed 25 (Difficult 16 + full dodge 9)" in said


async def test_a_wounded_trooper_loses_the_round_and_then_shoots_at_2d(bay):
    await bay(f"dice 2 2 2 3 3 3 3 3 4 4 4 4 2 4 4 3\n{SHOOT}\n{FOES_ACT}")
    assert "lost the rest" in await bay.refused('/attack who:"Trooper 1" target:Rhea')
    await bay("/npc reveal droid:Trooper\ndice 2 2 2 5 5\ntap done")
    said = await bay('/attack who:"Trooper 1" target:Rhea')
    assert "Blaster 2D:" in said
    assert "-1D stormtrooper armor · -1D wounded" in said


async def test_as_many_stuns_as_strength_has_dice_knock_a_person_out(bay):
    await bay('as gm\n/gm set target:"Trooper 1" field:strength value:2D+2')
    await bay('/hit droid:"Trooper 1" amount:2')
    assert await conditions_of(bay, await bay.npc("Trooper 1")) == ["stunned"]
    assert "stunned" in fight_card(bay)
    assert await thrown(bay, "/npc roll who:Trooper what:blaster secret:true") == "2D 3D"
    await bay("/fight next\n" * 6)
    assert "stunned" not in fight_card(bay)
    await bay('/hit droid:"Trooper 1" amount:3')
    assert (await bay.npc("Trooper 1")).health.unconscious
    await bay("/fight end")
    assert not (await bay.npc("Trooper 1")).is_out


async def test_a_force_point_lasts_the_round_and_doubles_resistance_too(bay):
    dice = faces((2, 3), (2, 9))
    assert (await thrown(bay, f"{dice}\n{SHOOT} force_point:true actions:2")).startswith("3D 9D ")
    assert await thrown(bay, '/roll "melee combat"') == "7D+2"
    assert (await bay.character()).force_points == 0
    hit = f"as gm\n{faces((5, 9), (2, 6))}\n/hit droid:Rhea amount:9D"
    assert (await thrown(bay, hit), await waiting_hits(bay)) == ("9D 6D+1", [])


async def test_cover_is_rolled_after_the_attack_and_added(bay):
    said = await bay(f'dice 2 2 2 3 3 3 3 3 5 5\n{SHOOT} cover:"a half"')
    assert "misses Trooper 1" in said
    assert "15, needed 16 (dodge 6 + cover 10)" in said


async def test_points_are_spent_on_a_shot_only_while_it_would_miss(bay):
    # A shot of 10 against a dodge of 12 hits once the first point adds 3.
    dice = faces((4, 3), (2, 5), (3, 1), (2, 5), (5, 3))
    assert await thrown(bay, f"{dice}\n{SHOOT} cp:2") == "3D 5D 5D 3D"
    assert (await bay.character()).cp == 5


async def test_stun_turns_a_wound_into_unconsciousness(bay):
    await bay(f"{faces((2, 3), (5, 10), (2, 3))}\n{SHOOT} stun:true")
    assert (await bay.npc("Trooper 1")).health == Health(unconscious=True)
    assert "already down" in await bay.refused(SHOOT)


async def test_melee_adds_strength_up_to_the_maximum_and_meets_physical_armor(bay):
    await bay("as gm\n/npc reveal droid:Trooper\n/gm set target:Rhea field:vibro-ax value:1")
    await bay("/gm set target:Rhea field:strength value:6D\nas pilot")
    assert await thrown(bay, f"{faces((2, 3), (3, 4))}\n{SHOOT} weapon:vibro") == "3D 4D+1 7D 4D"
    assert (await bay.npc("Trooper 1")).combat.turn.reactions == {"parry": 6}


async def test_a_smaller_attacker_adds_the_difference_and_the_target_resists_with_it(bay):
    await bay(
        'as gm\n/npc reveal droid:Trooper\n/gm set target:"Trooper 1" field:scale value:speeder'
    )
    assert await thrown(bay, f"as pilot\n{faces((2, 3), (3, 7))}\n{SHOOT}") == "3D 7D 5D 5D"


async def test_a_larger_attacker_adds_it_to_damage_and_the_target_to_its_dodge(bay):
    await bay("as gm\n/gm set target:Rhea field:scale value:speeder\nas pilot")
    assert await thrown(bay, f"{faces((2, 3), (3, 5), (2, 2))}\n{SHOOT}") == "3D 5D 7D 3D"


async def test_a_grenade_hits_each_target_with_its_ring_and_is_used_up(bay):
    await bay('as gm\n/gm set target:Rhea field:"frag grenade" value:1\nas pilot')
    dice = faces((2, 6), (5, 3), (2, 5), (2, 4), (2, 3), (2, 4))
    codes = await thrown(bay, f'{dice}\n/attack target:Trooper weapon:grenade rings:"1 3"')
    assert codes.split()[3:] == ["5D", "4D", "3D", "4D"]
    await bay.refused("/attack target:Trooper weapon:grenade")


async def test_a_miss_spends_ammunition_and_an_empty_weapon_is_passed_over(bay):
    await bay(
        'as gm\n/gm table set table:"ranged weapons" row:"heavy blaster pistol" column:ammo value:1'
    )
    assert "ammo 0/1" in await bay(f"as pilot\n{faces((5, 3), (2, 4))}\n{SHOOT} actions:2")
    assert "out of ammunition" in await bay.refused(f"{SHOOT} weapon:pistol")
    assert "Fists" in await bay(SHOOT)


async def test_a_batch_spreads_its_shots_on_one_card(bay):
    await bay(f"as pilot\n/fight order order:stand\n{FOES_ACT}")
    said = await bay(f"{faces((2, 3), (2, 5), (5, 3), (2, 3), (2, 5))} 5\n/attack target:Rhea, Box")
    assert "Rhea Voss: Rolled 6, needed 6 (Easy)" in said
    assert "Trooper 2 hits Box: lightly damaged" in said
    assert "Damage 5D" not in said


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("/attack target:Box", "on your side"),
        ("/attack target:Vader", "Nobody in Bay 12"),
        ('/attack target:Rhea who:"Trooper 1"', "You don't play"),
        (f"{SHOOT} range:51", "reaches 50 m"),
        (f"{SHOOT} actions:6", "no dice"),
        (f"{SHOOT} range:near", "Give point-blank"),
        (f"{SHOOT} weapon:fists stun:true", "no stun setting"),
        (f"{SHOOT} weapon:bazooka", "Rhea Voss has"),
        (f"as hunter\n{SHOOT}", "You have nobody"),
        ('as gm\n/attack who:"Trooper 1" target:Rhea', "turn of the crew"),
        (f"in elsewhere\nin general\nas gm\n/fight end\nas pilot\n{SHOOT}", "no fight here"),
    ],
)
async def test_what_cannot_be_done_is_refused_in_private(bay, script, cause):
    assert cause in await bay.refused(script)


async def test_a_turn_works_by_taps_alone(bay):
    await bay("tap attack\nchoose Long range")
    assert "Trooper 2" in (await bay("choose 2 actions")).options
    assert await thrown(bay, f"{faces((5, 3), (2, 4))}\nchoose Trooper 2") == "3D 4D"
    await bay("tap act\nchoose Box")
    assert "Box" in await bay("choose astrogation")
    await bay("tap done")
    assert (await the_fight(bay)).side == "foes"


async def test_an_attack_in_a_post_is_one_of_its_actions(bay):
    await bay(faces((2, 3), (4, 4), (4, 5), (2, 3)))
    said = await bay('/say droid:me text:"She fires [[attack Trooper 2]] and runs [[running]]"')
    assert (await bay.npc("Trooper 2")).is_dying
    assert "She fires 🎲 16 ✅ mortally wounded" in said
    assert "Trooper 2 is hit by Rhea Voss" in said
    assert "running 2D+1" in said
    assert "Trooper 2 is hit by Rhea Voss" in await bay("as hunter\n/log")


async def test_a_roll_on_ones_turn_is_an_action_and_one_that_is_asked_for_is_not(bay):
    assert await thrown(bay, "as gm\n/gm ask who:Rhea what:con\nas pilot\ntap roll") == "4D"
    assert await thrown(bay, "/roll con") == "4D"
    assert "con 3D" in await bay("/odds con")
    assert await thrown(bay, f"{SHOOT} mod:-50") == "3D 4D-50"


async def test_a_count_on_a_sheet_is_used_up_one_at_a_time(play, tmp_path):
    await move_in(play, tmp_path, text=RHEA.replace("2 medpacs", "3 frag grenades"))
    await play("as gm\n/npc add model:thug name:Grr\ndice 5 5 5 2 2\n/fight start foes:Grr")
    assert "2 left" in await play("as pilot\n/attack target:Grr weapon:grenade")
    assert [part.count for part in (await play.character()).gear if "grenade" in part.name] == [2]


@pytest.mark.parametrize(
    "script",
    [
        "/buy item:medpac droid:me\ntap buy",
        "/buy item:sensors\ntap install",
        "as gm\n/hit droid:Box amount:5\nas pilot\n/fix\ntap service_centre",
        "/character improve skill:dodge\ntap improve",
    ],
)
async def test_what_takes_hours_needs_the_gms_yes_in_mid_fight(bay, script):
    assert "in the middle of Bay 12" in await bay(script)


async def test_a_round_of_aiming_adds_a_die_to_a_rifle_in_the_next_round_only(bay):
    await bay("as gm\n/gm grant droid:Rhea item:blaster rifle\nas pilot\n/fight show\ntap act")
    await bay("choose Aim")
    assert await conditions_of(bay, await bay.character()) == ["aiming"]
    # She doesn't dodge while she aims.
    assert (
        await thrown(bay, f'{FOES_ACT}\n/attack who:"Trooper 1" target:Rhea mod:-2D-30') == "1D-30"
    )
    await bay("dice 4 4 4 2 2\n/fight next\nas pilot")
    miss = faces((5, 3), (2, 1))
    assert await thrown(bay, f"{miss}\n{SHOOT} weapon:rifle actions:2 mod:-30") == "3D 5D-30"
    assert await thrown(bay, f"{SHOOT} weapon:pistol mod:-30") == "4D-30"
    await bay("as gm\n/fight next\ndice 4 4 4 2 2\n/fight next\nas pilot")
    assert await thrown(bay, f"{miss}\n{SHOOT} weapon:rifle mod:-30") == "3D 5D-30"


async def test_a_pistol_has_nothing_to_aim_with(bay):
    assert "Aim" not in (await bay("tap act")).options


async def test_a_shot_says_whose_turn_done_would_end_too(bay):
    assert "Done also ends the turn of Box" in await bay(f"{SHOOT} mod:-30 actions:2")
    assert "Done also" not in await bay("/roll Box sensors\ntap again")


async def test_an_ambusher_can_speak_and_shoot_in_the_crews_turn(bay):
    await bay("as gm\n/npc add model:thug name:Lurk\n/fight add who:Lurk ambush:true")
    assert "Lurk misses Box" in await bay(
        "dice 1 2 2\n/npc say who:Lurk text:Surprise! [[attack Box]]"
    )
    await bay("/fight next\ndice 4 4 4 2 2\n/fight next")
    assert "has to wait" in await bay.refused("/attack who:Lurk target:Box")


async def test_a_code_of_0d_attacks_with_its_pips(bay):
    await bay("as gm\n/droid add model:fx name:Fx owner:pilot\n/fight add who:Fx")
    await bay("/fight order order:stand who:Trooper\nas pilot")
    assert "Trooper 1 is hit by Fx" in await bay(f"{SHOOT} who:Fx weapon:hypodermic mod:+10")


async def test_detonite_is_one_blast_and_is_used_up(bay):
    await bay("as gm\n/npc add model:mlf soldier name:Sapper\n/fight add who:Sapper\n/fight next")
    await bay("/npc reveal droid:Sapper")
    codes = await thrown(bay, "/attack who:Sapper target:Rhea, Box weapon:detonite mod:+50")
    assert (codes.count("3D+52"), codes.split()[-4::2]) == (1, ["6D", "6D"])
    assert [it.name for it in (await bay.npc("Sapper")).gear] == ["blaster pistol"]


async def test_the_attack_screen_offers_cp_for_a_shot_that_would_miss(bay):
    await bay(f"tap attack\nchoose Up to 2 CP\n{faces((4, 3), (2, 5), (3, 1))}")
    assert await thrown(bay, "choose Trooper 1") == "3D 5D 5D 3D"
    assert (await bay.character()).cp == 5


async def test_all_the_foes_can_start_in_ambush(crew):
    await crew("as gm\n/npc add model:thug name:Lurk count:2")
    assert "Lurk" not in await crew("/fight start foes:Lurk ambush:foes")
    assert "In ambush: Lurk 1–2" in await crew("/fight show")


async def test_one_who_is_wounded_by_their_own_first_swing_makes_no_second(bay):
    await bay("as gm\n/gm grant droid:Rhea item:lightsaber\n/fight order order:stand who:Trooper")
    await bay(
        "/gm set target:Rhea field:cp value:0\n/gm set target:Rhea field:fp value:0\nas pilot"
    )
    # A swing of 3 backfires, and 15 damage against 7 wounds her.
    await bay(faces((2, 2), (3, 5), (2, 3)))
    swings = '/attack target:"Trooper 1, Trooper 2" weapon:lightsaber actions:2 mod:-2'
    assert await thrown(bay, swings) == "2D-1 5D 3D+1"
    assert (await bay.character()).health.wound == "wounded"
