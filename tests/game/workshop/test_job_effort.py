"""Character Points, extra time and a Force Point, on every job that takes a roll."""

import pytest

from bot.rules.actors.droid import LifePreservation
from tests.quotes import quote_of

POINTS = "as gm\n/gm award to:pilot cp:10 force_points:1\nas pilot"
FITTED = "as gm\n/gm grant droid:Box item:sensors\n/gm grant droid:Box item:storage compartment"
HIT = "as gm\n/hit droid:Box amount:12\nas pilot"
BOLTED = "as gm\n/gm grant droid:Box item:restraining bolt\nas hunter"
FORCE = "choose pilot, with a Force Point"


@pytest.mark.parametrize(
    ("skill", "command", "dice", "button", "done"),
    [
        ("repair code:3D", "remove part:storage comp", "5 5 5", "remove", "removes"),
        ("programming code:3D", "inspect", "5 5 5", "inspect", "life preservation is full"),
        ("programming code:7D", "hardwire skill:sensors", "5 5 5 5 5 5 5", "hardwire", "hardwires"),
    ],
)
async def test_a_point_saves_a_job_that_missed_by_one(play, skill, command, dice, button, done):
    await play(f"{FITTED}\n{POINTS}\n/me skill:droid {skill}")
    await play(f"/workshop {command} by:me\ndice {dice}\ntap {button}")
    assert (await play.droid()).setbacks
    assert done in await play("dice 1\ntap add_cp")
    assert ((await play.character()).cp, (await play.droid()).setbacks) == (9, ())


async def test_a_miss_counts_once_however_many_points_fail(play):
    await play(f"{POINTS}\n/workshop inspect by:me\ndice 5 5\ntap inspect\ndice 1\ntap add_cp")
    said = await play("dice 1\ntap add_cp")
    assert ("learn nothing" in said, "add_cp" in said.taps) == (True, False)
    assert (await quote_of(play, "/workshop inspect by:me")).targets == [21]


async def test_a_miss_stands_once_the_job_is_tried_again(play):
    await play(f"{POINTS}\n/workshop inspect by:me\ndice 5 5\ntap inspect")
    await play("/workshop inspect by:me\ndice 2 2\ntap inspect")
    assert "is final" in await play.refused("tap add_cp")
    assert (await play.character()).cp == 10


async def test_a_failed_inspection_reads_the_same_whatever_the_truth(play):
    miss = "/workshop inspect by:me\ndice 5 5 3\ntap inspect"
    full = await play(f"{POINTS}\n{miss}")
    await play("down 31d\n/workshop override by:me\ndice 6 6 5 5 5 5 2 2\ntap override")
    assert (await play.droid()).secrets.life_preservation is LifePreservation.REMOVED
    removed = await play(miss)
    assert (str(removed), removed.buttons, removed.private) == (str(full), full.buttons, True)


async def test_points_save_each_roll_of_an_override(play):
    await play(f"{POINTS}\n/workshop override by:me\ndice 5 5\ntap override")
    said = await play("dice 6 1 2 2 5\ntap add_cp")  # 17, then command 4 against 5
    assert ("fails" in said, "command 2D" in said, said.private) == (True, True, True)
    await play("dice 1\ntap add_cp")
    droid = await play.droid()
    assert (droid.secrets.life_preservation, droid.setbacks) == (LifePreservation.REMOVED, ())


async def test_a_private_job_that_waits_for_a_yes_takes_its_points_first(play):
    assert "commit_cp" not in (await play(f"{POINTS}\n/workshop inspect")).taps
    said = await play("as hunter\n/workshop inspect droid:Box by:pilot\ntap commit_cp\ntap inspect")
    assert "spending 1 CP" in said
    await play("as pilot\ndice 5 5 6 1\ntap take_job")
    assert (await play.character()).cp == 9
    assert "life preservation is full" in await play("as hunter\n/me")


