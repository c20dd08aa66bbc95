"""Loads the equipment catalog.

An item's entry holds the fields of `Part` and `Equipment` side by side. Each of its variants
adds to them, and the one called "plain" goes by the item's own name.
"""

from functools import cache

from bot.data.entries import Entry, read_entries, take_fields
from bot.rules.equipment import Equipment
from bot.rules.sheet import Part

PLAIN = "plain"


@cache
def equipment() -> tuple[Equipment, ...]:
    return tuple(
        _variant(item, label, extras)
        for item in read_entries("equipment.toml")
        for label, extras in item.pop("variants", {PLAIN: {}}).items()
    )


def _variant(item: Entry, label: str, extras: Entry) -> Equipment:
    name = item["name"] if label == PLAIN else f"{item['name']}, {label}"
    note = " ".join(entry["note"] for entry in (item, extras) if "note" in entry)
    entry: Entry = item | extras | {"name": name, "note": note}
    return Equipment(name=name, part=Part(**take_fields(entry, Part)), **entry)
