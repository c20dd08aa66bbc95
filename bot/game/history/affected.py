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

MOST_LINES_EACH = 3  # The most lines that one player is sent.
LONGEST_LINE = 200  # The most characters in a line.


Lines = dict[str, list[str]]  # Lines of text, by the id of the player whom they are for.


async def _find_affected(ctx: Context, plan: UndoPlan) -> tuple[Lines, Lines]:
    """Return, for each other player, the changes to post here and those to tell in private.

    Call this before the records are restored. What is posted is the same whether or not a secret
    entry is undone too.
    """
    known = _known_patches(ctx, plan)
    room = ctx.ledger.room
    present = _players_present(ctx, plan)
    is_open = can_be_quoted(ctx, plan.target)
    to_post: Lines = defaultdict(list)
    to_notify: Lines = defaultdict(list)
    async for record_id, old in in_slices(plan.restored.items()):
        states = (ctx.get(Record, record_id), old)
        now, then = map(_as_seen, states)
        now_here, then_here = (_as_seen_from(ctx.private_room, state) for state in states)
        for player in sorted(_keepers(now, then) - {ctx.me.id}):
            # A mention would bring an outsider into a private thread.
            is_here = not (room and room.restricted) or player in present
            whole = _change_line(ctx, now, then, None)
            may_say = is_here and (is_open or record_id in known)
            may_say = may_say and bool(now_here or then_here)
            said = (
                _change_line(ctx, now_here, then_here, known.get(record_id, [])) if may_say else ""
            )
            if said:
                to_post[player].append(said)
            if whole and whole != said:
                to_notify[player].append(whole)
    return to_post, to_notify


def _with_changes(ctx: Context, card: Card, lines: Lines) -> Card:
    """Return the card with each player's changes listed, and those players pinged."""
    shown = dict.fromkeys(
        line for own in lines.values() for line in first_few(own, MOST_LINES_EACH)
    )
    return replace(
        card,
        lines=(*card.lines, *section("What changes", shown)),
        pings=pings(*(ctx.get(Character, player_id) for player_id in lines)),
    )


def _notify_players(ctx: Context, lines: Lines) -> None:
    """Notify players of their changes, without a ping and without saying what was undone."""
    for player_id, own in lines.items():
        if player := ctx.get(Character, player_id):
            notice = ("An undo has changed what is yours", *first_few(own, MOST_LINES_EACH))
            notify(ctx, player, "\n".join(notice))


def _known_patches(ctx: Context, plan: UndoPlan) -> dict[str, list[Patch]]:
    """Return the changes that this room may hear of, by record.

    An undo's own changes aren't among them, as they include those of secret entries.
    """
    known = defaultdict(list)
    for step in plan.steps:
        if step.kind.restores or not can_be_quoted(ctx, step.entry):
            continue
        for patch in step.patches:
            if patch.paths:
                known[patch.record_id].append(patch)
    return known


def _players_present(ctx: Context, plan: UndoPlan) -> set[str | None]:
    """Return the players who made one of the undone entries in this room."""
    room = ctx.ledger.room
    return {step.entry.actor for step in plan.steps if room and step.entry.room == room.id}


def _as_seen(record: Record | None) -> Actor | None:
    """Return a droid or a character as anyone may see it.

    A seized droid counts as its last player's, or a ping would name the thief.
    """
    if isinstance(record, Droid):
        return public_view(record)
    return record if isinstance(record, Character) else None


def _as_seen_from(room: int | None, record: Record | None) -> Actor | None:
    seen = _as_seen(seen_from(room, record)) if isinstance(record, Visible) else None
    return seen and seen.without_concealed_gear()


def _keepers(*states: Actor | None) -> set[str]:
    return {
        who for state in states if state for who in (state.played_by, state.title_holder) if who
    }


def _change_line(
    ctx: Context, now: Actor | None, then: Actor | None, known: list[Patch] | None
) -> str:
    """Describe how an actor changes.

    Credits and inventories are private, so with `known` it tells only what those patches did to
    them.
    """
    if now is None or then is None:
        return f"{now or then} {'is gone' if now else 'comes back'}"
    changes = []
    if isinstance(now, Character) and isinstance(then, Character):
        gain = then.credits - now.credits
        moved = then.inventory != now.inventory
        if known is not None:
            gain = -sum(patch.gain("credits") for patch in known)
            moved = any(path[:1] == ("inventory",) for patch in known for path in patch.paths)
        if gain:
            changes.append(f"credits {gain:+,}")
        if moved:
            changes.append("a change to the inventory")
        then = replace(then, credits=now.credits, inventory=now.inventory, trusted=now.trusted)
    changes += differences(ctx, now, then, timers=False)
    return cut(f"{now}: {'; '.join(changes)}", LONGEST_LINE) if changes else ""
