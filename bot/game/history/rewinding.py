"""Working out what an undo takes with it, and what the records were before all of that."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.game.engine.cards import Audience
from bot.game.engine.changes import changed_fields, reverted
from bot.game.engine.records import TABLES, Campaign, Character, Record
from bot.game.engine.scene import JOIN, Scene
from bot.game.engine.timers import ROUTINE, TIMER
from bot.game.notify import NOTE
from bot.game.turns import RESTORING
from bot.rules.refusal import Refusal
from db import ledger
from db.ledger import Change, Entry

MAX_ENTRIES = 2000
# A character's fields that don't tie entries together: sums are undone by their difference.
SUMS = ("credits", "cp")
FLAGS = ("free_droid_taken", "trusted", "benched")


@dataclass(frozen=True)
class Rewind:
    target: Entry
    entries: list[Entry]  # the target, and everything later that depends on it
    changes: list[Change]
    restored: dict[str, Record | None]

    @property
    def dependents(self) -> list[Entry]:
        """Timers aren't among them, since they are rewound and run again."""
        return [entry for entry in self.entries[1:] if not is_timer(entry)]


class Touch(NamedTuple):
    """An entry that involves a record, with the fields of it that it changed."""

    entry: Entry
    fields: set[str]


def is_timer(entry: Entry) -> bool:
    return entry.action in (TIMER, ROUTINE)


async def rewind(scene: Scene, target: Entry) -> Rewind:
    """Later spending stands, unless it spent what the undo would take away."""
    entries, made = await _gather(scene, target, loose={*SUMS, *FLAGS})
    if any(amount < 0 for left in _sums_left(scene, made).values() for amount in left.values()):
        entries, made = await _gather(scene, target, loose=set())
    return Rewind(target, entries, made, _restore(scene, made))


async def _gather(scene: Scene, target: Entry, loose: set[str]) -> tuple[list[Entry], list[Change]]:
    """Follow each change to the later entries that rely on it, and theirs in turn."""
    entries, made, newest = {target.number: target}, list[Change](), [target]
    candidates: dict[str, list[Touch]] = {}  # by record, those not yet taken
    while newest:
        found = await _changes(scene, newest)
        later: list[Entry] = []
        for change in filter(_alters, found):
            fields = changed_fields(change)
            if change.kind == TABLES[Campaign] and "clock" in fields:  # it timed all that follows
                following = await ledger.after(
                    scene.connection, scene.campaign.id, change.number, MAX_ENTRIES + 1
                )
                later += _standing(target, following)
            elif not (change.kind == TABLES[Character] and fields <= loose):
                if change.record_id not in candidates:
                    candidates[change.record_id] = await _touches(scene, target, change.record_id)
                waiting = candidates[change.record_id]
                taken = {
                    it.entry.number: it.entry
                    for it in waiting
                    if _relies(it, change, fields, target)
                }
                candidates[change.record_id] = [
                    it for it in waiting if it.entry.number not in taken
                ]
                later += _standing(target, list(taken.values()))
        made += found
        newest = list({it.number: it for it in later if it.number not in entries}.values())
        entries |= {entry.number: entry for entry in newest}
        _check_size(len(entries))
    return sorted(entries.values()), sorted(made, key=lambda change: change.number)


def _relies(later: Touch, change: Change, fields: set[str], target: Entry) -> bool:
    if later.entry.number <= change.number:
        return False
    if None in (change.before, change.after) or fields & later.fields:
        return True
    if change.kind == TABLES[Campaign]:
        return "settings" in fields and is_timer(later.entry)
    # What players do and what the GM keeps secret go their own ways. Otherwise an undo that
    # suddenly needed the GM would tell a player that there was a secret.
    unseen = later.entry.audience == Audience.GM and later.entry.actor != target.actor
    return fields != {"secrets"} and not (unseen and later.fields <= {"secrets"})


async def _touches(scene: Scene, target: Entry, record_id: str) -> list[Touch]:
    found = await ledger.touching(
        scene.connection, scene.campaign.id, record_id, target.number, MAX_ENTRIES + 1
    )
    _check_size(len(found))
    fields = {
        it.number: changed_fields(it)
        for it in await _changes(scene, found)
        if it.record_id == record_id
    }
    return [Touch(entry, fields[entry.number]) for entry in found]


async def _changes(scene: Scene, entries: list[Entry]) -> list[Change]:
    return await ledger.changes_of(
        scene.connection, scene.campaign.id, [it.number for it in entries]
    )


def _standing(target: Entry, found: list[Entry]) -> list[Entry]:
    _check_size(len(found))
    standing = [it for it in found if it.undone_by is None and it.action not in (JOIN, NOTE)]
    if target.action in RESTORING and any(entry.action in RESTORING for entry in standing):
        raise Refusal("A later undo has changed the same things. /gm set can put them right.")
    # An undo and what it undid cancel out.
    return [entry for entry in standing if entry.action not in RESTORING]


def _alters(change: Change) -> bool:
    return change.before != change.after


def _check_size(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(
            f"Over {MAX_ENTRIES:,} later entries depend on that one. The GM can /gm set it right."
        )


def _restore(scene: Scene, made: list[Change]) -> dict[str, Record | None]:
    restored: dict[str, Record | None] = {}
    for change in reversed(made):
        if _alters(change):
            now = restored.get(change.record_id, scene.world.records.get(change.record_id))
            restored[change.record_id] = reverted(now, change)
    for record_id, left in _sums_left(scene, made).items():
        if isinstance(character := restored[record_id], Character):
            restored[record_id] = replace(character, credits=left["credits"], cp=left["cp"])
    return restored


def _sums_left(scene: Scene, made: list[Change]) -> dict[str, dict[str, int]]:
    left: dict[str, dict[str, int]] = {}
    for change in filter(_alters, made):
        if character := scene.get(Character, change.record_id):
            sums = left.setdefault(character.id, {name: getattr(character, name) for name in SUMS})
            before, after = json.loads(change.before or "{}"), json.loads(change.after or "{}")
            for name in SUMS:
                sums[name] -= after.get(name, 0) - before.get(name, 0)
    return left
