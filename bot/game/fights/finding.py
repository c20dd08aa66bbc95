"""Which fight a member means, and whom they act for in it."""

from collections.abc import Iterable

from bot.engine.context import Context
from bot.game.ammunition import has_ammunition
from bot.game.channels.rooms import move_to_room_of
from bot.game.combatants import (
    can_plan,
    check_no_hit_waits,
    combatants,
    has_the_turn,
    in_view,
    is_open_to,
    present_player,
    turn_of,
)
from bot.game.lookup.actors import (
    EVERYONE,
    batch_name,
    droid_character_of,
    find_actors,
    with_id_tag,
)
from bot.game.refusals import Fixable, NotYet, Remedy
from bot.game.rights import why_unable
from bot.game.views.names import names_of
from bot.model.fights import Fight
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Side
from bot.rules.combat.weapons import FISTS, Handling, aiming_bonus, weapons_of
from bot.rules.gear.counts import count_gear, gear_key
from bot.rules.names import Unknown, WhichOne, candidates, name_key, pick
from bot.rules.refusal import Refusal
from bot.rules.wording import quoted


def find_fight(ctx: Context, fight_id: str = "") -> Fight:
    """The one in this channel, or else the only one that the member has a part in."""
    open_to = [it for it in ctx.all(Fight) if is_open_to(ctx, it)]
    if fight_id:
        if found := next((it for it in open_to if it.id == fight_id), None):
            return found
        raise Refusal("That fight is over. /log has how it went.")
    found_here = [it for it in open_to if it.channel_id == ctx.origin.channel_id] or open_to
    if not found_here:
        start = (
            "/fight start begins one, and /hit needs none." if ctx.is_gm else "The GM starts one."
        )
        raise Refusal(f"There is no fight here. {start}")
    if len(found_here) > 1:
        names = {with_id_tag(it.name, it.id): it.id for it in found_here}
        raise WhichOne("", names, "fight")
    return found_here[0]


def join_fight(ctx: Context, fight_id: str = "") -> Fight:
    """Find it for a deed, which is told where the fight is."""
    fight = ctx.involve(find_fight(ctx, fight_id))
    move_to_room_of(ctx, fight)
    return fight


def my_fights(ctx: Context) -> list[Fight]:
    return [it for it in ctx.all(Fight) if ctx.is_gm or played_in(ctx, it)]


def played_in(ctx: Context, fight: Fight) -> list[Actor]:
    """Those whom the member acts for. A GM's include those of players who aren't there."""
    me = ctx.me.id
    if ctx.is_gm:
        everyone = combatants(ctx, fight)
        return [it for it in everyone if it.played_by == me or not present_player(ctx, it)]
    return [it for it in in_view(ctx, fight) if it.played_by == me]


def nameable(ctx: Context, fight: Fight) -> list[Actor]:
    return combatants(ctx, fight) if ctx.is_gm else in_view(ctx, fight)


def find_combatants(ctx: Context, fight: Fight, typed: str) -> list[Actor]:
    """By name, by batch, or a whole side."""
    key = name_key(typed).removeprefix("the")
    if key in tuple(Side):
        return in_view(ctx, fight, Side(key))
    try:
        return find_actors(ctx, typed, nameable(ctx, fight))
    except Unknown as unknown:
        told = f"Nobody in {fight.name} is called {quoted(unknown.typed or typed)}."
        told += " The GM can /fight add someone."
        raise Unknown(told, unknown.typed, unknown.close) from None


def find_own(ctx: Context, fight: Fight, typed: str) -> list[Actor]:
    found = find_combatants(ctx, fight, typed) if typed else _default_actors(ctx, fight)
    if not found:
        raise Refusal("Nobody is on that side.")
    for each in found:
        if not (ctx.is_gm or each.played_by == ctx.me.id):
            raise Refusal(f"{each} isn't yours to play. Leave out who, or name one of your own.")
    return found


def find_acting(ctx: Context, fight: Fight, typed: str) -> list[Actor]:
    """Those who are to act now. Of a batch, whoever can."""
    found = find_own(ctx, fight, typed)
    ready = [it for it in found if has_the_turn(ctx, it)]
    if not ready:
        check_hits_answered(ctx, fight)
        raise _why_not(ctx, fight, min(found, key=lambda it: it.is_out))
    for each in ready:
        if each.played_by == ctx.me.id:
            check_no_hit_waits(ctx, each)
    return ready


def check_hits_answered(ctx: Context, fight: Fight) -> None:
    """For a player who has to wait. The round may be waiting for just that."""
    for each in in_view(ctx, fight):
        if each.played_by == ctx.me.id:
            check_no_hit_waits(ctx, each)


