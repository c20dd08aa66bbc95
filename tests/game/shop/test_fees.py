"""A technician's fee, which is half the price again, is paid only when the technician works.

Sensors SkillWare lists at 75, and costs half as much again for a second-degree droid. That is
113 a die when rounded up, so two dice cost 226 and their fee is 113.
"""

QUOTE = "/buy item:sensors dice:2 droid:Box by:technician"
PASSING = "dice 5 5 5 5 5 5 5 5 5 5"


async def test_buy_only_charges_no_fee_until_the_item_is_installed(play):
    await play(f"{QUOTE}\ntap buy_only")
    assert await play.credits() == 5000 - 226
    await play(f"/install item:sensors droid:Box by:technician\n{PASSING}\ntap install_bought")
    assert await play.credits() == 5000 - 226 - 113


async def test_buy_and_install_charges_the_price_and_the_fee(play):
    await play(f"{QUOTE}\n{PASSING}\ntap install")
    assert await play.credits() == 5000 - 226 - 113


async def test_buy_only_needs_no_credits_for_the_fee(play):
    await play("as gm\n/gm set target:pilot field:credits value:226\nas pilot")
    await play(f"{QUOTE}\ntap buy_only")
    assert await play.credits() == 0


async def test_an_item_bought_for_another_installer_is_paid_for_once(play):
    await play("/buy item:sensors dice:2 droid:Box by:hunter\ntap install")
    await play(f"as hunter\n{PASSING}\ntap take_job")
    assert (await play.credits(), await play.credits("hunter")) == (5000 - 226, 5000)


async def test_a_technician_charges_nothing_for_what_takes_no_roll(play):
    await play("/buy item:restraining bolt by:technician\ntap install")
    assert await play.credits() == 5000 - 50
