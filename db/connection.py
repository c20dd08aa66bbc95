"""An aiosqlite connection that takes a transaction's writes to its thread in one trip.

A trip costs more than a small write does, and every other command waits while it is made.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite

Rows = Sequence[Sequence[object] | Mapping[str, object]]


class Connection(aiosqlite.Connection):
    def __init__(self, address: Path | str, *, uri: bool = False) -> None:
        connect = partial(sqlite3.connect, address, uri=uri, isolation_level=None)
        super().__init__(connect, iter_chunk_size=64)
        self._held: list[Callable[[], object]] | None = None  # None outside a transaction

    def begin(self) -> None:
        self._held = [partial(self._conn.execute, "BEGIN IMMEDIATE")]

    async def write(self, sql: str, rows: Rows) -> None:
        """In a transaction, it goes along with the next call, which raises any error of its."""
        if self._held is None:
            await self.executemany(sql, rows)
        else:
            self._held.append(partial(self._conn.executemany, sql, rows))

    async def commit(self) -> None:
        await super().commit()
        self._held = None

    async def rollback(self) -> None:
        self._held = None
        await super().rollback()

    async def _execute(self, fn: Any, *args: Any, **kwargs: Any) -> Any:
        held = self._held or ()
        if held:
            self._held = []

        def after_the_held() -> Any:
            for write in held:
                write()
            return fn(*args, **kwargs)

        return await super()._execute(after_the_held)  # type: ignore[no-untyped-call]