def check_round(fight: Fight, number: int | None) -> None:
    """For a button, which holds the round that it was made in."""
    if number not in (None, fight.round):
        told = f"That was for round {number}, and it is now round {fight.round}. Nothing was done."
        raise Fixable(told, Remedy.SHOW_FIGHT, fight.id)


def _default_actors(ctx: Context, fight: Fight) -> list[Actor]:
    """A player's character comes before their droids, and a GM's one batch acts together."""
    mine = [it for it in played_in(ctx, fight) if not it.out_of_sight]
    if not mine:
        raise Refusal(f"Nobody of yours is in {fight.name}. The GM can /fight add them.")
    ready = [it for it in mine if has_the_turn(ctx, it)]
    me = droid_character_of(ctx, ctx.me) or ctx.me
    if not ready or me in ready:
        return [me] if me in mine else mine
    groups = {batch_name(it) or it.plain_name: batch_name(it) or it.id for it in ready}
    # A droid doesn't take its player's shot unasked.
    if len(groups) > 1 or (me in mine and not ctx.is_gm):
        raise WhichOne("", groups, "who", f"Who acts: {candidates(groups)}?")
    return ready


def _why_not(ctx: Context, fight: Fight, actor: Actor) -> Refusal:
    turn = turn_of(ctx, actor)
    if actor.is_out:
        told = why_unable(ctx, actor)
    elif turn.lost:
        told = f"{actor} was hurt this round, and has lost the rest of it."
    elif turn.full or turn.done:
        told = f"{actor} is done for this round."
    else:
        acting = f"It is the turn of the {fight.side}" if fight.side else "The round is ending"
        told = f"{acting}, so {actor} has to wait." + " /fight next moves on." * ctx.is_gm
    return (NotYet if can_plan(ctx, actor) else Fixable)(told, Remedy.SHOW_FIGHT, fight.id)


def find_targets(ctx: Context, fight: Fight, attacker: Actor, typed: str) -> list[Actor]:
    """Of several, those who are up."""
    assert attacker.combat
    side = attacker.combat.side
    found = find_combatants(ctx, fight, side.other if name_key(typed) == EVERYONE else typed)
    if found and all(it.out_of_sight for it in found):
        raise Refusal(
            f"{names_of(found)} is in ambush. /npc reveal it first, or /hit it in secret."
        )
    found = [it for it in found if not it.out_of_sight]
    if not found:
        raise Refusal("Nobody is on that side.")
    up = [it for it in found if not it.is_out]
    if name_key(typed) == EVERYONE:
        up = people_first(up)
    if not up:
        told = f"{names_of(found)} {'is' if len(found) == 1 else 'are'} already down."
        raise Fixable(told + " /hit can finish it." * ctx.is_gm, Remedy.SHOW_FIGHT, fight.id)
    for each in up:
        if each.id == attacker.id:
            raise Refusal(f"{attacker} can't be their own target.")
        if each.combat and each.combat.side is side and not ctx.is_gm:
            raise Refusal(f"{each} is on your side. If you mean it, ask the GM to roll it.")
    return up


def people_first(targets: Iterable[Actor]) -> list[Actor]:
    """They draw fire before droids do."""
    return sorted(targets, key=lambda it: it.is_property)


def find_weapon(ctx: Context, actor: Actor, typed: str) -> Handling:
    """By default, the likeliest that is loaded."""
    held = usable_weapons(ctx, actor)
    if not typed:
        return held[0]
    every = reversed([*held, *weapons_of(ctx.book, actor)])
    named = {it.part.name.lower(): it for it in every}
    fists = ("punch", "kick", "brawling", "unarmed")
    choices = [((name, *fists * (it.part == FISTS)), it) for name, it in named.items()]
    return pick(typed, choices, "weapon", f"{actor} has {candidates(reversed(named), 'and')}.")


def usable_weapons(ctx: Context, actor: Actor) -> list[Handling]:
    held = weapons_of(ctx.book, actor)
    usable = [it for it in held if has_ammunition(it.part) and it.weapon.damage is not None]
    if not actor.concealed_gear:
        return usable
    # A concealed weapon is drawn only by choice, or where there are only fists besides.
    in_view = count_gear(actor.without_concealed_gear().gear)
    return sorted(usable, key=lambda it: gear_key(it.part) not in in_view)


def scoped_weapon(ctx: Context, actor: Actor) -> Handling | None:
    return next((it for it in usable_weapons(ctx, actor) if aiming_bonus(ctx.book, it)), None)
