"""What the host's commands do about a saved record that can't be read."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.game.history.invariants import find_violations
from bot.model.fights import Hit
from bot.simulator.standin.model import stable_id
from tests.playing import OPENING, playing
from tests.releases.format_4 import campaign, unpack

PILOT = stable_id("user", "pilot")
SECOND_CAMPAIGN = """
    as gm
    in hoth
    /gm setup name:Hoth
    as pilot
    /droid add model:r2 name:Icy
"""
ELSEWHERE = ("--server", 1, "--channel", 2, "--gm", 3, "--db", "other.db")
# The table, and the SQL for what its record in Kessel becomes.
DAMAGE = {
    "a droid's field": ("droids", "json_set(data, '$.hull', 'lots')"),
    "a character's field": ("characters", "json_set(data, '$.surprise', 1)"),
    "a member's field": ("members", "json_set(data, '$.surprise', 1)"),
    "the campaign's field": ("campaigns", "json_set(data, '$.schedule.zone', 'Nowhere/Land')"),
    "all of the campaign's record": ("campaigns", "'[]'"),
    "no JSON": ("vessels", '\'{"name": "Tu\''),
    "no UTF-8": ("vessels", "CAST(x'7bff7d' AS TEXT)"),
}


def run_sql(path, statement, values=()):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


class Broken:
    """One record of a campaign, which this makes unreadable."""

    def __init__(self, path, campaign_id, table, change, name=None):
        self.campaign, self.table = campaign_id, table
        owner = "id" if table == "campaigns" else "campaign_id"
        [(self.id, text)] = run_sql(
            path,
            f"UPDATE {table} SET data = {change} WHERE rowid = (SELECT max(rowid) FROM {table} "
            f"WHERE {owner} = ?1 AND (?2 IS NULL OR json_extract(data, '$.name') = ?2)) "
            "RETURNING id, hex(data)",
            (campaign_id, name),
        )
        self.data = bytes.fromhex(text)

    def is_named_in(self, text):
        return f"record {self.id} in the table {self.table} can't be read" in text


@pytest.fixture
async def database(droidbay, home, monkeypatch):
    """The bot's own database, in which pilot plays in both Kessel and Hoth."""
    script = f"{OPENING}\n/field vessel name:Tub class:starfighter\n{SECOND_CAMPAIGN}"
    await droidbay("try", "--db", "game.db", typed=script)
    monkeypatch.setenv("DROIDBAY_DB", "game.db")
    return home / "game.db"


def id_of(path, name):
    [(found,)] = run_sql(path, "SELECT id FROM campaigns WHERE instr(data, ?)", (f'"{name}"',))
    return found


@pytest.fixture(params=DAMAGE.values(), ids=DAMAGE)
def broken(request, database):
    return Broken(database, id_of(database, "Kessel"), *request.param)


@pytest.fixture
def broken_droid(database):
    return Broken(database, id_of(database, "Kessel"), *DAMAGE["a droid's field"])


async def test_it_is_listed_checked_backed_up_and_then_deleted(droidbay, database, broken):
    listed, checked = await droidbay("campaigns"), await droidbay("check")
    backup = await droidbay("backup")
    assert (listed.exit_code, checked.exit_code, backup.exit_code) == (0, 1, 0)
    for said in (listed.stdout, checked.stdout, backup.stderr):
        assert (broken.campaign in said, broken.is_named_in(said)) == (True, True)
    assert "1 droid  Hoth" in listed.stdout
    assert (await droidbay("campaigns", "--db", backup.stdout.strip())).stdout == listed.stdout

    assert (await droidbay("delete", broken.campaign, typed="n\n")).exit_code == 1
    assert (await droidbay("campaigns")).stdout == listed.stdout
    assert (await droidbay("delete", broken.campaign, typed="y\n")).exit_code == 0
    assert broken.campaign.encode() not in database.read_bytes()
    assert (await droidbay("campaigns")).stdout.endswith("1 droid  Hoth\n")
    assert (await droidbay("check")).exit_code == 0


