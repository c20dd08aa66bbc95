"""Everything that the release of format 4 stored is still there when a later one opens it."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.data.tables import identify_stored
from bot.hosting import maintenance
from bot.hosting.settings import Settings
from bot.model.kinds import BY_TABLE, dump, kind_of
from db.database import open_database
from tests.gear import with_typed_gear
from tests.playing import NOON, playing
from tests.releases.format_4 import RELEASED, campaign, playing_on, unpack
from tests.releases.test_released import contents

ARCHIVE = RELEASED / "bespin-4.jsonl.gz"
JSON_COLUMNS = ("data", "before", "after", "calls", "card")
# An import ties a campaign to its new channel, and keeps its clock's reading across the gap.
SET_BY_AN_IMPORT = {
    "campaigns": {
        *("id", "guild_id", "gm_role", "channels", "status_channel", "board_channel"),
        *("pin_board", "gm_channel", "clock", "post_state"),
    },
    "characters": {"left_server"},
    **{table: {"channel_id"} for table in ("requests", "group_rolls", "hits")},
    "fights": {"channel_id", "shows"},
}


def upgraded(table, data):
    """Return what this release should make of some JSON that format 4 stored for that table.

    It is given whole records, and the ledger's states of them, which hold only the fields that
    changed. A later format adds its changes here, worked out apart from its upgrade steps.
    """
    data = with_typed_gear(data)
    if table == "fights" and "id" in data:
        return {"remind_at": 1} | data
    if table not in ("characters", "droids", "npcs", "vessels"):
        return data
    has_sheet = "id" in data and "dexterity" in data.get("skills", {})
    approval = {"approved": True} if has_sheet and data.get("trusted") else {}
    return in_private_scene(with_conditions(data)) | approval


def with_conditions(data):
    """Return a record whose combatant lists what were fields of its own as conditions."""
    if "combat" not in data:
        return data
    old = data["combat"]
    stun = {"name": "stunned", "rolls": {"dice": -1}}
    conditions = [stun | {"since": since, "until": since + 1} for since in old.get("stuns", ())]
    if "burning" in old:
        conditions.append({"name": "on fire"} | old["burning"])
    if "leak" in old:
        conditions.append({"name": "corroding", "damage": old["leak"], "energy": False})
    if "aimed_in" in old:
        conditions.append({"name": "aiming", "since": old["aimed_in"], "until": old["aimed_in"]})
    if "cover" in old:
        conditions.append({"name": "cover", "cover": old["cover"]})
    combat = without(old, "stuns", "burning", "leak", "aimed_in", "cover")
    return data | {"combat": combat | ({"conditions": conditions} if conditions else {})}


def in_private_scene(data):
    """Return a record whose place, task or journey was private, as one that is private whole."""
    now = without(data, "place_room", "task_room", "seen_in")
    if "journey" in now:
        now["journey"] = without(now["journey"], "room", "sent_by")
    if "seizure" in now:
        seen = in_private_scene(now["seizure"]["last_seen"])
        now["seizure"] = now["seizure"] | {"last_seen": seen.get("last_seen", seen)}
    if "seen_in" in data:
        return now | {"private_rooms": data["seen_in"]}
    tags = (data.get("place_room"), data.get("task_room"), data.get("journey", {}).get("room"))
    rooms = dict(zip(("place", "task", "journey"), tags, strict=True))
    secrets = [name for name, room in rooms.items() if room is not None and name in data]
    if not secrets or data.get("hidden") or "seizure" in data:
        return now
    ctx = {"private_rooms": [rooms[secrets[-1]]]}
    if "id" in data:
        moved = {} if secrets == ["task"] else {"place": "elsewhere"}
        ctx["last_seen"] = without(now, *secrets) | moved
    return now | ctx


def without(data, *names):
    return {name: value for name, value in data.items() if name not in names}


def rows_of(path, columns=None):
    """Return the columns of each table, and its rows as dicts with their JSON parsed."""
    columns, tables = contents(path, columns)

    def parsed(names, row):
        return {
            name: json.loads(cell) if name in JSON_COLUMNS and cell else cell
            for name, cell in zip(names, row, strict=True)
        }

    return columns, {
        table: [parsed(columns[table], row) for row in rows] for table, rows in tables.items()
    }


def upgraded_row(table, row):
    kind = row["kind"] if table == "changes" else table
    return row | {name: upgraded(kind, row[name]) for name in JSON_COLUMNS if row.get(name)}


def archive_lines(path, kind):
    lines = map(json.loads, gzip.decompress(Path(path).read_bytes()).splitlines())
    return [line for line in lines if line.get("line") == kind]


def portable(table, data):
    """Return a record or a state without the parts that an import sets afresh."""
    if not data:
        return data
    kept = without(data, *SET_BY_AN_IMPORT.get(table, ()))
    if "private_rooms" in kept:  # its news can no longer be posted there
        kept["private_rooms"] = [0]
    return kept


@pytest.mark.parametrize("name", ["table", "locked"])
async def test_an_upgrade_keeps_every_row_of_every_table_and_makes_a_backup(tmp_path, name):
    columns, before = rows_of(path := unpack(tmp_path, name))
    async with open_database(path, NOON, identify_stored):
        pass
    after = rows_of(path, columns)[1]
    for table, rows in before.items():
        assert after[table] == [upgraded_row(table, row) for row in rows], table
    [backup] = (tmp_path / "table.db.backups").iterdir()
    assert rows_of(backup)[1] == before


async def test_the_running_bot_reads_every_field_of_every_record(tmp_path):
    stored = rows_of(unpack(tmp_path))[1]
    async with playing_on(tmp_path) as play:
        bespin = await campaign(play)
    expected = {
        (table, row["id"]): upgraded(table, row["data"])
        for table in stored.keys() & BY_TABLE.keys()
        for row in stored[table]
        if row.get("campaign_id", row["id"]) == bespin.campaign.id
    }
    loaded = {
        (kind_of(record).table, record.id): json.loads(dump(record))
        for record in bespin.records.values()
    }
    assert loaded == expected
    assert len({table for table, _ in loaded}) == 10


async def test_the_hosts_tools_read_the_database_without_upgrading_it(tmp_path):
    path = unpack(tmp_path)
    assert (await maintenance.check(path, Settings(_env_file=None), NOON))[1] == []
    assert len(await maintenance.list_campaigns(path)) == 5
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (4,)


@pytest.fixture
async def empty(tmp_path):
    """Open a table with no campaign, whose seed won't give it the ids that the archive has."""
    async with playing(tmp_path, seed=4) as play:
        yield play


