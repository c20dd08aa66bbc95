"""Which rolls take an action or a point, whose it is, and which can't be asked for."""

import pytest

from tests.fighting import thrown, turn_of


@pytest.mark.parametrize(
    ("script", "actions"),
    [
        ("/roll con x2", 2),
        ("/roll con secret:true", 1),
        ("/roll 3D droid:me", 1),
        ('/roll "resist damage"', 0),
        ("as gm\n/fight next\nas pilot\n/roll con", 0),
    ],
)
async def test_any_roll_but_resistance_on_ones_turn_is_an_action(bay, script, actions):
    assert await thrown(bay, script)
    assert (await turn_of(bay, await bay.character())).taken == actions


async def test_a_gm_who_adds_a_point_spends_the_rollers(crew):
    await crew("as gm\n/roll con droid:Rhea\nwait 2h\ntap add_cp")
    assert (await crew.character()).cp == 5


async def test_one_force_point_is_not_spread_over_two_rolls(crew):
    await crew("as gm\n/gm set target:Rhea field:force points value:2\nas pilot")
    await crew.refused("/roll con x2 force_point:true")


async def test_one_who_is_out_can_still_roll_to_resist(crew):
    assert await thrown(crew, 'as gm\n/hit droid:Rhea amount:9\nas pilot\n/roll "resist damage"')


async def test_a_batch_rolls_without_its_fallen(play):
    await play('as gm\n/npc add model:thug name:Grr count:3\n/hit droid:"Grr 2" amount:16')
    assert await thrown(play, "/npc roll who:Grr what:4D") == "4D 4D"


@pytest.mark.parametrize(
    "line", ["con against:Rhea", '"con vs easy" against:hunter', '"con x2" against:hunter']
)
async def test_an_opposed_roll_is_one_plain_roll_against_someone_else(crew, line):
    await crew.refused(f"/oppose what:{line}")


async def test_a_roll_asked_of_everyone_leaves_out_the_benched(play):
    await play("as gm\n/gm bench member:hunter\n/gm ask who:everyone what:search")
    assert [request.addressee for request in await play.requests()] == [(await play.member()).id]
