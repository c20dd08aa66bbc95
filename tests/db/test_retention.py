from db import ledger, records, retention
from db.connection import Connection
from db.database import open_database
from db.ledger import Change, Entry


async def test_a_purge_deletes_one_entrys_many_changes_a_batch_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 4)
    entry = Entry(1, "ref", 0, None, "set_climate", "public", "It is harsh", "")
    changes = [Change(1, "droids", str(number), "{}", "{}", 0) for number in range(10)]
    left, commit = [], Connection.commit

    async def counting(connection):
        await commit(connection)
        left.extend(count for (count,) in await connection.fetch("SELECT count(*) FROM changes"))

    async with open_database(tmp_path / "game.db", 0) as database:
        async with database.writing() as connection:
            await records.save_campaign(connection, "gone", "{}")
            await ledger.append(connection, "gone", [entry], changes)
        monkeypatch.setattr(Connection, "commit", counting)
        await retention.purge(database, "gone")
        async with database.session() as connection:
            assert await connection.fetch("SELECT id FROM campaigns") == []
    assert left[:3] == [6, 2, 0]
