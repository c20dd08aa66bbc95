"""Imports on their way in. Until one goes live, it is kept as a discarded campaign."""

from db.database import Connection


async def begin(connection: Connection, campaign_id: str, channel_id: int, now: int) -> list[str]:
    """Returns the channel's earlier imports, which are now only to be purged."""
    earlier = await connection.execute_fetchall(
        "UPDATE campaigns SET staged_in = NULL, staged_at = NULL "
        "WHERE discard AND staged_in = ? RETURNING id",
        (channel_id,),
    )
    await connection.execute(
        "INSERT INTO campaigns (id, data, discard, staged_in, staged_at) VALUES (?, '{}', 1, ?, ?)",
        (campaign_id, channel_id, now),
    )
    return [row[0] for row in earlier]


async def go_live(connection: Connection, campaign_id: str) -> None:
    await connection.execute(
        "UPDATE campaigns SET discard = 0, staged_in = NULL, staged_at = NULL WHERE id = ?",
        (campaign_id,),
    )


async def expire(connection: Connection, before: int) -> None:
    await connection.execute(
        "UPDATE campaigns SET staged_in = NULL, staged_at = NULL WHERE staged_at < ?", (before,)
    )
