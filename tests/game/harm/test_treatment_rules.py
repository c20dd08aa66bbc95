"""Who can be treated, by whom and when, and whose medpac and points it takes."""

import pytest

from tests.fighting import thrown

WOUND = "as gm\n/hit droid:Rhea amount:4"


async def medpacs(play):
    return sum(part.count for part in (await play.character()).gear if "medpac" in part.name)


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("/hit droid:Rhea amount:16\n/heal who:Rhea how:bacta", id="the dead"),
        pytest.param("/hit droid:Box amount:5\n/heal who:Box how:bacta", id="a droid"),
        pytest.param('/heal who:Rhea how:"a new day"', id="a new day with no medpac used"),
        pytest.param("/hit droid:Rhea amount:9\nas pilot\n/heal by:Rhea", id="a healer who is out"),
    ],
)
async def test_a_treatment_that_cannot_help_is_refused(crew, script):
    await crew.refused(f"as gm\n{script}")


@pytest.mark.parametrize("how", ["rest", "bacta", "a new day"])
async def test_no_days_pass_in_a_fight(bay, how):
    await bay.refused(f'{WOUND}\n/heal who:Rhea how:"{how}"')


async def test_a_new_day_restarts_the_count_of_one_who_is_already_healed(crew):
    await crew(f"{WOUND}\nas pilot\n/heal\ndice 5 5\ntap heal")
    assert (await crew.character()).health.medpacs == 1
    await crew('as gm\n/heal who:Rhea how:"a new day"')
    assert (await crew.character()).health.medpacs == 0


async def test_bacta_cannot_worsen_a_wound_so_only_the_gm_is_asked(crew):
    asked = await crew(f"{WOUND}\nas hunter\n/heal who:Rhea how:bacta")
    assert (asked.pings, (await crew.character()).health.is_hurt) == (["gm"], True)


async def test_rest_is_asked_for_again_if_the_wound_has_changed(crew):
    await crew(f"{WOUND}\nas pilot\n/heal how:rest\n{WOUND}")
    assert await thrown(crew, "tap approve") == ""
    assert (await crew.character()).health.wound == "wounded twice"


async def test_a_droid_uses_its_players_medpac(crew):
    await crew(f"{WOUND}\nas pilot\n/heal by:Box\ndice 5 5\ntap heal")
    assert ((await crew.character()).health.is_hurt, await medpacs(crew)) == (False, 1)


async def test_a_droid_cannot_use_a_medpac_that_its_player_has_elsewhere(crew):
    await crew("as gm\n/npc add model:thug name:Grr shown:known\n/hit droid:Grr amount:4")
    assert "heal" in (await crew("as pilot\n/heal who:Grr by:Box")).taps
    await crew.refused("/droid task text:wait\n/field place place:Bar\n/heal who:Grr by:Box")


async def test_bare_first_aid_uses_up_no_medpac(crew):
    await crew('as gm\n/hit droid:Rhea amount:13\nas pilot\n/heal by:Box how:"first aid"')
    await crew("dice 6 5 2\ntap heal")
    assert ((await crew.character()).health.stable, await medpacs(crew)) == (True, 2)


async def test_the_healer_pays_for_points_and_not_the_patient(crew):
    await crew(f"{WOUND}\n/gm award to:Box cp:2\nas pilot\n/heal by:Box")
    await crew("choose Up to 2 CP\ndice 2 2 3\ntap heal")
    assert ((await crew.droid()).cp, (await crew.character()).cp) == (1, 6)
