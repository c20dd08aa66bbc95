"""Whose approval a payment or a handover takes, and what may change while it waits."""

import pytest

from bot.model.records import Request

OFFER = "as pilot\n/droid give droid:Box to:hunter price:700\ntap sell"
GIFT = "as pilot\n/droid give droid:Box to:hunter\ntap give"
ACCEPT = "as hunter\ntap accept"
LEASE = "/gm set target:Box field:lease value:1000"


def trust(*names):
    return "\n".join(["as gm", *(f"/gm award to:{name} cp:1" for name in names)])


async def outcome(play):
    """Return the name of Box's owner, and the credits of pilot and hunter."""
    members = [await play.member(name) for name in ("pilot", "hunter")]
    owner_id = (await play.droid()).owner
    owner = next((member.name for member in members if member.id == owner_id), None)
    return owner, *(member.credits for member in members)


@pytest.mark.parametrize("trusted", ["pilot", "hunter"])
async def test_a_sale_waits_for_the_gm_if_either_side_has_never_given(play, trusted):
    await play(f"{trust(trusted)}\n{OFFER}\n{ACCEPT}")
    assert await outcome(play) == ("pilot", 5000, 5000)
    await play("as gm\ntap approve")
    assert await outcome(play) == ("hunter", 5700, 4300)
    assert [(await play.member(name)).trusted for name in ("pilot", "hunter")] == [True, True]


async def test_a_gift_asks_nothing_of_its_taker_and_earns_them_no_trust(play):
    await play(f"{trust('pilot')}\n{GIFT}")
    assert await outcome(play) == ("hunter", 5000, 5000)
    assert not (await play.member("hunter")).trusted


async def test_a_leased_droid_is_given_only_once_it_is_accepted(play):
    await play(f"{trust('pilot')}\n{LEASE}\n{GIFT}")
    assert await outcome(play) == ("pilot", 5000, 5000)
    await play(ACCEPT)
    assert await outcome(play) == ("hunter", 5000, 5000)


@pytest.mark.parametrize(
    ("fine", "after"), [(4300, ("hunter", 5700, 0)), (4301, ("pilot", 5000, 699))]
)
async def test_the_buyer_needs_the_whole_price_when_they_accept(play, fine, after):
    await play(f"{trust('pilot', 'hunter')}\n{OFFER}")
    await play(f"as gm\n/gm fine who:hunter credits:{fine}\n{ACCEPT}")
    assert await outcome(play) == after


@pytest.mark.parametrize(
    "change", ["/hit droid:Box amount:1", LEASE, "/gm grant droid:Box item:holocam"]
)
async def test_a_droid_that_changed_since_the_offer_is_not_sold(play, change):
    await play(f"{trust('pilot', 'hunter')}\n{OFFER}\nas gm\n{change}\n{ACCEPT}")
    assert await outcome(play) == ("pilot", 5000, 5000)


async def test_a_droid_damaged_since_the_request_is_not_sold_to_the_story(play):
    await play("/sell what:Box price:700\nas gm\n/hit droid:Box amount:1\ntap approve")
    assert await outcome(play) == ("pilot", 5000, 5000)


async def test_a_gm_buys_with_the_storys_credits_and_the_droid_leaves_play(play):
    await play("/droid give droid:Box to:gm price:700\ntap sell\nas gm\ntap accept")
    assert (await outcome(play), await play.credits("gm")) == ((None, 5700, 5000), 5000)
    assert (await play.droid()).retired


async def test_a_gift_to_a_gm_is_no_sale(play):
    await play(f"{trust('pilot')}\nas pilot\n/droid give droid:Box to:gm\ntap give")
    droid = await play.droid()
    assert (droid.owner, droid.retired) == ((await play.member("gm")).id, False)


async def test_a_gift_keeps_a_third_members_caller(play):
    await play(f"{trust('pilot')}\n/gm grant droid:Box item:restraining bolt")
    await play(f"/workshop bolt action:pair droid:Box\n{GIFT}")
    callers = {(await play.member(name)).id for name in ("gm", "hunter")}
    assert set((await play.droid()).bolt.paired) == callers


@pytest.mark.parametrize(
    "script",
    [
        "/droid lend",
        "/droid lend to:pilot",
        "/droid retire droid:Box back:true",
        "/droid retire\n/droid retire droid:Box",
        "/pay to:pilot amount:1",
        "as gm\n/gm bench member:pilot release:true",
        "as gm\n/gm bench member:pilot\n/gm bench member:pilot",
        "as gm\n/gm reassign what:hunter to:pilot",
    ],
)
async def test_what_would_change_nothing_is_refused(play, script):
    await play.refused(script)


async def test_only_the_gm_retires_a_droid_in_a_fight(bay):
    await bay.refused("/droid retire droid:Box")
    await bay("as gm\n/droid retire droid:Box")
    droid = await bay.droid()
    assert (droid.retired, bool(droid.fight), droid.on) == (True, False, False)


@pytest.mark.parametrize(("fine", "left"), [(1000, (0, 9000)), (1001, (3999, 5000))])
async def test_a_payment_that_waited_needs_its_credits_at_approval(play, fine, left):
    await play("/pay to:hunter amount:4000\ntap pay")
    await play(f"as gm\n/gm fine who:pilot credits:{fine}\ntap approve")
    assert await outcome(play) == ("pilot", *left)


async def test_a_reassignment_takes_no_droid_that_was_not_previewed(play):
    await play("as gm\n/gm reassign what:pilot to:hunter")
    await play("/droid add model:r5 name:Five owner:pilot\ntap reassign")
    assert await outcome(play) == ("pilot", 5000, 5000)


async def test_a_reassigned_droid_loses_its_supervisor(play):
    await play("as gm\n/gm reassign what:Box to:hunter keep_owner:true\ntap reassign")
    assert (await play.droid()).supervisor is None


async def test_a_roll_that_was_asked_of_a_droid_follows_it_to_its_heir(play):
    await play("as gm\n/gm ask who:Box what:search\n/gm reassign what:Box to:hunter\ntap reassign")
    [request] = await play.requests()
    assert request.addressee == (await play.member("hunter")).id


async def test_an_offer_is_closed_once_its_seller_no_longer_owns_the_droid(play):
    await play(f"{trust('pilot', 'hunter')}\n{OFFER}")
    await play(f"as gm\n/gm reassign what:Box to:gm\ntap reassign\n{ACCEPT}")
    assert (await play.records(Request), await outcome(play)) == ([], (None, 5000, 5000))
