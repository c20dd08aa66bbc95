"""From one side's turn to the next: who has yet to act, the dying, and initiative."""

from dataclasses import replace

from bot.engine.context import Context
from bot.engine.notices import also_pinging
from bot.game.combatants import can_act, in_view, turn_of, waiting_hits
from bot.game.harm.conditions import damage_line
from bot.game.harm.strikes import expose
from bot.model.cards import Card, Tone, public
from bot.model.fights import Fight, Hit
from bot.model.text import with_commands
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Moment, Side
from bot.rules.combat.rounds import RoundEnd, end_round, roll_initiative
from bot.rules.wording import counted


def awaited(ctx: Context, fight: Fight) -> list[Actor]:
    acting = in_view(ctx, fight, fight.side) if fight.side else []
    return [actor for actor in acting if can_act(ctx, actor)]


def spent(ctx: Context, fight: Fight) -> list[Actor]:
    """Return the awaited combatants who have attacked and used every action that they declared."""
    return [actor for actor in awaited(ctx, fight) if turn_of(ctx, actor).spent]


def hits_in(ctx: Context, fight: Fight) -> list[Hit]:
    return [hit for actor in in_view(ctx, fight) for hit in waiting_hits(ctx, actor)]


def standing(ctx: Context, fight: Fight, side: Side | None = None) -> list[Actor]:
    return [actor for actor in in_view(ctx, fight, side) if not actor.is_out]


def is_won(ctx: Context, fight: Fight) -> bool:
    """Return whether there are foes in view, and all of them are down."""
    return bool(in_view(ctx, fight, Side.FOES)) and not standing(ctx, fight, Side.FOES)


def after_turn(fight: Fight) -> Fight:
    return replace(fight, side=fight.first.other if fight.side is fight.first else None)


def move_on(ctx: Context, fight: Fight) -> tuple[Fight, list[str]]:
    """Advance until someone is awaited, a hit waits or none stand. Return fight and event lines."""
    lines: list[str] = []
    while not awaited(ctx, fight):
        if fight.side:
            fight = ctx.put(after_turn(fight))
        elif hits_in(ctx, fight) or not standing(ctx, fight):
            break
        else:
            fight, lines = next_round(ctx, fight)
    return fight, lines


def next_round(ctx: Context, fight: Fight) -> tuple[Fight, list[str]]:
    """End the round, post crew deaths, and start the next. Return the fight and event lines."""
    ended = end_round(ctx.book, in_view(ctx, fight), Moment(ctx.now, fight.round), ctx.die)
    ctx.put_all(ended.changed)
    for condition, impact in ended.damage:
        expose(ctx, ctx.latest(impact.after), impact.harm, energy=condition.energy)
    for actor, rolled in ended.dying:
        if rolled.is_fatal and actor.played_by:
            ctx.post(_death_card(ctx, actor), fight.channel_id)
    lines = _round_end_lines(ended, fight.round)
    return with_initiative(ctx, ctx.put(replace(fight, round=fight.round + 1))), lines


def with_initiative(ctx: Context, fight: Fight) -> Fight:
    sides = {side: standing(ctx, fight, side) for side in Side}
    rolled = roll_initiative(ctx.book, sides, fight.round, ctx.die)
    first, totals = rolled.first, rolled.totals
    line = f"Initiative {totals[first]} against {totals[first.other]}" if totals else ""
    return ctx.put(replace(fight, first=first, side=first, initiative=line))


def _round_end_lines(ended: RoundEnd, round_number: int) -> list[str]:
    lines = [damage_line(condition, impact, round_number) for condition, impact in ended.damage]
    for actor, rolled in ended.dying:
        fate, rounds = "dies" if rolled.is_fatal else "holds on", counted(rolled.rounds, "round")
        lines.append(f"{actor} {fate}: rolled {rolled.total} after {rounds} of dying")
    return lines


def _death_card(ctx: Context, actor: Actor) -> Card:
    advice = with_commands("Their player can bring in a new character with /character import.")
    card = public(f"💀 {actor} has died", advice, tone=Tone.BAD)
    return also_pinging(card, ctx.player_of(actor))
