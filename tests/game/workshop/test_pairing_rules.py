"""Pairing adds a member's callers to a bolt, and re-pairing leaves only theirs."""

import pytest

CALLER = "/buy item:simple caller\ntap buy"


@pytest.fixture
async def shared(play):
    """Fit Box with a bolt that obeys the callers of both pilot and hunter."""
    await play(f"/buy item:restraining bolt\ntap install\n{CALLER}\nas hunter\n{CALLER}")
    await play("/workshop bolt action:pair droid:Box\ntap pair\nas pilot\ndice 5 6 5\ntap approve")
    return play


@pytest.mark.parametrize("caller", ["pilot", "hunter"])
async def test_pairing_keeps_the_earlier_callers(shared, caller):
    await shared(f"as {caller}\n/call order:off droid:Box")
    assert not (await shared.droid()).on


async def test_re_pairing_shuts_out_every_other_caller(shared):
    await shared("/workshop bolt action:re-pair droid:Box")
    await shared.refused("as hunter\n/call order:off droid:Box")
    await shared("as pilot\n/call order:off droid:Box")
    assert not (await shared.droid()).on
