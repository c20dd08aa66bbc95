"""What a fight keeps from the players, and what it doesn't let them do."""

from tests.fighting import faces, thrown

SHOOT = '/attack target:"Trooper 1"'
FOES_ACT = "tap done\nas gm"
SNIPERS = (
    'as gm\n/npc add model:"veteran bounty" name:Sniper count:2\n/fight add who:Sniper ambush:true'
)


async def test_a_seen_attacker_shows_its_totals_and_not_its_dice(bay):
    dice = faces((2, 4), (4, 3), (2, 5), (5, 3))
    await bay(f'{FOES_ACT}\n{dice}\n/attack who:"Trooper 1" target:Rhea')
    seen = bay.read_in("general", "pilot") + await bay("as pilot\n/log")
    assert "12, needed 8 (dodge)" in seen
    assert ("Blaster 3D" in seen, "Damage 5D" in seen) == (False, False)


async def test_a_seen_target_shows_its_totals_and_not_its_dice(bay):
    await bay(f"{faces((2, 3), (3, 5), (2, 5), (5, 3))}\n{SHOOT}")
    seen = bay.read_in("general", "pilot") + await bay("/log")
    assert "Damage 10 against resistance 15" in seen
    assert ("Dodge 3D" in seen, "Resists with" in seen) == (False, False)


async def test_a_shot_does_not_show_a_seen_droids_hull(bay):
    await bay("as gm\n/npc add model:b1 name:Roger\n/fight add who:Roger\nas pilot")
    said = await bay(f"{faces((3, 5), (3, 5), (3, 3))}\n/attack target:Roger")
    seen = "\n".join(it.text for it in said.messages if not it.private_to)
    assert "Roger is hit by Rhea Voss, and is lightly damaged" in seen
    assert "Hull" not in seen


async def test_a_seen_npcs_full_dodge_shows_its_total_and_not_its_dice(bay):
    await bay(f"{FOES_ACT}\ntap act\n{faces((3, 3), (4, 3))}\nchoose Full dodge")
    seen = bay.read_in("general", "pilot") + await bay("as pilot\n/log")
    assert "Trooper 2 are 12 harder" in seen
    assert "Dodge 3D" not in seen


async def test_an_attack_from_ambush_names_no_weapon(bay):
    await bay(f'{SNIPERS}\n{faces((2, 4))}\n/attack who:"Sniper 1" mod:-4 target:Rhea')
    assert "Attack: rolled 6, needed 6 (Easy, by surprise)" in bay.read_in("general", "pilot")


async def test_a_volley_from_ambush_names_nobody(bay):
    await bay(f"{SNIPERS}\n{faces((2, 12))}\n/attack who:Sniper target:Rhea mod:-9")
    seen = bay.read_in("general", "pilot") + await bay("as pilot\n/log")
    assert "None of the 2 attacks by someone unseen" in seen
    assert "Sniper" not in seen


async def test_a_player_gives_no_standing_order_to_a_batch_of_foes(bay):
    await bay.refused("/fight order order:stand who:Trooper")


async def test_a_shot_takes_two_points_at_most(bay):
    assert await thrown(bay, f"{faces((5, 3), (2, 5), (2, 2))}\n{SHOOT} cp:5") == "3D 5D"
    assert (await bay.character()).cp == 4


async def test_no_point_goes_with_a_force_point(bay):
    dice = faces((5, 1), (6, 2), (2, 8))
    assert await thrown(bay, f"{dice}\n{SHOOT} cp:2 force_point:true actions:3") == "3D 8D"
    assert (await bay.character()).cp == 6


async def test_a_player_settles_a_waiting_hit_before_shooting(bay):
    await bay(f"as gm\n{faces((4, 4), (2, 3))}\n/hit droid:Rhea amount:4D\nas pilot")
    assert (await bay.refused(SHOOT)).taps == ["resist"]


async def test_training_in_the_middle_of_a_fight_waits_for_the_gm(bay):
    assert "approve" in (await bay("/character improve skill:con\ntap improve")).taps
    assert (await bay.character()).cp == 6
    await bay("as gm\ntap approve")
    assert (await bay.character()).cp == 2


async def test_the_gms_log_has_a_shot_at_a_seen_npc_once_in_public_and_once_with_its_dice(bay):
    await bay('/attack target:"Trooper 1" mod:-30')
    lines = (await bay("as gm\n/log")).splitlines()
    assert sum(it.startswith("• Rhea Voss misses") for it in lines) == 2


async def test_the_daily_post_tells_nothing_of_a_fight_in_a_private_thread(crew):
    await crew("as gm\n/npc add model:thug name:Vex\nin general/private bay\npost @Droidbay @pilot")
    await crew("/fight start name:Cellar foes:Vex crew:Rhea\n/hit droid:Rhea amount:5")
    said = await crew("in general\n/gm post")
    assert ("Cellar" in said, "wounded" in said) == (False, False)
    assert "wounded" not in await crew("/fight end\n/gm post")
    await crew("as pilot\n/roll search droid:me\ntap go_ahead")
    assert "Rhea Voss is wounded" in await crew("as gm\n/gm post")
