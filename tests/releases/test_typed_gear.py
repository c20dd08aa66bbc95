"""Gear that a release stored with only its name and figures has a type once it is upgraded."""

import json
from operator import attrgetter

import pytest
from pydantic import TypeAdapter

from bot.data.tables import identify_stored
from bot.rules.actors.actor import Actor
from bot.rules.combat.weapons import weapons_of
from bot.rules.sheet import Part
from db.database import open_database
from db.upgrades import upgraded
from tests.playing import NOON
from tests.releases import format_4, test_released
from tests.releases.comparing import (
    MOVED_BY_FORMAT_5,
    contents,
    differences,
    is_among,
    upgraded_rows,
)

PART = TypeAdapter(Part)
AS_WRITTEN = attrgetter(
    "name",
    "kind",
    "note",
    "bonuses",
    "armor",
    "jumps",
    "detection",
    "availability",
    "price",
    *(f"weapon.{name}" for name in ("damage", "adds_strength", "cap", "harm", "range", "ammo")),
    *(f"weapon.{name}" for name in ("fired", "setting", "load", "aimed", "last_shot")),
)


# How the release of format 4 used each weapon in its saved game: skill, melee, energy and row.
AS_RELEASED = {
    "arc welder": ("melee combat", True, True, "any other"),
    "blaster rifle": ("blaster", False, True, "blaster rifle"),
    "grenade launcher": ("missile weapons", False, True, "stun grenade"),
    "heavy blaster pistol": ("blaster", False, True, "heavy blaster pistol"),
    "onboard blaster": ("blaster", False, True, ""),
    "onboard flame projector": ("missile weapons", False, True, ""),
    "vibroblade": ("melee combat", True, False, "vibroblade"),
}


def weapons_in(data):
    """Find each weapon by its own fields, so that a place which the upgrade forgot would show."""
    if isinstance(data, dict):
        if "name" in data and isinstance(data.get("weapon"), dict):
            yield PART.validate_python(data)
        data = list(data.values())
    for held in data if isinstance(data, list) else ():
        yield from weapons_in(held)


def stored_weapons(path):
    cells = (cell for rows in contents(path)[1].values() for row in rows for cell in row)
    texts = (cell for cell in cells if isinstance(cell, str) and cell.startswith(('{"', "[[")))
    return {part for text in texts for part in weapons_in(json.loads(text))}


@pytest.mark.parametrize("unpack", [test_released.unpack, format_4.unpack], ids=["1", "4"])
async def test_every_stored_weapon_gains_its_type_and_loses_nothing(tmp_path, unpack, book):
    before = stored_weapons(path := unpack(tmp_path))
    async with open_database(path, NOON, identify_stored):
        pass
    after = stored_weapons(path)
    assert after == set(map(book.identify, before)) != before
    assert set(map(AS_WRITTEN, after)) == set(map(AS_WRITTEN, before))


async def test_old_weapons_are_used_as_they_were(tmp_path, book):
    async with format_4.playing_on(tmp_path) as play:
        bespin = await format_4.campaign(play)
    used = {
        held.part.name.lower(): (held.skill, held.melee, held.energy, held.row)
        for actor in bespin.all(Actor)
        for held in weapons_of(book, actor)
    }
    assert {name: used[name] for name in AS_RELEASED} == AS_RELEASED


def test_a_weapon_that_was_guessed_wrongly_is_put_right():
    npc = {"carried": [{"name": "Spike rifle", "weapon": {"damage": 12}}]}
    [rifle] = upgraded("npcs", npc, 4, identify=identify_stored)["carried"]
    assert "melee" not in rifle["weapon"]


async def test_an_upgrade_that_cannot_type_gear_changes_nothing(tmp_path):
    before = contents(path := format_4.unpack(tmp_path))
    with pytest.raises(RuntimeError, match="stored gear"):
        async with open_database(path, NOON):
            pass
    assert contents(path) == before


async def test_a_waiting_imports_parts_lose_only_the_defaults_that_format_1_wrote_out(tmp_path):
    before, after = await upgraded_rows(test_released.unpack(tmp_path))
    patterns = MOVED_BY_FORMAT_5["test_typed_gear"]
    changed = differences(before, after, test_released.RENAMED)
    dropped = {(old, new) for path, old, new in changed if is_among(path, patterns)}
    assert dropped == {("", None), (0, None), ("gear", None)}
