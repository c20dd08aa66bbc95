"""Data made by a release opens, whole, in every later one. These files are never made again."""

import gzip
import json
from pathlib import Path

import pytest

from bot.data.tables import identify_stored
from bot.hosting import maintenance
from bot.hosting.settings import Settings
from bot.model.records import Request
from db import upgrades
from db.database import open_database
from tests.frontend.mail import waiting
from tests.gear import with_typed_gear
from tests.playing import NOON, playing
from tests.releases.comparing import (
    JSON_COLUMNS,
    SET_BY_AN_IMPORT,
    added,
    archive_rows,
    contents,
    database_rows,
    differences,
    is_among,
    lost,
    upgraded_rows,
)

RELEASED = Path(__file__).with_name("fixtures")
# The parts of paths that formats 2 and 3 renamed.
RENAMED = (
    ("/postbag/", "/post_state/"),
    ("/checked_at", "/scheduled_to"),
    ("/window/", "/checks/window/"),
    ("/arriving/", "/imported/"),
    *((f"requests/{column}/label", f"requests/{column}/button") for column in JSON_COLUMNS),
)
# The values that they rewrote, which `test_the_values_that_formats_2_and_3_rewrite` checks.
REWRITTEN = (r"/schedule/zone$", r"^entries/action$", r"^requests/\w+/remind_at$")


def unpack(folder):
    for name, target in (("table-1.sqlite.gz", "table.db"), ("table-1.json.gz", "table.json")):
        (folder / target).write_bytes(gzip.decompress((RELEASED / name).read_bytes()))
        (folder / target).chmod(0o600)
    return folder / "table.db"


@pytest.fixture
async def old(tmp_path):
    unpack(tmp_path)
    async with playing(tmp_path, state=tmp_path / "table.json") as play:
        await play("as gm\nallow send_messages")
        yield play


def test_every_upgrade_step_belongs_to_a_migration():
    assert set(upgrades.STEPS) <= set(range(2, upgrades.VERSION + 1))


async def test_an_upgrade_keeps_every_value_of_every_table_and_makes_a_backup(tmp_path):
    before, after = await upgraded_rows(unpack(tmp_path))
    assert lost(before, after, *REWRITTEN, renamed=RENAMED) == added(before, after) == set()
    [backup] = (tmp_path / "table.db.backups").iterdir()
    assert database_rows(backup) == before


async def test_the_values_that_formats_2_and_3_rewrite(tmp_path):
    before, after = await upgraded_rows(unpack(tmp_path))
    changed = {
        (old, new) for path, old, new in differences(before, after) if is_among(path, REWRITTEN[:2])
    }
    assert changed == {
        ("EST", "America/New_York"),
        ("renumber", "hidden_part"),
        ("set_climate", "hidden_part"),
    }
    requests = [row["data"] for key, row in after.items() if key[0] == "requests" and "data" in row]
    assert {request["remind_at"] - request["at"] for request in requests} == {86400}
    secrets = [row for key, row in after.items() if key[0] == "outbox" and row["readers"] == "gms"]
    assert {post["due_at"] for post in secrets} == {0}  # They are due, to be checked afresh.


async def test_an_upgrade_that_fails_in_python_leaves_format_1(tmp_path, monkeypatch):
    before = contents(path := unpack(tmp_path))
    monkeypatch.setitem(upgrades.STEPS, 2, [(lambda _: 1 / 0, (upgrades.ENTRY,))])
    with pytest.raises(ZeroDivisionError):
        async with open_database(path, NOON, identify_stored):
            pass
    assert contents(path) == before


async def test_the_hosts_tools_read_a_database_that_is_not_upgraded_yet(tmp_path):
    before = (path := unpack(tmp_path)).read_bytes()
    assert (await maintenance.check(path, Settings(_env_file=None), NOON))[1] == []
    assert len(await maintenance.list_campaigns(path)) == 4
    assert path.read_bytes() == before


