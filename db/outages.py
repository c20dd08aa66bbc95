"""When the bot was last known to be running, and the outages before that."""

from collections.abc import Sequence

from db.connection import Connection


async def load(connection: Connection) -> list[tuple[int, int]]:
    return await connection.fetch("SELECT began, ended FROM outages ORDER BY ended")


async def last_alive(connection: Connection) -> int | None:
    rows = await connection.fetch("SELECT at FROM last_alive")
    return next((row[0] for row in rows), None)


async def save(
    connection: Connection, new: Sequence[tuple[int, int]], alive_at: int, forget_before: int
) -> None:
    await connection.write("INSERT OR REPLACE INTO last_alive VALUES (1, ?)", [(alive_at,)])
    if new:
        await connection.write("INSERT OR REPLACE INTO outages VALUES (?, ?)", new)
    await connection.write(
        "DELETE FROM outages WHERE ended NOT BETWEEN ? AND ?", [(forget_before, alive_at)]
    )
