"""Picking what customs takes, and giving it back."""

import pytest

ARMED = "as gm\n/gm set target:Rhea field:lightsaber value:1"
PICKING = "/gm scan droid:Rhea\ntap confiscate"
TAKEN = f"as gm\n{PICKING}\ntap take_all"


async def names(play):
    return [part.name.lower() for part in (await play.character()).gear]


async def test_what_the_gm_leaves_out_is_neither_taken_nor_named(crew):
    said = await crew(f"{ARMED}\n{PICKING}\nchoose Heavy blaster pistol\npress Take 1 of 2")
    assert (said.public, "pistol" in said, "Lightsaber" in said) == (True, False, True)
    assert await names(crew) == ["heavy blaster pistol", "blast vest", "2 medpacs"]


async def test_with_everything_left_out_there_is_nothing_to_press(crew):
    said = await crew(f"{ARMED}\n{PICKING}\nchoose Heavy blaster pistol\nchoose Lightsaber")
    assert said.taps == ["back"]
    assert "Take 1 of 2" in (await crew("choose Lightsaber")).buttons


async def test_one_of_two_alike_can_be_left(play):
    await play("as gm\n/gm set target:pilot field:lightsaber value:2\n/gm scan droid:pilot")
    await play("tap confiscate\nchoose Lightsaber\npress Take 1 of 2")
    pilot = await play.character()
    assert (len(pilot.gear), len(pilot.confiscated)) == (1, 1)


@pytest.mark.parametrize(
    "way",
    [
        "/gm scan droid:Rhea\ntap return_gear",
        "/gm restore droid:Rhea",
        "/gm seize droid:Rhea how:returned",
    ],
)
async def test_gear_comes_back_once_and_as_it_was(crew, way):
    await crew('/roll what:"heavy blaster pistol damage"')
    pistol = (await crew.character()).gear[0]
    assert pistol.weapon.fired == 1
    await crew(TAKEN)
    assert pistol not in (await crew.character()).gear
    assert (await crew(f"{way}\ntap return_all")).public
    assert (await crew.character()).confiscated == ()
    assert (await crew.character()).gear.count(pistol) == 1
    assert "no confiscated gear" in await crew.refused("/gm restore droid:Rhea")


async def test_part_of_it_can_be_returned(crew):
    await crew(f"{ARMED}\n{TAKEN}\n/gm restore droid:Rhea\nchoose Lightsaber\npress Return 1 of 2")
    assert await names(crew) == ["blast vest", "2 medpacs", "heavy blaster pistol"]
    assert "Confiscated: Lightsaber" in await crew("/gm scan droid:Rhea")


async def test_a_purchase_goes_back_to_the_inventory(play):
    await play('/buy item:"starfighter piloting"\ntap buy_only')
    bought = (await play.member()).inventory
    await play("as gm\n/gm scan droid:pilot\ntap confiscate\ntap take_all")
    assert (await play.member()).inventory == ()
    assert "pilot" in (await play("/gm scan")).options
    await play("/gm restore droid:pilot\ntap return_all")
    assert (await play.member()).inventory == bought != ()


async def test_undoing_a_confiscation_leaves_no_copy_to_return(crew):
    await crew(f"{TAKEN}\n/gm restore droid:Rhea\ntap return_all")
    await crew("/undo entry:confiscated\ntap undo")
    assert (await names(crew)).count("heavy blaster pistol") == 1
    assert (await crew.character()).confiscated == ()


async def test_autocomplete_offers_a_person_once_they_have_lost_gear(crew):
    assert (await crew("as gm\n? /gm restore droid:")).choices == ["Box"]
    assert (await crew(f"{TAKEN}\n? /gm restore droid:")).choices == ["Rhea Voss (@pilot)", "Box"]


async def test_a_hidden_npcs_gear_goes_and_returns_in_secret(play):
    await play("as gm\n/npc add model:stormtrooper name:Sentry\n/gm scan droid:Sentry")
    gear = (await play.npc("Sentry")).gear
    assert (await play("tap confiscate\ntap take_all")).private
    assert (await play("/gm restore droid:Sentry\ntap return_all")).private
    assert set((await play.npc("Sentry")).gear) == set(gear)
