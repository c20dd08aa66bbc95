"""Who may undo what."""

from bot.engine.entry_types import NOTE, ROUTINE
from bot.engine.scene import Scene
from bot.game.common.entries import find_entries, headline
from bot.game.common.visibility import readable_entries, reader_of
from bot.game.history.dependencies import Step, load_steps
from bot.game.history.undo_plan import UndoPlan
from bot.model.campaign import Campaign
from bot.model.cards import Audience
from bot.rules.clock import Clock
from bot.rules.droid import Droid
from bot.rules.record import Record
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from db.ledger import Entry, Search

UNDO = "undo"
MOST_READ = 2000  # of the later entries about a record


def undoable(scene: Scene) -> Search:
    left_out = scene.registry.entry_names(lambda it: it.cannot_undo or it in (NOTE, ROUTINE))
    search = replace(readable_entries(scene), standing=True, not_actions=left_out)
    own = replace(search, actor=scene.me.id, not_actions=(*search.not_actions, UNDO))
    return search if scene.is_gm else own


def check_undoable(scene: Scene, entry: Entry) -> None:
    if reason := scene.registry.entry_type(entry.action).cannot_undo:
        raise Refusal(reason)
    if entry.undone_by is not None:
        raise Refusal("That has already been undone. /log shows it.")
    if scene.is_gm:
        return
    if entry.actor != scene.me.id or entry.action == UNDO:
        raise Refusal("Only the GM can undo that. Ask them.")
    if entry.dice:
        raise Refusal(
            f"“{headline(entry)}” threw dice, and a roll stands. Only the GM can undo it."
        )


async def needs_gm(scene: Scene, plan: UndoPlan) -> bool:
    """Decided only from what the player can see, so that the answer leaks no secret."""
    if scene.is_gm:
        return False
    me = scene.me.id
    if any(step.entry.actor != me or step.entry.dice for step in plan.steps):
        return True
    touched = {patch.record_id for step in plan.steps for patch in step.patches}
    states = [*scene.all(Record, touched), *map(plan.restored.get, touched)]
    if not all(record.belongs_to(me) for record in states if record):
        return True
    changed = [each for each in touched if any(step.changed(each) for step in plan.steps)]
    if await _checked_since(scene, plan.target, scene.all(Droid, changed)):
        return True
    return any([await _used_since(scene, plan, record_id) for record_id in changed])


async def _checked_since(scene: Scene, entry: Entry, droids: list[Droid]) -> bool:
    """Whether a breakdown window of one has closed since, which left no entry to find."""
    closed = [(it, it.checks.last_closed) for it in droids if it.checks.last_closed is not None]
    if not closed:
        return False
    then = (await _clock_at(scene, scene.campaign, entry)).read(entry.at)
    return any([at > (await _clock_at(scene, droid, entry)).read(then) for droid, at in closed])


async def _clock_at(scene: Scene, record: Campaign | Droid, entry: Entry) -> Clock:
    """The record's clock as it was set when the entry was made."""
    since = Search(reader=None, record_id=record.id, after=entry.number)
    numbers = [each.number for each in await find_entries(scene, since, MOST_READ)]
    patches = (patch for step in await load_steps(scene, numbers) for patch in step.patches)
    clocks = (patch.old_clock for patch in patches if patch.record_id == record.id)
    return next(filter(None, clocks), record.clock)


async def _used_since(scene: Scene, plan: UndoPlan, record_id: str) -> bool:
    """Whether a roll, an order, a timer or another member has had to do with the record since."""
    me = scene.me.id
    since = Search(reader=None, record_id=record_id, after=plan.target.number, standing=True)
    # Their own secret rolls aren't in their history, but they know of them.
    searches = (replace(since, reader=reader_of(scene)), replace(since, actor=me))
    numbers = {
        entry.number
        for search in searches
        for entry in await find_entries(scene, search, MOST_READ)
        if not scene.registry.entry_type(entry.action).restores
    }
    later = await load_steps(scene, numbers - {step.entry.number for step in plan.steps})
    return any(_uses(step, record_id, me) for step in later)


def _uses(step: Step, record_id: str, me: str) -> bool:
    """Being paid doesn't count. Nor does the player's own change to another field."""
    entry, own = step.entry, [patch for patch in step.patches if patch.record_id == record_id]
    only_read = not any(patch.paths for patch in own)
    if entry.actor == me and not entry.dice:
        return only_read and entry.audience == Audience.PUBLIC
    return only_read or bool(step.changed(record_id) - {("trusted",)})
