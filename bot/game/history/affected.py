"""Telling the other players what an undo changes of theirs."""

from collections import defaultdict

from bot.engine.context import Context
from bot.engine.limits import in_slices
from bot.engine.notices import notify, pings
from bot.engine.viewpoint import seen_from
from bot.game.history.patches import Patch
from bot.game.history.undo_plan import UndoPlan
from bot.game.secrecy import can_be_quoted, public_view
from bot.game.views.diff import differences
from bot.game.views.sheet import section
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.text import cut
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.record import Record, Visible
from bot.rules.values import replace
from bot.rules.wording import first_few

MOST_EACH = 3  # lines for one player
LONGEST = 200  # characters of a line


Lines = dict[str, list[str]]  # by player


async def find_affected(ctx: Context, plan: UndoPlan) -> tuple[Lines, Lines]:
    """What can be said here, and what only in private. Call it before the records go back.

    What is said here is the same whether or not a secret entry goes too.
    """
    known, room, present = _known_patches(ctx, plan), ctx.ledger.room, _present(ctx, plan)
    is_open = can_be_quoted(ctx, plan.target)
    aloud: Lines = defaultdict(list)
    quiet: Lines = defaultdict(list)
    async for record_id, old in in_slices(plan.restored.items()):
        states = (ctx.get(Record, record_id), old)
        now, then = map(_as_seen, states)
        now_here, then_here = (_as_seen_from(ctx.private_room, state) for state in states)
        for player in sorted(_keepers(now, then) - {ctx.me.id}):
            # A mention would bring an outsider into a private thread.
            is_here = not (room and room.restricted) or player in present
            whole = _line(ctx, now, then, None)
            may_say = is_here and (is_open or record_id in known)
            may_say = may_say and bool(now_here or then_here)
            said = _line(ctx, now_here, then_here, known.get(record_id, [])) if may_say else ""
            if said:
                aloud[player].append(said)
            if whole and whole != said:
                quiet[player].append(whole)
    return aloud, quiet


def with_pings(ctx: Context, card: Card, lines: Lines) -> Card:
    shown = dict.fromkeys(it for own in lines.values() for it in first_few(own, MOST_EACH))
    return replace(
        card,
        lines=(*card.lines, *section("What changes", shown)),
        pings=pings(*(ctx.get(Character, each) for each in lines)),
    )


def tell_in_private(ctx: Context, lines: Lines) -> None:
    """With no ping, and no word of what was undone."""
    for each, own in lines.items():
        if player := ctx.get(Character, each):
            told = ("An undo has changed what is yours", *first_few(own, MOST_EACH))
            notify(ctx, player, "\n".join(told))


def _known_patches(ctx: Context, plan: UndoPlan) -> dict[str, list[Patch]]:
    """Return the changes that this room may hear of, by record.

    An undo's own changes aren't among them, as they include those of secret entries.
    """
    known = defaultdict(list)
    for step in plan.steps:
        if step.kind.restores or not can_be_quoted(ctx, step.entry):
            continue
        for patch in (it for it in step.patches if it.paths):
            known[patch.record_id].append(patch)
    return known


def _present(ctx: Context, plan: UndoPlan) -> set[str | None]:
    room = ctx.ledger.room
    return {step.entry.actor for step in plan.steps if room and step.entry.room == room.id}


def _as_seen(record: Record | None) -> Actor | None:
    """A seized droid counts as its last player's, or a ping would name the thief."""
    if isinstance(record, Droid):
        return public_view(record)
    return record if isinstance(record, Character) else None


def _as_seen_from(room: int | None, record: Record | None) -> Actor | None:
    seen = _as_seen(seen_from(room, record)) if isinstance(record, Visible) else None
    return seen and seen.without_concealed_gear()


def _keepers(*states: Actor | None) -> set[str]:
    return {who for it in states if it for who in (it.played_by, it.title_holder) if who}


def _line(ctx: Context, now: Actor | None, then: Actor | None, known: list[Patch] | None) -> str:
    """Credits and an inventory are private, so with `known` it tells only what those did."""
    if now is None or then is None:
        return f"{now or then} {'is gone' if now else 'comes back'}"
    changes = []
    if isinstance(now, Character) and isinstance(then, Character):
        gain, moved = then.credits - now.credits, then.inventory != now.inventory
        if known is not None:
            gain = -sum(patch.gain("credits") for patch in known)
            moved = any(path[:1] == ("inventory",) for patch in known for path in patch.paths)
        changes = [f"credits {gain:+,}"] * bool(gain) + ["a change to the inventory"] * moved
        then = replace(then, credits=now.credits, inventory=now.inventory, trusted=now.trusted)
    changes += differences(ctx, now, then, timers=False)
    return cut(f"{now}: {'; '.join(changes)}", LONGEST) if changes else ""
