"""Ending a turn, and the choices besides an attack that a combatant has in it."""

from collections.abc import Sequence

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.channels.rooms import told_there
from bot.game.combatants import can_plan, in_view, present_player, set_done, turn_of
from bot.game.fights.finding import (
    check_hits_answered,
    check_round,
    find_acting,
    join_fight,
    played_in,
)
from bot.game.fights.reactions import react
from bot.game.fights.rounds import after_turn, awaited, hits_in, next_round
from bot.game.fights.volleys import scoped_weapon
from bot.game.harm.resisting import apply_unanswered
from bot.game.lookup.actors import ME, batch_name
from bot.game.refusals import Fixable, NotYet, Remedy
from bot.game.revealing import keep_for_gm
from bot.game.rights import find_played_actor
from bot.game.views.names import names_of
from bot.model.cards import Card, private, public
from bot.model.character import Character
from bot.model.fights import Fight
from bot.model.text import bold
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Defence, Side, StandingOrder
from bot.rules.ranges import read_range, show_range
from bot.rules.refusal import Refusal
from bot.rules.values import replace

_RELIES_ON = (("round",), ("side",))


@action("end_turn", Access.PLAY, minor=True, relies_on=_RELIES_ON)
def end_turn(ctx: Context, fight: str = "", round: int | None = None) -> Card:
    """It covers all that the member plays."""
    found = join_fight(ctx, fight)
    check_round(found, round)
    ctx.members.look_up(players_in(ctx, found), always=True)
    waiting = {it.id for it in awaited(ctx, found)}
    mine = [it for it in played_in(ctx, found) if it.id in waiting]
    if not mine:
        others = " /fight next moves on without them." if ctx.is_gm and waiting else ""
        check_hits_answered(ctx, found)
        could_pass = any(can_plan(ctx, it) for it in played_in(ctx, found))
        refusal = NotYet if could_pass else Fixable
        raise refusal(f"Nobody of yours is awaited.{others}", Remedy.SHOW_FIGHT, found.id)
    return Card(title=end_turns(ctx, mine), in_place=True)


def end_turns(ctx: Context, actors: Sequence[Actor]) -> str:
    """Returns the entry's text."""
    for each in actors:
        set_done(ctx, each)
    title = f"{names_of(actors)} {'is' if len(actors) == 1 else 'are'} done"
    ctx.ledger.split_off_concealed(title)
    return title


@action("next_turn", Access.GM, minor=True)
def next_turn(
    ctx: Context, fight: str = "", round: int | None = None, side: Side | None = None
) -> Card:
    """Move on without whoever is awaited. At the round's end, that lands the waiting hits."""
    found = join_fight(ctx, fight)
    check_round(found, round)
    if round and side is not found.side:
        raise Fixable("The fight has already moved on.", Remedy.SHOW_FIGHT, found.id)
    ctx.members.look_up(players_in(ctx, found), always=True)
    if found.side:
        passed = [it for it in awaited(ctx, found) if present_player(ctx, it)]
        ctx.put(after_turn(found))
        card = public(
            f"The {found.side} {'has' if found.side is Side.CREW else 'have'} acted",
            f"Without {names_of(passed)}" if passed else "",
        )
        return told_there(ctx, card) if passed else replace(card, in_place=True)
    lines = []
    while hits := hits_in(ctx, found):  # one that kills takes the target's others with it
        lines.append(apply_unanswered(ctx, hits[0]).title)
    lines += next_round(ctx, found)[1]
    ctx.ledger.split_off_concealed(f"Round {found.round} ends")
    return told_there(ctx, public(f"Round {found.round} ends", *lines))


@action("full_defence", Access.PLAY, minor=True, relies_on=_RELIES_ON)
def full_defence(
    ctx: Context, who: str = "", parry: bool = False, fight: str = "", round: int | None = None
) -> Card:
    """It is the round's only action, and adds to the difficulty of every attack of its kind."""
    found, defence = join_fight(ctx, fight), Defence.PARRY if parry else Defence.DODGE
    check_round(found, round)
    rolls = []
    for actor in find_acting(ctx, found, who):
        if turn_of(ctx, actor).declared:
            raise Refusal(f"A full {defence} is the round's only action, and {actor} has had one.")
        rolls.append((actor, react(ctx, actor, defence, full=True)))
    lines = [f"{actor}: {bold(str(it.total))}" for actor, it in rolls]
    title = f"{names_of([actor for actor, _ in rolls])}: a full {defence}"
    whole = public(title, *lines, *(it.dice for _, it in rolls))
    if not ctx.ledger.concealed or any(actor.out_of_sight for actor, _ in rolls):
        return told_there(ctx, whole)
    keep_for_gm(ctx, whole.text)
    return told_there(ctx, public(title, *lines))


@action("take_aim", Access.PLAY, minor=True, relies_on=_RELIES_ON)
def take_aim(ctx: Context, fight: str, round: int, who: str) -> Card:
    found = join_fight(ctx, fight)
    check_round(found, round)
    aiming = find_acting(ctx, found, who)
    for actor in aiming:
        assert actor.combat
        turn = turn_of(ctx, actor)
        if not scoped_weapon(ctx, actor):
            raise Refusal(f"{actor} has no weapon with a stock and a scope to aim.")
        if turn.declared:
            raise Refusal(f"Aiming is the round's only action, and {actor} has had one.")
        turn = replace(turn.with_actions(1), full=True)
        ctx.put(replace(actor, combat=replace(actor.combat, turn=turn, aimed_in=found.round)))
    title = f"{names_of(aiming)} {'takes' if len(aiming) == 1 else 'take'} aim"
    if not any(it.out_of_sight for it in aiming):
        ctx.ledger.split_off_concealed(title)
    return told_there(ctx, public(title))


@action("set_standing_order", Access.PLAY, minor=True)
def set_standing_order(ctx: Context, order: StandingOrder, who: str = "") -> Card:
    batch = [it for it in ctx.all(Actor) if ctx.is_gm and who and batch_name(it) == who]
    found = batch or [find_played_actor(ctx, who or ME)]
    for each in found:
        ctx.put(replace(each, standing_order=order))
    if order is StandingOrder.STAND:
        return private(f"{names_of(found)} will stand", "No dodge or parry costs them an action.")
    return private(f"{names_of(found)} will dodge and parry", "Each is one more action that round.")


@action("change_fight", Access.GM, minor=True)
def change_fight(ctx: Context, range: str, fight: str = "") -> Card:
    found = join_fight(ctx, fight)
    shown = show_range(read_range(range))
    ctx.put(replace(found, range=shown))
    return Card(title=f"{found.name}: the range is {shown}", in_place=True)


def players_in(ctx: Context, fight: Fight) -> list[Character]:
    ids = dict.fromkeys(actor.played_by for actor in in_view(ctx, fight))
    return list(filter(None, (ctx.get(Character, each) for each in ids)))