async def test_an_export_keeps_the_raw_text_and_everything_else_imports(droidbay, database, broken):
    result = await droidbay("export", broken.campaign)
    archive, raw = map(Path, result.stdout.splitlines())
    assert (result.exit_code, str(raw) in result.stderr) == (0, True)
    kept, *with_it = json.loads(raw.read_text())
    # A character can't stay without its member, and a member gets a blank character.
    assert [record["table"] for record in with_it] == (
        ["characters"] if broken.table == "members" else []
    )
    gone = [] if broken.table == "characters" else [kept, *with_it]
    assert (kept["table"], kept["id"]) == (broken.table, broken.id)
    assert kept["text"].encode(errors="surrogateescape") == broken.data
    assert raw.stat().st_mode & 0o777 == 0o600

    assert (await droidbay("import", archive, *ELSEWHERE)).exit_code == 0
    assert (await droidbay("check", "--db", "other.db")).exit_code == 0
    for table in ("members", "characters", "droids", "vessels"):
        old = run_sql(database, f"SELECT id FROM {table} WHERE campaign_id = ?", (broken.campaign,))
        new = run_sql("other.db", f"SELECT id FROM {table}")
        assert set(old) - set(new) == {
            (record["id"],) for record in gone if record["table"] == table
        }


async def test_an_export_keeps_the_fields_of_the_campaigns_record_that_are_valid(
    droidbay, database
):
    await droidbay("try", "--db", database, typed="as gm\nin general\n/gm market prices:90")
    broken = Broken(database, id_of(database, "Kessel"), *DAMAGE["the campaign's field"])
    archive = (await droidbay("export", broken.campaign)).stdout.splitlines()[0]
    lines = gzip.decompress(Path(archive).read_bytes()).splitlines()
    expected = json.loads(broken.data)
    del expected["schedule"]
    assert json.loads(lines[1])["data"] == expected
    assert expected["market"] == {"percent": 90}


async def test_spreadsheets_come_with_the_raw_text_too(droidbay, broken_droid):
    result = await droidbay("export", broken_droid.campaign, "--csv")
    assert result.stdout.split() == [
        *("roster.csv", "characters.csv", "ledger.csv", "Kessel.unreadable.json")
    ]


async def test_a_sound_database_gets_no_warning_and_no_further_file(droidbay, database):
    backup, export = await droidbay("backup"), await droidbay("export", id_of(database, "Kessel"))
    assert (backup.stderr, export.stderr, export.stdout) == ("", "", "Kessel.jsonl.gz\n")


async def test_a_newer_releases_file_is_still_backed_up(droidbay, database):
    run_sql(database, "PRAGMA user_version = 999")
    result = await droidbay("backup")
    assert (result.exit_code, Path(result.stdout.strip()).is_file()) == (0, True)
    assert "couldn't be checked" in result.stderr


async def test_forget_cleans_the_other_campaigns_and_names_the_one_it_could_not(
    droidbay, database, broken_droid
):
    result = await droidbay("forget", PILOT)
    assert (result.exit_code, result.stdout.startswith("Removed from 1 campaign.")) == (78, True)
    assert broken_droid.campaign in result.stderr
    assert broken_droid.is_named_in(result.stderr)
    still_in = run_sql(database, "SELECT campaign_id FROM members WHERE user_id = ?", (PILOT,))
    assert still_in == [(broken_droid.campaign,)]


@pytest.mark.parametrize(
    ("table", "name", "hits_left_out"),
    [
        ("fights", "Platform 327", 0),
        ("characters", "hunter", 1),
        ("droids", "Mule", 0),  # it carries another droid
        ("droids", "Nav", 0),  # it flies a vessel
        ("vessels", "Tub", 0),
    ],
)
async def test_the_export_plays_on_without_a_record_that_others_rested_on(
    droidbay, home, table, name, hits_left_out
):
    path = unpack(home)
    broken = Broken(path, id_of(path, "Bespin"), table, "json_set(data, '$.surprise', 1)", name)
    archive, raw = (await droidbay("export", broken.campaign, "--db", path)).stdout.splitlines()
    left_out = [record["table"] for record in json.loads(Path(raw).read_text())]
    assert left_out == [table, *["hits"] * hits_left_out]

    async with playing(home / "elsewhere", seed=4) as play:
        await play("as gm\nas pilot\nas hunter")  # A hit on an absent player would never land.
        await play(f"as gm\n/gm campaign import file:{archive}")
        world = await campaign(play)
        async with play.host.bot.runner.system_context(world.campaign.id) as ctx:
            assert list(find_violations(ctx)) == []
        assert (await play.droid("Box")).clock.paused == (table != "fights")
        await play("wait 30d")
        assert all(hit.restricted for hit in (await campaign(play)).all(Hit))
