"""Posts made in character."""

from db.connection import Connection

# A message's id is the milliseconds since this moment, followed by 22 more bits.
_DISCORD_EPOCH = 1_420_070_400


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


async def last_posted_at(
    connection: Connection, campaign_id: str, author: str, channel_id: int, since: int
) -> int | None:
    """Return the time of the author's latest post in a channel, unless it was before `since`."""
    [(message_id,)] = await connection.fetch(
        "SELECT max(message_id) FROM speeches WHERE campaign_id = ? AND message_id >= ? "
        "AND author = ? AND json_extract(data, '$.channel_id') = ?",
        (campaign_id, (since - _DISCORD_EPOCH) * 1000 << 22, author, channel_id),
    )
    return (message_id >> 22) // 1000 + _DISCORD_EPOCH if message_id else None
