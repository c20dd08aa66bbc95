"""The one writing connection, and the lock that keeps tasks from sharing its transaction."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from db import files
from db.connection import Connection as Connection
from db.errors import Damaged, explained
from db.schema import migrate, migrations

_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 250; -- a command waits for each checkpoint, so they are kept short
"""


class Database:
    def __init__(self, path: Path, connection: Connection) -> None:
        self.path = path
        self._connection = connection
        self._lock = asyncio.Lock()
        self.damage: Damaged | None = None  # once that is found, the file isn't touched again

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Connection]:
        """The connection, to one task at a time and in the order that they asked."""
        async with self._lock:
            if self.damage:
                raise self.damage.with_traceback(None)
            try:
                yield self._connection
            except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
                raise  # our mistake, not the host's
            except sqlite3.Error as error:
                failure = explained(error, self.path)
                if isinstance(failure, Damaged):
                    self.damage = failure
                raise failure from error

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Connection]:
        async with self.session() as connection, transaction(connection):
            yield connection

    async def clear_log(self) -> None:
        """Empty the write-ahead log, which keeps what has been deleted until it is overwritten."""
        async with self.session() as connection:
            await connection.execute_fetchall("PRAGMA busy_timeout = 0")  # an export may be reading
            await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            await connection.execute_fetchall("PRAGMA busy_timeout = 5000")

    async def close(self) -> None:
        """Those who are already waiting have their turn first."""
        async with self._lock:
            with files.left_as_it_is(self.path) if self.damage else nullcontext():
                await self._connection.close()


@asynccontextmanager
async def transaction(connection: Connection) -> AsyncIterator[None]:
    try:
        connection.begin()
        yield
        await connection.commit()
    except BaseException:
        await connection.rollback()
        raise


@asynccontextmanager
async def open_database(path: Path, now: int) -> AsyncIterator[Database]:
    with files.hold(path):
        version = await asyncio.to_thread(files.prepare, path, now)
        connection = Connection(path)
        try:
            await connection
        except sqlite3.Error as error:
            raise explained(error, path) from error
        database = Database(path, connection)
        try:
            async with database.session():
                await connection.executescript(_PRAGMAS)
                await migrate(connection, version)
                # Only now, or a migration that rebuilds a table would delete what refers to it.
                await connection.execute("PRAGMA foreign_keys = ON")
            yield database
        finally:
            await database.close()


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Database]:
    """A read-only view of one moment, for long reads that mustn't hold up the writer."""
    connection = Connection(files.read_only(path), uri=True)
    try:
        async with connection:
            await connection.execute("BEGIN")
            yield Database(path, connection)
    except sqlite3.Error as error:
        raise explained(error, path) from error


@asynccontextmanager
async def in_this_format(path: Path) -> AsyncIterator[Path]:
    """For reading only: the file itself, or an upgraded copy if an older release made it."""
    if await asyncio.to_thread(files.inspect, path) == len(migrations()):
        yield path
        return
    with TemporaryDirectory(prefix="droidbay-") as folder:
        copy = await asyncio.to_thread(files.copy, path, Path(folder, path.name))
        async with Connection(copy) as connection:
            await migrate(connection, files.inspect(copy))
        yield copy
