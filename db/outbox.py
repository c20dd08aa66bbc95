"""Posts that are waiting to be delivered."""

from collections.abc import Iterable
from typing import NamedTuple

from db.database import Connection


class Post(NamedTuple):
    nonce: str
    campaign_id: str
    channel_id: int
    card: str | None
    entry: int | None
    due_at: int | None
    attempts: int = 0
    revision: int = 0


_POST = ", ".join(Post._fields)


async def add(connection: Connection, posts: Iterable[Post]) -> None:
    """A post that is already waiting, as a board may be, is marked as changed since."""
    await connection.executemany(
        f"INSERT INTO outbox ({_POST}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET revision = revision + 1, channel_id = excluded.channel_id",
        list(posts),
    )


async def campaigns_due(connection: Connection, now: int) -> list[str]:
    rows = await connection.execute_fetchall(
        "SELECT campaign_id FROM outbox WHERE due_at <= ?", (now,)
    )
    return list(dict.fromkeys(row[0] for row in rows))


async def next_for(connection: Connection, campaign_id: str, now: int) -> Post | None:
    rows = await connection.execute_fetchall(
        f"SELECT {_POST} FROM outbox WHERE campaign_id = ? AND due_at <= ? ORDER BY rowid LIMIT 1",
        (campaign_id, now),
    )
    return next((Post(*row) for row in rows), None)


async def next_due(connection: Connection) -> int | None:
    rows = await connection.execute_fetchall(
        "SELECT min(due_at) FROM outbox WHERE due_at IS NOT NULL"
    )
    return next((row[0] for row in rows), None)


async def remove(connection: Connection, post: Post) -> None:
    """Unless it changed while it was being sent."""
    await connection.execute(
        "DELETE FROM outbox WHERE nonce = ? AND revision = ?", (post.nonce, post.revision)
    )


async def postpone(connection: Connection, post: Post, due_at: int | None) -> None:
    """The channel's later posts wait with it, to keep their order. The board holds up none."""
    await connection.execute(
        "UPDATE outbox SET due_at = :due, attempts = attempts + (nonce = :nonce) "
        "WHERE campaign_id = :campaign AND due_at IS NOT NULL "
        "AND (nonce = :nonce OR (channel_id = :channel AND :card IS NOT NULL))",
        {
            "due": due_at,
            "nonce": post.nonce,
            "campaign": post.campaign_id,
            "channel": post.channel_id,
            "card": post.card,
        },
    )


async def park(connection: Connection, campaign_id: str, channel_id: int) -> None:
    await connection.execute(
        "UPDATE outbox SET due_at = NULL WHERE campaign_id = ? AND channel_id = ?",
        (campaign_id, channel_id),
    )


async def release(connection: Connection, guild_id: int, now: int) -> set[str]:
    """Try a server's parked posts again. Returns their campaigns."""
    rows = await connection.execute_fetchall(
        "UPDATE outbox SET due_at = ? WHERE due_at IS NULL "
        "AND campaign_id IN (SELECT id FROM campaigns WHERE guild_id = ?) RETURNING campaign_id",
        (now, guild_id),
    )
    return {row[0] for row in rows}


async def redirect(connection: Connection, campaign_id: str, old: int, new: int, now: int) -> None:
    await connection.execute(
        "UPDATE outbox SET channel_id = ?, due_at = ? WHERE campaign_id = ? AND channel_id = ?",
        (new, now, campaign_id, old),
    )


async def hurry(connection: Connection, now: int) -> None:
    """Make every post due that isn't parked, as after the host's clock has gone back."""
    await connection.execute("UPDATE outbox SET due_at = ?1 WHERE due_at > ?1", (now,))


async def waiting(connection: Connection) -> list[tuple[str, int, int, int]]:
    """Each campaign and channel, with how many posts wait for it and how many are parked."""
    rows = await connection.execute_fetchall(
        "SELECT campaign_id, channel_id, count(*), sum(due_at IS NULL) FROM outbox GROUP BY 1, 2"
    )
    return [(row[0], row[1], row[2], row[3]) for row in rows]
