"""Working out what an undo takes with it, and what the records were before all of that."""

from dataclasses import dataclass

from bot.game.engine import changes
from bot.game.engine.records import TABLES, Campaign, Record
from bot.game.engine.scene import JOIN, Scene
from bot.game.engine.timers import ROUTINE, TIMER
from bot.game.notify import NOTE
from bot.game.turns import RESTORING
from bot.rules.refusal import Refusal
from db import ledger
from db.ledger import Change, Entry

MAX_ENTRIES = 2000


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


def is_timer(entry: Entry) -> bool:
    return entry.action in (TIMER, ROUTINE)


async def rewind(scene: Scene, target: Entry) -> Rewind:
    entries, made = {target.number: target}, list[Change]()
    searched: dict[str, int] = {}  # each changed record, and the entry that it is searched from
    newest = [target]
    while newest:
        found = await ledger.changes_of(
            scene.connection, scene.campaign.id, (it.number for it in newest)
        )
        made += found
        later: dict[int, Entry] = {}
        for change in found:
            moves_clock = _moves_clock(change)
            if moves_clock or (
                change.before != change.after
                and change.number < searched.get(change.record_id, change.number + 1)
            ):
                searched[change.record_id] = min(
                    change.number, searched.get(change.record_id, change.number)
                )
                later |= {it.number: it for it in await _later(scene, target, change, moves_clock)}
        newest = [entry for number, entry in later.items() if number not in entries]
        entries |= later
        _check_size(len(entries))
    made.sort(key=lambda change: change.number)
    return Rewind(
        target, [entries[number] for number in sorted(entries)], made, _restore(scene, made)
    )


async def _later(scene: Scene, target: Entry, change: Change, moves_clock: bool) -> list[Entry]:
    connection, campaign_id = scene.connection, scene.campaign.id
    if moves_clock:  # every later entry was timed by it
        found = await ledger.after(connection, campaign_id, change.number, MAX_ENTRIES + 1)
    else:
        found = await ledger.touching(
            connection, campaign_id, change.record_id, change.number, MAX_ENTRIES + 1
        )
    _check_size(len(found))
    standing = [
        entry for entry in found if entry.undone_by is None and entry.action not in (JOIN, NOTE)
    ]
    if target.action in RESTORING and any(entry.action in RESTORING for entry in standing):
        raise Refusal("A later undo has changed the same things. /gm set can put them right.")
    # An undo and what it undid cancel out.
    return [entry for entry in standing if entry.action not in RESTORING]


def _moves_clock(change: Change) -> bool:
    return change.kind == TABLES[Campaign] and "clock" in changes.changed_fields(change)


def _check_size(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(
            f"Over {MAX_ENTRIES:,} later entries depend on that one. The GM can /gm set it right."
        )


def _restore(scene: Scene, made: list[Change]) -> dict[str, Record | None]:
    restored: dict[str, Record | None] = {}
    for change in reversed(made):
        if change.before != change.after:
            now = restored.get(change.record_id, scene.world.records.get(change.record_id))
            restored[change.record_id] = changes.reverted(now, change)
    return restored
