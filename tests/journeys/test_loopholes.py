"""Ways in which a player might gain dice, credits or another's things."""

import pytest

TRUSTED = "as gm\n/gm set target:{0} field:may give freely value:yes\nas {0}"


async def test_being_forgotten_brings_no_second_grant_and_lifts_no_bench(play):
    await play("as gm\n/gm bench member:pilot\nas pilot\n/privacy forget\ntap remove")
    await play("/me")
    pilot = await play.member()
    assert (pilot.credits, pilot.benched, pilot.free_droid_taken) == (0, True, True)


async def test_borrowing_the_gms_droid_gives_no_title_to_it(play):
    await play(
        "as gm\n/npc add model:k4 name:Guard\n/npc reveal droid:Guard\n"
        "/droid lend droid:Guard to:pilot"
    )
    await play.refused("as pilot\n/workshop remove part:blaster droid:Guard")
    assert (await play("/workshop wipe droid:Guard\ntap wipe")).pings == ["gm"]


async def test_a_full_inventory_is_refused_before_the_roll(play):
    await play("/buy item:simple matrix option:scratch\ntap buy_only\n" * 100)
    assert "100" in await play.refused("/buy item:treads move:5\ndice 6 6 5 5\ntap install")


async def test_an_invented_specialization_keeps_the_usual_limit_on_cp(play):
    await play('as gm\n/gm award to:Box cp:9\nas pilot\n/roll what:"sensors: zzz"\ntap add_cp')
    assert (await play("tap add_cp")).buttons == []


async def test_a_droid_character_needs_another_to_agree_and_roll_for_its_bolt(play):
    await play(
        "as gm\n/gm set target:Box field:player character value:yes\n"
        "/gm set target:Box field:bolt value:yes"
    )
    await play("as pilot\n/workshop bolt action:remove by:hunter")
    assert (await play("tap remove")).pings == ["hunter"]


async def test_retiring_does_not_end_the_gms_hold(play):
    await play.refused("as gm\n/time hold droid:Box\nas pilot\n/droid retire")


async def test_notes_stay_with_whoever_wrote_them(play):
    await play("/droid edit notes:mine\n/droid lend to:hunter\nas hunter\n/droid edit notes:theirs")
    await play("as gm\n/droid edit droid:Box notes:ruling")
    sheets = [
        await play(f"as {name}\n/droid sheet droid:Box\ntap details")
        for name in ("pilot", "hunter", "gm")
    ]
    seen = [[note for note in ("mine", "theirs", "ruling") if f": {note}" in it] for it in sheets]
    assert seen == [["mine"], ["theirs"], ["mine", "theirs", "ruling"]]


async def test_parts_from_a_failed_repair_count_only_for_what_they_cost(play):
    await play("as gm\n/hit droid:Box amount:1\nas pilot\n/fix\ndice 2 2\ntap repair")
    assert f"{1584 - 57:,}" in await play("as gm\n/hit droid:Box amount:45\nas pilot\n/fix")


async def test_build_dice_on_a_mouse_droids_swappable_skill_are_counted(play):
    before = await play("/workshop build name:M model:mse add:skill matrix option:security")
    assert "10D of 25D" in before
    assert "12D of 25D" in await play("/workshop build add:security dice:2")


async def test_importing_a_droids_own_stat_block_hardwires_nothing(play):
    await play("/buy item:sensors dice:2\ndice 5 5 5 5\ntap install")
    [block] = (await play("/droid export format:stat block")).files
    await play(f"/droid import file:{block} name:Box\ntap update\nas gm\ntap approve")
    assert (await play.droid()).sheet.skill("sensors").skillware == 6


async def test_a_buyer_is_asked_again_if_the_droid_has_changed(play):
    await play(
        f"{TRUSTED.format('hunter')}\n{TRUSTED.format('pilot')}\n"
        "/droid give to:hunter price:4000\ntap sell"
    )
    await play("/workshop remove part:arc welder\ntap remove\nas hunter")
    assert "accept" in (await play("tap accept")).taps
    assert await play.credits("hunter") == 5000
    await play("tap accept")
    assert (await play.droid()).owner == (await play.member("hunter")).id
    assert await play.credits("hunter") == 1000


async def test_a_newcomers_funds_go_into_a_borrowed_droid_only_with_the_gms_yes(play):
    await play("/droid lend to:hunter\nas hunter\n/buy item:sensors dice:5")
    assert (await play("tap install")).pings == ["gm"]


async def test_a_droid_neither_helps_nor_works_from_somewhere_else(play):
    await play("/field vessel name:Wing class:starfighter cockpit:Box destination:Hoth time:2d")
    rolled = await play("/field leave\n/field place place:Dune\n/roll astrogation droid:me")
    assert "droid_help" not in rolled.taps
    await play("/droid add model:r5 name:Five\ntap buy")
    assert "somewhere else" in await play.refused("/buy item:sensors droid:Five by:Box")


async def test_the_starter_of_an_opposed_roll_can_add_to_it_until_it_is_answered(play):
    await play(
        "as gm\n/gm award to:Box cp:2\nas pilot\ndice 4 3\n/oppose what:sneak against:hunter\n"
        "tap add_cp"
    )
    assert "to Box (pilot): 7 against 7" in await play("as hunter\ndice 3 4\ntap roll")


async def test_opposing_a_droid_that_is_then_hidden_tells_nothing_of_its_roll(play):
    await play("as gm\n/npc add model:k4 name:Guard\n/npc reveal droid:Guard\nas pilot")
    await play("/oppose what:search against:Guard\nas gm\n/npc hide droid:Guard\ntap roll")
    assert [notice for notice in await play.notices() if "Guard" in notice] == []


async def test_asking_a_thief_for_a_roll_does_not_name_what_they_stole(play):
    await play("as gm\n/gm seize droid:Box by:hunter\nas pilot")
    said = await play("/oppose what:3D against:hunter their_skill:astrogation droid:me")
    assert (said.public, "Box" in said) == (True, False)


@pytest.mark.parametrize(
    "work",
    [
        "/fix by:me\ntap service_centre",
        "/fix by:me\ntap repair",
        "/workshop hardwire skill:sensors by:technician\ntap hardwire",
    ],
)
async def test_paying_for_work_on_a_borrowed_droid_is_a_first_gift(play, work):
    await play("as gm\n/hit droid:Box amount:36\n/gm grant droid:Box item:sensors")
    assert (await play(f"as pilot\n/droid lend to:alt\nas alt\n{work}")).pings == ["gm"]
    assert await play.credits("alt") == 5000
    await play("as gm\ntap approve")
    assert await play.credits("alt") < 5000


async def test_a_borrower_cannot_lend_the_droid_on(play):
    await play("/droid lend to:hunter\nas hunter")
    await play.refused("/droid lend to:third")


async def test_only_its_addressee_or_a_gm_answers_a_request(play):
    await play("/pay to:hunter amount:5\ntap pay")
    for member in ("pilot", "hunter"):
        await play.refused(f"as {member}\ntap approve")


async def test_a_player_can_spend_their_last_credit(play):
    await play("as gm\n/gm set target:pilot field:credits value:100\nas pilot")
    await play("/buy item:simple caller\ntap buy")
    assert await play.credits() == 0


async def test_a_player_cannot_read_anothers_account(play):
    await play.refused("/log show:credits player:hunter")
