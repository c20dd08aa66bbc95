"""An undo leaves a fight in a state that play could have reached."""

import tracemalloc

import pytest

from bot.model.fights import Fight

FIGHT = """
    as gm
    /npc add model:stormtrooper name:Trooper
    dice 5 5 5 2 2
    /fight start name:One foes:Trooper crew:Rhea
"""
NEXT_ROUND = "as gm\n/fight next\ndice 5 5 5 2 2\n/fight next"


async def test_a_fight_that_comes_back_takes_the_place_of_a_later_one_in_its_channel(crew):
    await crew(f"{FIGHT}\n/fight end\n/npc add model:thug name:Thug")
    await crew("/fight start name:Two crew:Box foes:Thug\nundo end_fight\ntap undo")
    assert [fight.name for fight in await crew.records(Fight)] == ["One"]


@pytest.mark.parametrize(
    "in_round_two", ["as pilot\n/roll dodge\n/roll dodge", "/hit droid:Rhea amount:2"]
)
async def test_nothing_of_an_undone_round_counts_when_it_is_played_again(crew, in_round_two):
    await crew(f"{FIGHT}\n{NEXT_ROUND}\n{in_round_two}")
    await crew("as gm\nundo next_turn\ntap undo\ndice 5 5 5 2 2\n/fight next")
    assert "dodge 4D" in await crew("as pilot\n/roll dodge")


async def test_the_memory_of_a_preview_grows_with_the_history_and_not_its_square(play):
    async def peak(combatants):
        await play(f"as gm\nin general/{combatants}")
        for side in ("Red", "Blue"):
            await play(
                f"/npc add model:stormtrooper name:{side}{combatants}x count:{combatants // 2}"
            )
        await play(
            f"/fight start name:Big{combatants} foes:Red{combatants}x crew:Blue{combatants}x"
        )
        await play("/attack target:everyone mod:-3D\n/fight next\n" * 4)
        tracemalloc.start()
        await play("undo start_fight")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    await peak(4)  # whatever is built at the first use
    assert await peak(48) < 6 * await peak(12)
