"""A player whose character is a droid is wherever that droid is."""

import pytest


@pytest.fixture
async def play(play):
    [path] = (await play('/droid export format:"stat block"')).files
    await play(f"as hunter\n/droid import file:{path} name:Chirp\ntap as_character")
    await play("as gm\ntap approve\nas hunter\n/droid on droid:Chirp")
    await play("as gm\n/droid add model:mouse name:Squeak owner:hunter\nas hunter")
    return play


async def test_placing_the_player_keeps_their_droid_out_of_the_fight(play):
    await play("as hunter\n/droid task droid:Chirp text:Watch")
    await play("as gm\n/field place place:Warehouse member:hunter")
    assert (await play.droid("Chirp")).place == "Warehouse"
    await play("/npc add model:thug\n/fight start name:Bar foes:Thug")
    assert (await play.droid("Chirp")).fight is None
    assert (await play.droid("Box")).fight


async def test_the_player_is_where_their_droid_has_travelled(play):
    await play("/field travel droid:Chirp destination:Depot distance:5")
    assert (await play.droid("Squeak")).supervisor is None
    assert "Chirp is on its way to Depot" in await play.refused("/field place place:Bar")
    assert "📍 Depot" in await play("wait 1d\n/me")
    assert "isn't where you are" in await play.refused("/droid supervise droid:Box")


async def test_their_droid_walks_beside_the_one_that_they_escort(play):
    await play("/field travel droid:Squeak destination:Depot distance:1 along:true")
    assert "on the way to Depot" in await play("/status droid:Chirp")
    await play("wait 1d")
    assert (await play.droid("Chirp")).place == "Depot"


async def test_their_droid_flies_with_the_vessel_that_they_pilot(play):
    await play("/droid task droid:Chirp text:Fly")
    await play("/field vessel name:Falcon class:starfighter destination:Bespin time:1d")
    assert "Bespin" in await play("wait 2d\n/status droid:Chirp")
    assert (await play.droid("Chirp")).aboard == (await play.vessel("Falcon")).id
