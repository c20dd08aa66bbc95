"""Who may act, who is asked and who is told, once pilot has lent Box to hunter."""

import pytest

BOLT = "as gm\n/gm grant droid:Box item:restraining bolt"
SEIZE, RETURN = "as gm\n/gm seize droid:Box by:third", "as gm\n/gm seize droid:Box how:returned"


@pytest.fixture
async def lent(play):
    await play("/droid lend to:hunter")
    return play


async def names_of(play, *ids):
    names = {(await play.member(name)).id: name for name in ("pilot", "hunter")}
    return [names.get(member, "third") if member else None for member in ids]


async def keepers(play):
    """Return the names of Box's owner and player."""
    droid = await play.droid()
    return await names_of(play, droid.owner, droid.player)


async def asked(play):
    return await names_of(play, *(request.addressee for request in await play.requests()))


@pytest.mark.parametrize(
    ("command", "may", "may_not"),
    [
        ("/droid off", "hunter", "pilot"),
        ("/droid task text:Wait", "hunter", "pilot"),
        ("/field carry load:Sack weight:0.001", "hunter", "pilot"),
        ("/field travel destination:Ridge distance:9", "hunter", "pilot"),
        ("/droid retire", "pilot", "hunter"),
        ("/droid lend to:gm", "pilot", "hunter"),
        ("/droid lend", "pilot", "third"),
        ("/droid lend", "gm", "third"),
        ("/droid edit nickname:Tin", "pilot", "third"),
    ],
)
async def test_a_borrower_directs_the_droid_and_its_owner_disposes_of_it(
    lent, command, may, may_not
):
    await lent("as third\n/me")
    await lent.refused(f"as {may_not}\n{command} droid:Box")
    before = await lent.droid()
    await lent(f"as {may}\n{command} droid:Box")
    assert await lent.droid() != before


@pytest.mark.parametrize(
    "start", ["/hit amount:4 kind:ion", "/field travel destination:Ridge distance:3"]
)
async def test_a_timer_pings_the_borrower_and_not_the_owner(lent, start):
    assert (await lent(f"as gm\n{start} droid:Box\nwait 4h")).pings == ["hunter"]


async def test_the_end_of_a_charge_pings_the_borrower(play):
    await play("as hunter\n/droid add model:s9 name:Gonk\n/droid charge vehicle:Skiff")
    assert (await play("/droid lend to:pilot\nwait 1d")).pings == ["pilot"]


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ("what:pilot to:third", ["third", "hunter"]),
        ("what:hunter to:third", ["pilot", "third"]),
        ("what:Box to:third", ["third", "third"]),
        ("what:Box to:third keep_owner:true", ["pilot", "third"]),
    ],
)
async def test_an_heir_gets_only_the_roles_that_were_handed_on(lent, change, after):
    await lent(f"as gm\n/gm reassign {change}\ntap reassign")
    assert await keepers(lent) == after


@pytest.mark.parametrize("taker", ["hunter", "third"])
async def test_a_gift_ends_the_loan_and_moves_the_bolt_to_the_new_owner(lent, taker):
    await lent(f"{BOLT}\n/droid give droid:Box to:{taker}\ntap give")
    assert await keepers(lent) == [taker, taker]
    assert await names_of(lent, *(await lent.droid()).bolt.paired) == [taker]


async def test_a_sale_to_the_story_leaves_no_keeper_and_no_caller(lent):
    await lent(f"{BOLT}\nas pilot\n/sell what:Box price:1\nas gm\ntap approve")
    assert await keepers(lent) == [None, None]
    assert (await lent.droid()).bolt.paired == ()


async def test_supervision_ends_with_each_change_of_player(lent):
    assert (await lent.droid()).supervisor is None
    await lent("as hunter\n/droid supervise\n/droid lend")
    assert (await lent.droid()).supervisor is None


async def test_the_gm_switches_a_droid_on_beside_its_borrower(lent):
    await lent("as gm\n/droid off droid:Box\n/droid on droid:Box")
    assert await names_of(lent, (await lent.droid()).supervisor) == ["hunter"]


async def test_a_stolen_droid_is_missed_by_its_borrower_and_goes_back_to_them(lent):
    assert (await lent(SEIZE)).pings == ["hunter"]
    assert await keepers(lent) == ["pilot", "third"]
    assert (await lent(f"as third\n/droid task droid:Box text:Dig\n{RETURN}")).pings == ["hunter"]
    assert await keepers(lent) == ["pilot", "hunter"]
    droid = await lent.droid()
    assert (droid.task, await names_of(lent, droid.supervisor)) == ("", ["hunter"])


