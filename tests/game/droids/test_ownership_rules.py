"""A droid's money goes by its owner, whoever plays it or types the command."""

import pytest

LEND = "/droid lend to:hunter"
FREE = "as gm\n/gm set target:Box field:owns itself value:yes"
SELL = "/droid give droid:Box to:hunter price:700\ntap sell\nas hunter\ntap accept"


async def balances(play):
    return [await play.credits(name) for name in ("pilot", "hunter")]


async def test_the_owner_pays_the_lease_of_a_droid_that_is_lent(play):
    await play(f"{LEND}\nas gm\n/gm set target:Box field:lease value:1000")
    await play("/time skip by:365d\ntap skip")
    assert await balances(play) == [4000, 5000]


async def test_the_player_pays_the_lease_of_a_droid_that_owns_itself(play):
    await play(f"{FREE}\n/gm set target:Box field:lease value:1000")
    await play("/time skip by:365d\ntap skip")
    assert await balances(play) == [4000, 5000]


@pytest.mark.parametrize(("who", "left"), [("Box", [4700, 5000]), ("hunter", [5000, 4700])])
async def test_a_lent_droids_fine_falls_on_its_owner_and_a_players_on_them(play, who, left):
    await play(f"{LEND}\nas gm\n/gm fine who:{who} credits:300")
    assert await balances(play) == left


async def test_a_borrower_is_not_fined_for_a_droid_of_the_gms(play):
    await play("as gm\n/npc add model:k4 name:Guard\n/npc reveal droid:Guard")
    await play("/droid lend droid:Guard to:hunter")
    await play.refused("/gm fine who:Guard credits:300")


async def test_the_owner_is_paid_when_the_gm_sells_their_droid_for_them(play):
    await play(f"as gm\n{SELL}")
    assert await balances(play) == [5700, 4300]


async def test_the_player_is_paid_when_the_gm_sells_a_droid_that_owns_itself(play):
    await play(f"{FREE}\n{SELL}")
    assert await balances(play) == [5700, 4300]
    assert await play.credits("gm") == 5000


async def test_a_droid_that_owns_itself_is_not_sold_to_its_own_player(play):
    await play.refused(f"{FREE}\n/droid give droid:Box to:pilot price:700")


@pytest.mark.parametrize("handover", [SELL, "/gm reassign what:Box to:hunter\ntap reassign"])
async def test_a_droid_that_owned_itself_obeys_only_its_new_owners_callers(play, handover):
    await play(f"as gm\n/gm set target:Box field:bolt value:yes\n{FREE}\n{handover}")
    assert (await play.droid("Box")).bolt.paired == ((await play.member("hunter")).id,)


async def test_the_owner_is_paid_when_a_lent_droid_is_sold_to_the_story(play):
    await play(f"{LEND}\n/sell what:Box price:700\nas gm\ntap approve")
    assert await balances(play) == [5700, 5000]


async def test_a_borrower_sells_nothing(play):
    await play.refused(f"{LEND}\nas hunter\n/sell what:Box price:700")
    await play.refused("/droid give droid:Box to:gm price:700")
