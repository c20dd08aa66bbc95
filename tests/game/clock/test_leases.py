"""A lease is paid once a year, however it began."""

import pytest


@pytest.mark.parametrize(
    "leasing",
    ["/droid add model:tts-15 name:Tutor owner:pilot", "/gm set target:Box field:lease value:1000"],
    ids=["a leased model", "set by the GM"],
)
async def test_a_lease_is_paid_at_the_end_of_each_year_and_not_before(play, leasing):
    await play(f"as gm\n{leasing}")
    balances = []
    for days in (364, 1, 364, 1):
        await play(f"/time skip by:{days}d\ntap skip")
        balances.append(await play.credits())
    assert balances == [5000, 4000, 4000, 3000]


@pytest.mark.parametrize(("lease", "left"), [(5000, 0), (5001, 5000)])
async def test_a_lease_is_paid_with_the_last_credit_and_never_in_part(play, lease, left):
    await play(f"as gm\n/gm set target:Box field:lease value:{lease}\n/time skip by:365d\ntap skip")
    assert await play.credits() == left
