"""How much a campaign holds, and how much of that one player can take."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.model.kinds import BY_CLASS, RecordKind, kind_of
from bot.rules.actor import Actor
from bot.rules.droid import Droid
from bot.rules.names import name_key
from bot.rules.person import Npc
from bot.rules.record import Record
from bot.rules.refusal import Refusal

MAX_RETURNS = 3  # after having one's data removed

MAX_TEXT = 50_000  # characters of an entry
MAX_CAMPAIGN = 25_000_000


def footprint(data: str | bytes) -> int:
    """About the bytes that some JSON takes in memory, where a small object is mostly overhead."""
    raw = data if isinstance(data, bytes) else data.encode()
    return len(raw) + 100 * (raw.count(b"{") + raw.count(b"[")) + 20 * raw.count(b",")


def check_limits(arriving: Sequence[Record], present: Iterable[Record]) -> None:
    """`present` may include those that are arriving."""
    kinds = {(type(each), each.hidden) for each in arriving}
    peers = {it.id: it for it in (*present, *arriving) if (type(it), it.hidden) in kinds}.values()
    counts = Counter((type(each), each.hidden) for each in peers)
    names = Counter((name_key(it.name), it.hidden) for it in peers if isinstance(it, Droid | Npc))
    for record in arriving:
        if isinstance(record, Droid | Npc) and names[name_key(record.name), record.hidden] > 1:
            what = "A droid" if isinstance(record, Droid) else "An NPC"
            raise Refusal(f"{what} here is already called {record.name}. Pick another name.")
        if counts[type(record), record.hidden] > (kind := kind_of(record)).limit:
            raise Refusal(f"A campaign holds at most {kind.limit:,} {kind.table}.")


def check_share(kind: type[Record], others: Sequence[Record], player: str) -> None:
    """Refuse a player one more of a kind, if they have their share."""
    share = BY_CLASS[kind].share
    if share and sum(getattr(each, share.field) == player for each in others) >= share.most:
        raise Refusal(
            f"One player's limit is reached: you have {share.refusal.format(share.most)}."
        )


def check_size(kind: RecordKind, size: int) -> None:
    if size > kind.max_bytes:
        raise Refusal(
            f"That is too large: one of a campaign's {kind.table} can take {kind.max_bytes:,} "
            f"bytes of memory, and it would take {size:,}. Shorten its notes, or leave some out."
        )


def check_total(size: int) -> None:
    if size > MAX_CAMPAIGN:
        raise Refusal(
            f"A campaign's droids and other records can take {MAX_CAMPAIGN:,} bytes of memory, "
            "and that would pass it. The GM can make room with /npc clear."
        )


def may_break_limits(old: Record | None, new: Record) -> bool:
    """Whether a change could pass a limit, or take a name that is in use."""
    renamed = isinstance(old, Actor) and isinstance(new, Droid | Npc) and old.name != new.name
    return old is None or renamed or old.hidden != new.hidden
