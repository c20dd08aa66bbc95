"""A bolted droid can't undo a caller's order."""

import pytest

KIT = "/status\ntap orders\ntap install"
LENT = f"{KIT}\n/droid lend to:hunter"


@pytest.mark.parametrize(
    ("order", "resisting"),
    [
        ("off", "/droid on"),
        ("halt", "/field travel destination:Away distance:10"),
        ("halt", "/droid task text:Run"),
    ],
)
@pytest.mark.parametrize(
    "release",
    ["as pilot\n/call order:on droid:Box", "as pilot\n/workshop bolt action:remove droid:Box"],
)
async def test_an_order_binds_until_it_is_released(play, order, resisting, release):
    await play(f"{LENT}\n/call order:{order} droid:Box")
    assert "restraining bolt keeps it" in await play.refused(f"as hunter\n{resisting}")
    assert "restraining bolt" not in await play(f"{release}\nas hunter\n{resisting}")
    assert (await play.droid()).binding_order is None


@pytest.mark.parametrize("who", ["gm", "pilot"])
async def test_the_gm_or_the_callers_holder_can_just_switch_it_on(play, who):
    await play(f"{KIT}\ntap order_off\nas {who}\n/droid on droid:Box")
    droid = await play.droid()
    assert (droid.on, droid.binding_order) == (True, None)


async def test_switching_off_and_on_by_hand_does_not_end_a_halt(play):
    await play(f"{LENT}\n/call order:halt droid:Box\nas hunter\n/droid off\n/droid on")
    await play.refused("/field travel destination:Away distance:10")


async def test_a_halted_droid_is_left_behind_and_a_halted_character_cannot_leave(play):
    await play(f"{KIT}\ntap order_halt\n/field place place:Cantina")
    assert (await play.droid()).place == ""
    await play("/droid lend to:hunter\nas gm\n/gm set target:Box field:player character value:yes")
    await play.refused("as hunter\n/field place place:Away")


async def test_a_halted_droid_cannot_board_a_vessel(play):
    await play(f"{LENT}\n/call order:halt droid:Box\nas hunter")
    await play.refused("/field vessel name:Tub class:starfighter cockpit:Box")
    await play.refused("/field vessel name:Tub class:starfighter\n/field board droid:Box")


@pytest.mark.parametrize(
    ("owned", "left"),
    [
        ("/me", 4850),
        ("/buy item:simple caller\ntap buy", 4850),
        ("/buy item:restraining bolt\ntap install", 4850),
        ("/buy item:restraining bolt\ntap buy_only", 4850),
    ],
)
async def test_orders_sells_whatever_is_lacking_in_one_purchase(play, owned, left):
    quote = await play(f"{owned}\n/status\ntap orders")
    await play(f'press "{quote.buttons[0]}"\ntap order_off')
    member = await play.member()
    assert (member.credits, [item.name for item in member.inventory]) == (left, ["simple caller"])
    assert not (await play.droid()).on


async def test_a_kit_whose_caller_was_bought_meanwhile_is_quoted_again(play):
    await play("/status\ntap orders\n/buy item:simple caller\ntap buy")
    said = await play("tap install")
    assert (said.private, await play.credits(), (await play.droid()).bolt) == (True, 4900, None)
