"""A droid carries up to its capacity in weight and in volume, each by itself."""

import pytest


@pytest.fixture
async def porter(play):
    """Give Box room for 2 tonnes and 2 cubic metres."""
    for measure in ("weight", "volume"):
        await play(f"as gm\n/gm set target:Box field:{measure} capacity value:2\nas pilot")
    return play


@pytest.mark.parametrize("measure", ["weight", "volume"])
async def test_loads_add_up_to_the_capacity_and_no_further(porter, measure):
    await porter.refused(f"/field carry load:Crate {measure}:2.01")
    await porter(f"/field carry load:Crate {measure}:1.5")
    await porter.refused(f"/field carry load:Sack {measure}:0.51")
    await porter(f"/field carry load:Sack {measure}:0.5")
    assert [load.name for load in (await porter.droid()).cargo] == ["Crate", "Sack"]


@pytest.mark.parametrize("measure", ["weight", "volume"])
async def test_a_droid_that_is_carried_takes_up_room_too(porter, measure):
    await porter("as gm\n/droid add model:r2 name:Spare owner:pilot\nas pilot")
    await porter(f"/droid off droid:Spare\n/field carry load:Crate {measure}:2 droid:Box")
    await porter.refused("/field carry load:Spare droid:Box")
    await porter("/field drop load:Crate droid:Box\n/field carry load:Spare droid:Box")
    assert (await porter.droid("Spare")).carrier == (await porter.droid()).id
