import pytest

from tests.quotes import quote_of

SKILLED = "/gm set target:pilot field:droid repair value:13D\nas pilot"
PASSES = "dice " + "5 " * 26
MORE_DAMAGE = "/buy item:onboard blaster option:extra damage"


async def fitted(play, *items):
    grants = "\n".join(f"/gm grant droid:Box item:{item}" for item in items)
    await play(f"as gm\n{grants}\n{SKILLED}")


async def parts(play, name):
    return [part for part in (await play.droid()).gear if part.name.startswith(name)]


# A line caster is Moderate (a day) and then Difficult (three days).
@pytest.mark.parametrize(
    ("faces", "took"),
    [("2 1 1 1 1 1", "1 day"), ("2 2 2 2 2 2 " * 2, "4 days"), ("4 " * 12, "3 days 12 hours")],
)
async def test_an_install_takes_the_time_of_each_roll_that_was_thrown(play, faces, took):
    await play("as gm\n/gm set target:pilot field:droid repair value:6D\nas pilot")
    said = await play(f"/buy item:line caster by:me\ndice {faces}\ntap install")
    assert f"is {took} of work" in said


@pytest.mark.parametrize(
    ("faces", "fate", "totals"),
    [("4 3 2 2", "survives", "7 against 4"), ("5 3 2 2", "breaks", "8 against 4")],
)
async def test_the_chart_shows_the_damage_that_a_part_takes(play, faces, fate, totals):
    await play("as gm\n/gm settings install_chart:true")
    await play("/gm table set table:difficulties row:moderate value:24\nas gm")
    await play(
        "/gm set target:pilot field:droid repair value:3D\nas pilot\n/buy item:holocam by:me"
    )
    said = await play(f"dice 4 4 4 {faces}\ntap install")
    assert fate in said
    assert totals in said.replace("resistance ", "")
    assert "Resists with 2D: 🎲 2 2" in said


async def test_a_fitted_blaster_gains_a_die_for_400_up_to_6d(play):
    await fitted(play, "onboard blaster, sensor-resistant")
    for change in ([12, 15], [15, 18]):
        quote = await quote_of(play, f"as pilot\n{MORE_DAMAGE}")
        assert (quote.shown, quote.price) == (change, 400)
        await play(f"tap install\nas gm\n{PASSES}\ntap approve")
    [blaster] = await parts(play, "onboard blaster")
    assert (blaster.weapon.damage, blaster.price, await play.credits()) == (18, 2400, 4200)
    assert "can't take that much" in await play.refused(f"as pilot\n{MORE_DAMAGE}")


async def test_upgrade_offers_each_mode_that_a_fitted_holocam_lacks(play):
    await fitted(play, "holocam")
    assert (await quote_of(play, "/status\ntap upgrade\nchoose holocam: thermal")).price == 200
    await play(f"{PASSES}\ntap install")
    [holocam] = await parts(play, "holocam")
    assert (holocam.note.endswith("With thermal."), await play.credits()) == (True, 4800)
    offered = (await play("/status\ntap upgrade")).options
    assert "holocam: uv hookup" in offered
    assert "holocam: thermal" not in offered


async def test_a_ruined_upgrade_leaves_the_part_as_it_was(play):
    await fitted(play, "holocam")
    before = await parts(play, "holocam")
    retry = await quote_of(play, "/buy item:holocam option:thermal\ndice 1\ntap install")
    assert await parts(play, "holocam") == before
    assert retry.price == 200


async def test_a_second_part_with_options_can_still_be_bought(play):
    await fitted(play, "onboard blaster")
    assert (await quote_of(play, f"{MORE_DAMAGE}\nchoose A whole new one")).price == 1600
    assert (await quote_of(play, "/buy item:onboard blaster\nchoose extra damage")).price == 1600
    assert (await quote_of(play, "/buy item:onboard blaster\nchoose The fitted one")).price == 400


async def test_an_upgrade_that_was_kept_needs_its_part(play):
    await fitted(play, "holocam")
    await play("/buy item:holocam option:thermal\ntap buy_only")
    await play("/workshop remove part:holocam\ntap remove")
    assert "no holocam to upgrade" in await play.refused("/install item:upgrade")


async def test_only_a_large_droid_has_a_repeating_blaster_built_in(play):
    await play("as hunter\n/droid add model:3po name:Tal")
    said = await play("/buy item:light repeating blaster droid:Tal")
    assert "2 m or more" in said
    assert "hand_held" in said.taps
    await play("as gm\n/droid add model:le-vo name:Cop owner:hunter\nas hunter")
    assert "install" in (await play("/buy item:light repeating blaster droid:Cop")).taps


async def test_the_zq_takes_four_more_weapons_and_no_fifth(play):
    await play("as gm\n/droid add model:zq name:Zed")
    await play("/gm grant droid:Zed item:blaster pistol\n" * 4)
    assert "7 mounts" in await play.refused("/buy item:onboard blaster droid:Zed")
    assert "install" in (await play("/buy item:holocam droid:Zed")).taps


async def test_a_plural_part_takes_a_plural_verb(play):
    await play("as gm\n/droid add model:hatchling name:Bug\n/npc add model:thug name:Thug")
    await play("dice 5 5 2 2\n/fight start crew:Bug foes:Thug")
    assert "lasers have no stun" in await play.refused("/attack who:Bug target:Thug stun:true")
