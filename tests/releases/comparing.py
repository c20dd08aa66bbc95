"""Comparing released data with what an upgrade made of it, one value at a time."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from functools import reduce
from pathlib import Path

from bot.data.tables import identify_stored
from bot.game.transfer.archive import LINE, read_archive
from bot.model.member import Member
from db.database import open_database
from tests.playing import NOON

JSON_COLUMNS = ("data", "before", "after", "calls", "card")
# An import ties a campaign to its new channel, and keeps its clock's reading across the gap.
SET_BY_AN_IMPORT = (
    r"^campaigns/(data|before|after)/(id|guild_id|gm_role|clock|post_state|\w*channels?|pin_board)\b",
    r"/(left_server|channel_id|shows|private_rooms/0)$",
)
# The paths that format 5 moves or rewrites, under the module that tests where they go.
MOVED_BY_FORMAT_5 = {
    "test_approvals": (
        r"^requests/\w+/granted/",
        r"/arguments/(quoted|terms|confirmed|previewed|replacing|accepting)\b",
    ),
    "test_conditions": (r"/combat/(stuns|burning|leak|aimed_in|cover)\b", r"/pool/sources/"),
    "test_job_terms": (r"/arguments/losing$",),
    "test_members": (
        r"^hits/\w+/target$",
        r"/(default_droid|patient)$",
        r"/arguments/(\w+/)*(who|droid|droids/\d+|load|holder|worker|installer)$",
    ),
    "test_typed_gear": (r"/imported/.*/parts/\d+/",),
    "test_private_scenes": (r"/(place_room|task_room|seen_in|journey/room|journey/sent_by)\b",),
}


def contents(path, columns=None):
    """Return each table's columns and rows. With `columns`, read only those."""
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        columns = columns or {
            name: [column[1] for column in database.execute(f"PRAGMA table_info({name})")]
            for (name,) in names
        }
        return columns, {
            name: database.execute(f"SELECT {', '.join(own)} FROM {name} ORDER BY rowid").fetchall()
            for name, own in columns.items()
        }


def database_rows(path):
    """Return every row, with its JSON parsed, by its table and what identifies it there.

    A change in the ledger is listed under its record's table.
    """
    columns, tables = contents(path)
    found = {}
    for table, rows in tables.items():
        for position, cells in enumerate(rows):
            row = {
                name: json.loads(cell) if name in JSON_COLUMNS and cell else cell
                for name, cell in zip(columns[table], cells, strict=True)
            }
            if table == "changes":
                found[
                    row.pop("kind"), (row["campaign_id"], row["number"]), row.pop("record_id")
                ] = row
            else:
                found[table, row.get("campaign_id"), row.pop("id", position)] = row
    return found


def archive_rows(path):
    """Return an archive's records, entries and changes, as `database_rows` does."""
    return _rows_of(map(json.loads, gzip.decompress(Path(path).read_bytes()).splitlines()))


def upgraded_archive_rows(path):
    """Return an archive's rows as they are read, once the upgrades have run."""
    with Path(path).open("rb") as file:
        return _rows_of(LINE.dump_python(line, mode="json") for line, _ in read_archive(file)[1])


def _rows_of(lines):
    found = {}
    for line in lines:
        if line.get("line") == "record":
            found[_key(line["table"], None, line["data"]["id"])] = {"data": line["data"]}
        elif line.get("line") == "entry":
            for change in line.pop("changes"):
                found[_key(change.pop("table"), line["number"], change.pop("id"))] = change
            found["entries", None, line["number"]] = line
    return found


def _key(table, within, record_id):
    return table, within, None if table == "campaigns" else record_id  # An import gives a new id.


def character_id(member_id):
    return Member(id=member_id, name="anyone").character_id


def leaves(data, path):
    """Yield each value that holds no others, with its path."""
    if isinstance(data, dict | list):
        for name, held in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(held, f"{path}/{name}")
    elif data is not None:
        yield path, data


def differences(old, new, renamed=()):
    """Yield the path and value of whatever isn't in its old place, and what is there now.

    An old character's values may be in its member or in its body. `renamed` holds the parts of
    paths that have changed, as pairs of old and new.
    """
    for (table, within, row_id), row in old.items():
        keys = [(table, within, row_id)]
        if table == "characters":
            keys += [(table, within, character_id(row_id)), ("members", within, row_id)]
        kept = [dict(leaves(new[key], table)) for key in keys if key in new]
        assert kept, f"{keys[0]} is gone"
        for path, value in leaves(row, table):
            path = reduce(lambda text, pair: text.replace(*pair), renamed, path)
            if value not in (now := [half[path] for half in kept if path in half]):
                yield path, value, next(iter(now), None)


def lost(old, new, *moved, renamed=()):
    """Return the paths of the values that have gone or changed, apart from those that moved."""
    patterns = [*moved, *(path for paths in MOVED_BY_FORMAT_5.values() for path in paths)]
    paths = {path for path, *_ in differences(old, new, renamed)}
    return {path for path in paths if not is_among(path, patterns)}


def is_among(path, patterns):
    return any(re.search(pattern, path) for pattern in patterns)


def added(old, new):
    """Return the keys of the new rows, apart from the two halves of each old character's."""
    return {key for key in new.keys() - old.keys() if key[0] not in ("members", "characters")}


async def upgraded_rows(path):
    """Upgrade a database, and return its rows from before and after."""
    before = database_rows(path)
    async with open_database(path, NOON, identify_stored):
        pass
    return before, database_rows(path)
