"""SQLite without its waits for the disk and for its thread, for tests that are about neither."""

import asyncio
from contextlib import contextmanager
from functools import partial

import aiosqlite
import pytest

from db import database


@contextmanager
def fast_storage():
    """Make the databases opened in this block skip fsync, and run their queries on the loop."""
    pragmas = database._PRAGMAS.replace("PRAGMA synchronous = FULL;", "")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_PRAGMAS", f"PRAGMA synchronous = OFF; {pragmas}")
        patch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False))
        patch.setattr(aiosqlite.Connection, "_execute", _execute_on_the_loop)
        yield


async def _execute_on_the_loop(_connection, function, *arguments, **options):
    result = function(*arguments, **options)
    await asyncio.sleep(0)  # other tasks still get to run during a query
    return result
