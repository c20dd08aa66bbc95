"""Records as JSON, and the difference between two states of one."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter

from bot.model.records import KINDS, TABLES, UNTRACKED, Character, Record
from bot.rules.clock import Clock
from db.ledger import Change

_ADAPTERS: dict[type[Record], TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in TABLES}
_CLOCK = TypeAdapter(Clock)
_TRACKED = {
    kind: [each.name for each in fields(kind) if each.name not in UNTRACKED.get(kind, ())]
    for kind in TABLES
}


def dump(record: Record, only: set[str] | None = None) -> str:
    return _ADAPTERS[type(record)].dump_json(record, include=only, exclude_defaults=True).decode()


def load(table: str, data: str) -> Record:
    record: Record = _ADAPTERS[KINDS[table]].validate_json(data)
    return record


def differing(before: Record, after: Record) -> Iterator[str]:
    for name in _TRACKED[type(after)]:
        old, new = getattr(before, name), getattr(after, name)
        if old is not new and old != new:
            yield name


def differs(before: Record | None, after: Record | None) -> bool:
    if before is None or after is None:
        return before is not after
    return before is not after and any(differing(before, after))


def change(number: int, before: Record | None, after: Record | None) -> Change:
    """The changed fields of a record, or all of them where it was made or removed."""
    record = after or before
    assert record
    if before is after:  # the entry only relied on it, as most do
        return Change(number, TABLES[type(record)], record.id, "{}", "{}", 0)
    only = set(differing(before, after)) if before and after else None
    return Change(
        number=number,
        kind=TABLES[type(record)],
        record_id=record.id,
        before=dump(before, only) if before else None,
        after=dump(after, only) if after else None,
        credits=_credits(after) - _credits(before),
    )


def read_clock(state: dict[str, Any]) -> Clock:
    """The clock in a record's JSON, or in one of the ledger's states of it."""
    return _CLOCK.validate_python(state.get("clock", {}))


def _credits(record: Record | None) -> int:
    return record.credits if isinstance(record, Character) else 0
