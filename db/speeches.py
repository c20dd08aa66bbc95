"""Posts made as a droid."""

from db.connection import Connection


async def save(
    connection: Connection, campaign_id: str, message_id: int, author: str, data: str
) -> None:
    await connection.execute(
        "INSERT OR REPLACE INTO speeches VALUES (?, ?, ?, ?)",
        (message_id, campaign_id, author, data),
    )


async def find(connection: Connection, campaign_id: str, message_id: int) -> str | None:
    rows = await connection.fetch(
        "SELECT data FROM speeches WHERE campaign_id = ? AND message_id = ?",
        (campaign_id, message_id),
    )
    return next((row[0] for row in rows), None)
