"""The database as a file: who holds it, whether it is sound, and copies of it.

These block, so the running bot calls them in a thread. They read through a read-only connection,
which is safe beside the bot's own and never changes a damaged file.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from db.errors import Damaged, StorageError, backup_folder, explained, latest_backup
from db.schema import APPLICATION_ID, migrations

DAILY = "daily"
DAILY_KEPT = 7


def hold(path: Path) -> FileLock:
    """Claim the file for this process. The claim ends with the process, however that dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise StorageError(f"Another Droidbay is using {path}. Stop that one first.") from None
    except OSError as error:
        raise StorageError(f"{path.parent} can't be written to: {error.strerror}.") from None
    return lock


def read_only(path: Path) -> str:
    """The address that opens an existing database for reading."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path}.")
    return f"{path.resolve().as_uri()}?mode=ro"


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(read_only(path), uri=True)) as source:
            yield source
    except sqlite3.Error as error:
        raise explained(error, path) from error


def inspect(path: Path, *, thorough: bool = False) -> int:
    """The schema version of a file that is sound, ours, and not from a newer release."""
    with reading(path) as source:
        verdict = source.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check").fetchone()
        if verdict != ("ok",):
            raise Damaged(path, verdict[0].splitlines()[-1])
        if thorough and source.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged(path, "a row refers to one that is missing")
        (owner,) = source.execute("PRAGMA application_id").fetchone()
        (version,) = source.execute("PRAGMA user_version").fetchone()
        empty = source.execute("SELECT 1 FROM sqlite_schema").fetchone() is None
    if empty and latest_backup(path):
        raise Damaged(path, "it is empty")
    if not empty and owner != APPLICATION_ID:
        raise StorageError(f"{path} is another program's database. Choose another path.")
    if version > len(migrations()):
        raise StorageError(
            f"{path} is from a newer Droidbay (schema {version}, and this one knows "
            f"{len(migrations())}). It was left untouched. Upgrade Droidbay."
        )
    return int(version)


def copy(path: Path, target: Path) -> Path:
    """A sound and consistent copy, which appears under its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with reading(path) as source, closing(sqlite3.connect(partial)) as destination:
            source.backup(destination)
            destination.execute("PRAGMA journal_mode = DELETE")
            if destination.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise Damaged(path, "its copy failed SQLite's check")
        return partial.replace(target)
    except OSError as error:
        raise StorageError(f"{target} can't be written: {error.strerror}.") from None
    finally:
        if partial.is_file():
            partial.unlink()


def back_up(path: Path, now: int, reason: str) -> Path:
    return copy(path, backup_folder(path) / f"{_stamp(now)}-{reason}.db")


def back_up_daily(path: Path, now: int) -> None:
    """Make today's backup unless there is one. Old ones go only once the new one is safe."""
    folder = backup_folder(path)
    if not any(folder.glob(f"{_stamp(now)[:10]}*-{DAILY}.db")):
        made = back_up(path, now, DAILY)
        # By the time of writing, so that a backup named by a wrong clock doesn't stay for ever.
        others = sorted(
            set(folder.glob(f"*-{DAILY}.db")) - {made}, key=lambda old: old.stat().st_mtime_ns
        )
        for old in others[: -(DAILY_KEPT - 1)]:
            old.unlink()


def restore(path: Path, backup: Path, now: int) -> Path | None:
    """Put a backup in the database's place. Returns where the file that it replaces was kept."""
    with hold(path):
        if not inspect(backup, thorough=True):
            raise StorageError(f"{backup} is empty, so it was not restored.")
        staged = copy(backup, path.with_name(f"{path.name}.restoring"))
        kept = path.with_name(f"{path.name}.replaced-{_stamp(now)}") if path.exists() else None
        # The old write-ahead log goes with the old file: SQLite would replay it over the new one.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{path}{suffix}")).exists():
                shutil.move(part, f"{kept or staged}{suffix}")
        staged.replace(path)
        return kept


def _stamp(now: int) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m-%dT%H%M%S}"
