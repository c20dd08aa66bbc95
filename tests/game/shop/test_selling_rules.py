"""A sale to the story takes all that was offered, and pays for it once."""

import pytest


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
