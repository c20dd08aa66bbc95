import csv
import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from bot.game.engine.records import Campaign, Request
from tests.journeys.random_play import play_at_random

BLOCK = """Type: Junk Runner
DEXTERITY 2D
Dodge 3D, juggling 4D
KNOWLEDGE 1D
MECHANICAL 2D
PERCEPTION 2D
Search 1D
STRENGTH 1D
TECHNICAL 3D
Equipped With:
• Motion sensor (+1D to search for moving targets)
Move: 8
Smell: of oil
"""
PASTE = '/droid import\nfill Paste:"' + BLOCK.replace("\n", "\\n") + '"'
LIVED_IN = """
    /droid edit nickname:Boxy notes:hates sand portrait:https://example.com/box.png
    /droid jumps store:Yavin
    /buy item:sensors dice:2
    dice 5 5 5 5
    press Buy and install
    as gm
    /gm grant droid:Box item:restraining bolt
    /gm secret droid:Box part:transmitter note:spy
    /gm table set table:skillware row:sensors value:90
    /hit droid:Box amount:30
    wait 49h
    /hit droid:Box amount:6 kind:ion
    wait 1h
"""


async def test_a_pasted_block_is_previewed_asks_its_degree_and_waits_for_the_gm(play):
    preview = await play(PASTE)
    for told in ("juggling 4D", "Search 1D is below", "Smell: of oil", "no degree"):
        assert told in preview
    assert "Import" not in preview.buttons
    assert (await play("press 5th degree\npress Import")).pings == ["gm"]
    await play("as gm\npress Approve\nas pilot")
    assert "juggling 4D" in await play("/roll juggling droid:junk")


async def test_importing_again_offers_an_update_and_not_a_copy(play, tmp_path):
    file = tmp_path / "junk.txt"
    file.write_bytes(BLOCK.encode("utf-16"))
    await play(f"as gm\n/droid import file:{file} degree:5 owner:hunter\npress Import")
    await play("/hit droid:junk amount:5")
    file.write_bytes(BLOCK.replace("Dodge 3D", "Dodge 5D").replace("\n", "\r\n").encode("cp1252"))
    assert "dodge 3D → 5D" in await play(f"/droid import file:{file} degree:5")
    await play("press Update")
    droid = await play.droid("Junk Runner")
    assert (await play.code("dodge", droid.name), droid.hull) == ("5D", 43)
    assert "already called" in await play.refused(f"as pilot\n/droid import file:{file} degree:5")


