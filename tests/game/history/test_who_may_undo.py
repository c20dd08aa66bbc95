"""Which undos a player may make alone, which go to the GM, and what others hear of them."""

import pytest

from tests.playing import title_of

DEN = "general/private den"
TASK = "as pilot\n/droid task text:dig"
CALLER = "as pilot\n/buy item:simple caller\ntap buy"


async def undoes_alone(play, action):
    """Have pilot undo the action's newest entry, and return whether that needed no GM."""
    await play(f"as pilot\nundo {action}\ntap undo")
    undone = action in await play.undone()
    assert len(await play.requests()) == (0 if undone else 1)
    return undone


@pytest.mark.parametrize(("wait", "alone"), [("599s", True), ("601s", False)])
async def test_a_player_has_ten_minutes_to_undo_alone(play, wait, alone):
    await play(f"{TASK}\nwait {wait}")
    assert await undoes_alone(play, "set_task") == alone


@pytest.mark.parametrize(
    "since",
    [
        "as hunter\n/roll 3D",
        "as hunter\n/droid add model:r5 name:Five",
        "as gm\n/gm award to:pilot credits:5",
        "as gm\n/roll search droid:Box secret:true",
        "/spend amount:1\ntap spend\n/undo\ntap undo",
    ],
)
async def test_what_does_not_bear_on_a_slip_leaves_it_the_players_to_undo(play, since):
    await play(f"{TASK}\n{since}")
    assert await undoes_alone(play, "set_task")


@pytest.mark.parametrize(
    "since",
    [
        "as gm\n/time skip by:1m\ntap skip",
        "as gm\n/roll search droid:Box",
        f"as gm\nin {DEN}\n/roll search droid:Box\nin general",
        "/roll 3D",
    ],
)
async def test_a_skip_a_use_or_a_later_action_sends_an_undo_to_the_gm(play, since):
    await play(f"{TASK}\n{since}")
    assert not await undoes_alone(play, "set_task")


async def test_being_paid_does_not_keep_a_player_from_undoing_a_purchase(play):
    await play(f"{CALLER}\nas gm\n/gm award to:pilot credits:5")
    assert await undoes_alone(play, "buy")
    assert await play.credits() == 5005


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("/pay to:hunter amount:5\ntap pay", "pay"),
        ("/droid give to:hunter\ntap give", "give_droid"),
    ],
)
async def test_a_payment_or_a_gift_is_undone_only_with_the_gm(crew, script, action):
    await crew(f"as gm\n/gm award to:everyone credits:1\nas pilot\n{script}")
    assert not await undoes_alone(crew, action)


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("as hunter\n/droid add model:r5 name:Five", "add_droid"),
        ("as gm\n/gm fine who:pilot credits:5", "fine"),
        ("as gm\n/hit droid:Box amount:5", "hit"),
        ("/roll sensors", "roll"),
    ],
)
async def test_a_player_cannot_even_ask_to_undo_a_roll_or_anothers_entry(play, script, action):
    await play.refused(f"{script}\nas pilot\nundo {action}")


@pytest.mark.parametrize(
    "script",
    [
        "as gm\n/gm secret droid:Box part:bomb",
        "as hunter\n/roll 3D secret:true",
        f"as hunter\nin {DEN}\n/spend amount:5\ntap spend\nin general",
    ],
)
async def test_the_id_of_an_unreadable_entry_is_refused_like_one_that_never_was(play, script):
    await play(script)
    ref, unused = (await play.entries())[-1].ref, "0123456789ab"
    real = await play.refused(f"as pilot\n/undo entry:{ref}")
    assert real.replace(ref, unused) == await play.refused(f"/undo entry:{unused}")


async def test_another_player_cannot_approve_an_undo(play):
    await play(f"{TASK}\nwait 11m\n/undo\ntap undo")
    for member in ("pilot", "hunter"):
        await play.refused(f"as {member}\ntap approve")


async def test_a_preview_pressed_after_the_ten_minutes_asks_the_gm(play):
    said = await play(f"{TASK}\n/undo\nwait 11m\ntap undo")
    assert (said.pings, await play.undone()) == (["gm"], [])


async def test_a_gms_bare_undo_takes_their_own_latest_and_not_a_players(play):
    await play(f"as gm\n/gm fine who:hunter credits:5\n{TASK}\nas gm\n/undo\ntap undo")
    assert await play.undone() == ["fine"]


async def test_a_former_gms_preview_undoes_nothing(play):
    await play(f"{TASK}\nas gm\n/gm campaign co-gm member:hunter\nas hunter\nundo set_task")
    await play.refused("as gm\n/gm campaign co-gm member:hunter remove:true\nas hunter\ntap undo")


async def test_a_benched_player_cannot_undo(play):
    await play.refused(f"{TASK}\n/undo\nas gm\n/gm bench member:pilot\nas pilot\ntap undo")


async def test_a_redo_is_final(play):
    await play("as gm\n/hit droid:Box amount:5\n/undo\ntap undo\nundo undo\ntap undo")
    await play.refused("undo redo")


async def test_a_request_in_the_open_does_not_quote_a_private_entry(play):
    await play(f"in {DEN}\n/spend amount:77\ntap spend\nin general\nwait 11m")
    asked = await play("undo spend\ntap undo")
    assert (asked.pings, "77" in asked) == (["gm"], False)
    review = await play("as gm\ntap approve")
    assert (review.private, "77" in review, await play.undone()) == (True, True, [])
    await play("tap approve")
    assert await play.undone() == ["spend"]
    assert "77" not in play.read_in("general", "hunter") + await play("as hunter\n/log")


async def test_a_players_undo_of_a_private_entry_is_in_their_log_and_no_outsiders(play):
    await play(f"in {DEN}\n/spend amount:77\ntap spend\nin general")
    assert (await play("/undo\ntap undo")).private
    assert (await play("/log search:77")).count("77") >= 2
    assert (await play.entries())[-1].audience == "private"
    assert "77" not in await play("as hunter\n/log")


async def test_an_open_undo_does_not_name_the_private_entry_that_goes_with_it(play):
    await play(f"as gm\n/gm award to:pilot credits:300\nin {DEN}\n/gm fine who:pilot credits:5100")
    [fine] = await play.entries_of("fine")
    said = await play("in general\nundo award\ntap undo")
    assert (await play.undone(), title_of(fine) in said) == (["award", "fine"], False)


async def test_what_was_done_in_the_open_is_undone_in_the_open_from_a_private_thread(play):
    await play(f"as gm\n/gm fine who:pilot credits:70\nin {DEN}")
    said = await play("undo fine\ntap undo")
    assert [message.channel for message in said.messages if message.pings] == ["general"]
    assert not (await play.entries())[-1].restricted


async def test_an_undo_tells_a_lent_droids_owner_as_well_as_its_player(play):
    said = await play("/droid lend to:hunter\nas gm\n/hit droid:Box amount:8\n/undo\ntap undo")
    assert sorted(said.pings) == ["hunter", "pilot"]


async def test_an_undone_purchase_does_not_show_the_rest_of_an_inventory_or_a_balance(play):
    await play(f"/buy item:sensors\ntap buy_only\n{CALLER}")
    said = await play("as gm\nundo buy\ntap undo")
    assert (said.pings, "sensors" in said, "4,887" in said) == (["pilot"], False, False)
