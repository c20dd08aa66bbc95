"""SQLite's failures, in words that tell a host what to do."""

import sqlite3
from pathlib import Path

from db.backup_names import backup_folder, latest_backup


class StorageError(Exception):
    """The database can't be used. Nothing was saved."""


class Conflict(StorageError):
    """A write would have broken a constraint."""


class Repeat(Conflict):
    """The interaction is already in the ledger."""


class InUse(StorageError):
    """Another process holds the database."""


class Damaged(StorageError):
    def __init__(self, path: Path, detail: str) -> None:
        backup = latest_backup(path)
        advice = (
            f"To go back to the last backup, run: droidbay restore {backup}"
            if backup
            else f"There is no backup of it in {backup_folder(path)}."
        )
        super().__init__(f"{path} is damaged ({detail}) and was left untouched. {advice}")


def read_only_error(path: Path) -> StorageError:
    return StorageError(f"{path} is read-only. Let this user write to it and its folder.")


def as_storage_error(error: sqlite3.Error, path: Path) -> StorageError:
    if isinstance(error, sqlite3.IntegrityError):
        return (Repeat if "interaction_id" in str(error) else Conflict)(str(error))
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return Damaged(path, str(error))
        case sqlite3.SQLITE_FULL:
            return StorageError(f"The disk that holds {path} is full. Free some space.")
        case sqlite3.SQLITE_READONLY:
            return read_only_error(path)
        case sqlite3.SQLITE_CANTOPEN:
            return StorageError(f"{path} can't be opened. Check the path and its permissions.")
        case sqlite3.SQLITE_IOERR:
            return StorageError(f"The disk that holds {path} is failing or full ({error}).")
        case _:
            return StorageError(f"{path} can't be used: {error}.")
