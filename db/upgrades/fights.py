"""Format 5 ends a forgotten fight, where format 4 let it wait for ever."""

from typing import Any


def add_last_reminder(fight: dict[str, Any]) -> None:
    """Give a fight whose reminders had run out one more, which leads to its end."""
    if "id" in fight:
        fight.setdefault("remind_at", 1)
