"""What stored buttons do."""

from collections.abc import Iterable
from typing import NamedTuple

from db.database import Connection


class Offer(NamedTuple):
    id: str
    campaign_id: str | None
    user_id: int
    calls: str
    made_at: int
    used: bool = False


async def add(connection: Connection, offers: Iterable[Offer]) -> None:
    await connection.write("INSERT INTO offers VALUES (?, ?, ?, ?, ?, ?)", list(offers))


async def find(connection: Connection, offer_id: str) -> Offer | None:
    rows = await connection.execute_fetchall(
        f"SELECT {', '.join(Offer._fields)} FROM offers WHERE id = ?", (offer_id,)
    )
    return next((Offer(*row) for row in rows), None)


async def use(connection: Connection, offer_id: str) -> None:
    await connection.write("UPDATE offers SET used = 1 WHERE id = ?", [(offer_id,)])


async def expire(connection: Connection, before: int, most: int) -> int:
    """Delete the oldest few if they are old enough. Returns how many went."""
    cursor = await connection.execute(
        "DELETE FROM offers WHERE made_at < ? "
        "AND rowid IN (SELECT rowid FROM offers ORDER BY rowid LIMIT ?)",
        (before, most),
    )
    return cursor.rowcount
