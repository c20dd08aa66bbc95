"""Numbered SQL migrations. The schema's version is the number of the last one applied."""

from functools import cache
from importlib.resources import files

import aiosqlite

APPLICATION_ID = int.from_bytes(b"DBAY")


@cache
def migrations() -> tuple[str, ...]:
    scripts = sorted((files("db") / "migrations").iterdir(), key=lambda script: script.name)
    return tuple(script.read_text(encoding="utf-8") for script in scripts)


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], start=version + 1):
        # The version commits with the change, so a crash leaves both or neither.
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID}; "
            f"PRAGMA user_version = {number}; COMMIT;"
        )
