"""Who may undo what."""

from dataclasses import replace

from bot.game.engine.records import Record, Request, Vessel
from bot.game.engine.scene import JOIN, Scene
from bot.game.engine.timers import ROUTINE
from bot.game.history.reading import headline
from bot.game.history.rewinding import Rewind
from bot.game.notify import NOTE
from bot.game.visibility import may_read, readable
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal
from db.ledger import Entry, Search

_FINAL = {
    JOIN: "Joining can't be undone. The GM can /gm set their credits, or /gm bench them.",
    "set_up": "Setting up can't be undone. /gm campaign delete removes the campaign.",
    "import_campaign": "An import can't be undone. /gm campaign delete removes the campaign.",
    "forget": "Data that was removed can't be brought back.",
    "clock_jump": "That entry only keeps the campaign's clock from running backwards.",
    "redo": "That brought other entries back. Undo those instead.",
}


def undoable(scene: Scene) -> Search:
    search = replace(readable(scene), standing=True, not_actions=(*_FINAL, NOTE, ROUTINE))
    return search if scene.is_gm else replace(search, actor=scene.me.id)


def check_undoable(scene: Scene, entry: Entry) -> None:
    if entry.action in _FINAL:
        raise Refusal(_FINAL[entry.action])
    if entry.undone_by is not None:
        raise Refusal("That has already been undone. /log shows it.")
    if scene.is_gm:
        return
    if entry.actor != scene.me.id or entry.action == "undo":
        raise Refusal("Only the GM can undo that. Ask them.")
    if entry.dice:
        raise Refusal(
            f"“{headline(entry)}” threw dice, and a roll stands. Only the GM can undo it."
        )


def needs_gm(scene: Scene, plan: Rewind) -> bool:
    """For a timer, another member, a roll or a secret alike, so that nobody learns which."""
    if scene.is_gm:
        return False
    me = scene.me.id
    if any(it.actor != me or it.dice or not may_read(scene, it) for it in plan.entries):
        return True
    touched = {change.record_id for change in plan.changes}
    states = [it.get(each) for each in touched for it in (scene.world.records, plan.restored)]
    return not all(_belongs(record, me) for record in states if record)


def _belongs(record: Record, character_id: str) -> bool:
    match record:
        case Droid():
            return not record.concealed and record.player == record.title_holder == character_id
        case Vessel():
            return record.pilot == character_id
        case Request():
            return record.asker == character_id
        case _:
            return record.id == character_id