async def test_a_block_that_someone_posted_becomes_a_model(play):
    await play('post "' + BLOCK.replace("\n", "\\n") + '"')
    await play("as gm\nmenu Import droid\npress 2nd degree\npress Save as model")
    await play("as hunter\n/droid add model:junk name:Jay")
    assert await play.code("juggling", "Jay") == "4D"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BLOCK.replace("STRENGTH 1D\n", "").encode(), "Strength"),
        (b"%PDF-1.7", "PDF"),
        (b" ", "empty"),
        (b"x" * 1_000_001, "limit"),
        (b'{"a":' * 500, "nested"),
        (b'{"format": "droidbay-droid", "version": 2}', "newer"),
        (b'{"format": "droidbay-droid", "version": 1, "name": "X"}', "can't be imported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_file_that_is_no_droid_is_refused_by_name(play, tmp_path, content, cause):
    (file := tmp_path / "droid.txt").write_bytes(content)
    assert cause in await play.refused(f"/droid import file:{file}")


@pytest.mark.parametrize("secrets", ["true", "false"])
async def test_our_own_file_comes_back_identical(play, secrets):
    export = f"/droid export droid:Box format:json secrets:{secrets}"
    [first] = (await play(f"{LIVED_IN}{export}")).files
    await play(f"server other\n/gm setup\n/droid import file:{first}\npress Import")
    [second] = (await play(export)).files
    assert Path(second).read_bytes() == Path(first).read_bytes()
    assert ("spy" in Path(first).read_text()) is (secrets == "true")


async def test_an_exported_stat_block_reads_back(play):
    [block] = (await play(f"{LIVED_IN}/droid export droid:Box format:stat block")).files
    await play(f"/droid import file:{block} name:Copy\npress Import")
    for name in ("sensors", "astrogation", "dexterity", "technical"):
        assert await play.code(name, "Copy") == await play.code(name)


async def test_a_campaign_moves_to_another_server_with_its_history_rules_and_timers(play):
    await play(LIVED_IN)
    await play_at_random(play, 7, 60)
    [archive] = (await play("as gm\n/time pause\n/gm campaign export")).files
    await play(f"wait 9d\nserver other\n/gm setup\n/gm campaign import file:{archive}")
    old, new = await play.worlds()

    def portable(world):
        records = (it for it in world.records.values() if not isinstance(it, Campaign))
        return [replace(it, channel_id=0) if isinstance(it, Request) else it for it in records]

    assert (portable(new), new.campaign.house) == (portable(old), old.campaign.house)
    assert [it[:-1] for it in (await play.entries(1))[:-1]] == [
        it[:-1] for it in await play.entries(0)
    ]
    await play("/time resume\nserver table\n/time resume\nwait 30d")
    old, new = await play.worlds()
    assert portable(new) == portable(old)
    assert await play.unbalanced() == []


async def test_no_time_passes_in_the_file_and_old_entries_can_still_be_undone(play):
    [archive] = (await play(f"{LIVED_IN}/gm schedule channel:news\n/gm campaign export")).files
    await play(f"wait 9d\nserver other\n/gm campaign import file:{archive}")
    assert "IC -2/4 · usable in 11 hours" in await play("/status droid:Box")
    await play("/undo entry:6 IC\npress Undo\n/undo entry:Status posts\npress Undo")
    assert "IC 4/4" in await play("/status droid:Box")
    assert (await play.worlds())[1].campaign.status_channel == play.standin.seat(
        "gm", server="other"
    ).channel.id


def changed(change):
    def spoil(packed):
        lines = gzip.decompress(packed).decode().splitlines()
        return gzip.compress("\n".join(change(lines)).encode())

    return spoil


def swapped(old, new):
    return changed(lambda lines: [line.replace(old, new) for line in lines])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (gzip.decompress, "without unpacking"),
        (lambda packed: packed[:-200], "cut short"),
        (lambda _: gzip.compress(b"hello"), "isn't a Droidbay"),
        (lambda _: gzip.compress(b" " * 50_000_000), "past the limits"),
        (changed(lambda lines: lines[:-1]), "cut short"),
        (changed(lambda lines: lines[:-4] + lines[-3:]), "is missing"),
        (changed(lambda lines: [lines[0], "[" * 100_000]), "line 2"),
        (changed(lambda lines: [*lines[:4], *lines[3:]]), "twice"),
        (swapped('"version":1', '"version":2'), "newer"),
        (swapped('"credits":4774', '"credits":9774'), "don't match"),
        (swapped('"hull":18', '"hull":99'), "past its maximum"),
        (swapped('"price":"90"', '"price":"ninety"'), "whole number"),
    ],
)
async def test_a_bad_archive_is_refused_and_leaves_nothing_behind(play, tmp_path, spoil, cause):
    [archive] = (await play(f"{LIVED_IN}/gm campaign export")).files
    (bad := tmp_path / "bad.gz").write_bytes(spoil(Path(archive).read_bytes()))
    assert cause in await play.refused(f"server other\n/gm campaign import file:{bad}")
    async with play.database.session() as connection:
        for table, column in (("campaigns", "id"), ("entries", "campaign_id")):
            assert (
                len(await connection.execute_fetchall(f"SELECT DISTINCT {column} FROM {table}"))
                == 1
            )


async def test_an_import_never_replaces_a_campaign_in_play(play):
    [archive] = (await play("as gm\n/gm campaign export")).files
    assert "being played" in await play.refused(f"/gm campaign import file:{archive}")


async def test_the_spreadsheets_add_up_and_keep_text_as_text(play):
    await play('/droid edit name:"=1+1, é"\n/buy item:simple caller\npress Buy')
    roster, characters, ledger = (
        list(csv.DictReader(Path(each).read_text(encoding="utf-8-sig").splitlines(keepends=True)))
        for each in (await play("as gm\n/gm campaign export format:csv")).files
    )
    assert (roster[0]["name"], roster[0]["mechanical"]) == ("'=1+1, é", "2D")
    assert sum(int(row["credits"]) for row in ledger if row["account"] == "pilot") == 4900
    assert characters[-1]["credits"] == "4900"


async def test_a_member_is_forgotten_everywhere_and_the_campaign_plays_on(play):
    await play("as Zebulon\n/droid add model:r5 name:Five\n/droid edit notes:private thoughts")
    await play("/say text:my own words\n/roll sensors\n/buy item:con\npress Buy only")
    await play("/workshop build name:Draft degree:1\nas gm\n/gm ask who:Five what:search")
    await play("/gm campaign co-gm member:Zebulon\nas pilot\n/pay to:Zebulon amount:5\npress Pay")
    user_id = (await play.character("Zebulon")).user_id
    await play("as Zebulon\n/privacy forget\npress Remove")
    async with play.database.session() as connection:
        everything = "\n".join([line async for line in connection.iterdump()])
    for trace in ("Zebulon", str(user_id), "private thoughts", "my own words"):
        assert trace not in everything
    assert "Zebulon" not in play.board
    await play("as gm\n/gm reassign what:Former member 1 to:hunter\npress Reassign\nas hunter")
    assert "Five (hunter)" in await play("/roll sensors")
    assert await play.unbalanced() == []


async def test_a_player_gets_a_copy_of_their_own_data(play):
    own, history = (await play(f"{LIVED_IN}as pilot\n/privacy export")).files
    data = json.loads(Path(own).read_text())
    assert (data["character"]["credits"], data["droids"][0]["name"]) == (4774, "Box")
    assert "breaks down" in Path(history).read_text()
