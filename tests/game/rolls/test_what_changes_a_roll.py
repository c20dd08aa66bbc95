import pytest

from tests.fighting import thrown


async def with_droid(play, model, name):
    await play(f"as gm\n/droid add model:{model} name:{name} owner:hunter\nas hunter")


async def test_the_modes_of_one_part_exclude_each_other(play):
    await with_droid(play, "viper", "Vip")
    assert len((await play("/roll sensors")).buttons) == 3
    said = await play("press +3D")
    assert ("sensors 8D" in said, said.taps) == (True, [])


async def test_the_bonuses_of_two_parts_add_up(play):
    await with_droid(play, "ig", "Igg")
    assert "search 11D" in await play("/roll search\npress +2D targets\npress +2D moving")


@pytest.mark.parametrize(
    ("what", "dice"), [("arc welder damage", "5D"), ("4D damage", "4D"), ("initiative", "1D")]
)
async def test_actions_cut_neither_damage_nor_initiative(play, what, dice):
    assert await thrown(play, f'/roll "{what}" actions:2') == dice


async def test_initiative_takes_no_cp_and_acrobatics_takes_five(play):
    await play("as gm\n/gm award to:Box cp:10\nas pilot")
    assert (await play("/roll initiative")).buttons == []
    assert (await play("/roll perception note:initiative")).buttons == []
    assert (await play("/roll acrobatics" + "\ntap add_cp" * 4)).taps == ["add_cp"]
    assert (await play("tap add_cp")).taps == []


@pytest.mark.parametrize(
    ("typed", "needed"),
    [
        ("movement vs:moderate", "16 (Difficult)"),
        ("running vs:moderate", "16 (Difficult)"),
        ("movement vs:11", "16 (Difficult)"),
        ("movement vs:13", "18"),
        ("movement vs:heroic+10", "51"),
    ],
)
async def test_wheels_make_any_movement_roll_a_level_harder(play, typed, needed):
    assert f"needed {needed}" in await play(f"dice 2\n/roll {typed}")


async def test_a_repulsorlift_rolls_only_for_obstacles(play):
    await with_droid(play, "ght", "Ght")
    assert "succeeds at movement, with no roll" in await play("/roll movement vs:heroic")
    assert "100%" in await play("/odds movement vs:heroic")
    assert "no roll ✅" in await play("/say text:It floats on. [[movement vs easy]]")
    assert "2, needed 6 (Easy)" in await play("dice 2\n/roll movement vs:easy note:obstacles")


async def test_the_i_c2_drives_with_its_own_skill_and_burns_at_its_own_scale(play):
    await with_droid(play, "i-c2", "Big")
    said = await play("/roll movement vs:moderate")
    assert "movement 3D+2" in said
    assert "On treads, this ground needs 6" in said
    assert await thrown(play, "/roll furnace damage") == "14D"


@pytest.mark.parametrize("typed", ["blaster rifle damage", "blaster damage", "rifle damage"])
async def test_part_of_a_weapons_name_is_not_taken_for_a_skill(play, typed):
    await with_droid(play, "k4", "Kay")
    assert "internal blaster rifle damage 5D" in await play(f"/roll {typed}")
