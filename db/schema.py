"""Bringing a database up to date: for each version, its SQL and then its steps in Python."""

import json
from collections.abc import Callable
from functools import partial

from db.connection import Connection
from db.upgrades import CALL, DROID_FILE, ENTRY, Json, kinds_changed, migrations, upgraded
from db.upgrades.gear import Identify

BATCH = 5000
APPLICATION_ID = int.from_bytes(b"DBAY")


async def migrate(connection: Connection, version: int, identify: Identify) -> None:
    for number, script in enumerate(migrations()[version:], start=version + 1):
        # The version commits with the change, so a crash leaves both or neither.
        await connection.run_script(f"BEGIN IMMEDIATE; {script}")
        for kind in kinds_changed(number) - {DROID_FILE}:
            upgrade = partial(upgraded, kind, old=number - 1, new=number, identify=identify)
            await _upgrade(connection, kind, upgrade)
        await connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        await connection.execute(f"PRAGMA user_version = {number}")
        await connection.commit()


async def _upgrade(connection: Connection, kind: str, upgrade: Callable[[Json], Json]) -> None:
    def states(row: Json) -> Json:
        texts = {name: row.get(name) for name in ("data", "before", "after")}
        try:
            return row | {
                name: _dump(upgrade(json.loads(text))) for name, text in texts.items() if text
            }
        except (ValueError, TypeError, AttributeError, KeyError):
            return row  # It couldn't be read before either, and `droidbay check` names it.

    def buttons(row: Json) -> Json:
        calls = [(upgrade(call), once) for call, once in json.loads(row["calls"])]
        return {"calls": _dump(calls)}

    if kind == ENTRY:
        await _rewrite(connection, "entries", upgrade)
    elif kind == CALL:
        await _rewrite(connection, "offers", buttons)
    else:
        await _rewrite(connection, kind, states)
        await _rewrite(connection, "changes", states, f"kind = '{kind}'")


async def _rewrite(
    connection: Connection, table: str, change: Callable[[Json], Json], only: str = "1"
) -> None:
    last = -(2**63)
    while True:
        cursor = await connection.execute(
            f"SELECT rowid, * FROM {table} WHERE rowid > ? AND {only} ORDER BY rowid LIMIT {BATCH}",
            (last,),
        )
        names = [column[0] for column in cursor.description[1:]]
        updates: dict[str, list[tuple[object, int]]] = {}
        if not (rows := list(await cursor.fetchall())):
            return
        for rowid, *values in rows:
            old = dict(zip(names, values, strict=True))
            for name, value in change(dict(old)).items():
                if value != old[name]:
                    updates.setdefault(name, []).append((value, rowid))
        for name, changed in updates.items():
            await connection.write(f"UPDATE {table} SET {name} = ? WHERE rowid = ?", changed)
        last = rows[-1][0]


def _dump(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)
