"""The calls behind one card's buttons, where they can't ride in the buttons themselves.

Their table is `offers`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from db.connection import Connection

LARGE = 8000  # characters, as the index large_offers has it
LARGE_KEPT = 20
ANYONE = 0  # the user id of buttons that a timer posted


class StoredButtons(NamedTuple):
    id: str
    campaign_id: str | None
    user_id: int
    calls: str
    made_at: int
    used: bool = False


async def add(connection: Connection, cards: Sequence[StoredButtons]) -> None:
    """A member keeps only their newest large cards, so that nobody can fill the disk."""
    await connection.write("INSERT INTO offers VALUES (?, ?, ?, ?, ?, ?)", cards)
    if large := [(each.user_id,) for each in cards if each.user_id and len(each.calls) > LARGE]:
        await connection.write(
            "DELETE FROM offers WHERE rowid IN (SELECT rowid FROM offers WHERE user_id = ? "
            f"AND length(calls) > {LARGE} ORDER BY rowid DESC LIMIT -1 OFFSET {LARGE_KEPT})",
            large,
        )


async def find(connection: Connection, buttons_id: str) -> StoredButtons | None:
    rows = await connection.fetch(
        f"SELECT {', '.join(StoredButtons._fields)} FROM offers WHERE id = ?", (buttons_id,)
    )
    return next((StoredButtons(*row) for row in rows), None)


async def set_used(connection: Connection, buttons_id: str, used: bool) -> None:
    await connection.write("UPDATE offers SET used = ? WHERE id = ?", [(used, buttons_id)])


async def forget_outside_campaigns(connection: Connection, user_id: int) -> None:
    await connection.execute(
        "DELETE FROM offers WHERE campaign_id IS NULL AND user_id = ?", (user_id,)
    )


async def expire(connection: Connection, before: int, most: int) -> int:
    """Delete the oldest few if they are old enough. Returns how many went."""
    cursor = await connection.execute(
        "DELETE FROM offers WHERE made_at < ? "
        "AND rowid IN (SELECT rowid FROM offers ORDER BY rowid LIMIT ?)",
        (before, most),
    )
    return cursor.rowcount