async def test_a_miss_at_anothers_bolt_is_saved_or_makes_the_next_try_harder(play):
    await play(f"as gm\n/gm award to:hunter cp:1\n{BOLTED}")
    await play("/workshop bolt action:remove droid:Box\ntap remove")
    await play("as pilot\ndice 2 3\ntap approve")
    assert (await play.droid()).bolt
    assert (await quote_of(play, "as hunter\n/workshop bolt action:remove droid:Box")).targets == [
        11
    ]
    assert (await quote_of(play, "/workshop bolt action:pair droid:Box")).targets == [11]
    await play("dice 1\ntap add_cp")
    assert (await play.droid()).bolt is None


async def test_a_failed_module_is_a_level_harder_for_30_days(play):
    await play("as gm\n/droid add model:gy-i name:Gy owner:pilot\nas pilot")
    assert (await quote_of(play, "/buy item:module option:maps droid:Gy")).targets == [6]
    await play("dice 2 1 1\ntap install")
    assert (await quote_of(play, "/install droid:Gy")).targets == [11]
    assert (await quote_of(play, "down 30d\n/install droid:Gy")).targets == [6]


async def test_a_wipe_takes_its_points_before_the_roll_and_offers_none_after(play):
    await play(f"{POINTS}\n/workshop wipe by:me\ntap commit_cp")
    assert "commit_no_cp" in (await play("tap commit_cp")).taps
    said = await play("dice 2 2 3 4\ntap wipe")  # 11, a miss by 5
    assert ("is wiped" in said, "11" in said, (await play.character()).cp) == (True, False, 8)
    said = await play("/workshop wipe by:me\ndice 5 5\ntap wipe")
    assert ("failed" in said, said.taps) == (True, [])


@pytest.mark.parametrize("dice", ["4 4 4", "6 6 5 5 5"])
async def test_a_slow_wipe_takes_as_long_with_a_fragment_as_without(play, dice):
    await play(f"{FITTED}\nas pilot\n/workshop wipe by:me\ntap more_time\ndice {dice}\ntap wipe")
    assert "already under way" in await play.refused("wait 47h\n/workshop wipe by:me")
    assert await play.code("sensors") == "3D"
    await play("wait 1h")
    assert await play.code("sensors") is None


async def test_a_slow_repair_mends_only_what_it_was_rolled_for(play):
    said = await play(f"{HIT}\n/fix by:me\ntap more_time")
    assert ("droid repair 3D" in said, "ready in 1 day" in said) == (True, True)
    await play("dice 2 2 2\ntap repair\nas gm\n/hit droid:Box amount:5\nas pilot")
    assert "repair" not in (await play("/fix by:me")).taps
    assert (await play.droid()).hull == 31
    await play("wait 1d")
    assert (await play.droid()).hull == 43


async def test_a_slow_repair_does_not_raise_a_wreck(play):
    await play(f"{HIT}\n/fix\ntap more_time\ndice 2 2 2\ntap repair")
    await play("as gm\n/hit droid:Box amount:48\nwait 1d")
    assert ((await play.droid()).hull, (await play.droid()).bench) == (0, ())


async def test_a_service_centre_takes_the_place_of_a_slow_repair(play):
    await play(f"{HIT}\n/fix\ntap more_time\ndice 2 2 2\ntap repair")
    await play("/fix\ntap repair_at_centre")
    assert ((await play.droid()).hull, (await play.droid()).bench) == (48, ())


async def test_a_slow_repair_that_a_point_saves_still_waits(play):
    await play(f"{POINTS}\n{HIT}\n/fix\ntap more_time\ndice 2 1 1\ntap repair")
    await play("dice 2\ntap add_cp")
    assert ((await play.droid()).hull, len((await play.droid()).bench)) == (36, 1)


async def test_slow_hardwiring_holds_once_its_time_has_passed(play):
    await play(f"{FITTED}\nas pilot\n/me skill:droid programming code:7D")
    await play("/workshop hardwire skill:sensors\ntap more_time")
    await play("dice 5 5 5 5 5 5 5 5\ntap hardwire\nwait 3h")
    assert (await play.droid()).sheet.skill("sensors").hardwired == 0
    await play("wait 1h")
    assert (await play.droid()).sheet.skill("sensors").hardwired == 3


