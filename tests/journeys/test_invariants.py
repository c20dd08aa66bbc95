from random import Random

import pytest

from bot.game.history.invariants import find_violations
from bot.model.member import Member
from bot.rules.actors.droid import Droid
from tests.random_play import GM, PLAYER, check_invariants, game_state, play_at_random

MAKES_CREDITS = ("join", "award", "undo", "redo")
UPHEAVALS = (
    "/undo",
    "/undo entry:undoes",
    "/undo entry:undoes",
    "/undo entry:joins",
    "/undo entry:is hit",
    "/undo entry:{droid}",
    "/privacy forget player:{member}",
)


@pytest.mark.parametrize("seed", range(100, 105))
async def test_random_play_by_several_members_keeps_the_invariants(play, seed):
    seen = {"entries": len(await play.entries()), "credits": 15_000}

    async def after_each():
        await check_invariants(play)
        entries, [world] = await play.entries(), await play.worlds()
        credits = sum(each.credits for each in world.all(Member))
        if not any(entry.action in MAKES_CREDITS for entry in entries[seen["entries"] :]):
            assert credits <= seen["credits"]
        seen.update(entries=len(entries), credits=credits)
        async with play.host.bot.runner.system_context(world.campaign.id) as ctx:
            assert list(find_violations(ctx)) == [], (
                "an undo would take this state for an impossible one"
            )

    await play_at_random(play, seed, 120, after_each)
    assert seen["entries"] > 40


async def portable(play):
    """The records, and the campaign's time, which a move to another place must keep."""
    [world] = await play.worlds()
    state = await game_state(play)
    del state[world.campaign.id]
    return state, world.campaign.clock.read(play.table.clock())


async def move_through_an_archive(play):
    [archive] = (await play("as gm\n/gm campaign export")).files[:1]
    before = await portable(play)
    await play(f"/gm campaign delete\ntap delete\nwait 9d\n/gm campaign import file:{archive}")
    assert await portable(play) == before


async def undo_and_redo(play, random):
    """An undo that is undone at once leaves no trace in the game."""
    entry = random.choice((await play.entries())[-30:])
    before, count = await game_state(play), len(await play.entries())
    if "undo" in (await play(f"as gm\n/undo entry:{entry.ref}")).taps and entry.action != "undo":
        await play("tap undo")
        [undone] = [it for it in (await play.entries())[count:] if it.action == "undo"]
        await play(f"/undo entry:{undone.ref}\ntap undo")
        assert await game_state(play) == before


@pytest.mark.parametrize("seed", range(200, 204))
async def test_undo_redo_forgetting_and_moving_at_random_points_keep_them_too(play, seed):
    random = Random(seed)

    async def after_each():
        chance = random.random()
        if chance < 0.04:
            await move_through_an_archive(play)
        elif chance < 0.25:
            await undo_and_redo(play, random)
        await check_invariants(play)
        [world] = await play.worlds()
        assert all(each.owner in (None, *world.records) for each in world.all(Droid))

    await play_at_random(play, seed, 110, after_each, (*PLAYER, "/undo"), (*GM, *UPHEAVALS))
    assert {"undo", "redo", "import_campaign"} <= {entry.action for entry in await play.entries()}
