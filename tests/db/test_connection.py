import sqlite3

import pytest

from db.connection import connect
from db.database import transaction

INSERT = "INSERT INTO numbers VALUES (?)"


@pytest.fixture
async def connection():
    async with connect(":memory:") as opened:
        await opened.execute("CREATE TABLE numbers (n PRIMARY KEY)")
        yield opened


async def numbers(connection):
    return [n for (n,) in await connection.fetch("SELECT n FROM numbers ORDER BY n")]


async def write_each(connection, *values):
    async with transaction(connection):
        for value in values:
            await connection.write(INSERT, [(value,)])


async def test_a_read_sees_the_writes_before_it(connection):
    async with transaction(connection):
        await connection.write(INSERT, [(1,), (2,)])
        assert await numbers(connection) == [1, 2]
    assert await numbers(connection) == [1, 2]


async def test_a_failed_write_takes_its_whole_transaction_with_it(connection):
    with pytest.raises(sqlite3.IntegrityError):
        await write_each(connection, 1, 1, 2)
    await write_each(connection, 3)
    assert await numbers(connection) == [3]


async def test_a_rollback_drops_writes_that_were_never_sent(connection):
    connection.begin()
    await connection.write(INSERT, [(1,)])
    await connection.rollback()
    assert await numbers(connection) == []


async def test_a_write_outside_a_transaction_is_made_at_once(connection):
    await connection.write(INSERT, [(1,)])
    await connection.rollback()
    assert await numbers(connection) == [1]
