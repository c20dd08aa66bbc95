"""A retired droid is off the clock, and its timers go on from where they were once it is back."""

import pytest

RETURNS = ["/droid retire droid:Box back:true", "as gm\n/gm restore droid:Box\ntap bring_back"]


@pytest.mark.parametrize("returning", RETURNS)
async def test_a_recharge_waits_through_retirement(play, returning):
    full = (await play.droid()).ic
    await play("as gm\n/hit droid:Box amount:2 kind:ion\nas pilot\nwait 1h\n/droid retire")
    charges = []
    for script in (f"wait 2d\n{returning}", "wait 2h59m", "wait 1m"):
        await play(script)
        charges.append((await play.droid()).ic)
    assert charges == [full - 2, full - 2, full - 1]


async def test_a_lease_counts_only_the_days_in_service(play):
    await play("as gm\n/gm set target:Box field:lease value:1000\n/droid retire droid:Box")
    await play("/time skip by:100d\ntap skip\n/droid retire droid:Box back:true")
    balances = []
    for days in (364, 1):
        await play(f"/time skip by:{days}d\ntap skip")
        balances.append(await play.credits())
    assert balances == [5000, 4000]
