"""/undo: a preview, then a new entry that puts the records back."""

from dataclasses import replace

from bot.game.engine.actions import Access, action
from bot.game.engine.cards import Audience, Card, Tone, confirm, on_record, private
from bot.game.engine.consent import Consent, require
from bot.game.engine.records import Request, Vessel
from bot.game.engine.scene import Scene
from bot.game.engine.timers import next_timer
from bot.game.history.facts import difference
from bot.game.history.reading import headline
from bot.game.history.rewinding import Rewind, is_timer, rewind
from bot.game.history.searching import mentioning
from bot.game.history.undo_rights import check_undoable, needs_gm, undoable
from bot.game.views.board import digest
from bot.game.views.sheet import section
from bot.game.visibility import readable
from bot.rules.clock import Clock
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal, counted, first_few, quoted
from db import ledger
from db.ledger import Entry

MOST_LISTED = 10


@action(Access.PLAY)
async def preview_undo(scene: Scene, entry: str = "") -> Card:
    return _preview(scene, await _plan(scene, entry))


@action(Access.GM)
async def review_undo(scene: Scene, entry: str) -> Card:
    return replace(_preview(scene, await _plan(scene, entry)), buttons=())


@action(Access.PLAY)
async def undo(scene: Scene, entry: str, previewed: str) -> Card:
    plan = await _plan(scene, entry)
    if needs_gm(scene, plan):
        shown = (
            headline(plan.target) if plan.target.audience == Audience.PUBLIC else "a private entry"
        )
        lines = (
            f"{scene.me} asks to undo: {shown}",
            *_listing("With it go", _public(plan.dependents)),
        )
        require(scene, Consent(text="\n".join(lines), review=plan.target.ref))
    elif previewed != _terms(plan) and not scene.granted:
        return _preview(scene, plan)
    return _carry_out(scene, plan)


@action(Access.GM)
async def redo(scene: Scene, entry: str, previewed: str) -> Card:
    """Undoing an undo. It has a name of its own so that the ledger can tell the two apart."""
    plan = await _plan(scene, entry)
    return _carry_out(scene, plan) if previewed == _terms(plan) else _preview(scene, plan)


async def _plan(scene: Scene, typed: str) -> Rewind:
    """By an id from autocomplete, by some of its words, or else the member's latest."""
    search = undoable(scene)
    if typed:
        searches = [replace(readable(scene), ref=typed), mentioning(scene, search, typed)]
        lacking = f"No entry that you can undo mentions {quoted(typed)}"
    else:
        searches = [replace(search, actor=scene.me.id, not_actions=(*search.not_actions, "undo"))]
        lacking = "You have nothing to undo"
    for each in searches:
        if found := await ledger.find(scene.connection, scene.campaign.id, each, 1):
            check_undoable(scene, found[0])
            return await rewind(scene, found[0])
    raise Refusal(f"{lacking}. /log shows the history.")


def _terms(plan: Rewind) -> str:
    return digest([entry.ref for entry in (plan.target, *plan.dependents)])


def _preview(scene: Scene, plan: Rewind) -> Card:
    target, title = plan.target, f"Undo “{headline(plan.target)}”?"
    call = (redo if target.action == "undo" else undo)(target.ref, _terms(plan))
    if needs_gm(scene, plan):
        told = "Play has moved on since, or it touched someone else, so this goes to the GM."
        return private(title, told, buttons=[confirm("Undo", undo(target.ref, ""), Tone.BAD)])
    now = scene.world.records
    changed = [
        difference(scene, now.get(record_id), old) for record_id, old in plan.restored.items()
    ]
    timers = sum(map(is_timer, plan.entries[1:]))
    return private(
        title,
        *_listing(
            "These depend on it, and are undone with it", list(map(headline, plan.dependents))
        ),
        *(_listing("What changes", changed) or ["No number changes. It is marked as undone."]),
        f"{counted(timers, 'timer event is', 'timer events are')} rewound and run again."
        if timers
        else "",
        "So that it doesn't just fire again, a droid is put on hold, and a voyage is called off."
        if is_timer(target)
        else "",
        buttons=[confirm("Undo", call, Tone.BAD)],
    )


def _carry_out(scene: Scene, plan: Rewind) -> Card:
    for record_id, old in plan.restored.items():
        if old is None and (current := scene.world.records.get(record_id)):
            scene.remove(current)
    scene.put_all([old for old in plan.restored.values() if old])
    _check_holders(scene, plan)
    held = _stop_repeat(scene, plan) if is_timer(plan.target) else []
    numbers = [entry.number for entry in plan.entries]
    scene.also.append(
        lambda: ledger.mark_undone(
            scene.connection, scene.campaign.id, numbers, scene.replied_entry or 0
        )
    )
    if (plan.target.audience != Audience.PUBLIC or scene.concealed) and (
        seen := _public(plan.entries)
    ):
        scene.post(Card(title="↩ The GM has undone", lines=first_few(seen, MOST_LISTED)))
    card = Card(
        title=f"↩ {scene.me} undoes “{headline(plan.target)}”",
        lines=(*_listing("Undone with it", _public(plan.dependents)), *held),
        audience=Audience(plan.target.audience),
    )
    return on_record(card)


def _check_holders(scene: Scene, plan: Rewind) -> None:
    for droid in plan.restored.values():
        if isinstance(droid, Droid) and (droid.carrier or droid.aboard):
            holder = scene.world.records.get(droid.carrier or droid.aboard or "")
            if holder is None or (
                isinstance(holder, Droid) and (holder.concealed or holder.retired)
            ):
                raise Refusal(
                    f"That would put {droid.name} back on something that is no longer in play."
                )


def _stop_repeat(scene: Scene, plan: Rewind) -> list[str]:
    """Keep the timer that was picked from firing again at once."""
    held = []
    for record in filter(None, plan.restored.values()):
        first = next_timer(record)
        if first is None or first[0] > scene.now:
            continue
        if isinstance(record, Droid):
            scene.put(replace(record, clock=Clock(paused_at=record.clock.read(first[0]) - 1)))
            held.append(
                f"{record.name} is on hold just before it. Change its cause, then /time release."
            )
        elif isinstance(record, Vessel):
            scene.put(replace(record, journey=None, autopilot=None))
            held.append(f"{record.name} is back where it started. /field vessel sets a new course.")
        elif isinstance(record, Request):
            scene.put(replace(record, remind_at=None))
    return held


def _public(entries: list[Entry]) -> list[str]:
    return [headline(it) for it in entries if it.audience == Audience.PUBLIC and not is_timer(it)]


def _listing(heading: str, lines: list[str]) -> list[str]:
    return section(heading, first_few(lines, MOST_LISTED))
