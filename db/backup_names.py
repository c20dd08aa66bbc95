"""Where backups are kept, how they are named, and which is the latest."""

import time
from datetime import UTC, datetime
from pathlib import Path


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def stamp(now: int) -> str:
    """How a backup's name starts."""
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m-%dT%H%M%S}"


def latest_backup(path: Path) -> Path | None:
    """One that is dated after now was made before the clock was put back, so it counts as old."""
    present = stamp(int(time.time()))
    backups = backup_folder(path).glob("*.db")
    return max(backups, key=lambda it: (it.name[: len(present)] <= present, it.name), default=None)
