import pytest

from tests.fighting import the_fight

ROUND = "as gm\n/fight next\n/fight next"


@pytest.fixture
async def alight(play):
    """Thug, who is too strong to be harmed, is hit by Box's flame projector in round 1."""
    await play("""
        as gm
        /gm grant droid:Box item:"onboard flame projector"
        /npc add model:thug name:Thug
        /gm set target:Thug field:strength value:30D
        dice 5 1
        /fight start foes:Thug
        as pilot
    """)
    assert "Thug is on fire" in await play("/attack target:Thug weapon:flame mod:+100")
    return play


async def test_a_flame_projector_burns_for_five_more_rounds(alight):
    said = [await alight(ROUND) for _ in range(7)]
    assert ["Thug burns" in each for each in said] == [False, *[True] * 5, False]
    assert "Thug burns" in alight.read_in("general", "pilot")
    assert "30D" not in alight.read_in("general", "pilot")


async def test_a_fire_is_put_out_with_an_action(alight):
    assert "Thug: on fire" in await alight("/fight show")
    assert (await alight("tap put_out_fire")).public
    assert (await alight.droid()).combat.turn.taken == 2
    assert "already out" in await alight.refused("tap put_out_fire")
    assert "burns" not in await alight(f"{ROUND}\n{ROUND}")


async def test_the_burning_is_told_when_the_last_side_is_done(alight):
    await alight(ROUND)
    order = ["as pilot\ntap done", "as gm\ntap done"]
    fight = await the_fight(alight)
    said = await alight("\n".join(order if fight.side == "crew" else order[::-1]))
    assert any("Thug burns" in each.text and not each.private_to for each in said.messages)
