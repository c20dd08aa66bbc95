"""Who may undo what."""

from dataclasses import replace

from bot.engine.scene import HIDDEN_PART, JOIN, Scene
from bot.engine.timers import ROUTINE
from bot.game.history.dependence import Step, load_steps
from bot.game.history.reading import headline
from bot.game.history.rewinding import Rewind
from bot.game.notify import NOTE
from bot.game.turns import RESTORING, TAKEN_BACK
from bot.game.visibility import readable, reader_of
from bot.model.cards import Audience
from bot.model.records import Record, Request, Vessel
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal
from db import ledger
from db.ledger import Entry, Search

MOST_READ = 2000  # of the later entries about a record

FINAL = {
    JOIN: "Joining can't be undone. The GM can /gm set their credits, or /gm bench them.",
    "set_up": "Setting up can't be undone. /gm campaign delete removes the campaign.",
    "import_campaign": "An import can't be undone. /gm campaign delete removes the campaign.",
    "forget": "Data that was removed can't be brought back.",
    "clock_jump": "That entry only keeps the campaign's clock from running backwards.",
    HIDDEN_PART: "That is part of the entry after it. Undo that one.",
    TAKEN_BACK: "Discord had shown that command as failed. Give it again instead.",
    "redo": "That is final. The entries that it brought back can be undone again.",
}


def undoable(scene: Scene) -> Search:
    search = replace(readable(scene), standing=True, not_actions=(*FINAL, NOTE, ROUTINE))
    own = replace(search, actor=scene.me.id, not_actions=(*search.not_actions, "undo"))
    return search if scene.is_gm else own


def check_undoable(scene: Scene, entry: Entry) -> None:
    if entry.action in FINAL:
        raise Refusal(FINAL[entry.action])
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


async def needs_gm(scene: Scene, plan: Rewind) -> bool:
    """It goes only by what the player knows, so that the answer gives no secret away."""
    if scene.is_gm:
        return False
    me = scene.me.id
    if any(step.entry.actor != me or step.entry.dice for step in plan.steps):
        return True
    touched = {patch.record_id for step in plan.steps for patch in step.patches}
    states = [it.get(each) for each in touched for it in (scene.world.records, plan.restored)]
    if not all(_belongs(record, me) for record in states if record):
        return True
    changed = [each for each in touched if any(step.changed(each) for step in plan.steps)]
    return any([await _used_since(scene, plan, record_id) for record_id in changed])


async def _used_since(scene: Scene, plan: Rewind, record_id: str) -> bool:
    """Whether a roll, an order, a timer or another member has had to do with the record since."""
    me = scene.me.id
    since = Search(reader=None, record_id=record_id, after=plan.target.number, standing=True)
    # Their own secret rolls aren't in their history, but they know of them.
    searches = (replace(since, reader=reader_of(scene)), replace(since, actor=me))
    numbers = {
        entry.number
        for search in searches
        for entry in await ledger.find(scene.connection, scene.campaign.id, search, MOST_READ)
        if entry.action not in RESTORING
    }
    later = await load_steps(scene, numbers - {step.entry.number for step in plan.steps})
    return any(_uses(step, record_id, me) for step in later)


def _uses(step: Step, record_id: str, me: str) -> bool:
    """Being paid is no use of a record. Nor is the player's own change to another part of it."""
    entry, own = step.entry, [patch for patch in step.patches if patch.record_id == record_id]
    only_read = not any(patch.paths for patch in own)
    if entry.actor == me and not entry.dice:
        return only_read and entry.audience == Audience.PUBLIC
    return only_read or bool(step.changed(record_id))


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
