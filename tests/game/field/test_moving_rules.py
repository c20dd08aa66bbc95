"""Who may move whom, who goes along, and what is picked up and set down."""

import pytest

TRAVEL = "/field travel destination:Dune distance:36 terrain:desert"
MOUSE = "as gm\n/droid add model:mouse name:Mouse owner:{}\n/droid off droid:Mouse"
CARRY = "as pilot\n/field carry load:Mouse droid:Box"
BOX_IS_AWAY = "as gm\n/field place place:Dock droid:Box\nas pilot"


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(f"{TRAVEL}\n{TRAVEL}", id="two journeys"),
        pytest.param(f"{BOX_IS_AWAY}\n{TRAVEL} along:true", id="escorting from afar"),
        pytest.param(f"{TRAVEL} along:true\n/field place place:Bar", id="leaving the road"),
        pytest.param(f"{BOX_IS_AWAY}\n/field place place:Bar droid:Box", id="taking from afar"),
        pytest.param("/field place place:Bar member:hunter", id="moving another player"),
        pytest.param("/field halt", id="halting no journey"),
        pytest.param(f"{TRAVEL}\nas hunter\n/field halt droid:Box", id="halting another's"),
        pytest.param("/field drop", id="dropping nothing"),
        pytest.param("/droid off\n/field carry load:ore weight:0.01", id="lifting while off"),
        pytest.param(f"{MOUSE.format('pilot')}\n{BOX_IS_AWAY}\n{CARRY}", id="lifting from afar"),
        pytest.param(f"{MOUSE.format('pilot')}\n{CARRY}\n{CARRY}", id="lifting twice"),
    ],
)
async def test_an_impossible_move_changes_nothing(play, script):
    await play.refused(script)


async def test_an_escort_can_halt_a_droid_that_they_no_longer_play(play):
    await play(f"{TRAVEL} along:true\n/droid lend to:hunter\n/field halt")
    assert (await play.droid()).journey is None


async def test_an_escort_goes_on_with_a_halted_journey(play):
    await play(f"{TRAVEL} along:true\nwait 4h\n/field halt\ntap go_on\nwait 6h")
    assert ((await play.droid()).place, (await play.character()).place) == ("Dune", "Dune")


async def test_a_gm_who_places_a_droid_ends_its_journey_and_stays_put(play):
    await play(f"{TRAVEL}\nas gm\n/field place place:Dock droid:Box\nwait 11h")
    assert ((await play.droid()).place, (await play.character("gm")).place) == ("Dock", "")


@pytest.mark.parametrize(("option", "place"), [("", ""), ("droid:Box", "Bar")])
async def test_an_unsupervised_droid_goes_along_only_as_cargo(play, option, place):
    await play(f"/droid task text:dig\n/field place place:Bar {option}")
    assert (await play.droid()).place == place


async def test_a_droid_stays_in_the_cockpit_when_its_pilot_walks_away(play):
    await play("/field vessel name:Tub class:starfighter cockpit:Box\n/field place place:Bar")
    assert ((await play.droid()).in_cockpit, (await play.character()).aboard) == (True, None)


async def test_carrying_anothers_droid_waits_for_its_player(play):
    asked = await play(f"{MOUSE.format('hunter')}\n{CARRY}")
    assert (asked.pings, (await play.droid("Mouse")).carrier) == (["hunter"], None)
    await play("as hunter\ntap approve")
    assert (await play.droid("Mouse")).carrier == (await play.droid()).id


async def test_an_owner_picks_up_a_lent_droid_without_asking(play):
    await play(f"{MOUSE.format('pilot')}\nas pilot\n/droid lend to:hunter droid:Mouse\n{CARRY}")
    assert (await play.droid("Mouse")).carrier == (await play.droid()).id


async def test_a_carried_droids_own_player_can_get_it_down(play):
    await play(f"{MOUSE.format('hunter')}\n{CARRY}\nas hunter\ntap approve\n/field drop")
    assert (await play.droid("Mouse")).carrier is None


async def test_of_two_identical_loads_only_one_is_set_down(play):
    await play("/field carry load:ore weight:0.01\n" * 2 + "/field drop load:ore")
    assert [load.name for load in (await play.droid()).cargo] == ["ore"]
