import pytest

from bot.game.engine.records import Character
from tests.journeys.random_play import check_invariants, play_at_random

MAKES_CREDITS = ("join", "award", "undo", "redo")


@pytest.mark.parametrize("seed", range(100, 105))
async def test_random_play_by_several_members_keeps_the_invariants(play, seed):
    seen = {"entries": len(await play.entries()), "credits": 15_000}

    async def after_each():
        await check_invariants(play)
        entries, [world] = await play.entries(), await play.worlds()
        credits = sum(each.credits for each in world.all(Character))
        if not any(entry.action in MAKES_CREDITS for entry in entries[seen["entries"] :]):
            assert credits <= seen["credits"]
        seen.update(entries=len(entries), credits=credits)

    await play_at_random(play, seed, 120, after_each)
    assert seen["entries"] > 40
