import pytest

from tests.journeys.random_play import game_state, play_at_random
from tests.playing import OPENING, playing

SKIPPED = ("undo", "redo", "timer", "routine", "note", "join")
WORN = "as third\n/me\nas gm\n/hit droid:Box amount:30\n/hit droid:Box amount:3 kind:ion"
CALLER = "/buy item:simple caller\npress Buy"


async def test_a_player_undoes_their_own_latest_after_a_preview(play):
    preview = await play(f"{CALLER}\n/undo")
    assert ("credits 4,900 → 5,000" in preview, preview.buttons) == (True, ["Undo"])
    assert (await play("press Undo")).public
    assert ((await play.character()).inventory, await play.credits()) == ((), 5000)
    assert "already been done" in await play.refused("press Undo")
    log = await play("/log")
    assert ("undoes" in log, "↩ undone" in log) == (True, True)


async def test_a_player_never_undoes_a_roll_or_anothers_entry(play):
    assert "a roll stands" in await play.refused("/buy item:sensors\npress Buy and install\n/undo")
    assert "No entry" in await play.refused("as hunter\n/undo entry:Box")


async def test_later_entries_are_listed_and_undone_together(play):
    await play(f"/buy item:restraining bolt\npress Buy and install\n{CALLER}\n/call order:off")
    assert len((await play("? /undo entry:bolt")).choices) == 1
    preview = await play("/undo entry:bolt")
    assert ("buys simple caller" in preview, "calls Box: off" in preview) == (False, True)
    await play("press Undo")
    assert ((await play.droid()).on, (await play.droid()).bolt, await play.credits()) == (
        True,
        None,
        4900,
    )


async def test_undoing_an_award_leaves_later_spending_unless_it_was_spent(play):
    await play("as gm\n/gm award to:pilot credits:900 reason:salvage")
    await play("/gm award to:pilot credits:800 reason:bounty")
    await play("as pilot\n/buy item:speeder-scale oil bath tub\npress Buy\n" + CALLER)
    assert "depend" not in await play("as gm\n/undo entry:salvage")
    await play("press Undo")
    assert await play.credits() == 700
    assert "simple caller" in await play("/undo entry:bounty")
    await play("press Undo")
    assert (await play.credits(), await play.unbalanced()) == (5000, [])


async def test_a_preview_that_has_been_overtaken_is_shown_again(play):
    await play("as gm\n/hit droid:Box amount:5\n/undo\n/hit droid:Box amount:6")
    assert "depend on it" in await play("press Undo")
    assert (await play.droid()).hull == 37


@pytest.mark.parametrize(
    "since",
    [
        "wait 3d",
        "as gm\n/hit droid:Box amount:1",
        "/roll sensors secret:true",
        "/roll sensors",
    ],
)
async def test_a_players_undo_goes_to_the_gm_without_saying_why(play, since):
    preview = await play(f"/droid task text:dig\n{since}\nas pilot\n/undo entry:task")
    assert preview.splitlines()[1:] == [
        "Play has moved on since, or it touched someone else, so this goes to the GM."
    ]
    assert (await play("press Undo")).pings == ["gm"]
    assert "Only the GM" in await play.refused("press Review")
    assert "What changes" in await play("as gm\npress Review")
    assert "undoes" in await play("press Approve")
    assert (await play.droid()).task == ""


async def test_a_secret_neither_blocks_a_players_undo_nor_takes_their_play_with_it(play):
    plain = await play("/droid task text:dig\n/undo")
    await play(
        "as gm\n/gm secret droid:Box part:bomb\n/roll search droid:Box secret:true\nas pilot"
    )
    assert await play("/undo") == plain
    await play("press Undo\n/droid off")
    assert ((await play.droid()).task, len((await play.droid()).secrets.parts)) == ("", 1)
    await play("as gm\n/undo entry:bomb\npress Undo")
    assert ((await play.droid()).on, (await play.droid()).secrets.parts) == (False, ())


