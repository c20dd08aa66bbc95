"""Format 4's characters, as format 5 parts each into a member and a character."""

import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import fields

import pytest

from bot.model.calls import Call
from bot.model.character import Character
from bot.model.member import Member
from db.upgrades import members
from tests.releases import format_4, test_released
from tests.releases.comparing import (
    MOVED_BY_FORMAT_5,
    archive_rows,
    character_id,
    differences,
    is_among,
    upgraded_archive_rows,
    upgraded_rows,
)

OLD_ID = "0123456789ab"
NEW_ID = character_id(OLD_ID)
ARCHIVE = format_4.RELEASED / "bespin-4.jsonl.gz"


def change(before, after, credits=0):
    return {
        "table": "characters",
        "id": OLD_ID,
        "before": before,
        "after": after,
        "credits": credits,
    }


def test_the_upgrade_gives_a_character_the_id_that_play_does():
    assert members.character_id(OLD_ID) == NEW_ID == "012345987654"


@pytest.mark.parametrize("unpack", [test_released.unpack, format_4.unpack], ids=["1", "4"])
async def test_each_half_holds_only_its_own_fields(tmp_path, unpack):
    before, after = await upgraded_rows(unpack(tmp_path))
    for table, kind in (("members", Member), ("characters", Character)):
        rows = [row for key, row in after.items() if key[0] == table]
        states = [row.get(column) or {} for row in rows for column in ("data", "before", "after")]
        states += [state.get("last_seen", {}) for state in states]
        assert {name for state in states for name in state} <= {
            field.name for field in fields(kind)
        }
    old = [key[1:] for key, row in before.items() if key[0] == "characters" and "data" in row]
    for campaign_id, member_id in old:
        assert after["members", campaign_id, member_id]["data"]["id"] == member_id
        assert (
            after["characters", campaign_id, character_id(member_id)]["data"]["player"] == member_id
        )


@pytest.mark.parametrize("source", ["database", "archive"])
async def test_each_reference_that_moves_is_to_the_same_members_character(tmp_path, source):
    if source == "database":
        before, after = await upgraded_rows(format_4.unpack(tmp_path))
    else:
        before, after = archive_rows(ARCHIVE), upgraded_archive_rows(ARCHIVE)
    patterns = MOVED_BY_FORMAT_5["test_members"]
    moved = {old: new for path, old, new in differences(before, after) if is_among(path, patterns)}
    member_ids = {row_id for table, _, row_id in after if table == "members"}
    assert moved == {old: character_id(old) for old in moved.keys() & member_ids} != {}
    targets = {
        row["data"]["target"] for key, row in after.items() if key[0] == "hits" and "data" in row
    }
    assert targets.isdisjoint(member_ids)


def test_a_change_is_kept_only_for_the_halves_that_it_touched():
    paid = change({"credits": 9}, {"credits": 4}, -5)
    assert members.split_change(paid) == [paid | {"table": "members"}]
    trained = change({"cp": 2}, {})
    assert members.split_change(trained) == [trained | {"id": NEW_ID}]
    awarded = members.split_change(change({}, {"credits": 5, "cp": 1}, 5))
    assert [(part["after"], part["credits"]) for part in awarded] == [
        ({"credits": 5}, 5),
        ({"cp": 1}, 0),
    ]


def test_an_entry_that_relied_on_a_character_relies_on_both_halves():
    relied = change({}, {})
    assert members.split_change(relied) == [relied | {"table": "members"}, relied | {"id": NEW_ID}]


def test_only_the_ids_of_actors_are_pointed_at_characters():
    plan = {"by": OLD_ID, "attack": {"targets": [OLD_ID, "f" * 12]}}
    old = {"to": OLD_ID, "owner": OLD_ID, "totals": {OLD_ID: 9}, "plan": plan}
    assert members.with_character_ids(old, OLD_ID.__eq__) == old | {
        "totals": {NEW_ID: 9},
        "plan": {"by": OLD_ID, "attack": {"targets": [NEW_ID, "f" * 12]}},
    }


def test_a_hit_finds_a_target_that_comes_later_in_the_archive(tmp_path):
    lines = gzip.decompress(ARCHIVE.read_bytes()).splitlines(keepends=True)
    hits = [line for line in lines if json.loads(line).get("table") == "hits"]
    reordered = [lines[0], *hits, *(line for line in lines[1:] if line not in hits)]
    (path := tmp_path / "reordered.jsonl.gz").write_bytes(gzip.compress(b"".join(reordered)))
    assert upgraded_archive_rows(path) == upgraded_archive_rows(ARCHIVE)


async def test_a_row_that_cannot_be_split_is_kept_as_it_was(tmp_path):
    with closing(sqlite3.connect(path := format_4.unpack(tmp_path))) as database, database:
        damage = (
            "UPDATE characters SET data = '[1]' WHERE rowid = (SELECT min(rowid) FROM characters)"
        )
        [key] = database.execute(f"{damage} RETURNING campaign_id, id").fetchall()
    _, after = await upgraded_rows(path)
    assert after["members", *key]["data"] == [1]


async def test_a_button_that_holds_a_members_id_means_their_character(crew):
    member = await crew.member()
    shown = await crew("as pilot\n/status")
    button = shown.turn.exchange.message.buttons[0]
    button["custom_id"] = Call(action="change_droid", arguments={"droid": member.id}).encode()
    await crew(f"press {button['label']}")
    assert (await crew.member()).default_droid == member.character_id
