"""Hidden NPCs coming into the players' sight, and what the players are told of them."""

from collections.abc import Sequence
from itertools import count

from bot.engine.context import Context
from bot.engine.notices import tell_gm
from bot.game.combatants import fight_of, turn_of, with_turn
from bot.game.lookup.actors import batch_name, read_droid_name
from bot.game.secrecy import is_out_of_sight
from bot.model.text import channel, with_commands
from bot.rules.actors.actor import Actor
from bot.rules.names import candidates, name_key
from bot.rules.refusal import Refusal
from bot.rules.values import replace


def bring_into_sight(
    ctx: Context, hidden: Sequence[Actor], *, known: bool = False, name: str = ""
) -> list[Actor]:
    """As seen, or as known. The caller splits whatever stays hidden off its entry.

    In a restricted room it is only seen, and only there.
    """
    room, found = ctx.private_room, []
    known = known and room is None
    for each in hidden:
        npc = _seen_from(ctx, ctx.latest(each), room)
        keeps_number = not npc.numbered or bool(room and each.private_rooms)  # a room knows it
        if name:
            npc = replace(npc, name=read_droid_name(name, "an NPC"))
        elif not keeps_number and is_out_of_sight(ctx, each) and (base := batch_name(npc)):
            npc = _renumbered(ctx, npc, next_name(ctx, base, in_sight=True))
        if npc.out_of_sight:
            npc = with_turn(npc, replace(turn_of(ctx, npc), sprung=True))
        numbered = npc.numbered and room is not None  # the open has yet to give it its number
        found.append(ctx.put(replace(npc, hidden=not known, seen=not known, numbered=numbered)))
    return found


def who_sees(ctx: Context, appeared: Sequence[Actor]) -> str:
    """For the GM, of those who have come into sight in a restricted room. Blank in the open."""
    if not (private := [it.name for it in map(ctx.latest, appeared) if it.private_rooms]):
        return ""
    way = with_commands("/npc reveal in an open channel tells everyone.")
    where, names = channel(ctx.ledger.channel_id), candidates(private, "and")
    return f"Those in {where} now see {names}, and the other players don't. {way}"


def keep_for_gm(ctx: Context, details: str) -> None:
    """Give the GMs the whole of a seen NPC's deed, so that its outcome can be told in public."""
    tell_gm(ctx, details, urgent=False)
    ctx.ledger.split_off_concealed(details.partition("\n")[0])


def next_name(ctx: Context, base: str, *, in_sight: bool) -> str:
    """The next free number. One in sight ignores the unseen, or a gap would show them."""
    others = (
        it for it in ctx.all(Actor) if not (in_sight and it.hidden and is_out_of_sight(ctx, it))
    )
    taken = {name_key(it.name) for it in others}
    return next(name for number in count(1) if name_key(name := f"{base} {number}") not in taken)


def _seen_from(ctx: Context, npc: Actor, room: int | None) -> Actor:
    if not is_out_of_sight(ctx, npc) and (npc.last_seen or not npc.private_rooms):
        return npc  # everyone sees it already
    if room is None:
        return replace(npc, private_rooms=())
    fight = fight_of(ctx, npc)
    if fight and npc.out_of_sight and not (fight.room and fight.room.id == room):
        raise Refusal(
            f"{npc} is in ambush in {fight.name}, whose card would then name it. "
            "/fight remove it first."
        )
    return replace(npc, private_rooms=tuple(dict.fromkeys((*npc.private_rooms, room))))


def _renumbered(ctx: Context, npc: Actor, name: str) -> Actor:
    """“Guard 3” would tell the players of two more, so it trades for the next number they know."""
    twin = next(
        (it for it in ctx.all(Actor) if it.hidden and not it.seen and it.name == name), None
    )
    renamed = replace(npc, name=name)
    if twin and twin.id != npc.id:
        ctx.put_all([renamed, replace(twin, name=npc.name)])
    return renamed
