"""Opening the file, and what stands in the way of it."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from db import files, records, schema, staging
from db.backup_names import latest_backup
from db.connection import Connection
from db.database import in_this_format, open_database
from db.errors import Conflict, Damaged, StorageError
from db.upgrades import migrations
from tests.db.troubles import execute, first_page, scribble, unprivileged

NOW = 1_700_000_000
IDS = "SELECT id FROM campaigns"


async def add_campaign(path, campaign_id="first"):
    async with open_database(path, NOW) as database, database.writing() as connection:
        await records.save_campaign(connection, campaign_id, "{}")
        await records.set_channels(connection, campaign_id, [len(campaign_id)])
    return path


@pytest.fixture
async def path(tmp_path):
    return await add_campaign(tmp_path / "game.db")


@pytest.fixture
def next_release(monkeypatch):
    def add_migration(script):
        scripts = (*migrations(), script)
        for module in (schema, files):
            monkeypatch.setattr(module, "migrations", lambda: scripts)

    return add_migration


async def refused(path, words):
    """Opening it fails with those words, and leaves it as it was."""
    before = path.read_bytes()
    with pytest.raises(StorageError, match=words) as raised:
        await add_campaign(path, "second")
    assert path.read_bytes() == before
    return raised.value


async def test_it_is_durable_and_keeps_its_references(path):
    async with open_database(path, NOW) as database, database.session() as connection:
        for pragma, value in (("journal_mode", "wal"), ("synchronous", 2), ("foreign_keys", 1)):
            assert await connection.fetch(f"PRAGMA {pragma}") == [(value,)]


async def test_a_second_bot_is_refused_by_any_name_until_the_first_stops(path):
    (alias := path.with_name("alias.db")).symlink_to(path)
    async with open_database(path, NOW):
        for name in (path, alias):
            with pytest.raises(StorageError, match="Another Droidbay"):
                await add_campaign(name, "second")
    await add_campaign(alias, "second")


async def test_a_read_only_file_is_refused_and_works_once_it_is_writable():
    migrations()  # read while the checkout can be
    with unprivileged(), TemporaryDirectory() as folder:
        path = await add_campaign(Path(folder, "game.db"))
        path.chmod(0o400)
        await refused(path, "game.db is read-only")
        path.chmod(0o600)
        await add_campaign(path, "second")


async def test_a_read_only_folder_is_refused():
    migrations()
    with unprivileged(), TemporaryDirectory() as folder:
        path = await add_campaign(Path(folder, "game.db"))
        path.parent.chmod(0o500)
        await refused(path, "can't be written to|is read-only")
        path.parent.chmod(0o700)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: scribble(path, 1),
        lambda path: scribble(path, first_page(path, "campaigns")),
        lambda path: path.write_bytes(path.read_bytes()[:10_000]),
        lambda path: path.write_bytes(b""),
    ],
    ids=["header", "table", "cut short", "emptied"],
)
async def test_a_damaged_file_is_left_alone_and_its_message_leads_back(path, damage):
    files.back_up(path, NOW - 1, "manual")
    last = files.back_up(path, NOW, "daily")
    damage(path)
    error = await refused(path, "is damaged")
    assert str(error).endswith(f"droidbay restore {last}")
    files.restore(path, last, NOW)
    assert execute(await add_campaign(path, "second"), IDS) == [("first",), ("second",)]


async def test_damage_found_while_running_stops_all_writing_even_on_closing(path):
    page = first_page(path, "speeches")
    async with open_database(path, NOW) as database:
        async with database.writing() as connection:
            await records.save_campaign(connection, "second", "{}")
        scribble(path, page)
        scribbled = path.read_bytes()
        for statement in ("SELECT * FROM speeches", "DELETE FROM channels"):
            with pytest.raises(Damaged):
                async with database.writing() as connection:
                    await connection.fetch(statement)
    assert path.read_bytes() == scribbled


async def test_a_missing_file_that_has_backups_is_not_started_afresh(path):
    backup = files.back_up(path, NOW, "daily")
    path.unlink()
    with pytest.raises(StorageError, match=f"is missing.*restore {backup}"):
        await add_campaign(path)
    assert files.restore(path, backup, NOW) is None
    assert execute(path, IDS) == [("first",)]


async def test_a_newer_schema_is_refused(path):
    execute(path, "PRAGMA user_version = 999")
    await refused(path, "from a newer Droidbay")


async def test_another_programs_database_is_refused(tmp_path):
    execute(tmp_path / "other.db", "CREATE TABLE notes (text)")
    await refused(tmp_path / "other.db", "another program's")


async def test_an_upgrade_is_backed_up_first_and_runs_once(path, next_release):
    version = files.inspect(path)
    next_release("CREATE TABLE ships (name)")
    await add_campaign(path, "second")
    await add_campaign(path, "another")
    backup = latest_backup(path)
    assert list(backup.parent.iterdir()) == [backup]
    assert (files.inspect(backup), execute(backup, IDS)) == (version, [("first",)])
    assert (files.inspect(path), execute(path, "SELECT * FROM ships")) == (version + 1, [])


async def test_an_upgrade_that_fails_leaves_the_old_schema_whole(path, next_release):
    version = files.inspect(path)
    next_release("DELETE FROM campaigns; SELECT * FROM nowhere")
    await refused(path, "no such table")
    assert (files.inspect(path), execute(path, IDS)) == (version, [("first",)])


async def test_an_upgrade_can_rebuild_a_table_that_others_refer_to(path, next_release):
    next_release(
        "CREATE TABLE rebuilt (id PRIMARY KEY); INSERT INTO rebuilt SELECT id FROM campaigns; "
        "DROP TABLE campaigns; ALTER TABLE rebuilt RENAME TO campaigns"
    )
    async with open_database(path, NOW) as database, database.session() as connection:
        assert await records.campaign_in(connection, len("first")) == "first"


async def test_a_write_cancelled_at_any_point_leaves_no_transaction_open(path):
    async with open_database(path, NOW) as database:

        async def write():
            async with database.writing() as connection:
                await connection.execute("DELETE FROM campaigns")
                await asyncio.Event().wait()

        for steps in range(1, 40):
            task = asyncio.create_task(write())
            for _ in range(steps):
                await asyncio.sleep(0)
            task.cancel()
            await asyncio.wait([task])
            async with database.writing() as connection:
                assert await connection.fetch(IDS) == [("first",)]


def adding(campaign_id, channel):
    async def write(connection):
        await records.save_campaign(connection, campaign_id, "{}")
        await records.set_channels(connection, campaign_id, [channel])

    return write


async def test_writes_that_arrive_together_share_one_commit(path, monkeypatch):
    async with open_database(path, NOW) as database:
        commits, commit = [], Connection.commit
        monkeypatch.setattr(Connection, "commit", lambda self: commits.append(1) or commit(self))
        await asyncio.gather(*(database.commit(adding(f"c{it}", it)) for it in (10, 11, 12)))
        async with database.session() as connection:
            assert (len(await connection.fetch(IDS)), len(commits)) == (4, 1)


async def test_a_write_that_fails_or_is_cancelled_takes_no_other_with_it(path):
    async with open_database(path, NOW) as database:
        writes = (adding("a", 10), adding("clash", 10), adding("cancelled", 11), adding("b", 12))
        tasks = [asyncio.create_task(database.commit(write)) for write in writes]
        async with database.session():
            await asyncio.sleep(0)
            tasks[2].cancel()
        results = await asyncio.gather(*tasks, return_exceptions=True)
        async with database.session() as connection:
            assert sorted(await connection.fetch(IDS)) == [("a",), ("b",), ("first",)]
    assert [type(each) for each in results[1:3]] == [Conflict, asyncio.CancelledError]


async def test_an_import_that_another_has_replaced_cannot_go_live(path):
    async with open_database(path, NOW) as database:
        async with database.writing() as connection:
            for campaign_id in ("earlier", "later"):
                await staging.begin(connection, campaign_id, 7, NOW)
        with pytest.raises(Conflict):
            await database.commit(lambda connection: staging.go_live(connection, "earlier", [7]))


async def test_an_old_sqlite_is_named_before_any_file_is_made_or_read(path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    new = path.with_name("new.db")
    for opening in (open_database(new, NOW), in_this_format(path)):
        with pytest.raises(StorageError, match=r"needs SQLite 3\.35 or later.* has 3\.34\.1"):
            async with opening:
                pass
    assert not new.exists()
