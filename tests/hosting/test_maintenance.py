"""The commands that look after the database."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from typer.main import get_command

from bot.cli import app
from bot.simulator.standin.model import stable_id
from tests.playing import OPENING

PILOT = stable_id("user", "pilot")


@pytest.fixture
async def database(droidbay, home, monkeypatch):
    """The bot's own, with one campaign in it."""
    await droidbay("try", "--db", "game.db", typed=OPENING)
    monkeypatch.setenv("DROIDBAY_DB", "game.db")
    return home / "game.db"


@pytest.fixture
async def campaign(droidbay, database):
    return (await droidbay("campaigns")).output.split()[0]


def alter(database, statement):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(statement)


async def test_a_backup_brings_back_what_was_there_and_the_newer_file_is_kept(droidbay, database):
    backup = (await droidbay("backup")).output.strip()
    await droidbay("try", "--db", database, typed="as hunter\n/droid add model:3po name:Tally")
    kept = (await droidbay("restore", backup)).output.split()[-1].removesuffix(".")
    assert "1 droid " in (await droidbay("campaigns")).output
    assert "2 droids " in (await droidbay("campaigns", "--db", kept)).output
    assert database.stat().st_mode & 0o777 == 0o600


async def test_a_backup_overwrites_nothing(droidbay, database):
    before = database.read_bytes()
    assert (await droidbay("backup", database)).exit_code == 78
    assert database.read_bytes() == before


async def test_check_passes_a_sound_database_and_counts_a_held_post_and_board(droidbay, database):
    script = "deny send_messages\nas gm\n/hit droid:Box amount:4 kind:ion\nwait 4h"
    await droidbay("try", "--db", database, typed=script)
    result = await droidbay("check")
    assert result.exit_code == 0
    for told in ("is sound", "none yet", "No token", "3 undelivered posts", "refuses 3"):
        assert told in result.output


async def test_check_names_each_fault_and_fails(droidbay, database):
    alter(database, "UPDATE members SET data = json_set(data, '$.credits', 1)")
    alter(database, "UPDATE droids SET data = json_set(data, '$.hull', 'lots')")
    database.chmod(0o644)
    result = await droidbay("check")
    assert result.exit_code == 1
    for told in ("differ from the ledger", "can't be read", "chmod 600"):
        assert told in result.output


async def test_an_export_imports_on_another_host(droidbay, campaign):
    archive = (await droidbay("export", campaign, "--to", "out")).output.strip()
    where = ("--server", 1, "--channel", 2, "--gm", 3, "--db", "other.db")
    assert (await droidbay("import", archive, *where)).exit_code == 0
    assert "server 1  1 droid  Kessel" in (await droidbay("campaigns", "--db", "other.db")).output
    assert (await droidbay("check", "--db", "other.db")).exit_code == 0
    assert (await droidbay("import", archive, *where)).exit_code == 78  # the channel is taken


@pytest.mark.parametrize("days", [-7, 365])
async def test_the_hosts_tools_run_no_timer_under_a_wrong_clock(
    droidbay, database, monkeypatch, days
):
    await droidbay(
        "try", "--db", "game.db", typed="as gm\n/hit droid:Box amount:36\nin new\n/gm setup"
    )
    campaign = next(
        it for it in (await droidbay("campaigns")).output.splitlines() if "Kessel" in it
    )
    server = stable_id("server", "table")
    where = (
        "--server",
        server,
        "--channel",
        stable_id("channel", server, "new", 0),
        "--gm",
        stable_id("user", "gm"),
    )
    with monkeypatch.context() as patch:
        patch.setattr("bot.cli.time", lambda: time.time() + days * 86400)
        archive = (await droidbay("export", campaign.split()[0], "--to", "out")).output.strip()
        assert (await droidbay("import", archive, *where, typed="n\n")).exit_code == 1
        assert "is imported" in (await droidbay("import", archive, *where, typed="y\n")).output
        await droidbay("forget", PILOT)
    script = "as gm\n/droid sheet Box\npress Details\nin new\n/droid sheet Box\npress Details"
    played = await droidbay("try", "--db", "game.db", "--json", typed=script)
    assert played.output.count("next check is in 2 days,") == 2


async def test_spreadsheets_are_private_and_overwrite_nothing(droidbay, campaign, home):
    written = [
        home / it for it in (await droidbay("export", campaign, "--csv")).output.splitlines()
    ]
    assert {(path.suffix, path.stat().st_mode & 0o777) for path in written} == {(".csv", 0o600)}
    assert "already exists" in (await droidbay("export", campaign, "--csv")).output


async def test_a_forgotten_member_is_nowhere_in_the_file(droidbay, database):
    assert str(PILOT).encode() in database.read_bytes()
    assert (await droidbay("forget", PILOT)).output.startswith("Removed from 1 campaign.")
    assert str(PILOT).encode() not in database.read_bytes()
    assert "1 droid " in (await droidbay("campaigns")).output


async def test_a_campaign_is_deleted_only_after_a_yes(droidbay, database):
    listed = (await droidbay("campaigns")).output
    assert (await droidbay("delete", listed.split()[0], typed="n\n")).exit_code == 1
    assert (await droidbay("campaigns")).output == listed
    assert (await droidbay("delete", listed.split()[0], typed="y\n")).exit_code == 0
    assert str(PILOT).encode() not in database.read_bytes()


@pytest.mark.parametrize("command", ["backup", "check", "campaigns", "export 1", "forget 1"])
async def test_a_mistyped_path_gets_one_line_and_makes_no_file(droidbay, home, command):
    result = await droidbay(*command.split(), "--db", "typo.db")
    assert (result.exit_code, result.output) == (78, "There is no database at typo.db.\n")
    assert list(home.glob("typo*")) == []


@pytest.mark.parametrize(
    "command", ["export nothing", "import game.db --server 1 --channel 2 --gm 3", "restore junk"]
)
async def test_bad_input_gets_one_line_and_changes_nothing(droidbay, database, home, command):
    (home / "junk").write_text("This is no database, nor an archive. " * 9)
    before = (await droidbay("campaigns")).output
    result = await droidbay(*command.split())
    assert (result.exit_code, len(result.output.splitlines())) == (78, 1)
    assert (await droidbay("campaigns")).output == before


def test_the_manual_has_every_command_and_option():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    for name, command in get_command(app).commands.items():
        [row] = [line for line in manual.splitlines() if line.startswith(f"| `droidbay {name}")]
        options = {it for each in command.params for it in each.opts if it.startswith("--")}
        assert [option for option in options if option not in row] == []