async def test_a_yes_to_an_undo_does_not_cover_rolls_made_since(play):
    await play("/droid task text:dig\nwait 3d\n/undo\npress Undo")
    await play("/buy item:sensors\ndice 1 1\npress Buy and install\nas gm")
    assert "With it go\n• pilot buys 1D of sensors" in await play("press Approve")
    assert await play.credits() == 4887


async def test_undoing_one_setting_leaves_the_others_and_the_play_since(play):
    await play("as gm\n/gm market prices:150\n/time pause\n/time resume\n/roll 2D")
    assert "depend" not in await play("/undo entry:market")


async def test_players_hear_of_what_is_undone_along_with_a_secret(play):
    await play("as gm\n/npc add model:k4 name:Guard timers:true\n/time skip by:3d\npress Skip")
    said = await play("/undo\npress Undo")
    assert [it.text for it in said.messages if not it.private_to] == [
        "↩ The GM has undone\n⏩ Time skips ahead by 3d"
    ]


async def test_an_undo_never_puts_a_droid_back_on_a_stolen_one(play):
    await play(
        "/droid add model:mouse name:Mouse\npress Buy\n/me droid:Box\n/droid off droid:Mouse"
    )
    await play("/field carry load:Mouse\n/field drop\nas gm\n/gm seize droid:Box place:Lair")
    assert "no longer in play" in await play.refused("/undo entry:sets down\npress Undo")


async def test_timers_are_rewound_and_run_again(play):
    await play(
        "as gm\n/hit droid:Box amount:30\nwait 1h\n/hit droid:Box amount:8 kind:ion\nwait 50h"
    )
    assert (await play.droid()).sheet.lost == {}
    assert "breaks down" in await play("/undo entry:8 IC\npress Undo")
    assert (await play.droid()).on
    await play("/undo entry:30 hull\npress Undo")
    assert ((await play.droid()).hull, (await play.droid()).sheet.lost) == (48, {})


async def test_undoing_a_breakdown_holds_the_droid_just_before_it(play):
    await play(
        "as gm\n/hit droid:Box amount:30\nwait 49h\n/undo entry:breaks down\npress Undo\nwait 9d"
    )
    assert (await play.droid()).sheet.lost == {}
    await play("/gm set target:Box field:hull value:48\n/time release droid:Box\nwait 1h")
    assert (await play.droid()).sheet.lost == {}


async def test_an_entry_is_found_by_its_title_as_shown(play):
    await play("as gm\n/gm fine who:pilot credits:5\n/gm fine who:hunter credits:5")
    assert "Undo “pilot is fined" in await play("/undo entry:Pilot is fined")


async def test_an_undo_can_itself_be_undone(play):
    await play("as gm\n/hit droid:Box amount:5\n/undo\npress Undo\n/undo entry:undoes\npress Undo")
    assert (await play.droid()).hull == 43
    await play("/undo entry:5 hull\npress Undo")
    assert (await play.droid()).hull == 48


async def test_an_undo_that_would_bring_back_a_taken_name_is_refused(play):
    await play("/droid edit name:Crate\nas hunter\n/droid add model:r5 name:Box\nas pilot\n/undo")
    assert "already called Box" in await play.refused("press Undo")


@pytest.mark.parametrize("seed", range(6))
async def test_undoing_a_random_history_restores_the_earlier_state(tmp_path, seed):
    """What is left is what a campaign in which only the time passed would have."""
    async with playing(tmp_path / "played") as play:
        await play(f"{OPENING}\n{WORN}")
        kept, began = len(await play.entries()), play.table.clock.now
        await play_at_random(play, seed, 70)
        assert len(await play.entries()) > kept + 20
        while later := [
            it
            for it in (await play.entries())[kept:]
            if it.undone_by is None and it.action not in SKIPPED
        ]:
            picked = later[-1 if seed % 2 else 0]
            assert "undoes" in await play(f"as gm\n/undo entry:{picked.ref}\npress Undo")
        restored, passed = await game_state(play), play.table.clock.now - began
    async with playing(tmp_path / "untouched") as untouched:
        await untouched(f"{OPENING}\n{WORN}\nwait {passed}s")
        assert restored == await game_state(untouched)
