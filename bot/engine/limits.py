"""How much a campaign holds, and how much of that one player can take."""

from collections.abc import Sequence

from bot.model.records import TABLES, Character, Design, Record, Request, Vessel, is_hidden
from bot.rules.droid import Droid
from bot.rules.names import key
from bot.rules.refusal import Refusal

# Hidden records have a limit of their own, so that reaching one tells the players nothing.
LIMITS: dict[type[Record], int] = {
    Character: 500,
    Droid: 1000,
    Vessel: 100,
    Request: 200,
    Design: 100,
}
# For one player: how many, the field that makes one theirs, and what they are told.
_SHARES: dict[type[Record], tuple[int, str, str]] = {
    Character: (10, "invited_by", "named {} members who have never played. They can type /me"),
    Droid: (100, "added_by", "brought in {} droids. The GM can add more"),
    Vessel: (10, "pilot", "{} vessels. /field scrap strikes one off"),
    Request: (20, "asker", "{} requests waiting. Withdraw one from /me"),
}
MAX_RETURNS = 3  # after having one's data removed

MAX_TEXT = 50_000  # characters of an entry
MAX_RECORD = 250_000  # bytes of memory
MAX_CAMPAIGN = 25_000_000


def footprint(data: str | bytes) -> int:
    """About the bytes that some JSON takes in memory, where a small object is mostly overhead."""
    raw = data if isinstance(data, bytes) else data.encode()
    return len(raw) + 100 * (raw.count(b"{") + raw.count(b"[")) + 20 * raw.count(b",")


def check_room(record: Record, others: Sequence[Record]) -> None:
    """`others` are those of its kind."""
    kind = type(record)
    peers = [each for each in others if is_hidden(each) == is_hidden(record)]
    if isinstance(record, Droid) and any(
        isinstance(each, Droid) and key(each.name) == key(record.name) for each in peers
    ):
        raise Refusal(f"A droid here is already called {record.name}. Pick another name.")
    if len(peers) >= LIMITS.get(kind, 1):
        raise Refusal(f"A campaign holds at most {LIMITS[kind]:,} {TABLES[kind]}.")


def check_share(kind: type[Record], others: Sequence[Record], player: str) -> None:
    """Refuse a player one more of a kind, if they have their share."""
    if kind in _SHARES:
        most, owner, told = _SHARES[kind]
        if sum(getattr(each, owner) == player for each in others) >= most:
            raise Refusal(f"One player's limit is reached: you have {told.format(most)}.")


def check_size(kind: type[Record], size: int) -> None:
    # A campaign's own record holds its house rules, which may fill whole tables.
    most = MAX_RECORD if kind in LIMITS else 20 * MAX_RECORD
    if size > most:
        raise Refusal(
            f"That is too large: one of a campaign's {TABLES[kind]} can take {most:,} "
            f"bytes of memory, and it would take {size:,}. Shorten its notes, or leave some out."
        )


def check_total(size: int) -> None:
    if size > MAX_CAMPAIGN:
        raise Refusal(
            f"A campaign's droids and other records can take {MAX_CAMPAIGN:,} bytes of memory, "
            "and that would pass it. The GM can make room with /npc clear."
        )
