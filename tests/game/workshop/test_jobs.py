"""Who can do a job, with which skill, and at what difficulty and price."""

import pytest

from tests.quotes import quote_of


@pytest.mark.parametrize(
    ("command", "button", "first", "second"),
    [
        ("/workshop override", "override", 16, 21),
        ("/workshop inspect", "inspect", 16, 21),
        ("/workshop hardwire skill:sensors", "hardwire", 36, 41),
        ("/buy item:simple matrix option:scratch", "install", 16, 21),
        ("/workshop remove part:storage comp", "remove", 16, 21),
    ],
)
async def test_a_free_job_is_harder_for_30_days_after_a_miss(play, command, button, first, second):
    await play("as gm\n/gm grant droid:Box item:sensors")
    await play("/gm grant droid:Box item:storage compartment\nas pilot")
    assert (await quote_of(play, f"{command} by:me")).targets == [first]
    await play(f"dice 2 2\ntap {button}\ndown 29d")
    assert (await quote_of(play, f"{command} by:hunter")).targets == [second]
    assert (await quote_of(play, f"down 1d\n{command} by:me")).targets == [first]


async def test_an_external_pack_comes_off_on_a_difficult_roll(play):
    await play("as gm\n/gm grant droid:Box item:storage compartment\nas pilot")
    assert (await quote_of(play, "/workshop remove part:storage comp")).targets == [16]
    await play("dice 6 5 5\ntap remove")
    assert len((await play.member()).inventory) == 1


async def test_command_of_droids_counts_in_an_override(play):
    await play("as gm\n/droid add model:ev name:Eve owner:pilot\n/gm market technician:kligson")
    assert "command 11D" in await play("as pilot\n/workshop override droid:Box by:kligson")
    assert "command: droids 5D" in await play("/workshop override droid:Box by:Eve")


async def test_a_specialization_counts_for_the_droids_that_it_names(play):
    await play("/me skill:droid programming: astromechs code:6D")
    await play("as gm\n/droid add model:3po name:Goldie owner:pilot\nas pilot")
    assert "astromechs 6D" in await play("/buy item:sensors droid:Box by:me")
    assert "astromechs 6D" in await play("/workshop wipe droid:Box by:me")
    assert "astromechs" not in await play("/buy item:sensors droid:Goldie by:me")


async def test_of_two_skills_as_good_the_quicker_is_used(play):
    await play("as gm\n/gm market technician:skoot jarik\nas pilot")
    said = await play("/buy item:technical traitware by:skoot jarik")
    assert "Skoot Jarik rolls droid engineering 9D" in said


async def test_the_hired_technician_is_an_engineer(play):
    said = await play("/buy item:technical traitware by:technician")
    assert "Technician rolls droid engineering 4D" in said


async def test_engineering_serves_only_a_trade_held_at_5d(play):
    await play("/me skill:droid programming code:5D\n/me skill:droid repair code:3D")
    await play("/me skill:droid engineering code:4D")
    assert (await quote_of(play, "/buy item:technical traitware by:me")).dice == "3D"
    assert (await quote_of(play, "/buy item:sensors by:me")).dice == "9D"


async def test_medicine_takes_first_aid_at_5d(play):
    assert "first aid at 5D" in await play.refused("/buy item:medicine")


async def test_a_build_goes_on_when_a_miss_leaves_a_later_card_unfit(play):
    await play("/workshop build name:Doc degree:1 technical:4D add:first aid")
    await play("/workshop build add:medicine\ndice 2 2\ntap build")
    assert await play.droid("Doc")
    assert [item.name for item in (await play.member()).inventory] == ["(A) medicine SkillWare"]


async def test_a_build_with_an_attribute_over_5d_needs_the_gm(play):
    assert "GM has to approve" in await play("/workshop build name:Bench degree:2 technical:5D+1")
    assert "approve" in (await play("tap build")).taps
    assert await play.droid("Bench") is None
    await play("/workshop build technical:5D\ntap build")
    assert await play.droid("Bench")
    said = await play("/buy item:technical traitware droid:Bench by:me\ntap install")
    assert (said.pings, await play.code("technical", "Bench")) == (["gm"], "5D")


async def test_hardwired_traits_survive_a_wipe_and_the_rest_can_be_restored(play):
    traits = "sullen, backup personality (in there, waiting), glitch"
    await play(f"/droid edit traits:{traits}\n/workshop wipe\ndice 6 5 5\ntap wipe")
    assert (await play.droid()).persona.traits == traits.removeprefix("sullen, ")
    await play("as gm\n/gm restore droid:Box")
    assert (await play.droid()).persona.traits == traits


@pytest.mark.parametrize(("lost", "price"), [(3, 170), (6, 340), (12, 679)])
async def test_a_scuff_costs_its_share_of_a_light_repair(play, lost, price):
    quote = await quote_of(play, f"as gm\n/hit droid:Box amount:{lost}\nas pilot\n/fix")
    assert quote.price == price


async def test_a_character_who_has_had_an_award_gives_freely(play):
    await play("as gm\n/gm award to:pilot cp:1\nas pilot\n/pay to:hunter amount:100\ntap pay")
    assert await play.credits("hunter") == 5100
