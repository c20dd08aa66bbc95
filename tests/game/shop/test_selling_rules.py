"""A sale to the story takes all that was offered, and pays for it once."""

import pytest

from bot.model.records import Request


@pytest.mark.parametrize("cards", [1, 3])
async def test_a_stack_of_datacards_is_sold_whole(play, cards):
    await play(f"/buy item:sensors dice:{cards}\ntap buy_only")
    before = await play.credits()
    await play("/sell what:sensors price:90")
    assert await play.credits() == before
    await play("as gm\ntap approve\nas pilot")
    assert await play.credits() == before + 90
    await play.refused("/install item:sensors")
    await play.refused("/sell what:sensors price:90")


async def test_a_sale_leaves_the_rest_of_the_inventory(play):
    await play("/buy item:sensors dice:2\ntap buy_only\n/buy item:search dice:2\ntap buy_only")
    await play("/sell what:sensors price:90\nas gm\ntap approve\nas pilot")
    assert "install_bought" in (await play("/install item:search cards:2")).taps


async def test_a_sale_is_asked_for_again_if_the_stack_has_shrunk(crew):
    before = await crew.credits()
    await crew("as gm\n/gm set target:pilot field:wound value:wounded")
    await crew("as pilot\n/sell what:medpac price:5")
    await crew("/heal who:me how:medpac\ntap heal\nas gm\ntap approve")
    assert (await crew.credits(), len(await crew.records(Request))) == (before, 1)
