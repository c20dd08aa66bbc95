import pytest

from bot.model.calls import Call
from tests.fighting import conditions_of, the_fight, thrown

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
    # The fire's 3D is thrown against the thug's Strength.
    burns = [(await thrown(alight, ROUND)).startswith("3D 30D") for _ in range(7)]
    assert burns == [False, True, True, True, True, True, False]
    assert "Thug burns" in alight.read_in("general", "pilot")
    assert "30D" not in alight.read_in("general", "pilot")


async def test_a_fire_is_put_out_with_an_action(alight):
    assert "Thug: on fire" in await alight("/fight show")
    assert (await alight("tap put_out_fire")).public
    assert (await alight.droid()).combat.turn.taken == 2
    assert "already out" in await alight.refused("tap put_out_fire")
    assert await conditions_of(alight, await alight.npc("Thug")) == []
    assert "30D" not in await thrown(alight, f"{ROUND}\n{ROUND}")


async def test_a_burning_npc_spends_its_own_action_when_it_is_its_turn(alight):
    await alight("as gm\n/fight next\ntap put_out_fire")
    thug = await alight.npc("Thug")
    assert (await conditions_of(alight, thug), thug.combat.turn.taken) == (
        [],
        1 + len(thug.combat.turn.reactions),
    )


async def test_a_button_that_names_the_old_action_still_puts_it_out(alight):
    ids = {"fight": (await the_fight(alight)).id, "target": (await alight.npc("Thug")).id}
    await alight("/status")
    button = next(alight.standin.seat("pilot").buttons())[1][1]
    button["custom_id"] = Call(action="put_out_fire", arguments=ids).encode()
    await alight(f'press "{button["label"]}"')
    assert await conditions_of(alight, await alight.npc("Thug")) == []


async def test_the_burning_is_told_when_the_last_side_is_done(alight):
    await alight(ROUND)
    order = ["as pilot\ntap done", "as gm\ntap done"]
    fight = await the_fight(alight)
    said = await alight("\n".join(order if fight.side == "crew" else order[::-1]))
    assert any("Thug burns" in each.text and not each.private_to for each in said.messages)
