"""A campaign from format 1 plays on, with all that has come since."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from bot.model.kinds import dump
from bot.model.member import Member
from tests.gear import with_typed_gear
from tests.playing import playing
from tests.releases.test_released import RELEASED, unpack
from tests.sheets import saved

KEPT = ("skills", "credits", "cp", "inventory")


@pytest.fixture
async def old(tmp_path):
    unpack(tmp_path)
    async with playing(tmp_path, state=tmp_path / "table.json") as play:
        await play("as gm\nallow send_messages")
        yield play
        assert await play.unbalanced() == []


async def test_a_campaign_keeps_its_wear_setting_and_its_gm_is_offered_wear_once(empty):
    async def wear():
        [world] = await empty.worlds()
        return world.campaign.settings.wear

    await empty(f"as gm\n/gm campaign import file:{RELEASED / 'hoth-1.jsonl.gz'}")
    await empty("/gm campaign archive reopen:true")
    assert "Use wear" in (await empty("/status")).buttons
    assert "Use wear" not in (await empty("/status")).buttons
    assert await wear() == 0
    await empty("press Use wear")
    assert await wear() == 1


@pytest.fixture
async def wrecked(old):
    """Rusty was stolen with 8 of its 48 hull left, and is on."""
    await old("/gm seize droid:Rusty how:returned\nas hunter")
    rusty = await old.droid("Rusty")
    assert (rusty.on, rusty.hull, rusty.max_hull) == (True, 8, 48)
    return old


def holdings(characters):
    return {it["id"]: {name: it[name] for name in KEPT if it.get(name)} for it in characters}


async def characters(play):
    """Return each member's data together with their character's, as it would be stored."""
    return [as_one(world, member) for world in await play.worlds() for member in world.all(Member)]


def as_one(world, member):
    return json.loads(dump(world.records[member.character_id])) | json.loads(dump(member))


async def in_kessel(play, name="pilot"):
    """The same members play in other campaigns of the fixture."""
    [kessel] = [it for it in await play.worlds() if it.campaign.name == "Kessel"]
    [member] = [member for member in kessel.all(Member) if member.name == name]
    return as_one(kessel, member)


async def test_characters_keep_every_skill_credit_and_item(tmp_path):
    with closing(sqlite3.connect(unpack(tmp_path))) as database:
        rows = database.execute(
            "SELECT characters.data FROM characters"
            " JOIN campaigns ON campaigns.id = campaign_id WHERE NOT discard"
        )
        before = holdings(with_typed_gear(json.loads(data)) for (data,) in rows)
    assert {name for it in before.values() for name in it} == set(KEPT)
    async with playing(tmp_path, state=tmp_path / "table.json") as play:
        assert holdings(await characters(play)) == before


@pytest.mark.parametrize("name", ["campaign", "kessel", "hoth"])
async def test_characters_in_an_archive_keep_them_too(empty, name):
    archive = RELEASED / f"{name}-1.jsonl.gz"
    lines = map(json.loads, gzip.decompress(archive.read_bytes()).splitlines())
    before = holdings(
        with_typed_gear(line["data"]) for line in lines if line.get("table") == "characters"
    )
    await empty(f"as gm\n/gm campaign import file:{archive}")
    assert holdings(await characters(empty)) == before != {}


async def test_a_sheet_imported_over_an_old_character_keeps_its_inventory(old, tmp_path):
    before = await in_kessel(old)
    assert "92,077" in await old(f"/character import file:{saved(tmp_path)} owner:pilot")
    await old("tap import")
    after = await in_kessel(old)
    assert (after["id"], after["profile"]["name"]) == (before["id"], "Rhea Voss")
    assert (len(before["inventory"]), after["inventory"]) == (10, before["inventory"])
    assert (after["credits"], after["default_droid"]) == (2300, before["default_droid"])
    assert "pistol" in await old("as pilot\n/character sheet\ntap gear")

    await old("as gm\n/undo entry:Rhea\ntap undo")
    undone = await in_kessel(old)
    assert holdings([undone]) == holdings([before])


async def test_old_droids_fight_and_are_repaired(old):
    await old("/npc add model:stormtrooper name:Trooper\ndice 4 4 4 2 2 2")
    assert "the crew's turn" in await old("/fight start name:Bay foes:Trooper crew:Oddity, Box")
    await old("as pilot\ndice 2 2 2 5 5 5 2 2 2 2 2 2 2 2")
    assert "Trooper is hit by Oddity" in await old("/attack target:Trooper who:Oddity mod:+2D")
    await old("as gm\n/fight next\ndice 5 5 5 5 3 3 3 3 3 3 3 3")
    assert "Oddity is hit by Trooper" in await old("/attack who:Trooper target:Oddity")
    assert "Bay is over" in await old("/fight end")
    assert 0 < (await old.droid("Oddity")).hull < 40

    await old("as pilot\n/fix droid:Oddity\ndice 4 4 4 4 4 4 4 4 4")
    assert "Oddity is repaired" in await old("tap repair")
    assert (await old.droid("Oddity")).hull == 50

    await old("as gm\n/undo entry:hunter is fined 5\ntap undo")
    assert (await in_kessel(old, "hunter"))["credits"] == 5010
    assert (await old.droid("Oddity")).hull == 50


async def test_a_droid_past_three_quarters_runs_on_at_two_dice_less(wrecked):
    await wrecked("wait 1h")
    assert (await wrecked.droid("Rusty")).on
    assert "-2D severely damaged" in await wrecked("/roll space transports repair droid:Rusty")


@pytest.mark.parametrize(
    "stop", ["as gm\n/hit droid:Rusty amount:1\nas hunter", "/droid off droid:Rusty"]
)
async def test_once_hit_or_switched_off_it_stays_off_until_it_is_repaired(wrecked, stop):
    await wrecked(stop)
    assert "stays off until it is repaired" in await wrecked("/droid on droid:Rusty")
    assert not (await wrecked.droid("Rusty")).on
    await wrecked("/fix droid:Rusty\ntap service_centre\n/droid on droid:Rusty")
    assert (await wrecked.droid("Rusty")).on


@pytest.mark.parametrize(("hull", "penalty"), [(37, ""), (36, "-1D"), (24, "-1D"), (23, "-2D")])
async def test_the_gm_can_set_its_hull_instead(wrecked, hull, penalty):
    await wrecked(f"/droid off droid:Rusty\nas gm\n/gm set target:Rusty field:hull value:{hull}")
    await wrecked("as hunter\n/droid on droid:Rusty")
    rolled = await wrecked("/roll space transports repair droid:Rusty")
    assert (await wrecked.droid("Rusty")).on
    assert [it for it in ("-1D", "-2D") if it in rolled] == ([penalty] if penalty else [])