@pytest.mark.parametrize("member", ["pilot", "hunter", "third"])
async def test_nobody_lends_retires_or_sells_a_stolen_droid(lent, member):
    await lent(f"{SEIZE}\nas {member}\n/me")
    for command in ("/droid lend droid:Box", "/droid retire droid:Box", "/sell what:Box price:1"):
        await lent.refused(command)


@pytest.mark.parametrize(
    ("script", "addressee"),
    [
        ("as pilot\n/droid supervise droid:Box", "hunter"),
        ("as third\n/buy item:sensors droid:Box\ntap install", "hunter"),
        ("as gm\n/hit droid:Box amount:9\nas third\n/fix droid:Box\ntap repair", "hunter"),
        ("as pilot\n/workshop wipe droid:Box\ntap wipe", "hunter"),
        ("as pilot\n/buy item:restraining bolt droid:Box\ntap install", "hunter"),
        ("as hunter\n/buy item:restraining bolt\ntap install", "pilot"),
        ("as hunter\n/workshop override\ntap override", "pilot"),
        (f"{BOLT}\nas hunter\n/workshop bolt action:remove\ntap remove", "pilot"),
    ],
    ids=["supervise", "install", "repair", "wipe", "own bolt", "bolt", "override", "unbolt"],
)
async def test_work_on_a_lent_droid_waits_for_the_other_keeper(lent, script, addressee):
    await lent(script)
    assert await asked(lent) == [addressee]


async def test_a_stranger_needs_both_keepers_before_a_wipe(lent):
    await lent("as third\n/workshop wipe droid:Box\ntap wipe")
    assert await asked(lent) == ["hunter"]
    await lent("as hunter\ntap approve")
    assert await asked(lent) == ["pilot"]


async def test_the_owner_pays_for_their_own_purchase_and_needs_no_approval(lent):
    await lent("as pilot\n/buy item:sensors droid:Box\ndice 5 5\ntap install")
    assert (await lent.requests(), await lent.credits("hunter")) == ([], 5000)
    assert await lent.credits() < 5000


@pytest.mark.parametrize(("member", "addressees"), [("pilot", []), ("third", ["hunter"])])
async def test_only_a_stranger_asks_to_carry_a_lent_droid(lent, member, addressees):
    await lent(f"as gm\n/droid off droid:Box\n/droid add model:r2 name:Mule owner:{member}")
    for measure in ("weight", "volume"):
        await lent(f"/gm set target:Mule field:{measure} capacity value:9")
    await lent(f"as {member}\n/field carry load:Box droid:Mule")
    assert await asked(lent) == addressees
    assert bool((await lent.droid()).carrier) is not bool(addressees)


async def test_a_granted_bolt_and_caller_are_the_owners(lent):
    await lent(f"{BOLT}\n/gm grant droid:Box item:simple caller")
    await lent.refused("as hunter\n/call order:off droid:Box")
    await lent("as pilot\n/call order:off droid:Box")
    assert not (await lent.droid()).on


async def test_a_buyer_takes_over_the_lease_on_its_old_date(play):
    await play("as gm\n/gm set target:Box field:lease value:1000\n/time skip by:200d\ntap skip")
    await play("/gm reassign what:Box to:hunter\ntap reassign\n/time skip by:165d\ntap skip")
    assert [await play.credits(name) for name in ("pilot", "hunter")] == [5000, 4000]


async def test_only_the_borrower_spends_the_droids_points(lent):
    await lent("as gm\n/gm grant droid:Box item:sensors\n/gm award to:Box cp:5")
    await lent.refused("as pilot\n/workshop improve skill:sensors droid:Box")
    await lent("as hunter\n/workshop improve skill:sensors\ntap improve")
    assert ((await lent.droid()).cp, await lent.code("sensors")) == (2, "3D+1")


async def test_only_the_owner_takes_a_part_out(lent):
    await lent("as gm\n/gm grant droid:Box item:holocam")
    await lent.refused("as hunter\n/workshop remove part:holocam droid:Box")
    assert "remove" in (await lent("as pilot\n/workshop remove part:holocam droid:Box")).taps


async def test_the_owner_is_paid_for_what_a_lent_droid_holds(play):
    await play('/buy item:"blaster pistol"\ntap hand_held\ntap buy\n/droid lend to:hunter')
    before, gear = await play.credits(), (await play.droid()).gear
    await play('/sell what:"Box\'s blaster pistol" price:100\nas gm\ntap approve')
    assert (await play.credits(), await play.credits("hunter")) == (before + 100, 5000)
    assert (await play.droid()).gear == gear[:-1]


async def test_a_customs_fine_for_a_lent_droid_falls_on_its_owner(lent):
    said = await lent("as gm\n/gm scan droid:Box")
    await lent(f'press "{next(label for label in said.buttons if label[-1].isdigit())}"')
    assert await lent.credits() < await lent.credits("hunter") == 5000