@pytest.mark.parametrize("command", ["inspect", "override", "remove part:storage comp"])
async def test_a_job_of_moments_offers_no_more_time(play, command):
    assert "more_time" not in (await play(f"{FITTED}\nas pilot\n/workshop {command}")).taps


async def test_a_slow_build_has_better_dice_and_waits(play):
    await play("/workshop build name:Can degree:2 add:sensors")
    assert "up to 4 hours" in await play("tap more_time")
    await play("dice 2 2 2\ntap build")
    assert (await play.droid("Can")).sheet.skill("sensors") is None
    await play("wait 4h")
    assert (await play.droid("Can")).sheet.skill("sensors").hardwired == 3


async def test_points_save_a_builds_misses_one_after_another(play):
    await play(f"{POINTS}\n/workshop build name:Can degree:2 add:sensors")
    await play("/workshop build add:astrogation\n/workshop build add:communications")
    said = await play("dice 2 3 2 3 2 3\ntap build")
    assert len(said.buttons) <= 6
    for skill in ("astrogation", "communications", "sensors"):
        await play(f"dice 1\npress +1 CP · {skill}")
        assert await play.code(skill, "Can") == "2D"
    assert (await play.character()).cp == 7


@pytest.mark.parametrize(
    ("command", "button"),
    [
        ("/buy item:lifting by:me", "install"),
        ("/buy item:lifting by:me\ntap buy_only\n/install by:me", "install_bought"),
        ("/fix by:me", "repair"),
        ("/workshop wipe by:me", "wipe"),
        ("/workshop inspect by:me", "inspect"),
        ("/workshop override by:me", "override"),
        ("/workshop hardwire skill:sensors by:me", "hardwire"),
        ("/workshop remove part:storage comp by:me", "remove"),
    ],
)
async def test_a_force_point_doubles_a_job_and_takes_no_cp(play, command, button):
    await play(f"{FITTED}\n{POINTS}\n{HIT}\n{command}")
    assert "4D (+2D Force Point" in str(await play(FORCE)).replace("untrained, ", "")
    said = await play(f"dice 2 1 1 1\ntap {button}")
    assert ("add_cp" in said.taps, (await play.character()).force_points) == (False, 0)
    assert "Force Point" not in await play(command)


async def test_a_force_point_doubles_pips_but_not_extra_time(play):
    await play(
        f"{POINTS}\n/me skill:droid programming code:2D+1\n/buy item:lifting by:me\ntap more_time"
    )
    assert (await quote_of(play, FORCE)).dice == "5D+2"


async def test_a_force_point_is_for_one_roll(play):
    await play(f"{POINTS}\n/buy item:sensors\n{FORCE}")
    said = await play("tap more_dice")
    assert "Force Point" not in f"{said}{said.options}"


async def test_a_quote_with_a_force_point_that_has_gone_is_shown_again(play):
    await play(f"{POINTS}\n/buy item:sensors\n{FORCE}\n/roll what:dodge droid:me force_point:true")
    assert (await quote_of(play, "tap install")).dice == "2D"
    assert await play.credits() == 5000


async def test_another_players_force_point_takes_their_yes(play):
    await play(f"{POINTS}\n{HIT}\nas gm\n/droid add model:r5 name:Five owner:hunter\nas hunter")
    said = await play(f"/buy item:lifting droid:Five by:pilot\n{FORCE}\ntap install")
    assert ("spending a Force Point" in said, (await play.character()).force_points) == (True, 1)
    await play("as pilot\ntap take_job")
    assert (await play.character()).force_points == 0


async def test_a_droid_that_repairs_itself_stays_a_force_point_short(play):
    await play("as gm\n/gm grant droid:Box item:droid repair")
    await play("/gm set target:Box field:force points value:1")
    await play(f"{HIT}\n/fix by:Box\nchoose Box, with a Force Point\ndice 5 5 5\ntap repair")
    droid = await play.droid()
    assert (droid.hull, droid.force_points) == (48, 0)


