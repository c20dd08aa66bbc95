"""Who may take a vessel's controls, who goes aboard, and what a vessel leaves behind."""

import pytest

TUB = "/field vessel name:Tub class:starfighter"
VOYAGE = f"{TUB} cockpit:Box destination:Yavin time:2d"
POD = "as gm\n/droid add model:elegance name:Pod owner:pilot\nas pilot"
SEND = "/field vessel name:Pod destination:Yavin time:1d"


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(f"{TUB}\nas hunter\n/field vessel name:Tub", id="taking held controls"),
        pytest.param(
            f"/field place place:Dock\n{TUB}\n/field leave\nas hunter\n/field vessel name:Tub",
            id="taking controls from afar",
        ),
        pytest.param(f"{VOYAGE}\n/field vessel name:Sled class:swoop", id="changing in flight"),
        pytest.param(
            f"/field travel destination:Dune distance:36 along:true\n{TUB}", id="while walking"
        ),
        pytest.param(f"{TUB}\n/field leave\n/field leave", id="leaving twice"),
        pytest.param(f"{TUB}\nas hunter\n/field scrap vessel:Tub", id="scrapping another's"),
        pytest.param(f"{TUB} time:2d", id="a time with no destination"),
        pytest.param("/field board off:true", id="leaving no vessel"),
        pytest.param(f"{VOYAGE}\n/field board off:true", id="stepping off in flight"),
        pytest.param(
            f"as gm\n/field place place:Dock droid:Box\nas pilot\n{TUB}\n/field board",
            id="boarding from afar",
        ),
        pytest.param(f"{POD}\n{SEND} cockpit:Box", id="a craft's cockpit"),
        pytest.param(
            f"{TUB}\nas gm\n/droid add model:elegance name:Tub owner:pilot", id="a name in use"
        ),
    ],
)
async def test_what_a_vessel_does_not_allow_changes_nothing(play, script):
    await play.refused(script)


@pytest.mark.parametrize(("first", "taker"), [("/field leave", "hunter"), ("", "gm")])
async def test_free_controls_go_to_anyone_there_and_held_ones_to_a_gm(play, first, taker):
    await play(f"{TUB}\n{first}\nas {taker}\n/field vessel name:Tub")
    tub = await play.vessel("Tub")
    assert (tub.pilot, tub.at_controls) == ((await play.member(taker)).id, True)


async def test_taking_the_controls_back_ends_the_autopilot_and_not_the_voyage(play):
    await play(f"{VOYAGE}\n/field leave\n/field vessel name:Tub")
    tub = await play.vessel("Tub")
    assert (tub.autopilot, tub.at_controls, tub.destination) == (None, True, "Yavin")


@pytest.mark.parametrize(
    "going",
    ["/field vessel name:Sled class:swoop", "/field place place:Bar", "as gm\n/field leave"],
)
async def test_a_pilot_who_goes_is_no_longer_at_the_controls(play, going):
    await play(f"{TUB}\n{going}")
    assert not (await play.vessel("Tub")).at_controls


async def test_a_new_vessel_is_where_its_pilot_is(play):
    await play(f"/field place place:Dock\n{TUB}\n{POD}")
    assert [(await play.vessel(name)).place for name in ("Tub", "Pod")] == ["Dock", "Dock"]


@pytest.mark.parametrize(
    ("first", "boards"),
    [
        ("", True),
        ("/droid task text:dig", False),
        ("as gm\n/gm set target:Box field:move value:0\nas pilot", False),
    ],
)
async def test_only_a_droid_that_follows_its_pilot_boards_with_them(play, first, boards):
    await play(f"{first}\n{TUB}")
    assert ((await play.droid()).aboard is not None) == boards


async def test_a_droid_that_is_aboard_but_not_in_the_cockpit_flies_nothing(play):
    await play(f"{TUB} destination:Yavin time:2d\n/field leave")
    tub = await play.vessel("Tub")
    assert (tub.autopilot, tub.journey) == (None, None)


@pytest.mark.parametrize("scrapper", ["pilot", "gm"])
async def test_scrapping_sets_everyone_down_where_the_vessel_was(play, scrapper):
    await play(f"{VOYAGE}\nwait 2d\nas {scrapper}\n/field scrap vessel:Tub")
    box, pilot = await play.droid(), await play.character()
    assert await play.vessel("Tub") is None
    assert (box.aboard, box.in_cockpit, box.place) == (None, False, "Yavin")
    assert (pilot.aboard, pilot.place) == (None, "Yavin")


async def test_a_gm_who_sends_a_players_craft_again_charges_nobody_for_fuel(play):
    await play(f"{POD}\n{SEND}\nwait 9h\nas gm\n{SEND}")
    assert (await play.vessel("Pod")).trips == 2
    assert (await play.credits(), await play.credits("gm")) == (5000, 5000)


async def test_a_craft_is_not_sent_once_its_hold_has_become_too_heavy(play):
    await play(f"{POD}\nas gm\n/droid add model:mse-6 name:Mouse owner:pilot")
    await play("/field board vessel:Pod droid:Mouse\n/gm set target:Mouse field:weight value:0.016")
    await play.refused(SEND)
    await play(f"/gm set target:Mouse field:weight value:0.015\n{SEND}")
    assert (await play.vessel("Pod")).destination == "Yavin"


async def test_a_pod_holds_one_droid_and_flies_only_while_it_is_on(play):
    await play("as gm\n/droid add model:predator name:Pod owner:pilot")
    await play("/droid add model:viper name:Eye owner:pilot\n/field board vessel:Pod droid:Eye")
    await play.refused("/field board vessel:Pod droid:Box")
    await play.refused(f"/droid off droid:Eye\n{SEND}")
