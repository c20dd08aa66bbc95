"""Where backups are kept, how they are named, and which is the latest."""

import time
from datetime import UTC, datetime
from pathlib import Path


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def stamp(now: int) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m-%dT%H%M%S}"


def latest_backup(path: Path) -> Path | None:
    """Return the newest backup.

    One dated in the future was made before the clock was put back, so it counts as old.
    """
    present = stamp(int(time.time()))
    backups = list(backup_folder(path).glob("*.db"))
    past = [backup for backup in backups if backup.name[: len(present)] <= present]
    return max(past or backups, key=lambda backup: backup.name, default=None)