async def test_the_archive_imports_and_exports_the_same_records_and_history(empty):
    header = json.loads(gzip.decompress(ARCHIVE.read_bytes()).splitlines()[0])
    # At the moment of the export, so that the import has no deadline to move.
    await empty(f"wait {(header['exported_at'] - NOON) // 60}m")
    await empty(f"as gm\n/gm campaign import file:{ARCHIVE}")
    [again] = (await empty("/gm campaign export")).files

    def records(path, convert):
        return {
            (line["table"], line["table"] != "campaigns" and line["data"]["id"]): portable(
                line["table"], convert(line["table"], line["data"])
            )
            for line in archive_lines(path, "record")
        }

    def entries(path, convert):
        lines = archive_lines(path, "entry")
        for change in (change for line in lines for change in line["changes"]):
            table = change["table"]
            if table == "campaigns":  # an import keeps no trace of the campaign's old making
                change |= {"id": None, "before": change["before"] or {}}
            for side in ("before", "after"):
                change[side] = portable(table, change[side] and convert(table, change[side]))
        for line in lines:
            line["changes"].sort(key=lambda change: change["id"] or "")
        return lines

    def unchanged(table, data):
        return data

    assert records(again, unchanged) == records(ARCHIVE, upgraded)
    old_entries = entries(ARCHIVE, upgraded)
    assert entries(again, unchanged)[: len(old_entries)] == old_entries != []
    await empty("wait 30d")
    assert await empty.unbalanced() == []


async def test_the_droid_file_comes_back_out_as_it_went_in(empty):
    file = RELEASED / "droid-4.json"
    await empty(f"as gm\n/gm setup\n/droid import file:{file}\ntap import")
    [again] = (await empty("/droid export format:json secrets:true")).files
    exported = json.loads(Path(again).read_text())
    assert exported | {"version": 4} == upgraded("droid file", json.loads(file.read_text()))


async def test_the_character_file_comes_back_out_as_it_went_in(play):
    file = RELEASED / "character-3.json"
    await play(f"as gm\n/character import file:{file} owner:pilot\ntap import")
    [again] = (await play("/character export who:pilot format:json")).files
    exported = json.loads(Path(again).read_text())
    assert exported | {"version": 3} == upgraded("character file", json.loads(file.read_text()))
