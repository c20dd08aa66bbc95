"""A character's credits and Character Points, going out and coming in."""

import pytest


@pytest.mark.parametrize(
    ("skill", "before", "after", "cost"),
    [("blaster", "5D+2", 18, 5), ("blaster: hold-out", "5D+2", 18, 3), ("dexterity", "3D", 10, 30)],
)
async def test_a_pip_costs_what_the_core_says(play, skill, before, after, cost):
    await play(f'/me skill:"{skill}" code:{before}\nas gm\n/gm award to:pilot cp:40\nas pilot')
    assert f"It costs {cost} CP" in await play(f'/character improve skill:"{skill}"')
    assert (await play("tap improve")).public
    pilot = await play.character()
    assert (pilot.skills[skill], pilot.cp) == (after, 40 - cost)


async def test_a_new_skill_is_a_pip_over_its_attribute(crew):
    await crew("/character improve skill:sneak\ntap improve")
    rhea = await crew.character()
    assert (rhea.skills["sneak"], rhea.cp) == (10, 3)


async def test_an_improvement_whose_cost_has_changed_is_shown_again(play):
    await play("/me skill:blaster code:3D\nas gm\n/gm award to:pilot cp:40")
    await play("as pilot\n/character improve skill:blaster to:4D")
    await play("as gm\n/gm set target:pilot field:blaster value:3D+2\nas pilot")
    assert "improve" in (await play("tap improve")).taps
    assert (await play.character()).cp == 40
    await play("tap improve")
    assert (await play.character()).cp == 37


async def test_an_attribute_takes_its_skills_up_with_it(crew):
    await crew("as gm\n/gm award to:Rhea cp:30\nas pilot")
    await crew("/character improve skill:dexterity\ntap improve")
    skills = (await crew.character()).skills
    assert (skills["dexterity"], skills["blaster"], skills["con"]) == (11, 16, 12)


@pytest.mark.parametrize("skill", ["dexterity", "medicine", "control"])
async def test_what_cannot_be_bought_is_refused(crew, skill):
    await crew.refused(f"/character improve skill:{skill}")


async def test_a_raise_through_me_is_paid_for(play):
    await play("/me skill:blaster code:5D+2\nas gm\n/gm award to:pilot cp:10\nas pilot")
    assert "5 CP" in await play("/me skill:blaster code:6D")
    await play("as gm\ntap approve")
    pilot = await play.character()
    assert (pilot.skills["blaster"], pilot.cp) == (18, 5)


async def test_once_there_is_a_sheet_a_new_skill_is_not_free_for_the_typing(crew):
    assert "It is free, though worth" in await crew("/me skill:sneak code:9D")
    before = await crew.character()
    assert "sneak" not in before.skills
    await crew("as gm\ntap approve")
    after = await crew.character()
    assert (after.skills["sneak"], after.cp) == (27, before.cp)


async def test_gear_is_bought_at_its_list_price_with_no_roll(crew):
    assert "300 credits" in await crew("/buy item:vest")
    await crew('/buy item:"blaster pistol"\ntap buy')
    rhea = await crew.character()
    assert (await crew.credits(), rhea.gear[-1].weapon.range) == (1800, "3-10/30/120")


async def test_restricted_gear_waits_for_the_gm(crew):
    await crew('/buy item:"blaster rifle" droid:me\ntap buy')
    assert await crew.credits() == 2300
    await crew("as gm\ntap approve")
    assert await crew.credits() == 1300


async def test_gear_is_browsed_by_menu(crew):
    await crew("/status\ntap more\nchoose Buy gear\nchoose medpac\ntap buy")
    assert await crew.credits() == 2200


async def test_a_droid_holds_gear_only_if_it_has_hands(play):
    await play('/buy item:"blaster pistol"\ntap hand_held\ntap buy')
    assert await play.credits() == 4500
    assert "damage 4D" in await play('/roll "blaster pistol damage"')
    await play("as hunter\n/droid add model:in-4 name:Eye")
    assert "hand_held" not in (await play('/buy item:"blaster pistol"')).taps


async def test_a_power_pack_refills_a_characters_weapon(crew):
    await crew('/buy item:"sporting blaster" droid:me\ntap buy')
    assert "ammo 49/50" in await crew('/roll "sporting blaster damage"')
    await crew("/buy item:reload droid:me\ntap buy")
    assert "ammo 49/50" in await crew('/roll "sporting blaster damage"')
    assert await crew.credits() == 2300 - 350 - 25


async def test_spending_on_the_story(play):
    assert "docking fees" in await play('/spend amount:150 reason:"docking fees"\ntap spend')
    assert await play.credits() == 4850
    await play.refused("/spend amount:4851")
    assert await play.unbalanced() == []


@pytest.mark.parametrize(
    "script",
    [
        "/sell what:Box price:6000\nas gm\ntap approve",
        "/droid give to:gm price:6000\ntap sell\nas gm\ntap accept",
    ],
)
async def test_a_droid_is_sold_to_the_story_with_one_approval(play, script):
    assert (await play(script)).public
    box = await play.droid()
    assert (box.owner, box.player, box.retired) == (None, None, True)
    assert (await play.credits(), await play.credits("gm")) == (11_000, 5000)
    assert await play.unbalanced() == []


async def test_an_item_is_sold_once_however_often_it_was_asked(crew):
    await crew("/sell what:vest price:100\n/sell what:vest price:120\nas gm\ntap approve")
    await crew("/gm queue\ntap approve")
    rhea = await crew.character()
    assert (await crew.credits(), [part for part in rhea.gear if part.armor]) == (2420, [])


async def test_only_ones_own_things_are_for_sale(play):
    await play.refused("as hunter\n/sell what:Box price:1")


async def test_a_crewmate_pays_for_a_repair_with_the_players_approval(play):
    await play('as gm\n/hit droid:Box amount:12\n/gm set target:hunter field:"may give" value:yes')
    asked = await play("as hunter\n/fix droid:Box\ntap service_centre")
    assert asked.pings == ["pilot"]
    await play("as pilot\ntap approve")
    assert ((await play.droid()).hull, await play.credits()) == (48, 5000)
    assert await play.credits("hunter") < 5000
