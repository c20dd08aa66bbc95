"""The terms of the three named technicians."""

import pytest

from tests.quotes import quote_of

HIRE = "as gm\n/gm market technician:{}\nas pilot"


@pytest.mark.parametrize(("name", "price"), [("kligson", 170), ("jarik", 227), ("olgreen", 284)])
async def test_each_asks_his_own_fee(play, name, price):
    # 113 for the card, and once, twice or three times the usual 57.
    quote = await quote_of(play, f"{HIRE.format(name)}\n/buy item:sensors by:{name}")
    assert quote.price == price


async def test_a_gm_can_change_the_terms(play):
    await play("as gm\n/gm table set table:technician terms row:skoot column:fee value:400")
    said = await play(f"{HIRE.format('jarik')}\n/buy item:sensors by:jarik")
    assert ("· 341 credits" in said, "4× the usual fee" in said) == (True, True)


async def test_an_outlaw_sells_what_the_market_forbids_with_the_gms_yes(play):
    await play(f"as gm\n/gm market availability:4\n{HIRE.format('olgreen')}")
    assert "name Wilam Olgreen" in await play.refused("/buy item:blaster")
    said = await play("/buy item:blaster by:olgreen")
    assert ("ignores the law" in said, said.options) == (True, [])
    assert "buy_only" not in said.taps
    assert "approve" in (await play("tap install")).taps


async def test_olgreen_wipes_no_droid(play):
    assert "Olgreen" not in str((await play(f"{HIRE.format('olgreen')}\n/workshop wipe")).options)
    assert "droids' rights" in await play.refused("/workshop wipe by:olgreen")


async def test_a_wild_one_ruins_no_part_of_jariks(play):
    said = await play(f"{HIRE.format('jarik')}\n/buy item:internal comlink by:jarik")
    assert ("never ruins" in said, "to destroy" in said) == (True, False)
    await play("dice 1 5 5 5 5 5\ntap install")
    assert (await play.droid()).gear[-1].name == "internal comlink"


async def test_kligson_works_at_the_usual_fee_once_the_gm_has_offered_him(play):
    await play(f"{HIRE.format('kligson')}\n/buy item:sensors by:kligson")
    await play("tap install")
    assert (await play.code("sensors"), await play.credits()) == ("3D", 5000 - 170)


async def test_kligson_keeps_what_he_repairs_until_the_gm_returns_it(play):
    said = await play(f"as gm\n/hit droid:Box amount:12\n{HIRE.format('kligson')}\n/fix by:kligson")
    assert ("he keeps it" in said, "repair_and_lose" in said.taps) == (True, True)
    said = await play("tap repair_and_lose")
    assert (said.public, "Kligson" in (await play.droid()).seizure.how) == (True, True)
    await play.refused("as pilot\n/droid off droid:Box")
    await play("as gm\n/gm seize droid:Box how:returned")
    droid = await play.droid()
    assert (droid.hull, droid.player) == (48, (await play.member()).id)


async def test_nobody_loses_anothers_droid_to_kligson_without_its_owners_yes(play):
    await play(f"as gm\n/hit droid:Box amount:12\n{HIRE.format('kligson')}")
    await play("/droid lend to:hunter droid:Box\nas hunter\n/fix droid:Box by:kligson")
    said = await play("tap repair_and_lose")
    assert (said.pings, (await play.droid()).seizure) == (["pilot"], None)
    assert "and keep it" in said