async def test_anyone_can_pry_off_a_pack_with_its_keepers_yes(play):
    await play(f"{FITTED}\n/gm award to:pilot cp:1\nas hunter")
    assert "belongs to" in await play.refused("/workshop remove part:holographic droid:Box")
    assert (await quote_of(play, "/workshop remove part:storage comp droid:Box")).targets == [16]
    assert "and keep it" in await play("tap pry")
    await play("as pilot\ndice 6 5 5\ntap approve")
    assert [item.name for item in (await play.member("hunter")).inventory] == [
        "storage compartment"
    ]
    assert all(part.name != "storage compartment" for part in (await play.droid()).gear)


async def test_the_cargo_space_in_a_droids_body_is_no_pack(play):
    assert "belongs to" in await play.refused("as hunter\n/workshop remove part:cargo droid:Box")
    assert "Needs" not in await play("as pilot\n/workshop remove part:cargo")


async def test_a_slow_install_that_a_point_saves_still_waits_on_the_bench(play):
    await play(f"{POINTS}\n/buy item:holocam by:me\ntap more_time\ndice 4 3 3\ntap install")
    await play("dice 1\ntap add_cp")
    assert "holocam" not in [part.name for part in (await play.droid()).gear]
    await play("wait 2d")
    assert "holocam" in [part.name for part in (await play.droid()).gear]


async def test_a_missed_install_stands_once_the_droid_has_changed_hands(play):
    await play(f"{POINTS}\n/buy item:holocam by:me\ndice 5 5\ntap install")
    await play("as gm\n/gm reassign what:Box to:hunter\ntap reassign\nas pilot")
    assert "changed hands" in await play.refused("tap add_cp")


async def test_each_job_takes_a_force_point_of_its_own_in_a_fight(play):
    await play(f"{POINTS}\n{POINTS}\nas gm\n/droid add model:r2 name:Two owner:pilot")
    await play("/npc add model:thug name:Grr\ndice 5 5 2 2 2\n/fight start foes:Grr crew:pilot")
    for left in (1, 0):
        await play(f"as pilot\n/buy item:sensors droid:Two\n{FORCE}\ntap install")
        assert (await play.character()).force_points == left


async def test_a_buyer_is_asked_again_once_a_wipe_is_on_the_bench(play):
    await play("/droid give to:hunter droid:Box price:100\ntap sell")
    await play("/workshop wipe by:me\ntap more_time\ndice 5 5 5\ntap wipe")
    assert "a memory wipe is under way" in await play("as hunter\ntap accept")


async def test_no_point_is_added_to_a_job_that_was_undone(play):
    await play(f"{POINTS}\n{HIT}\n/fix\ndice 2 3\ntap repair")
    await play("as gm\n/undo entry:repair failed\ntap undo\nas pilot")
    assert "has been undone" in await play.refused("tap add_cp")


async def test_a_job_that_waited_is_not_charged_at_a_new_price(play):
    await play("/workshop wipe by:hunter\ntap wipe")
    await play("as gm\n/gm table set table:costs row:memory wipe value:900")
    await play("as hunter\ntap take_job")
    assert (await play.requests(), await play.credits()) == ([], 5000)


async def test_a_job_that_waited_is_not_rolled_without_its_force_point(play):
    await play(f"{POINTS}\nas hunter\n/workshop inspect droid:Box by:pilot\n{FORCE}\ntap inspect")
    await play("as pilot\n/roll what:search droid:me force_point:true")
    rolls = [entry.dice for entry in await play.entries() if entry.dice]
    await play("tap take_job")
    assert await play.requests() == []
    assert [entry.dice for entry in await play.entries() if entry.dice] == rolls


async def test_letting_a_pack_be_pried_off_is_a_gift(play):
    await play("/buy item:storage compartment\ndice 6 6 5 5\ntap install")
    await play("as hunter\n/workshop remove part:storage comp droid:Box\ntap pry")
    assert "gm" in (await play("as pilot\ntap approve")).pings
    assert (await play.member("hunter")).inventory == ()