async def test_parked_posts_go_out_once_and_parked_secrets_to_the_gm_alone(old):
    await old("in annex\nallow send_messages\nin general")
    assert "pilot rolls 2D" in await old("/me")
    await old("wait 1h")
    public = old.read_in("general", "hunter")
    assert (public.count("Kit can be switched on"), "decoy" in public) == (1, False)
    assert ("breaks down" in old.read_in("busy", "pilot"), await waiting(old)) == (True, 0)


async def test_every_waiting_request_can_be_answered_and_asks_nothing_again(old):
    await old("/gm bench member:idler release:true")
    requests = (await old.worlds())[0].all(Request)
    # The sale comes last, as the others are for the same droid.
    for request in sorted(requests, key=lambda it: it.call.action == "give_droid"):
        shown = await old("/gm queue")
        button = shown.turn.exchange.message.buttons[0]
        button["custom_id"] = f'answer{{"request":"{request.id}"}}'
        said = await old(f"press {button['label']}")
        assert ("still waits" in said, "has changed" in said) == (False, False), said
        assert request.id not in (await old.worlds())[0].records
    assert (len(requests), await old.unbalanced()) == (13, [])


@pytest.mark.parametrize(
    ("member", "button", "told"),
    [
        ("pilot", "Build", "builds Tin"),
        ("pilot", "+1D in the dark", "A bonus of"),
        ("pilot", "Import", "asks to import Draft"),
        ("gm", "Skip", "Time skips"),
        ("gm", "Reassign", "hands droids on"),
        ("gm", "As a hidden NPC", "Scrap is imported"),
        ("gm", "Fine 500", "is fined"),
    ],
)
async def test_a_stored_button_still_works(old, member, button, told):
    assert told in await old(f"as {member}\npress {button}")


async def test_drafts_and_posts_in_character_can_still_be_changed(old):
    assert "Draft: Tin" in await old("as pilot\n/workshop build add:sensors")
    assert "Edited" in await old("menu Edit droid post on Whirr\nfill Post:Whoosh")


async def test_old_entries_can_be_undone_down_to_the_first_and_old_undos_too(old):
    await old("/undo entry:undoes “hunter is fined 7\ntap undo")
    assert await old.credits("hunter") == 4998
    left = ("join", "note", "timer", "routine", "undo", "redo", "hidden_part", "set_up", "forget")
    while standing := [it for it in await old.entries() if not (it.undone_by or it.action in left)]:
        assert "undoes" in await old(f"/undo entry:{standing[-1].ref}\ntap undo")
    kessel = (await old.worlds())[0]
    assert {type(it).__name__ for it in kessel.records.values()} == {
        "Campaign",
        "Member",
        "Character",
    }
    assert (await old.credits(), await old.credits("hunter"), kessel.campaign.house) == (
        5000,
        5000,
        {},
    )


@pytest.mark.parametrize("name", ["campaign", "kessel", "hoth"])
async def test_a_version_1_archive_opens_whole_and_plays_on(empty, name):
    archive = RELEASED / f"{name}-1.jsonl.gz"
    await empty(f"as gm\n/gm campaign import file:{archive}")
    [again] = (await empty("/gm campaign export")).files
    moved = (*REWRITTEN, *SET_BY_AN_IMPORT, r"/notices/")
    assert lost(archive_rows(archive), archive_rows(again), *moved, renamed=RENAMED) == set()
    await empty("/gm campaign archive reopen:true")
    assert "undoes" in await empty(
        f"/undo entry:{'skips' if name == 'hoth' else 'has a task'}\ntap undo"
    )
    await empty("wait 30d")
    assert await empty.unbalanced() == []


@pytest.mark.parametrize("name", ["droid", "oddity"])
async def test_a_version_1_droid_file_opens_whole(play, name):
    file = RELEASED / f"{name}-1.json"
    await play(f"as gm\nserver other\n/gm setup\n/droid import file:{file}\ntap import")
    [again] = (await play("/droid export format:json secrets:true")).files
    exported = json.loads(Path(again).read_text())
    assert exported["condition"].pop("priced", "new") == "new"
    assert exported | {"version": 1} == with_typed_gear(json.loads(file.read_text()))
